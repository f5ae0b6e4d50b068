package web_test

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
	"time"

	qr "github.com/piglig/go-qr"

	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// wantAt waits for a table's stage, and checks that the address bar has its code.
func (b browser) wantAt(code string) {
	b.t.Helper()
	b.awaitText("#board", "sits at "+code)
	b.Settle()
	b.want("location.pathname + ' ' + document.title", "/"+code+" Jacks · "+code+" · Parlor")
}

func TestBrowserFollowsATablesLinkAndNeverFallsIntoTheDaily(t *testing.T) {
	tables := newClubs()
	link := newRelay(t, start(t, nil, tables.module()).addr, 0)
	b := phone(t, link.addr+"/"+strings.ToLower(oneCode))
	b.expectBreaks(link)
	b.wantAt(oneCode)
	tables.want(t, "sit "+oneCode)

	reconnect := func() {
		link.setDown(true)
		b.Await(`document.body.dataset.link === "lost"`)
		link.setDown(false)
	}
	for _, comeBack := range []func(){
		b.Reload,
		reconnect,
		func() {
			b.Click("#to-room")
			b.Click("#to-game")
		},
		func() {
			b.Click("#to-home")
			b.Reply(func() { b.Eval("history.back()") })
		},
	} {
		comeBack()
		b.wantAt(oneCode)
		tables.want(t, "watch "+oneCode)
	}

	b.Visit("about:blank")
	b.Visit("http://" + link.addr + "/" + oneCode)
	b.wantAt(oneCode)
	b.want("board.textContent + sheet.open", "Guest1 sits at "+oneCode+"false")
	tables.want(t, "sit "+oneCode)

	tables.change(func() { delete(tables.seats, oneCode) })
	reconnect()
	b.awaitText("#answer", "There is no table "+oneCode)
	b.want(`location.pathname + document.getElementById("to-game").hidden`, "/true")
	tables.want(t, "watch "+oneCode)
}

func TestBrowserKeepsTablesAndTheDailyApart(t *testing.T) {
	tables := newClubs()
	s := start(t, nil, tables.module())
	s.Join("bob", "sit "+otherCode)
	b := phone(t, s.addr+"/jacks")
	b.Do("sit " + oneCode)
	b.Do("watch " + otherCode)
	b.wantAt(otherCode)
	tables.happened()
	b.Eval("history.back()")
	b.wantAt(oneCode)
	b.Eval("history.back()")
	b.awaitText("#board", "The daily")
	b.Eval("history.forward()")
	b.wantAt(oneCode)
	tables.want(t, "watch "+oneCode+", jacks, watch "+oneCode)

	// A link that is refused leaves them at their own table, and says why.
	b.Eval(`(history.pushState("asked", "", "` + otherCode + `"), dispatchEvent(new PopStateEvent("popstate")))`)
	b.awaitText("#answer", "in the middle of a game")
	b.wantAt(oneCode)

	tables.change(func() { delete(tables.seats, oneCode) })
	b.Reload()
	b.awaitText("#answer", "There is no table "+oneCode)
	tables.want(t, "sit "+otherCode+", watch "+oneCode)
}

func TestBrowserSitsAfterSigningUpForALink(t *testing.T) {
	tables := newClubs()
	b := phone(t, start(t, settings{"browser.guests": "off"}, tables.module()).addr+"/"+oneCode)
	b.Leave(func() { b.Submit("signup", "ada", mudtest.Password) })
	b.wantAt(oneCode)
	tables.want(t, "sit "+oneCode)
}

func TestBrowserComesBackToItsTableUnderAnotherName(t *testing.T) {
	tables := newClubs()
	s := start(t, nil, tables.module())
	s.cookie("signup", credentials("ada"))
	b := phone(t, s.addr+"/"+oneCode)
	b.wantAt(oneCode)
	b.Click("#log-in")
	b.Leave(func() { b.Submit("login", "ada", mudtest.Password) })
	b.wantAt(oneCode)
	b.want("board.textContent", "Ada sits at "+oneCode)

	b = phone(t, s.addr+"/"+otherCode)
	b.wantAt(otherCode)
	b.Click("#account")
	b.Leave(func() { b.Submit("signup", "bob", mudtest.Password) })
	b.wantAt(otherCode)
	tables.want(t, "sit "+oneCode+", watch "+oneCode+", sit "+otherCode+", watch "+otherCode)
}

