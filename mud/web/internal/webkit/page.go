package webkit

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"
)

// doubleTap is longer than the page's own measure of one.
const doubleTap = 620 * time.Millisecond

type point struct{ X, Y float64 }

// aim is a function that gives the middle of the first match that a click there would reach, or null.
const aim = `(selector => {
	for (const element of document.querySelectorAll(selector)) {
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		const x = Math.round(box.x + box.width / 2), y = Math.round(box.y + box.height / 2);
		if (document.elementFromPoint(x, y)?.closest(selector)) return JSON.stringify({x, y});
	}
	return null;
})`

// Visit loads a path of the site.
func (b *Browser) Visit(path string) {
	b.t.Helper()
	b.must(b.post("/url", `{"url": %s}`, quote(b.site+path)))
	if b.Eval(`document.querySelector('script[src="/witness.js"]') !== null`) != "true" {
		b.t.Fatalf("errors at %s would go unheard: it has no plain <head>", path)
	}
}

// Eval returns the value of an expression as a string. It waits for a promise.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	value, err := b.eval(expression)
	b.check(err)
	return value
}

func (b *Browser) eval(expression string) (value string, err error) {
	reply, err := b.post("/execute/sync", `{"args": [], "script": %s}`, quote("return Promise.resolve("+expression+").then(String)"))
	if err != nil {
		return "", err
	}
	err = json.Unmarshal(reply, &value)
	return value, err
}

// Await returns the value of an expression, once it is truthy. An error counts as
// false, since the page may be loading.
func (b *Browser) Await(expression string) (value string) {
	b.t.Helper()
	err := retry(func() (err error) {
		value, err = b.eval("(" + expression + `) || ""`)
		if err == nil && value == "" {
			return errors.New("never true")
		}
		return err
	})
	if err != nil {
		b.t.Fatalf("%v: %s\nThe page says:\n%s", err, expression, b.Eval("document.body.innerText"))
	}
	return value
}

// Click waits until something that matches selector is in reach, and clicks it with
// the mouse. It takes care not to make a double tap.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	var at point
	b.check(json.Unmarshal([]byte(b.Await(aim+"("+quote(selector)+")")), &at))
	var pause time.Duration
	if math.Hypot(at.X-b.lastTap.X, at.Y-b.lastTap.Y) < 50 {
		pause = doubleTap
	}
	b.lastTap = at
	b.Eval(`(window.unclicked = true, addEventListener("click", () => window.unclicked = false, {capture: true, once: true}))`)
	b.must(b.post("/actions", `{"actions": [{"type": "pointer", "id": "mouse", "actions": [
		{"type": "pointerMove", "x": %.0f, "y": %.0f, "duration": %d},
		{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`, at.X, at.Y, pause.Milliseconds()))
	b.Await("!window.unclicked")
}

// Screenshot returns what the page shows, as a PNG, once all that will stop moving has stopped.
func (b *Browser) Screenshot() (picture []byte) {
	b.t.Helper()
	b.Await(`document.getAnimations().every(one => one.playState !== "running" || one.effect.getTiming().iterations === Infinity)`)
	b.check(json.Unmarshal(b.must(call(http.MethodGet, b.session+"/screenshot", "")), &picture))
	return picture
}

// resize gives the page a size, allowing for the toolbar above it.
func (b *Browser) resize(width, height int) {
	var toolbar int
	b.check(json.Unmarshal([]byte(b.Await("innerHeight > 0 && outerHeight - innerHeight")), &toolbar))
	b.must(b.post("/window/rect", `{"width": %d, "height": %d}`, width, height+toolbar))
	b.Await(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
}

func (b *Browser) post(command, format string, args ...any) (json.RawMessage, error) {
	return call(http.MethodPost, b.session+command, fmt.Sprintf(format, args...))
}

// quote returns s as a string of JSON or JavaScript.
func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}
