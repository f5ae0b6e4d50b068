package chromium

import (
	"encoding/json"
	"math"
)

// A Box is where an element is in the window.
type Box struct{ X, Y, Width, Height float64 }

func (b Box) centre() (x, y float64) { return b.X + b.Width/2, b.Y + b.Height/2 }

// Box waits for the last visible element that matches selector, and measures it.
func (t *Tab) Box(selector string) (box Box) {
	t.Await(`window.measured = ` + Last(selector) + `?.getBoundingClientRect()`)
	if err := json.Unmarshal([]byte(t.Eval("JSON.stringify(measured)")), &box); err != nil {
		t.fail(err)
	}
	return box
}

// Click clicks or taps the middle of the last visible element that matches selector.
// It takes care not to make a double tap.
func (t *Tab) Click(selector string) {
	t.Await(`(e => (e?.scrollIntoView({block: "nearest"}), e))(` + Last(selector) + ")")
	box := t.Box(selector)
	x, y := box.centre()
	if lastX, lastY := t.lastPress.centre(); math.Hypot(x-lastX, y-lastY) < 20 {
		t.Eval("new Promise(resolve => setTimeout(resolve, 320))")
	}
	t.Eval(`(window.unclicked = true, addEventListener("click", () => window.unclicked = false, {capture: true, once: true}))`)
	t.Tap(box)
	t.Await("!window.unclicked")
}

// Tap clicks or taps the middle of a box, whatever is there.
func (t *Tab) Tap(box Box) {
	t.lastPress = box
	x, y := box.centre()
	if !t.touch {
		t.mouse("mousePressed", x, y)
		t.mouse("mouseReleased", x, y)
		return
	}
	// Both carry one time, or a slow machine would make a long press of them.
	now := t.Eval("Date.now() / 1000")
	t.Call("Input.dispatchTouchEvent", Params{"type": "touchStart", "touchPoints": []Params{{"x": x, "y": y}}, "timestamp": json.Number(now)}, nil)
	t.Call("Input.dispatchTouchEvent", Params{"type": "touchEnd", "touchPoints": []Params{}, "timestamp": json.Number(now)}, nil)
}

// Drag presses the mouse on an element, moves through the given fractions of
// its width, and lets go.
func (t *Tab) Drag(selector string, fractions ...float64) {
	box := t.Box(selector)
	_, y := box.centre()
	t.mouse("mousePressed", box.X+fractions[0]*box.Width, y)
	for _, fraction := range fractions[1:] {
		t.mouse("mouseMoved", box.X+fraction*box.Width, y)
	}
	t.mouse("mouseReleased", box.X+fractions[len(fractions)-1]*box.Width, y)
}

func (t *Tab) mouse(event string, x, y float64) {
	t.Call("Input.dispatchMouseEvent", Params{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1}, nil)
}