func TestBrowserOffersALinkUntilAFriendComes(t *testing.T) {
	tables := newClubs()
	s := start(t, nil, tables.module())
	link := "http://" + s.addr + "/" + oneCode
	b := phone(t, s.addr+"/"+oneCode)
	b.wantAt(oneCode)
	b.Eval(`navigator.share = async (what) => { window.shared = what.url }`)
	b.click("#buttons " + command("invite"))
	wantAll(t, b.Eval("invite.innerText"), link, "Jacks & <Stones>", "only on this computer")
	b.want(`[invite.open, sheet.open, toast.textContent, invite.scrollHeight <= invite.clientHeight]`, "true,false,,true")

	b.Prefer("color-scheme", "dark")
	screen, err := png.Decode(bytes.NewReader(b.Screenshot()))
	check(t, err)
	if scanned, err := qr.Decode(screen); scanned != link {
		t.Errorf("the screen scans as %q: %v", scanned, err)
	}

	b.Click("#invite-share")
	b.want("window.shared", link)
	// As on plain HTTP, where there is no such thing.
	b.AllowClipboard()
	b.Eval(`(window.pasteboard = navigator.clipboard, Object.defineProperty(navigator, "clipboard", {value: undefined}))`)
	b.Click("#invite-copy")
	b.awaitText("#invite-copy", "Copied")
	b.want("pasteboard.readText()", link)

	tables.host.Session("Guest1").Send(text.Linef("Bob is on his way."), tables.stage(oneCode))
	b.awaitText("#invite-news", "on his way")
	s.Join("bob", "sit "+oneCode)
	b.awaitText("#board", "Bob")
	b.want("invite.open", "false")
}

func TestBrowserLeadsFromWhatWaitsToItsStage(t *testing.T) {
	s := start(t, nil, newClubs().module())
	b := phone(t, s.addr).join()
	b.Click("#to-home")
	b.want("waiting.checkVisibility()", "false")
	s.Join("bob", "sit "+oneCode)
	b.awaitText("#waiting", "Jacks with Bob")
	b.want("waiting.getBoundingClientRect().bottom < cards.getBoundingClientRect().top", "true")

	// The home page gives way to a session elsewhere, until the player asks for something.
	s.Join("ada")
	b.Await(`document.body.dataset.link === "elsewhere"`)
	b.Click("#waiting button")
	b.wantAt(oneCode)
	b.Eval("history.back()")
	b.Await(`document.body.dataset.view === "home" && !waiting.checkVisibility()`)
}

func TestBrowserWordsALongWaitAndSleepsThroughIt(t *testing.T) {
	tables := newClubs()
	b := phone(t, start(t, nil, tables.module()).addr+"/"+oneCode)
	b.wantAt(oneCode)
	// Time stands still, and the clock's timer is noted.
	b.Eval(`(now => { Date.now = () => now })(Date.now())`)
	b.Eval(`(set => {
		window.setTimeout = (f, millis) => (f.name === "tick" ? (window.nap = millis / 1000, 0) : set(f, millis))
	})(setTimeout)`)
	for left, want := range map[time.Duration]string{
		72*time.Hour - time.Second: "3 days,false,43200",
		48 * time.Hour:             "2 days,false,1",
		330 * time.Minute:          "5 h,false,1801",
		time.Hour - time.Second:    "59:59,false,1",
		9 * time.Second:            "0:09,true,1",
	} {
		tables.change(func() { tables.left = left })
		b.Do("watch " + oneCode)
		b.want(`[clock.textContent, clock.matches(".bad"), nap]`, want)
	}
}
