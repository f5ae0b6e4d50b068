package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/pinning"
	"github.com/parlor-mud/parlor/minigames/scripts"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// hold gives a phone another size, and keeps it one that is touched however wide it is.
func (b browser) hold(width, height int64) {
	chromium.Call(b.Tab, emulation.SetDeviceMetricsOverride,
		emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: 1, Mobile: true})
	b.Await(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
	b.awaitLayout()
}

// awaitLayout waits for the frames in which the page answers a change of size.
func (b browser) awaitLayout() {
	b.Eval(`(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) })()`)
}

// wantNoElement checks that a list has elements on show, and that none has a fault, which is given its box and itself.
func (b browser) wantNoElement(list, fault string) {
	b.t.Helper()
	if b.Eval(`[...`+list+`].some(e => e?.checkVisibility())`) != "true" {
		b.t.Errorf("in %s, nothing is shown of %s", b.text("#title"), list)
	}
	b.want(`[...`+list+`].filter(e => e?.checkVisibility() && (box => `+fault+`)(e.getBoundingClientRect()))
		.map(e => [e.textContent || e.ariaLabel, "in", title.textContent, "at", innerWidth].join(" "))`, "")
}

// wantInNews checks that the first line of an element is not scrolled out of the news.
func (b browser) wantInNews(element string) {
	b.t.Helper()
	b.wantNoElement("["+element+"]", `box.top < news.getBoundingClientRect().top - 1 || box.top + 14 > news.getBoundingClientRect().bottom`)
}

// wantPlayable checks that all that plays is in sight and large enough, and so is the last result.
func (b browser) wantPlayable() {
	b.t.Helper()
	b.awaitLayout()
	b.wantWholeBoard()
	b.wantNoElement(`stage.querySelectorAll("button:not(#board *)")`, `Math.min(box.width, box.height) < 32`)
	b.wantNoElement(`stage.querySelectorAll(":is(#controls, #buttons) button")`,
		`!e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))`)
	b.wantInNews(`stage.matches(".over") ? news.querySelector("#status > :last-child") :
		[...report.children].findLast(e => e.textContent !== e.querySelector(".faint")?.textContent) ??
		news.querySelector(stage.matches(":not(.shared):has(.on-board)") ? "#notes > :not(.gap)" : "#status > *")`)
}

// wantSmallCellAsks taps the smallest cell of the board, if it is too small to play at once.
func (b browser) wantSmallCellAsks(mayBeSmall bool) {
	b.t.Helper()
	small := b.Eval(`(() => {
		const side = e => (box => Math.min(box.width, box.height))(e.getBoundingClientRect())
		const cell = [...board.querySelectorAll("[data-command]")].sort((a, b) => side(a) - side(b))[0]
		return cell && side(cell) < 32 ? cell.dataset.command : ""
	})()`)
	if small == "" {
		return
	}
	if !mayBeSmall {
		b.t.Errorf("%q is under 32 px", small)
	}
	before := b.Eval("stage.dataset.position")
	b.Click("#board " + command(small))
	b.Await(`pick.checkVisibility()`)
	b.Click("#pick :first-child")
	b.Await("!buttons.inert")
	b.Settle()
	b.want("stage.dataset.position", before)
}

