package web_test

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// A browser is a real Chromium. Any complaint from its page fails the test.
type browser struct {
	*chromium.Tab
	t *testing.T
}

func browse(t *testing.T, addr string) browser {
	t.Helper()
	if _, err := chromium.Find(); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	tab, err := chromium.Open(func(err error) { t.Fatal(err) })
	check(t, err)
	t.Cleanup(func() {
		tab.Close()
		for _, complaint := range tab.Complaints {
			t.Errorf("the page complained: %s", complaint)
		}
	})
	tab.Screen(1200, 800, "light")
	tab.Visit("http://" + addr)
	return browser{tab, t}
}

// join signs up as Ada.
func (b browser) join() browser {
	b.Click("#enter")
	b.SignUp("ada", mudtest.Password)
	return b
}

func (b browser) want(expression, want string) {
	b.t.Helper()
	if got := b.Eval(expression); got != want {
		b.t.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) awaitText(selector, want string) {
	b.Await(`document.querySelector(` + chromium.Quote(selector) + `).innerText.includes(` + chromium.Quote(want) + `)`)
}

// click clicks something that sends a command, and returns the reply.
func (b browser) click(selector string) string { return b.Reply(func() { b.Click(selector) }) }

func (b browser) press(keys ...string) string { return b.Reply(func() { b.Press(keys...) }) }

func TestBrowserLoginByKeyboardAndHistory(t *testing.T) {
	b := browse(t, start(t, nil, behaviors.Module()).addr)
	b.Press("Tab", "Tab", "Tab", "Enter")
	b.Await(`document.body.dataset.link === "open"`)
	// All three answers are sent before the server has asked for a password.
	b.Eval(`["ada", "typed ahead", "typed ahead"].forEach(answer => { line.value = answer; line.form.requestSubmit() })`)
	b.awaitText("#state", "Ada")
	b.Do("who")
	b.Do("password")
	b.want("document.activeElement.type", "password")
	b.Enter("typed ahead")
	b.awaitText("#secret-label", "New password")
	b.Press("Enter")
	b.awaitText("#log", "Nothing has changed")
	wantNone(t, b.Eval("document.body.textContent"), "typed ahead")

	b.Type("draft")
	for _, step := range [][2]string{
		{"ArrowUp", "password"}, {"ArrowUp", "who"}, {"ArrowUp", "who"}, {"ArrowDown", "password"}, {"ArrowDown", "draft"},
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
	b.want(`document.activeElement.value`, "say ")
}

func TestBrowserHonoursThemeAndSettings(t *testing.T) {
	s := start(t, nil)
	b := browse(t, s.addr).join()
	const paper = `getComputedStyle(document.querySelector(".room")).backgroundColor`
	light := b.Eval(paper)
	b.Screen(1200, 800, "dark")
	dark := b.Eval(paper)
	wantNone(t, dark, light)
	b.Click("#theme")
	b.want(paper, light)
	b.Do("set contrast on")
	b.want(paper, "rgb(255, 255, 255)")
	b.Do("set width 40")
	b.want(chromium.Last(".message")+".offsetWidth < log.offsetWidth * 0.6", "true")
	b.Visit("http://" + s.addr)
	b.want(paper, light)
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
	b.load("picture.mm", "PNG\x00\x00\x00\x00", "not a text file")
	b.load("huge.mm", string(make([]byte, 1000)), "the limit is 64 bytes")
	b.want("program.value", "é\n.\naddr")
	b.Type("and sixty more characters, which take it well over the limit")
	b.Press("Control+Enter")
	b.awaitText("#notice", "Nothing was sent")
	b.Press("Escape")
	b.awaitText("#log", "Cancelled")

	b.Eval(`(clipboardData => (clipboardData.setData("text", "addr\naddr"),
		line.dispatchEvent(new ClipboardEvent("paste", {clipboardData}))))(new DataTransfer())`)
	b.Do("body")
	wantAll(t, b.click("#program-form .primary"), "got addr/addr.")
}

func (b browser) load(name, content, notice string) {
	path := filepath.Join(b.t.TempDir(), name)
	check(b.t, os.WriteFile(path, []byte(content), 0o600))
	b.ChooseFile("file", path)
	b.awaitText("#notice", notice)
}

// relay forwards connections to addr. Its cut breaks those that are open.
func relay(t *testing.T, addr string) (front string, cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var mu sync.Mutex
	var open []net.Conn
	cut = func() {
		mu.Lock()
		defer mu.Unlock()
		for _, c := range open {
			c.Close()
		}
	}
	t.Cleanup(func() { listener.Close(); cut() })
	pipe := func(to, from net.Conn) { _, _ = io.Copy(to, from); to.Close() }
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", addr)
			if err != nil {
				near.Close()
				continue
			}
			mu.Lock()
			open = append(open, near, far)
			mu.Unlock()
			go pipe(near, far)
			go pipe(far, near)
		}
	}()
	return listener.Addr().String(), cut
}

func TestBrowserReconnects(t *testing.T) {
	s := start(t, nil)
	front, cut := relay(t, s.addr)
	b := browse(t, front).join()
	b.awaitText("#state", "Ada")
	cut()
	b.awaitText("#why", "connection was lost")
	b.want("state.textContent", "Disconnected")
	b.Press("Enter")
	b.Await(`document.activeElement.type === "password"`)
	b.Enter(mudtest.Password)
	b.Await(chromium.Last(".commanding"))
	wantAll(t, b.Do("addr"), "from 127.0.0.1")

	s.Join("ada")
	b.awaitText("#why", "has closed")
	b.awaitText("#log", "logged in from somewhere else")
}

func TestBrowserRunsNoScriptFromAPoster(t *testing.T) {
	s := start(t, nil, withCards(mud.Card{ID: "jacks", Poster: poster}))
	b := browse(t, s.addr)
	b.want(`document.querySelector(".poster").naturalWidth > 0`, "true")
	b.Visit("http://" + s.addr + "/poster/jacks")
	b.want("document.documentElement.tagName", "svg")
	b.want(`"ran" in window`, "false")
	b.Complaints = nil // it rightly complains of the script
}
