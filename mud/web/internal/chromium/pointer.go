package chromium

import (
	"encoding/json"
	"math"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// covering changes whenever the page's guard against double taps would wait longer.
const covering = `[document.body.dataset.view, ...[...document.querySelectorAll("dialog, #tray, #away, #program-form")]
	.map(e => e.checkVisibility() && e.textContent)]`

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
	lastX, lastY := t.lastPress.centre()
	apart, cover := math.Hypot(x-lastX, y-lastY), t.Eval(covering)
	if apart < 50 && cover != t.lastCover {
		t.Eval("new Promise(resolve => setTimeout(resolve, 620))")
	} else if apart < 20 {
		t.Eval("new Promise(resolve => setTimeout(resolve, 320))")
	}
	t.lastCover = cover
	t.Eval(`(window.unclicked = true, addEventListener("click", () => window.unclicked = false, {capture: true, once: true}))`)
	t.Tap(box)
	t.Await("!window.unclicked")
}

// Tap clicks or taps the middle of a box, whatever is there.
func (t *Tab) Tap(box Box) {
	t.lastPress = box
	x, y := box.centre()
	if !t.touch {
		run(t, chromedp.MouseClickXY(x, y))
		return
	}
	// Both carry one time, or a slow machine would make a long press of them.
	now := input.TimeSinceEpoch(float64(time.Now().UnixMilli()) / 1000)
	Call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: now,
	})
	Call(t, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: now,
	})
}

// Drag presses the mouse on an element, moves through the given fractions of
// its width, and lets go.
func (t *Tab) Drag(selector string, fractions ...float64) {
	box := t.Box(selector)
	_, y := box.centre()
	t.mouse(chromedp.MousePressed, box.X+fractions[0]*box.Width, y)
	for _, fraction := range fractions[1:] {
		t.mouse(chromedp.MouseMoved, box.X+fraction*box.Width, y)
	}
	t.mouse(chromedp.MouseReleased, box.X+fractions[len(fractions)-1]*box.Width, y)
}

func (t *Tab) mouse(event input.DispatchMouseEventType, x, y float64) {
	run(t, chromedp.MouseEvent(event, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}
