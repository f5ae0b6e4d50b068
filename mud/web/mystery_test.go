package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery"
)

func house(seat int) string { return fmt.Sprintf(`#board [data-choice="%d"]`, seat) }

// aim lays a route, if there is one, and chooses a target.
func (b browser) aim(target int, route ...int) {
	b.t.Helper()
	for _, seat := range route {
		b.Click(house(seat))
	}
	b.Click(`.slot[data-prefix="detonate"]`)
	b.Click(house(target))
}

func (b browser) sendMini(target int, route ...int) {
	b.t.Helper()
	b.aim(target, route...)
	b.click(".form:not([hidden]) .send")
}

// keyIn taps the program box's keys, which are given with commas between them.
func (b browser) keyIn(keys string) {
	b.t.Helper()
	for key := range strings.SplitSeq(keys, ",") {
		b.Click(fmt.Sprintf(`#program-form :is([data-word=%q], [data-edit=%[1]q])`, key))
	}
}

const (
	sendProgram = "#program-actions .primary"
	highlighted = `document.querySelector("#program-shadow mark")?.textContent ?? ""`
)

func TestBrowserLaysARouteOnTheVillageAndAsksAboutABadAim(t *testing.T) {
	b := settledPhone(t, start(t, nil, minimystery.Module()).addr+"/mystery")
	b.Click(".send")
	b.awaitText("#toast", "Visit")
	b.click(".also")
	b.Click(house(1))
	b.want("program.checkVisibility()", "false")
	b.Click(house(1))
	b.aim(4, 9, 2, 4)
	b.want(`[...board.querySelectorAll(".badge")].map(e => e.textContent || "sights")`, "2,3,sights,1")
	b.wantNoElement(`board.querySelectorAll("[data-choice]")`, "Math.min(box.width, box.height) < 32")
	before := b.Eval("stage.dataset.position")
	b.click(".send")
	b.awaitText("#cost", "Seat 4 is on this mini's own route")
	b.Click("#sure [value=no]")
	b.want("stage.dataset.position", before)

	// A mark leaves the route alone.
	b.Click(`[data-tab="Mark"]`)
	b.Click(house(12))
	b.Click(`.choice[data-choice="suspect"]`)
	b.click(".form:not([hidden]) .send")
	b.awaitText("#board svg", "suspect")
	b.Click(house(4)) // which takes it off the route
	b.click(".send")
	b.awaitText("#notes", "scan 9,2 detonate 4")
	b.want(`board.querySelectorAll(".badge").length`, "0")
}

func TestBrowserKeepsBackTheOutcomeUntilTheDayIsWatchedOrSkipped(t *testing.T) {
	b := settledPhone(t, start(t, nil, minimystery.Module()).addr+"/mystery")
	const night = `[...board.querySelectorAll("g")].find(e => e.textContent.startsWith("Night: "))`
	const shown = `[` + night + `.getBoundingClientRect().height > 0, report.checkVisibility({opacityProperty: true})].join()`
	send := func(first string) {
		t.Helper()
		b.Click(house(1))
		b.Eval(`(window.atFirst = "", new MutationObserver((_, self) => { self.disconnect(); atFirst = ` + shown + `; ` + first + ` })
			.observe(board, {childList: true}))`)
		b.Click(".form:not([hidden]) .send")
		b.Await("atFirst")
		b.want("atFirst", "false,false")
	}
	send("")
	b.Await(shown + ` === "true,true"`)
	// A tap on a house skips, and does not choose it.
	send(`const {x, y} = document.querySelector('` + house(5) + `').getBoundingClientRect()
		document.elementFromPoint(x + 10, y + 10).dispatchEvent(new MouseEvent("click", {bubbles: true}))
		requestAnimationFrame(() => window.skipped = ` + shown + `)`)
	b.Await("window.skipped")
	b.want(`[skipped, board.querySelectorAll(".badge").length]`, "true,true,0")
	b.reload()
	b.want(shown, "true,true")
}

