package web_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// Nothing may stick out of the page or the log.
const fits = `document.documentElement.scrollWidth <= 360 && log.scrollWidth <= log.clientWidth &&
	[...document.querySelectorAll(".rows")].every(rows => rows.scrollWidth <= rows.clientWidth)`

func TestBrowserPlaysMiniMysteryAndTradesBoastsWithTelnet(t *testing.T) {
	s := start(t, nil, minimystery.Module())
	bob := s.Join("bob", "mystery start", "mystery giveup")
	b := browse(t, s.addr)
	b.Screen(360, 700, "dark")
	b.want(fits, "true")
	b.Click("#game-mystery .blurb") // anywhere on the card
	b.SignUp("ada", "long enough")
	b.awaitText("#log", "Day 1")

	advice := regexp.MustCompile(`Try: (mystery submit \d+) (.*)`)
	reply := ""
	for day := 1; !strings.Contains(reply, "Result: "); day++ {
		b.Do("mystery hint")
		b.Do("mystery hint")
		try := advice.FindStringSubmatch(b.Do("mystery hint"))
		if try == nil || day > 30 {
			t.Fatalf("no way on from day %d:\n%s", day, b.Eval("log.innerText"))
		}
		if day > 1 {
			reply = b.click(`#log [data-command^="mystery submit"]`)
			continue
		}
		b.Do(try[1])
		b.Await("log.scrollHeight - log.scrollTop - log.clientHeight < 2") // the box has not pushed the end out of sight
		b.Type(strings.ReplaceAll(try[2], "} ", "}\n"))
		reply = b.press("Control+Enter")
		wantAll(t, reply, "Log: ", "Fate: ")
	}
	outcome := regexp.MustCompile(`Result: (\w+)`).FindStringSubmatch(reply)[1]
	b.awaitText("#progress-mystery", "Today: "+outcome)

	b.click(`#log [data-command="mystery boast"]`)
	wantAll(t, bob.Do(), "Ada ", "Mini Mystery", outcome)
	bob.Do("mystery boast")
	b.Await(`/^Bob .*Mini Mystery.*lost/.test(log.lastElementChild.innerText)`)

	b.Call("Browser.grantPermissions", chromium.Params{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}}, nil)
	b.Do("mystery share")
	b.Click("[data-copy]")
	b.awaitText("[data-copy]", "Copied")
	wantAll(t, b.Eval("navigator.clipboard.readText()"), "Mini Mystery", outcome, "\n")
	b.Do("help")
	b.Do("mystery rules")
	b.want(fits, "true")
}

func TestBrowserClicksThroughFlowAndScrubsItsReplay(t *testing.T) {
	b := browse(t, start(t, nil, minigames.Module(flow.New())).addr).join()
	b.Do("flow levels")
	b.click(`#log [data-command="flow level 1"]`)

	// By keyboard, back from the input: the board is one tab stop, and keeps the focus.
	for tabs := 0; b.Eval(`document.activeElement.matches(".rows *")`) != "true"; tabs++ {
		if b.Press("Shift+Tab"); tabs > 8 {
			t.Fatal("Shift+Tab does not reach the board")
		}
	}
	b.Press("ArrowRight")
	b.want("document.activeElement.ariaLabel", "flow close AB")
	b.press("Enter")
	b.want("document.activeElement.ariaLabel", "flow open AB")

	for _, click := range []string{"close BD", "open BD", "close CD"} {
		b.click(`.rows [data-command="flow ` + click + `"]`)
	}
	b.want(`log.querySelectorAll(".picture").length`, "1")
	wantAll(t, b.click(`#log [data-command="flow run"]`), "Result: won")
	b.awaitText("#progress-flow", "1 of")

	first := b.click(`#log [data-command="flow replay"]`)
	entries, last := b.Eval("log.childElementCount"), b.Eval(`log.querySelector(".slider input").max`)
	b.Drag(".slider input", 0.05, 0.5, 0.95)
	b.awaitText(".slider", "Frame "+last+" of")
	wantNone(t, b.Eval("log.lastElementChild.innerText"), first)
	b.Press("Home")
	b.awaitText(".slider", "Frame 1 of")
	b.want("log.lastElementChild.innerText", first)
	b.Click(".slider .button")
	b.awaitText(".slider", "Frame "+last+" of")
	b.want("log.childElementCount", entries)

	b.Screen(360, 700, "light")
	b.Do("flow level 30")
	b.Await(fits)
}

func TestBrowserGivesAScreenReaderSentencesAndNamedControls(t *testing.T) {
	b := browse(t, start(t, nil, minigames.Module(flow.New())).addr).join()
	b.Do("flow level 1")
	wantAll(t, b.Eval("announcer.textContent"), "From A: to B")
	wantNone(t, b.Eval("announcer.textContent"), "─", "flow close AB")

	var tree struct {
		Nodes []struct {
			Ignored    bool
			Role, Name struct{ Value string }
		}
	}
	b.Call("Accessibility.getFullAXTree", nil, &tree)
	var heard strings.Builder
	for _, node := range tree.Nodes {
		if !node.Ignored {
			heard.WriteString(node.Role.Value + ": " + node.Name.Value + "\n")
		}
	}
	wantAll(t, heard.String(), "From A: to B", "button: flow close AB\n", "textbox: Command\n", "button: Play Flow\n")
	wantNone(t, heard.String(), "button: \n", "textbox: \n", "│")
}

func TestBrowserShowsMarkupFromPlayersAsText(t *testing.T) {
	s := start(t, nil, minimystery.Module())
	bob := s.Join("bob")
	b := browse(t, s.addr).join()
	b.Do("mystery start")
	for _, markup := range []string{
		`<script>window.ran=1</script>`, `<img src=x onerror=ran=1>`, `"><u data-command="quit">x`, `&lt;b&gt;`,
	} {
		for _, verb := range []string{"say", "emote", "tell ada"} {
			bob.Do(verb + " " + verb + markup)
			b.awaitText("#log", verb+markup)
		}
		b.Do("mystery note 3 " + markup)
		wantAll(t, b.Do("mystery board"), markup)
		b.Do("mystery save " + markup + " visit") // refused, for no name can hold markup
		b.Do("mystery show " + markup)
		wantAll(t, b.Do("mystery check "+markup), markup)
	}
	b.want(`document.querySelectorAll("#log :is(script, img, u, b, [data-command=quit], .quote [data-command])").length`, "0")
	b.want(`"ran" in window`, "false")
}