func TestBrowserPlaysEveryStockGameOnAPhone(t *testing.T) {
	s := start(t, settings{"games": t.TempDir(), "limits.game_time": "2m"},
		minimystery.Module(), minimystery.Whodunit(), minigames.Module(whatevle.New()), minigames.Module(mathevle.New()),
		minigames.Module(flow.New()), minigames.Module(pinning.New()), minigames.Module(soldiers.New()), minigames.Module(nim.New()),
		minigames.Module(liars.New()), minigames.Module(werewolf.New()), dropin.Module(), scripts.Module())
	b := settledPhone(t, s.addr+"/whatevle")
	for _, scene := range []struct {
		lines string
		small bool // the board has more cells than 32 px each leaves room for
	}{
		{lines: "whatevle start"},
		{lines: "whatevle guess fjord"},
		{lines: "whatevle giveup"},
		{lines: "mathevle start; mathevle guess 48-32=16"},
		{lines: "mystery level 6"},
		{lines: "mystery start; mystery scan 3,4"},
		{lines: "mystery level 23; mystery scan 3,4 detonate 5"},
		{lines: "whodunit start"},
		{lines: "whodunit level 7; whodunit scan 3"},
		{lines: "flow level 30; flow close SA"},
		{lines: "flow run"},
		{lines: "pinning level 24; pinning pin A", small: true},
		{lines: "soldiers level 2; soldiers place a1"},
		{lines: "soldiers level 4; soldiers place c3-f5; soldiers jump f4-f6", small: true},
		{lines: "nim level 8; nim take E 1"},
		{lines: "nim level 18"},
		{lines: "nim level 24"},
		{lines: "sit whatevle private; whatevle guess fjord"},
		{lines: "stand; sit mathevle private"},
		{lines: "stand; sit mystery private; mystery scan 3"},
		{lines: "stand; sit whodunit private"},
		{lines: "stand; sit flow private; flow level 30; flow close SA", small: true},
		{lines: "stand; sit pinning private; pinning pin A", small: true},
		{lines: "stand; sit soldiers private; soldiers level 4", small: true},
		{lines: "stand; sit four private; four bot"},
		{lines: "stand; sit hearts private; hearts bot 3; hearts start"},
		{lines: "stand; sit liars private; liars bot 5; liars start"},
	} {
		for line := range strings.SplitSeq(scene.lines, "; ") {
			b.Do(line)
			b.Eval(`document.querySelector("dialog[open]")?.close()`) // such as an invitation
		}
		b.wantPlayableHeldAnyWay()
		b.wantSmallCellAsks(scene.small)
	}

	// On the first night a villager, a wolf and the seer have different controls, so deal until all have been seen.
	for deals, seen := 0, map[string]bool{}; len(seen) < 3; deals++ {
		if deals == 300 {
			t.Fatalf("only these were dealt: %v", seen)
		}
		for _, line := range []string{"stand", "sit werewolf private", "werewolf bot 11", "werewolf start"} {
			b.Do(line)
			b.Eval(`document.querySelector("dialog[open]")?.close()`)
		}
		b.Await(`/tap/i.test(controls.querySelector("p")?.textContent)`)
		if move := b.Eval(`[...controls.querySelectorAll(".button")].map(e => e.textContent).join()`); !seen[move] {
			seen[move] = true
			b.wantPlayableHeldAnyWay()
		}
	}

	// Twelve names can be read, and "Your turn" covers no words.
	b.wantNoElement(`board.querySelectorAll("text")`, "box.height < 12")
	b.wantNoElement("[due]", "box.bottom > goal.getBoundingClientRect().top + 1")

	// Nim has no bot.
	b.Do("stand")
	bob := s.Join("bob", "sit nim")
	b.Do("sit nim")
	bob.Do("nim level 8")
	bob.Do("nim take E 1") // which is refused if Bob does not start
	b.awaitText("#title", "Staircase")
	b.wantPlayableHeldAnyWay()
	b.wantSmallCellAsks(false)
}

// wantPlayableHeldAnyWay waits to be told what to tap, and turns the phone sideways and back.
func (b browser) wantPlayableHeldAnyWay() {
	b.t.Helper()
	if !b.over() {
		b.Await(`controls.querySelector(".keypad") || /tap|try/i.test(controls.querySelector("p")?.textContent)`)
		wantNone(b.t, strings.ToLower(b.text("#status")), "type")
	}
	for _, size := range [][2]int64{{640, 300}, {740, 320}, {360, 560}} {
		b.hold(size[0], size[1])
		b.wantPlayable()
		b.wantEveryFormPlayable()
	}
}

func (b browser) wantEveryFormPlayable() {
	b.t.Helper()
	for tab := range strings.Lines(b.Eval(`[...controls.querySelectorAll("[data-tab]")].map(e => e.dataset.tab).join("\n")`)) {
		toggle := chromium.Last(`[data-tab="`+strings.TrimSpace(tab)+`"]`) + ".click()"
		b.Eval(toggle)
		b.wantPlayable()
		b.Eval(toggle)
	}
}

