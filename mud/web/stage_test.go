package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

func command(line string) string { return `[data-command="` + line + `"]` }

// wantWholeBoard checks that the board and all that plays it are on the screen at once.
func (b browser) wantWholeBoard() {
	b.t.Helper()
	b.want(`[document.documentElement, board, controls].filter(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight)
		.map(e => [e.id || "the page", "is", e.scrollWidth, e.scrollHeight,
			"in", e.clientWidth, e.clientHeight, "at", title.textContent].join(" "))`, "")
	b.want(`board.clientHeight > 40 && board.getBoundingClientRect().top > 0 &&
		buttons.getBoundingClientRect().bottom <= innerHeight`, "true")
}

func (b browser) over() bool { return b.Eval(`stage.matches(".over")`) == "true" }

func TestBrowserStrangerFinishesTwoGamesByTappingAndKeepsThem(t *testing.T) {
	b := phone(t, start(t, nil, minigames.Module(whatevle.New()), minimystery.Module()).addr)
	if card := b.Box("#game-whatevle h3"); card.Y+card.Height > 560 {
		t.Errorf("the first game is off the first screen: %+v", card)
	}
	b.Click("#game-whatevle .poster")
	b.Settle()
	board := b.Box(".tiles")
	for words := strings.Fields("CRANE MOIST BULKY FJORD WALTZ NYMPH"); !b.over(); words = words[1:] {
		for _, letter := range words[0] {
			b.Click(fmt.Sprintf(`[data-key="%c"]`, letter))
		}
		b.click(".keypad .enter")
		b.reload()
		b.awaitText(".tiles", words[0])
		b.wantWholeBoard()
		if now := b.Box(".tiles"); now != board && !b.over() {
			t.Errorf("the board was at %+v, and is at %+v", board, now)
		}
	}
	b.awaitText("#news", "Result: ")

	b.Click("#to-home")
	b.Click("#game-mystery .poster")
	b.Settle()
	for day := 1; !b.over(); day++ {
		b.sendMini(day, day%12+1)
		b.reload()
		b.awaitText("#report", "Fate:")
		b.wantWholeBoard()
	}

	b.Click("#account")
	b.Leave(func() { b.Submit("signup", "ada", mudtest.Password) })
	b.Settle()
	b.awaitText("#account", "Ada")
	b.click("#buttons " + command("mystery stats"))
	b.awaitText("#answer", "Played: 1")
	wantAll(t, b.Do("whatevle stats"), "Played: 1")

	b.AllowClipboard()
	b.Do("whatevle share")
	b.Click("#answer [data-copy]")
	b.awaitText("#answer [data-copy]", "Copied")
	wantAll(t, b.Eval("navigator.clipboard.readText()"), "Whatevle", "\n"+b.Eval("location.origin")+"/whatevle")
}

func TestBrowserFitsEveryBoard(t *testing.T) {
	s := start(t, nil, minimystery.Module(), minigames.Module(flow.New()), minigames.Module(nim.New()),
		minigames.Module(soldiers.New()), minigames.Module(mathevle.New()))
	b := phone(t, s.addr+"/flow")
	for _, size := range [][2]int{{360, 640}, {1280, 800}} {
		b.Screen(size[0], size[1], "dark")
		for _, line := range []string{
			"flow start", "flow giveup", "flow replay", "flow level 30", "nim level 8", "nim level 24",
			"soldiers level 4", "mathevle start", "mystery start",
		} {
			b.Do(line)
			b.wantWholeBoard()
		}
		b.Click(`[data-tab="Mark"]`)
		b.wantWholeBoard()
	}
}

func TestBrowserBoardStaysStillOnASlowLink(t *testing.T) {
	link := newRelay(t, start(t, nil, minigames.Module(soldiers.New())).addr, 200*time.Millisecond)
	b := browseAt(t, link.addr+"/soldiers", 360, 640) // where its cells are large enough to act at once
	b.Do("soldiers level 4")
	board := b.Box("#board svg")
	var aims []chromium.Box
	for _, cell := range []string{"e5", "e4", "e3"} {
		aims = append(aims, b.Box(command("soldiers place "+cell)))
	}
	for _, aim := range aims {
		b.Reply(func() { b.Tap(aim) })
	}
	b.want(`[...board.querySelectorAll("[data-command*=remove]")].map(e => e.dataset.command.slice(-2)).sort()`, "e3,e4,e5")
	b.click("#board " + command("soldiers jump e4-e6"))
	b.click(command("soldiers hint"))
	b.click(command("soldiers rules"))
	b.awaitText("#answer", "no fifth row")
	if now := b.Box("#board svg"); now != board {
		t.Errorf("the board was at %+v, and is at %+v", board, now)
	}
}

func TestBrowserClickBelongsToItsPosition(t *testing.T) {
	link := newRelay(t, start(t, nil, minigames.Module(nim.New())).addr, 0)
	b := phone(t, link.addr+"/nim")
	b.expectBreaks(link)
	position := func() string { return b.Eval("stage.dataset.position") }
	wantUnmoved := func(from, why string) {
		t.Helper()
		b.Settle()
		if position() != from {
			t.Errorf("%s made a move", why)
		}
	}

	b.Do("nim level 8")
	b.Do("offer nim clear")
	b.Do("nim take E 1")
	b.Click("#to-room")
	before := position()
	b.click("#log " + command("nim clear"))
	wantUnmoved(before, "an old link")

	b.Do("nim rules")
	b.Click(`#answer [data-command^="nim take A 3"]`)
	b.want("line.value", "nim take A 3 ")
	wantUnmoved(before, "an example")

	b.click("#buttons " + command("nim clear"))
	b.Click(`#sure [value="no"]`)
	wantUnmoved(before, "a clear that was declined")

	coin := b.Box(`#board [data-command^="nim take"]`)
	link.setDown(true)
	b.Await(`document.body.dataset.link === "lost"`)
	b.Tap(coin)
	b.awaitText("#toast", "nothing was sent")
	link.setDown(false)
	wantUnmoved(before, "a tap on a dead link")

	b.awaitText("#status", "Move 2")
	link.stalled(func() {
		b.Click(`#board [data-command^="nim take"]`)
		b.Click(`#board [data-command^="nim take"]`)
		b.awaitText("#toast", "That tap was not sent")
	})
	b.Settle()
	b.awaitText("#status", "Move 3")

	// On a quick link the second half of a double tap lands on the next position.
	b.Eval(`(async () => {
		const undo = () => new MouseEvent("click", {bubbles: true, detail: 1}), taps = [undo(), undo()]
		for (const tap of taps) {
			buttons.querySelector("[data-command='nim undo']").dispatchEvent(tap)
			while (document.body.hasAttribute("data-busy")) await new Promise(resolve => setTimeout(resolve))
		}
	})()`)
	wantAll(t, b.text("#status"), "Move 2")
}

func TestBrowserKeepsTalkInSightAtATable(t *testing.T) {
	s := start(t, nil, minigames.Module(nim.New()))
	bob := s.Join("bob", "sit nim")
	b := phone(t, s.addr).join()
	b.Do("sit nim")
	bob.Do("nim level 8")
	b.awaitText("#title", "Staircase")
	board := b.Box("#board svg")
	bob.Do("say your move, or mine")
	b.awaitText("#log .message", "your move, or mine")
	said, log := b.Box("#log .said"), b.Box("#log")
	if said.Y < log.Y || said.Y+said.Height > log.Y+log.Height || b.Box("#board svg") != board {
		t.Errorf("the words are at %+v in a log at %+v, and the board was at %+v", said, log, board)
	}
	b.wantWholeBoard()
}
