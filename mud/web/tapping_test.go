package web_test

import (
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	cdp "github.com/chromedp/cdproto/page"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/pinning"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

func startWithGames(t *testing.T) site {
	return start(t, nil, minimystery.Module(), minimystery.Whodunit(), minigames.Module(whatevle.New()), minigames.Module(mathevle.New()),
		minigames.Module(flow.New()), minigames.Module(pinning.New()), minigames.Module(soldiers.New()), minigames.Module(nim.New()),
		minigames.Module(liars.New()))
}

type scene struct{ Address, Position, Buttons string }

// lastScene returns the last stage among some messages.
func lastScene(t *testing.T, messages string) (last scene) {
	for line := range strings.Lines(messages) {
		var m struct{ Stage *scene }
		check(t, json.Unmarshal([]byte(line), &m))
		if m.Stage != nil {
			last = *m.Stage
		}
	}
	return last
}

func TestNoButtonOfAStageIsBoundToBeRefused(t *testing.T) {
	s := startWithGames(t)
	situations := []string{"sit liars private", "sit liars private;liars bot;liars start", "sit whatevle private", "sit nim private"}
	for _, opening := range []string{
		"mystery start", "whatevle start", "whatevle practice", "flow start", "flow level 1", "soldiers start", "nim start",
	} {
		situations = append(situations, opening, opening+";giveup")
	}
	for _, situation := range situations {
		for n := 0; ; n++ {
			c := s.play(s.cookie("guest", ""))
			var said string
			for line := range strings.SplitSeq(situation, ";") {
				said += c.ask("type", line)
			}
			stage := lastScene(t, said)
			buttons := regexp.MustCompile(`data-command="(.*?)"`).FindAllStringSubmatch(stage.Buttons, -1)
			if len(buttons) < 2 {
				t.Fatalf("%s gives no stage:\n%s", situation, said)
			}
			if n == len(buttons) {
				break
			}
			answer := c.expect(c.request("click", stage.Position, html.UnescapeString(buttons[n][1])))
			if strings.Contains(answer, `"kind":"refusal"`) && !strings.Contains(answer, `"question"`) {
				t.Errorf("after %s, %s gets:\n%s", situation, buttons[n][1], answer)
			}
			_ = c.socket.CloseNow()
		}
	}
}

func TestATapThatCostsSomethingAsksFirst(t *testing.T) {
	s := startWithGames(t)
	for tap, before := range map[string][]string{
		"whatevle giveup": {"whatevle start"},
		"mystery undo":    {"mystery practice", "mystery submit 1 visit"},
		"flow hint":       {"flow level 9", "hint"},
		"flow clear":      {"flow level 1", "close AB"},
		"stand":           {"sit liars private", "liars bot", "liars start"},
		"liars cancel":    {"sit liars private", "liars bot", "liars start"},
	} {
		c := s.play(s.cookie("guest", ""))
		var said string
		for _, line := range before {
			said += c.ask("type", line)
		}
		position := lastScene(t, said).Position
		for range 2 { // so the first has changed nothing
			answer := c.expect(c.request("click", position, tap))
			wantAll(t, answer, `"question":{"action":`)
			wantNone(t, answer, `"stage"`)
		}
		wantAll(t, c.expect(c.confirm(position, tap)), `"stage"`)
	}
}

func TestAnAddressLeadsBackToItsMatch(t *testing.T) {
	s := startWithGames(t)
	c := s.signUp()
	var addresses []string
	for _, line := range []string{"flow start", "flow level 3", "flow archive 2027-01-02", "flow practice"} {
		addresses = append(addresses, lastScene(t, c.ask("type", line)).Address)
	}
	if got := strings.Join(addresses, " "); got != "flow-2027-01-15 flow-level-3 flow-archive-2027-01-02 flow-practice" {
		t.Fatalf("the addresses are %s", got)
	}
	want := func(kind, word, address string) {
		t.Helper()
		wantAll(t, s.get("/"+word).body, "<title>Flow · Parlor</title>")
		if got := lastScene(t, c.ask(kind, word)).Address; got != address {
			t.Errorf("%s %s leads to %q, want %s", kind, word, got, address)
		}
	}
	for _, address := range addresses {
		want("return", address, address)
		want("open", strings.ToUpper(address), address)
	}
	want("open", "flow-2026-12-25", "flow-2027-01-15") // an old bookmark
	for _, word := range []string{"flow-level-99", "flow-soon", "nim-2027-01-15", "chess-practice"} {
		wantAll(t, s.get("/"+word).body, "no such game")
	}
}

// tap taps the button with a label, once the last tap has been answered. The page may draw it again meanwhile.
func (b browser) tap(label string) {
	b.t.Helper()
	b.Await(`!document.body.hasAttribute("data-busy")`)
	b.Eval(`(window.finder?.disconnect(), window.findWanted = () => {
		document.querySelector("[data-wanted]")?.removeAttribute("data-wanted")
		const wanted = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button, label")]
			.find(e => e.textContent.trim() === ` + chromium.Quote(label) + ` && e.checkVisibility())
		return wanted?.toggleAttribute("data-wanted", true)
	}, (window.finder = new MutationObserver(findWanted)).observe(document.body, {subtree: true, childList: true}))`)
	b.Await("findWanted()")
	b.Click("[data-wanted]")
}

func TestBrowserReturningPlayerTypesNoCommand(t *testing.T) {
	s := startWithGames(t)
	s.Join("ada").Close()
	bob := s.Join("bob", "whatevle start", "giveup", "challenge ada nim")
	b := phone(t, s.addr)
	b.tap("Log in")
	b.Leave(func() { b.Submit("login", "ada", mudtest.Password) })
	b.Settle()
	b.want(`[...document.querySelectorAll(".daily, #waiting .message")].map(e => e.getBoundingClientRect().bottom <= innerHeight)`,
		"true,true,true,true,true,true,true")
	wantNone(t, b.text("#cards"), whatevle.New().Info().Credit)

	b.click("#game-whatevle " + command("whatevle top"))
	b.tap("Week")
	b.awaitText("#answer [aria-current]", "Week")
	b.wantNoElement(`answer.querySelectorAll(".choices > *")`, "box.right > innerWidth || box.width < 32")
	b.tap("Today")
	b.tap("Bob")
	b.awaitText("#answer", "Whatevlelost by giving up")
	b.tap("Ignore")
	b.awaitText("#toast", "You are ignoring Bob")

	b.tap("Ada")
	b.tap("Settings")
	b.tap("High contrast")
	b.tap("Cancel")
	b.tap("Ada")
	b.tap("Settings")
	b.Await("settings.open")
	b.want(`[...switches.querySelectorAll(":checked")].map(e => e.parentElement.textContent)`,
		"Colour,Hear chat from every room,Ignore Bob")
	b.tap("High contrast")
	b.tap("Ignore Bob")
	b.tap("Save")
	b.Await(`document.body.matches(".contrast") && !settings.open`)

	b.reload()
	b.tap("Accept")
	b.awaitText("#news", "It is your turn")
	b.Settle()
	b.Click("#line")
	b.Enter("I think Bot2 is the wolf")
	bob.Expect(`Ada says, "I think Bot2 is the wolf"`)
	b.Eval(`board.querySelector("[data-command]").dispatchEvent(new MouseEvent("click", {bubbles: true}))`)
	b.awaitText("#news", "It is Bob's turn")
	b.want(`log.querySelectorAll(".echo").length`, "0")
}

func TestBrowserChangesAPasswordAndDeletesAnAccountByForms(t *testing.T) {
	s := start(t, nil)
	b := phone(t, s.addr).join()
	b.Do("password")
	b.Click("#password-present")
	b.Type(mudtest.Password)
	b.tap("Cancel")
	b.Await(`!document.getElementById("password-present").value`)

	b.tap("Ada")
	b.tap("Password")
	for field, secret := range map[string]string{"#password-present": mudtest.Password, "#password-password": "another one"} {
		b.Click(field)
		b.Type(secret)
	}
	b.Leave(func() { b.tap("Change it") })
	b.awaitText("#toast", "Your password is changed")
	wantAll(t, b.Do("addr"), "from 127")

	b.Do("deleteaccount")
	b.awaitText("#deleteaccount", "for good")
	b.Click("#delete-password")
	b.Enter(mudtest.Password)
	b.awaitText("#deleteaccount .problem", "not Ada's password")
	b.Eval("document.activeElement.select()")
	b.Leave(func() { b.Enter("another one") })
	b.awaitText("#farewell", "deleted")
	wantAll(t, s.post("login", "username=ada&password=another+one").body, "no player called")
}

func TestBrowserBoxNeverChangesWhatIsInIt(t *testing.T) {
	s := startWithGames(t)
	bob := s.Join("bob")
	b := phone(t, s.addr).join()
	b.Do("whatevle start")
	b.want("mode.textContent", "Command")
	b.Click("#to-room")
	b.Click("#line")
	b.Type("guess again")
	b.Click("#to-game")
	b.reload()
	b.want("mode.textContent", "Say")
	b.Click("#line")
	b.press("Enter")
	bob.Expect(`Ada says, "guess again"`)
	b.awaitText("#news", "6 guesses left")
	b.want("mode.textContent", "Command")
}

func TestBrowserDropsTheSecondHalfOfADoubleTapOnAnyOverlay(t *testing.T) {
	s := startWithGames(t)
	b := phone(t, s.addr).join()
	b.Do("nim level 8")
	bob := s.Join("bob")
	x := 0
	for closer, open := range map[string]func(){
		`#sure [value="no"]`: func() { b.click(command("nim giveup")) },
		"#sheet .close":      func() { b.click(command("nim rules")) },
		"#sheet":             func() { b.click(command("nim rules")) },
		"#menu .close":       func() { b.Click("#account") },
		"#seen":              func() { bob.Do("tell ada hello") },
	} {
		open()
		b.Box(closer)
		x += 1000 // far from the last pair
		// Both are made first, so that they carry one time however slow the machine.
		b.want(`(() => {
			const [first, second] = [0, 1].map(() =>
				new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, clientX: `+fmt.Sprint(x)+`}))
			let landed = false
			document.addEventListener("click", (event) => { landed ||= event === second }, {capture: true})
			document.querySelector(`+chromium.Quote(closer)+`).dispatchEvent(first)
			board.querySelector("[data-command]").dispatchEvent(second)
			return [landed, Boolean(document.querySelector("dialog[open], #tray:not([hidden])"))]
		})()`, "false,false")
	}
	b.awaitText("#status", "Move 1")
}

func TestBrowserMakesNoGuestWhileItIsPrerendered(t *testing.T) {
	s := startWithGames(t)
	b := openBrowser(t)
	chromium.Call(b.Tab, cdp.AddScriptToEvaluateOnNewDocument, cdp.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(document, "prerendering", {value: true}); window.asked = []
			window.fetch = (real => (url, ...rest) => (asked.push(url), real(url, ...rest)))(fetch)`,
	})
	b.Visit("http://" + s.addr + "/whatevle")
	b.want("asked.length", "0")
	b.Eval(`document.dispatchEvent(new Event("prerenderingchange"))`)
	b.awaitText("#title", "Whatevle")
}

func TestACardOffersToWatchOnlyWhileThereIsAGame(t *testing.T) {
	s := startWithGames(t)
	c := s.signUp()
	cards := s.get("/door/cards").body
	wantAll(t, cards, `data-command="sit nim"`, "sit liars private")
	wantNone(t, cards, "Watch")
	s.Join("bob", "sit nim")
	s.Join("cyd", "sit nim")
	c.expect(`"kind":"cards"`)
	watch := firstMatch(t, `data-command="(watch .*?)"`, s.get("/door/cards").body)
	wantAll(t, c.ask("click", watch), "Bob v Cyd")
}

func TestBrowserTalksToWhoeverIsInView(t *testing.T) {
	s := startWithGames(t)
	link := newRelay(t, s.addr, 0)
	b := phone(t, link.addr).join()
	bob, cyd := s.Join("bob", "challenge ada nim"), s.Join("cyd")
	b.tap("Accept")
	b.awaitText("#news", "It is your turn")
	for view, listener := range []*mudtest.Client{bob, cyd} {
		if view == 1 {
			b.Click("#to-room")
		}
		b.Click("#line")
		b.Reply(func() { b.Enter(fmt.Sprint("hello ", view)) })
		listener.Expect(fmt.Sprint("hello ", view))
	}
	wantNone(t, cyd.Do(), "hello 0")

	// A stage that has yet to come may be a table's.
	b.Click("#to-home")
	link.stalled(func() {
		b.Click("#game-whatevle .poster")
		b.want("mode.textContent", "Say")
	})
	b.awaitText("#mode", "Command")

	bob.Do("tell ada one")
	cyd.Do("tell ada two")
	b.awaitText("#tray", "two")
	b.Click(`#tray [data-opening="tell Bob "]`)
	b.Type("a secret")
	b.Click(`#tray [data-opening="tell Cyd "]`)
	b.want("[mode.textContent, line.value]", "Tell Cyd,")
}