func TestBrowserAsksBeforeAFingerPlaysASmallCell(t *testing.T) {
	b := settledPhone(t, start(t, nil, minigames.Module(soldiers.New())).addr+"/soldiers")
	b.Do("soldiers level 4")
	const picked = `[...board.querySelectorAll(".picked")].map(e => e.dataset.command)`
	board := b.Box("#board svg")
	b.Click(command("soldiers place a1"))
	b.Click(command("soldiers place e5"))
	b.want(picked, "soldiers place e5")
	b.want(`pick.querySelector(".primary").textContent`, "Place e5")
	b.wantNoElement("pick.children", "box.height < 32 || box.bottom > innerHeight")
	if now := b.Box("#board svg"); now != board {
		t.Errorf("the board was at %+v, and is at %+v", board, now)
	}
	b.click("#pick .primary")
	b.awaitText("#status", "1 soldier placed.")

	b.Click(command("soldiers place a1"))
	b.Do("soldiers place b1")
	b.want("pick.checkVisibility() + ' ' + "+picked+".length", "false 0")

	b.Screen(640, 300, "light") // with a mouse
	b.awaitLayout()
	b.click(command("soldiers place a1"))
	b.awaitText("#report", "Placed a1.")
}

func TestBrowserSoldiersAreSteeredByTapping(t *testing.T) {
	b := settledPhone(t, start(t, nil, minigames.Module(soldiers.New())).addr+"/soldiers")
	b.Do("soldiers level 4")
	b.Do("soldiers place a1")
	for range 3 {
		b.Do("soldiers hint")
	}
	b.awaitLayout()
	b.wantNoElement(`report.querySelectorAll(":scope > :last-child button")`,
		"box.top < news.getBoundingClientRect().top || box.bottom > news.getBoundingClientRect().bottom + 1")
	b.click("#report > :last-child button")
	b.awaitText("#status", "21 soldiers placed")

	b.Do("soldiers clear")
	b.Do("soldiers place c3-f5")
	b.Do("soldiers jump f4-f6")
	b.Click("#board " + command("soldiers jump d4-b4")) // the last of these is on the soldier, which has four ways to go
	b.click("#pick .primary")
	b.awaitText("#report", "From d4 over c4 to b4.")
}

func TestBrowserKeypadKeepsTheKeyboard(t *testing.T) {
	b := browse(t, start(t, nil, minigames.Module(mathevle.New())).addr+"/mathevle")
	b.Settle()
	b.Press(strings.Split("6x7q-(1=41", "")...)
	b.want(`board.querySelector(".spelling").textContent + line.value`, "6*7-1=41")
}

func TestBrowserHardModeIsATapAway(t *testing.T) {
	b := settledPhone(t, start(t, nil, minigames.Module(whatevle.New())).addr+"/whatevle")
	keys := b.Box(".keypad")
	b.click("#controls " + command("whatevle hard"))
	b.awaitText("#report", "Hard mode is on")
	b.click("#controls " + command("whatevle hard off"))
	b.awaitText("#report", "Hard mode is off")
	b.Do("whatevle guess fjord")
	b.want(`controls.querySelectorAll("[data-command]").length`, "0")
	if now := b.Box(".keypad"); now != keys {
		t.Errorf("the keys were at %+v, and are at %+v", keys, now)
	}
}

func TestBrowserKeepsTheGoalAfterReplayAndUndo(t *testing.T) {
	b := settledPhone(t, start(t, nil, minigames.Module(flow.New())).addr+"/flow")
	b.Do("flow level 3")
	b.Do("flow close SA")
	b.Do("flow run")
	b.click("#buttons " + command("flow replay"))
	b.Await(`controls.querySelector(".slider")`)
	b.wantWholeBoard()
	b.Do("flow undo")
	b.awaitText("#goal", "Keep the water")
	b.wantNoElement("[goal]", "box.bottom > head.getBoundingClientRect().bottom")
	b.wantPlayable()
}