func TestBrowserTeachesTheLanguageByTapping(t *testing.T) {
	b := settledPhone(t, start(t, nil, minimystery.Module()).addr+"/mystery-level-1")
	b.awaitText("#controls", "set 4 detonate")
	b.wantInNews(`notes.querySelector("p:not(.gap)")`)
	b.click(".send")
	b.want("program.value", "set 4 detonate")
	b.want(`[...document.querySelectorAll("button")]
		.filter(e => e.textContent === "Send" && e.checkVisibility({visibilityProperty: true})).length`, "1")
	b.wantNoElement(`document.querySelectorAll("#program-form button")`,
		"Math.min(box.width, box.height) < 32 || box.right > innerWidth || box.top < 0")
	b.click(sendProgram)
	b.awaitText("#status", "won in 1 day")

	b.click("#buttons " + command("mystery level 2"))
	for _, murderer := range []int{1, 7} {
		b.sendMini(murderer)
		b.click(sendProgram)
	}
	b.awaitText("#status", "won in 2 days")

	b.click("#buttons " + command("mystery level 3"))
	for level, keys := range []string{"set,3,visit", "set,3,post register,visit", "incr,post register,visit"} {
		if level > 0 {
			b.Do(fmt.Sprint("mystery level ", 3+level))
		}
		b.want(`controls.querySelectorAll(".slot").length`, "0") // so it cannot be had by tapping houses
		b.click("#controls .primary")
		begun := b.Eval("program.value")
		b.keyIn(keys)
		b.click(sendProgram)
		wantAll(t, b.Do("mystery log 1"), begun+" "+strings.ReplaceAll(keys, ",", " "))
	}
}

func TestBrowserWritesTriesAndKeepsAProgram(t *testing.T) {
	b := settledPhone(t, start(t, nil, minimystery.Module()).addr+"/mystery")
	b.click(".also")
	b.keyIn("set,1,2,if dead { },incr,post flare,erase,erase,right,if eq,detonate")
	b.want("program.value", "set 12 if dead { incr } if eq detonate")
	b.click(sendProgram)
	b.awaitText("#verdict", "Error: line 1")
	b.want(highlighted, "detonate")
	b.keyIn("erase,erase")
	b.want("program.value + "+`"/" + (`+highlighted+")", "set 12 if dead { incr } detonate/")

	b.Click(`#program-tools [data-heading]:not([data-heading=""])`)
	b.Type("my blast")
	b.click("#naming-done")
	b.awaitText("#verdict", "Saved")

	// A route takes the text's place, and can be undone.
	b.Click("#cancel")
	b.reload()
	b.aim(9, 3)
	b.click(".also")
	b.want(`program.value.replaceAll("\n", "/") + document.querySelector("#program-tools select").value`,
		"set 3 post register/if dead { post flare }/set 9 detonate3")
	b.Type(" incr")
	b.Click("#cancel")
	b.click(".also") // which goes back to what has been made of the route
	b.want(`program.value.endsWith("detonate incr")`, "true")
	b.keyIn("undo")
	b.want(`program.value.endsWith("detonate")`, "true")
	b.keyIn("undo")
	b.want("program.value", "set 12 if dead { incr } detonate")
	b.keyIn("erase")
	b.click("#program-tools " + command("mystery programs"))
	b.click("#verdict " + command("mystery show my-blast"))
	b.want("program.value", "set 12 if dead { incr } detonate")

	before := b.Eval("stage.dataset.position")
	b.click("#program-actions > :first-child")
	for taps := 0; !strings.Contains(b.text("#verdict"), "Start at 3: normal"); taps++ {
		if taps == 20 {
			t.Fatalf("seat 3 never becomes normal:\n%s", b.text("#verdict"))
		}
		b.click(`#verdict .drawing [aria-label^="Seat 3"]`)
	}
	for _, step := range []string{"set 12", "if dead", "detonate"} {
		b.click("#verdict .picture + p > :nth-child(2)")
		b.want(highlighted, step)
	}
	b.awaitText("#verdict", "Fate: detonated")
	b.want("stage.dataset.position", before)

	b.click(sendProgram)
	b.awaitText("#report", "set out from seat 3")
	b.want(`program.checkVisibility() + " " + board.querySelectorAll(".badge").length`, "false 0")
}
