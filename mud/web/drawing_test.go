package web_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/pinning"
)

// watchPaths keeps, for each path that the script moves, every outline that it
// has had. The first is the server's.
func (b browser) watchPaths() {
	b.Eval(`(window.moved = new Map(), new MutationObserver(changes => {
		for (const {target, oldValue} of changes) moved.set(target, [...moved.get(target) ?? [], oldValue]);
	}).observe(board, {subtree: true, attributeFilter: ["d"], attributeOldValue: true}))`)
}

// awaitRest waits until some path has been elsewhere, and each is back where the
// server drew it, but for rounding.
func (b browser) awaitRest() {
	b.Await(`(() => {
		const numbers = d => d.match(/-?[\d.]+/g).map(Number);
		const alike = (a, b) => numbers(a).length === numbers(b).length && numbers(a).every((n, i) => Math.abs(n - numbers(b)[i]) <= 1);
		const paths = [...moved].filter(([path]) => path.isConnected);
		return paths.some(([, was]) => was.some(d => !alike(d, was[0]))) &&
				paths.every(([path, was]) => alike(path.getAttribute("d"), was[0]));
	})()`)
}

func TestBrowserPlaysPinningByTapping(t *testing.T) {
	b := phone(t, start(t, nil, minigames.Module(pinning.New())).addr).join()
	b.Do("pinning level 1")
	b.wantWholeBoard()
	place := b.Box("svg.drawing")
	tap := func(selector string) {
		t.Helper()
		b.click(selector)
		if now := b.Box("svg.drawing"); now != place {
			t.Errorf("after %s the board is at %v, and was at %v", selector, now, place)
		}
	}
	pin := func(region string) { tap("#board " + command("pinning pin "+region)) }
	pull := "#controls " + command("pinning pull")
	b.watchPaths()

	pin("A")
	pin("B")
	b.awaitText(pull, "Pull it tight")
	tap(pull)
	b.awaitText("#news", "It slips at the curl D")
	b.awaitRest()

	tap("#buttons " + command("pinning undo"))
	pin("C")
	pin("D")
	pin("C") // a tap on a pin goes through to its region
	tap(pull)
	b.awaitText("#news", "perfect")
	b.awaitRest()

	b.click("#buttons " + command("pinning replay"))
	b.Click(".slider .button")
	b.awaitText("#news", "It holds!")
	b.awaitRest()
}

func TestBrowserPinsByKeyboard(t *testing.T) {
	b := browse(t, start(t, nil, minigames.Module(pinning.New())).addr).join()
	b.Do("pinning level 1")
	b.Eval("title.focus()")
	b.Press("Tab", "ArrowRight")
	b.want("document.activeElement.ariaLabel", "Curl B")
	b.press("Enter")
	b.want("document.activeElement.ariaLabel", "Curl B, pinned")
}

func TestBrowserMovesWaterOnlyForThoseWhoWantMotion(t *testing.T) {
	b := phone(t, start(t, nil, minigames.Module(flow.New())).addr).join()
	const currents = `document.getAnimations().some(a => a.animationName === "current")`
	b.Do("flow level 1")
	b.watchPaths()
	b.click("#board " + command("flow close AB"))

	b.Prefer("reduced-motion", "reduce")
	b.click("#controls " + command("flow run"))
	b.awaitText("#news", "The drain floods!")
	b.want("moved.size", "0")
	b.want(currents, "false")

	b.Prefer("reduced-motion", "no-preference")
	b.click("#buttons " + command("flow undo"))
	b.Click("#controls " + command("flow run")) // and watch it all
	b.awaitRest()
	b.want(currents, "true")
}
