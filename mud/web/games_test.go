package web_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

func TestBrowserPlaysFlowByKeyboardAndScrubsItsReplay(t *testing.T) {
	s := start(t, nil, minigames.Module(flow.New()))
	bob := s.Join("bob")
	b := browse(t, s.addr).join()
	b.Do("flow levels")
	b.click("#log " + command("flow level 1"))

	// The board is one tab stop, and keeps the focus.
	b.Eval("title.focus()")
	b.Press("Tab")
	first := b.Eval("document.activeElement.dataset.command")
	b.Press("ArrowRight")
	pipe, closes := strings.CutPrefix(b.Eval("document.activeElement.dataset.command"), "flow close ")
	if !closes || strings.HasSuffix(first, pipe) {
		t.Fatalf("the focus went from %q to %q", first, pipe)
	}
	b.press("Enter")
	b.want("document.activeElement.dataset.command", "flow open "+pipe)
	b.press("Enter")

	b.Do("flow close AB CD")
	b.click("#stage " + command("flow run"))
	b.awaitText("#news", "Result: won")
	b.Do("flow boast")
	wantAll(t, bob.Do(), "Ada ", "Flow")

	b.click("#buttons " + command("flow replay"))
	opening, last := b.Eval("board.innerHTML"), b.Eval(`controls.querySelector("input").max`)
	b.Drag(".slider input", 0.05, 0.5, 0.95)
	b.awaitText(".slider", "Frame "+last+" of")
	wantNone(t, b.Eval("board.innerHTML"), opening)
	b.Press("Home")
	b.awaitText(".slider", "Frame 1 of")
	b.Click(".slider .button")
	b.awaitText(".slider", "Frame "+last+" of")

	b.Click("#to-home")
	b.awaitText("#progress-flow", "1 of")
}

func TestBrowserGivesAScreenReaderSentencesAndNamedControls(t *testing.T) {
	b := browse(t, start(t, nil, minigames.Module(flow.New())).addr).join()
	b.Do("flow level 1")
	wantAll(t, b.Eval("announcer.textContent"), "From A: to B")
	wantNone(t, b.Eval("announcer.textContent"), "─", "flow close AB")

	tree := chromium.Call(b.Tab, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	spoken := func(value *accessibility.Value) (words string) {
		if value != nil && value.Value != nil {
			check(t, json.Unmarshal(value.Value, &words))
		}
		return words
	}
	var heard strings.Builder
	for _, node := range tree.Nodes {
		if !node.Ignored {
			heard.WriteString(spoken(node.Role) + ": " + spoken(node.Name) + "\n")
		}
	}
	wantAll(t, heard.String(), "From A: to B", "AB", "textbox: Command\n", "button: Undo\n", "heading: Flow")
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
		b.awaitText("#stage", markup)
		b.Do("mystery save " + markup + " visit") // refused, for no name can hold markup
		b.Do("mystery show " + markup)
		wantAll(t, b.Do("mystery check "+markup), markup)
	}
	b.want(`document.querySelectorAll(":is(#stage, #log) :is(script, img, u, b, [data-command=quit], .quote [data-command])").length`, "0")
	b.want(`"ran" in window`, "false")
}
