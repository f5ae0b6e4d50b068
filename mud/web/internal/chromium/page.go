package chromium

import (
	"encoding/json"
	"errors"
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
func (t *Tab) Visit(url string) { t.Leave(func() { t.Call("Page.navigate", Params{"url": url}, nil) }) }

// Reload loads the page again.
func (t *Tab) Reload() { t.Leave(func() { t.Call("Page.reload", nil, nil) }) }

// Leave runs an action that replaces the page, and waits for the next one.
func (t *Tab) Leave(action func()) {
	t.Eval("window.left = true")
	action()
	t.Await(`!window.left && document.readyState === "complete"`)
}

// Screen sets the window's size in CSS pixels, and the system's theme. A narrow
// one is a phone's, and is touched.
func (t *Tab) Screen(width, height int, theme string) {
	t.touch = width < 600
	t.Call("Emulation.setTouchEmulationEnabled", Params{"enabled": t.touch}, nil)
	t.Call("Emulation.setDeviceMetricsOverride",
		Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": t.touch}, nil)
	t.Call("Emulation.setEmulatedMedia", Params{"features": []Params{{"name": "prefers-color-scheme", "value": theme}}}, nil)
}

// Eval returns the value of an expression as a string. It waits for a promise.
func (t *Tab) Eval(expression string) string {
	value, err := t.eval(expression)
	if err != nil {
		t.fail(err)
	}
	return value
}

func (t *Tab) eval(expression string) (string, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	err := t.call("Runtime.evaluate", Params{"expression": "(async () => String(await (" + expression + ")))()", "awaitPromise": true}, &reply)
	if err == nil && reply.ExceptionDetails != nil {
		err = fmt.Errorf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value, err
}

// Await returns once an expression is true. An error counts as false, since the
// page may be loading.
func (t *Tab) Await(condition string) {
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		value, err := t.eval("Boolean(" + condition + ")")
		if value == "true" {
			return
		}
		if time.Now().After(deadline) {
			t.fail(errors.Join(fmt.Errorf("never true: %s\nThe page says:\n%s", condition, t.Eval("document.body.innerText")), err))
		}
	}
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
		"Backspace": {"Backspace", "", 8, 0}, "End": {"End", "", 35, 0}, "Home": {"Home", "", 36, 0},
		"ArrowLeft": {"ArrowLeft", "", 37, 0}, "ArrowUp": {"ArrowUp", "", 38, 0},
		"ArrowRight": {"ArrowRight", "", 39, 0}, "ArrowDown": {"ArrowDown", "", 40, 0},
	}
}

// Press presses keys, such as "a", "Enter", "Shift+Tab" or "ArrowUp", in turn.
func (t *Tab) Press(names ...string) {
	for _, name := range names {
		key, known := keys()[name]
		if !known {
			key.name, key.text = name, name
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
