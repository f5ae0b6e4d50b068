package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// A browser is a real Chromium. Any complaint from its page fails the test.
type browser struct {
	*chromium.Tab
	t *testing.T
	// excused has the parts of URLs about which the page may complain.
	excused *[]string
}

// browse opens a page, given as "HOST:PORT/PATH", on a desktop.
func browse(t *testing.T, page string) browser { return browseAt(t, page, 1280, 800) }

// phone opens a page on the smallest touch screen that a table is meant for.
func phone(t *testing.T, page string) browser { return browseAt(t, page, 360, 560) }

// settledPhone also waits until the page is connected, and has had every answer.
func settledPhone(t *testing.T, page string) browser {
	t.Helper()
	b := phone(t, page)
	b.Settle()
	return b
}

func browseAt(t *testing.T, page string, width, height int) browser {
	t.Helper()
	b := openBrowser(t)
	b.Screen(width, height, "light")
	b.Visit("http://" + page)
	return b
}

func openBrowser(t *testing.T, options ...chromedp.ExecAllocatorOption) browser {
	t.Helper()
	if _, err := exec.LookPath(chromium.Program); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	tab, err := chromium.Open(func(err error) {
		t.Helper()
		t.Fatal(err)
	}, options...)
	check(t, err)
	// The browser notes every refused form and broken link, which tests bring about.
	b := browser{tab, t, &[]string{"/door/"}}
	t.Cleanup(func() {
		for _, complaint := range tab.Close() {
			if !slices.ContainsFunc(*b.excused, func(url string) bool { return strings.Contains(complaint, url) }) {
				t.Errorf("the page complained: %s", complaint)
			}
		}
	})
	return b
}

// join signs up as Ada.
func (b browser) join() browser {
	b.SignUp("ada", mudtest.Password)
	return b
}

func (b browser) reload() {
	b.Reload()
	b.Settle()
}

func (b browser) text(selector string) string {
	return b.Eval(`document.querySelector(` + chromium.Quote(selector) + `).textContent`)
}

