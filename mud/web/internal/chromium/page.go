package chromium

import (
	"encoding/json"
	"fmt"
	"time"
)

// Quote returns s as a JavaScript string.
func Quote(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}

// Last returns an expression for the last visible element that matches selector.
func Last(selector string) string {
	return "[...document.querySelectorAll(" + Quote(selector) + ")].findLast(e => e.checkVisibility())"
}

// Visit loads a page.
func (t *Tab) Visit(url string) {
	t.Eval("window.left = true")
	t.Call("Page.navigate", Params{"url": url}, nil)
	t.Await(`!window.left && document.readyState === "complete"`)
}

// Screen sets the window's size in CSS pixels, and the system's theme.
func (t *Tab) Screen(width, height int, theme string) {
	t.Call("Emulation.setDeviceMetricsOverride",
		Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}, nil)
	t.Call("Emulation.setEmulatedMedia", Params{"features": []Params{{"name": "prefers-color-scheme", "value": theme}}}, nil)
}

// Eval returns the value of an expression as a string. It waits for a promise.
func (t *Tab) Eval(expression string) string {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	t.Call("Runtime.evaluate", Params{"expression": "(async () => String(await (" + expression + ")))()", "awaitPromise": true}, &reply)
	if reply.ExceptionDetails != nil {
		t.fail(fmt.Errorf("%s: %s", expression, reply.ExceptionDetails))
	}
	return reply.Result.Value
}

// Await returns once an expression is true.
func (t *Tab) Await(condition string) {
	for deadline := time.Now().Add(patience / 3); t.Eval("Boolean("+condition+")") != "true"; {
		if time.Now().After(deadline) {
			t.fail(fmt.Errorf("never true: %s\nThe page says:\n%s", condition, t.Eval("document.body.innerText")))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Click clicks the middle of the last visible element that matches selector.
func (t *Tab) Click(selector string) { t.Drag(selector, 0.5) }

// Drag presses the mouse on an element, moves through the given fractions of
// its width, and lets go.
func (t *Tab) Drag(selector string, fractions ...float64) {
	t.Await(Last(selector))
	var box struct{ X, Y, Width, Height float64 }
	found := t.Eval(`(e => (e.scrollIntoView({block: "nearest"}), JSON.stringify(e.getBoundingClientRect())))(` + Last(selector) + ")")
	if err := json.Unmarshal([]byte(found), &box); err != nil {
		t.fail(err)
	}
	mouse := func(event string, fraction float64) {
		t.Call("Input.dispatchMouseEvent", Params{
			"type": event, "x": box.X + fraction*box.Width, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1,
		}, nil)
	}
	mouse("mousePressed", fractions[0])
	for _, fraction := range fractions[1:] {
		mouse("mouseMoved", fraction)
	}
	mouse("mouseReleased", fractions[len(fractions)-1])
}

// Type puts text in whatever has the focus.
func (t *Tab) Type(text string) { t.Call("Input.insertText", Params{"text": text}, nil) }

type key struct {
	name, text      string
	code, modifiers int
}

func keys() map[string]key {
	const control, shift = 2, 8
	return map[string]key{
		"Enter": {"Enter", "\r", 13, 0}, "Control+Enter": {"Enter", "", 13, control},
		"Tab": {"Tab", "", 9, 0}, "Shift+Tab": {"Tab", "", 9, shift}, "Escape": {"Escape", "", 27, 0},
		"End": {"End", "", 35, 0}, "Home": {"Home", "", 36, 0},
		"ArrowLeft": {"ArrowLeft", "", 37, 0}, "ArrowUp": {"ArrowUp", "", 38, 0},
		"ArrowRight": {"ArrowRight", "", 39, 0}, "ArrowDown": {"ArrowDown", "", 40, 0},
	}
}

// Press presses keys, such as "Enter", "Shift+Tab" or "ArrowUp", in turn.
func (t *Tab) Press(names ...string) {
	for _, name := range names {
		key, known := keys()[name]
		if !known {
			t.fail(fmt.Errorf("no such key: %s", name))
		}
		for _, event := range []string{"keyDown", "keyUp"} {
			t.Call("Input.dispatchKeyEvent", Params{
				"type": event, "key": key.name, "text": key.text, "windowsVirtualKeyCode": key.code, "modifiers": key.modifiers,
			}, nil)
		}
	}
}

// ChooseFile picks a file for the <input type="file"> with an id.
func (t *Tab) ChooseFile(id, path string) {
	var reply struct{ Result struct{ ObjectID string } }
	t.Call("Runtime.evaluate", Params{"expression": "document.getElementById(" + Quote(id) + ")"}, &reply)
	t.Call("DOM.setFileInputFiles", Params{"files": []string{path}, "objectId": reply.Result.ObjectID}, nil)
}

// Screenshot returns what the window shows, as a PNG.
func (t *Tab) Screenshot() []byte {
	var reply struct{ Data []byte }
	t.Call("Page.captureScreenshot", nil, &reply)
	return reply.Data
}
