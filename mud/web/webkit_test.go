package web_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
	"github.com/parlor-mud/parlor/mud/web/internal/webkit"
)

// An iPhone is WebKit in a window of a small phone's size. Any complaint from its page fails the test.
type iPhone struct{ *webkit.Browser }

func openIPhone(t *testing.T, s site, path string) iPhone {
	t.Helper()
	p := iPhone{webkit.Open(t, s.addr, 360, 560)}
	t.Cleanup(func() {
		for _, complaint := range p.Complaints() {
			t.Errorf("the page complained: %s", complaint)
		}
		// Kept by go test -artifacts.
		check(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "webkit.png"), p.Screenshot(), 0o600))
	})
	p.Visit(path)
	return p
}

// play clicks a control, once the page has had every answer.
func (p iPhone) play(selector string) {
	p.Await(`document.body.dataset.link === "open" && !document.body.hasAttribute("data-busy")`)
	p.Click(selector)
}

func (p iPhone) awaitText(selector, want string) {
	p.Await(`document.querySelector(` + chromium.Quote(selector) + `).textContent.includes(` + chromium.Quote(want) + `)`)
}

// awaitResult waits for an ending, which must leave the whole board and the buttons on the screen.
func (p iPhone) awaitResult(want string) {
	p.awaitText("#news", want)
	p.Await(`[...document.querySelectorAll("#board, #buttons")].every(part => {
		const box = part.getBoundingClientRect();
		return box.height > 30 && box.top >= 0 && box.bottom <= innerHeight + 1 && box.left >= 0 && box.right <= innerWidth + 1;
	}) && board.scrollHeight <= board.clientHeight + 1`)
}

func TestWebKitWinsADailyByItsKeypad(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()))
	answer := firstMatch(t, `Answer: (\w{5})`, s.Join("bob", "whatevle start").Do("whatevle giveup"))
	p := openIPhone(t, s, "/")
	p.Click(`[data-card="whatevle"]`)
	for _, word := range []string{"MOIST", strings.ToUpper(answer)} {
		for _, key := range append(strings.Split(word[:4]+"X", ""), "Backspace", word[4:], "Enter") {
			p.play(`[data-key="` + key + `"]`)
		}
	}
	p.awaitResult("Result: won")
	p.awaitText("#board", "MOIST")
}

func TestWebKitPlaysATableAgainstTelnet(t *testing.T) {
	s := start(t, nil, minigames.Module(nim.New()))
	bob := s.Join("bob")
	p := openIPhone(t, s, "/"+firstMatch(t, `Code: (\w+)`, bob.Do("sit nim private")))
	bob.Expect("Nim at a table")
	// Bob sat down first, so he begins. Which of them wins depends on the deal.
	for {
		example := firstMatch(t, `(nim take [A-Z] \d+)`, bob.Do("nim take something")) // the refusal shows a legal move
		seen := bob.Do(example)
		if strings.Contains(seen, "Result: won") {
			p.awaitResult("Result: lost")
			return
		}
		p.awaitText("#news", firstMatch(t, `(with \d+ pieces? left)`, seen))
		p.play("#board [data-command]")
		bob.Expect("plays: nim take")
		if strings.Contains(bob.Do(), "Result: lost") {
			p.awaitResult("Result: won")
			return
		}
	}
}