func (b browser) want(expression, want string) {
	b.t.Helper()
	if got := b.Eval(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) awaitText(selector, want string) {
	b.t.Helper()
	b.Await(chromium.Last(selector) + `?.textContent.includes(` + chromium.Quote(want) + `)`)
}

// click clicks something that sends a command, and returns the reply.
func (b browser) click(selector string) string { return b.Reply(func() { b.Click(selector) }) }

func (b browser) press(keys ...string) string { return b.Reply(func() { b.Press(keys...) }) }

func TestBrowserRoomByKeyboard(t *testing.T) {
	b := browse(t, start(t, nil, behaviors.Module()).addr).join()
	b.Do("who")
	b.Do("time")
	b.Type("draft")
	for _, step := range [][2]string{
		{"ArrowUp", "/time"}, {"ArrowUp", "/who"}, {"ArrowUp", "/who"}, {"ArrowDown", "/time"}, {"ArrowDown", "draft"},
	} {
		b.Press(step[0])
		b.want("line.value", step[1])
	}

	b.Eval(`line.value = ""`)
	before := b.Eval("place.textContent")
	b.click("#exits button")
	wantNone(t, b.Eval("place.textContent"), before)
	wantAll(t, b.Eval("announcer.textContent"), b.Eval("place.textContent"))
	b.Do("help")
	b.Click(`#log [data-command="say "]`)
	b.want(`document.activeElement.value`, "/say ")
}

func TestBrowserLogKeepsStillWhenItsScrollBarComes(t *testing.T) {
	b := browse(t, start(t, nil).addr+"/#room")
	b.Settle()
	// All within one frame: a long reply comes, and is scrolled nearly to its end.
	b.want(`(async () => {
		const frames = async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame) }
		await frames()
		log.append(...Array.from({length: 100}, () => Object.assign(document.createElement("p"), {textContent: "line"})))
		log.lastElementChild.scrollIntoView({block: "nearest"})
		const top = log.scrollTop
		await frames()
		return log.scrollTop - top
	})()`, "0")
}

func TestBrowserHonoursThemeAndSettings(t *testing.T) {
	s := start(t, nil)
	b := browse(t, s.addr).join()
	const paper = `getComputedStyle(document.querySelector(".room")).backgroundColor`
	light := b.Eval(paper)
	b.Screen(1280, 800, "dark")
	dark := b.Eval(paper)
	wantNone(t, dark, light)
	b.Click("#theme")
	b.want(paper, light)
	b.Do("set contrast on")
	b.want(paper, "rgb(255, 255, 255)")
	b.Do("set width 40")
	b.want(chromium.Last(".message")+".offsetWidth < log.offsetWidth * 0.6", "true")
	b.Reload()
	b.Await(paper + ` === "rgb(255, 255, 255)"`)
}

func TestBrowserProgramBox(t *testing.T) {
	b := browse(t, start(t, settings{"limits.body": "64"}).addr).join()
	for _, file := range []struct{ name, content string }{
		{"windows.mm", "\xef\xbb\xbfé\r\n.\r\naddr\r\n.\r\n"},
		{"old-mac.mm", "é\r.\raddr"},
		{"utf-16le.mm", "\xff\xfe\xe9\x00\r\x00\n\x00.\x00\n\x00a\x00d\x00d\x00r\x00"},
		{"utf-16be.mm", "\xfe\xff\x00\xe9\x00\n\x00.\x00\n\x00a\x00d\x00d\x00r"},
		{"plain.mm", "é\n.\naddr"}, // the last stays in the box
	} {
		b.Do("body")
		b.load(file.name, file.content, "Loaded "+file.name)
		wantAll(t, b.press("Control+Enter"), "got é/./addr.")
	}
	wantNone(t, b.Eval("log.innerText"), "from 127", "no such command")

	b.Do("body")
	b.load("picture.mm", "PNG\x00\x00\x00\x00", "picture.mm was not loaded: it is a binary file")
	b.load("unmarked.mm", "a\x00d\x00d\x00r\x00", "unmarked.mm was not loaded: it is a binary file, not plain text; save it as UTF-8.")
	b.load("huge.mm", strings.Repeat("x", 1000), "the limit is 64 bytes")
	b.want("program.value", "é\n.\naddr")
	b.Type("and sixty more characters, which take it well over the limit")
	b.Press("Control+Enter")
	b.awaitText("#toast", "Nothing was sent")
	b.Press("Escape")
	b.want("program.checkVisibility()", "false")

	b.Click("#mode")
	b.Eval(`(clipboardData => (clipboardData.setData("text", "addr\naddr"),
		line.dispatchEvent(new ClipboardEvent("paste", {clipboardData}))))(new DataTransfer())`)
	b.Do("body")
	wantAll(t, b.click("#program-form .primary"), "got addr/addr.")
}

func (b browser) load(name, content, notice string) {
	path := filepath.Join(b.t.TempDir(), name)
	check(b.t, os.WriteFile(path, []byte(content), 0o600))
	b.ChooseFile("file", path)
	b.awaitText("#toast", notice)
}

func TestBrowserShowsCardsThatComeAndGo(t *testing.T) {
	var laidOut atomic.Bool
	b := browse(t, start(t, nil, mud.Module{Name: "shelf", Setup: func(h *mud.Host) error {
		h.AddCards(func() []mud.Card {
			if !laidOut.Load() {
				return nil
			}
			return []mud.Card{{ID: "jacks", Command: "body jacks"}}
		})
		h.AddCommand(mud.Command{Name: "swap", Run: func(*mud.Session, string) error {
			laidOut.Store(!laidOut.Load())
			return mud.Raise(h, mud.CardsChanged{}, nil)
		}})
		return nil
	}}).addr+"/#room")
	b.Do("swap")
	b.Await(chromium.Last("#game-jacks"))
	wantAll(t, b.click("#game-jacks .poster"), "got jacks")
	b.want("document.body.dataset.view", "room") // for it has no stage
	b.Do("swap")
	b.awaitText("#cards", "No games")
}

func TestBrowserRunsNoScriptFromAPoster(t *testing.T) {
	s := start(t, nil, withCards(mud.Card{ID: "jacks", Poster: poster}))
	b := browse(t, s.addr)
	b.want(`document.querySelector(".poster").naturalWidth > 0`, "true")
	b.Visit("http://" + s.addr + "/poster/jacks")
	b.want("document.documentElement.tagName", "svg")
	b.want(`"ran" in window`, "false")
	*b.excused = append(*b.excused, "/poster/jacks", "/favicon.ico") // it rightly complains of the script
}
