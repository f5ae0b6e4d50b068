package chromium

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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
	t.Leave(func() { Call(t, page.Navigate, page.NavigateParams{URL: url}) })
}

// Reload loads the page again.
func (t *Tab) Reload() { t.Leave(func() { Call(t, page.Reload, page.ReloadParams{}) }) }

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
	var options []chromedp.EmulateViewportOption
	if t.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(t, chromedp.EmulateViewport(int64(width), int64(height), options...))
	t.Prefer("color-scheme", theme)
}

// Prefer sets one of the system's preferences, such as "reduced-motion", and clears the rest.
func (t *Tab) Prefer(name, value string) {
	feature := &emulation.MediaFeature{Name: "prefers-" + name, Value: value}
	Call(t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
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
	value, err := try(t, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
	if err != nil {
		return "", fmt.Errorf("%s: %w", expression, err)
	}
	return value, nil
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
func (t *Tab) Type(text string) { Call(t, input.InsertText, input.InsertTextParams{Text: text}) }

// Press presses keys, such as "a", "Enter", "Control+Enter" or "ArrowUp", in turn.
func (t *Tab) Press(names ...string) {
	named := map[string]string{
		"Enter": kb.Enter, "Tab": kb.Tab, "Escape": kb.Escape, "Backspace": kb.Backspace, "Home": kb.Home, "End": kb.End,
		"ArrowLeft": kb.ArrowLeft, "ArrowUp": kb.ArrowUp, "ArrowRight": kb.ArrowRight, "ArrowDown": kb.ArrowDown,
	}
	modifiers := map[string]chromedp.Modifier{"Control": chromedp.ModifierCtrl, "Shift": chromedp.ModifierShift}
	for _, name := range names {
		held, key, combined := strings.Cut(name, "+")
		if !combined {
			held, key = "", name
		}
		run(t, chromedp.KeyEvent(cmp.Or(named[key], key), chromedp.KeyModifiers(modifiers[held]), rawKeyDown))
	}
}

// rawKeyDown lets a page that cancels a key stop its character too, as with a real keyboard.
func rawKeyDown(event *input.DispatchKeyEventParams) {
	if event.Type == input.DispatchKeyEventTypeKeyDown {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
}

// AllowClipboard lets pages read and write the clipboard.
func (t *Tab) AllowClipboard() {
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		permission := &browser.PermissionDescriptor{Name: name}
		Call(t, browser.SetPermission, browser.SetPermissionParams{Permission: permission, Setting: "granted"})
	}
}

// Freeze runs an action while the page is frozen, as on a locked phone.
func (t *Tab) Freeze(action func()) {
	Call(t, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen})
	action()
	Call(t, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive})
}

// ChooseFile picks a file for the <input type="file"> with an id.
func (t *Tab) ChooseFile(id, path string) {
	run(t, chromedp.SetUploadFiles(chromedp.ID(id), []string{path}))
}

// Screenshot returns what the window shows, as a PNG.
func (t *Tab) Screenshot() []byte { return run(t, chromedp.CaptureScreenshot()) }
