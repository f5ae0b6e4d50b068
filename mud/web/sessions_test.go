package web_test

import (
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestBrowserNeverLosesItsPlace(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()), minigames.Module(nim.New()))
	link := newRelay(t, s.addr, 0)
	b := browse(t, link.addr)
	b.expectBreaks(link)
	b.Click("#game-whatevle .poster")
	b.Settle()
	b.press("c", "r", "A", "n", "e", "Enter")
	b.Press("m", "o", "x", "Backspace")
	b.Click("#line")
	b.Type("say half")
	back := func() {
		b.Await(`document.body.dataset.link === "lost"`)
		link.setDown(false)
		b.Settle()
	}
	for _, upset := range []func(){
		b.reload,
		func() {
			b.Eval("history.back()")
			b.awaitText("#game-whatevle", "Continue")
			b.Eval("history.forward()")
		},
		func() {
			link.setDown(true)
			back()
		},
		func() {
			b.Freeze(func() { link.setDown(true) })
			back()
		},
		func() {
			link.setDown(true)
			s.Restart()
			back()
		},
		func() {
			b.Visit("about:blank")
			b.Leave(func() { b.Eval("setTimeout(() => history.back())") })
			b.Settle()
		},
	} {
		upset()
		b.awaitText("#board .tiles", "CRANEMO")
		b.want("location.pathname + ' ' + line.value", "/whatevle-2027-01-15 say half")
	}

	// The address bar decides between two games.
	b.Do("nim level 1")
	b.want("location.pathname", "/nim-level-1")
	b.Eval("history.back()")
	b.awaitText("#board .tiles", "CRANE")
}

func TestBrowserFormsAndAClearedPage(t *testing.T) {
	s := start(t, settings{"browser.guests": "off"}, minimystery.Module())
	bob := s.Join("bob")
	b := phone(t, s.addr+"/mystery")
	b.Submit("signup", "bob", mudtest.Password)
	b.awaitText("#signup .problem", "is taken")
	b.want(`[...document.querySelectorAll("dialog [name]:not([type=checkbox])")]
		.map(e => e.form.getAttribute("action") + " " + e.autocomplete)`,
		"door/login username,door/login current-password,door/signup username,door/signup new-password,"+
			"door/password current-password,door/password new-password,door/delete off")
	b.Leave(func() { b.Submit("signup", "ada", mudtest.Password) })
	b.Settle()
	b.awaitText("#title", "Mini Mystery")

	b.Click("#to-home")
	bob.Do("tell ada a private word")
	b.awaitText("#tray", "a private word")
	b.Click("#seen")
	b.Click("#game-mystery a")
	b.Do("mystery submit 1")
	b.Type("a private program")
	b.Click("#cancel")
	b.Leave(func() {
		b.Eval(`line.focus()`)
		b.Enter("/quit")
	})
	b.awaitText("#farewell", "Goodbye, Ada")
	b.want("location.pathname", "/")
	b.Eval("line.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowUp'}))")
	wantNone(t, b.Eval("document.body.innerHTML + line.value + program.value + JSON.stringify([localStorage, sessionStorage])"),
		"private", "mystery submit", "quit", "Day 1")
}

func TestBrowserGivesWayToTelnet(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	b := browse(t, s.addr).join()
	telnet := s.Join("ada")
	b.awaitText("#state", "somewhere else")
	b.Eval(`document.dispatchEvent(new Event("visibilitychange"))`)
	b.Await(`document.body.dataset.link === "elsewhere"`)
	wantAll(t, telnet.Do("addr"), "from 127")
	b.Click("#resume")
	telnet.Expect("somewhere else")
	wantAll(t, b.Do("addr"), "from 127")
}

func TestBrowserIsShutOutByTheOperatorsNewPassword(t *testing.T) {
	s := start(t, nil)
	link := newRelay(t, s.addr, 0)
	playing := browse(t, s.addr).join()
	playing.Leave(func() { check(t, s.MUD().SetPassword(t.Context(), "ada", mudtest.Password)) })
	playing.awaitText("#farewell", "password")
	playing.want("document.body.dataset.link + ' ' + account.textContent", "none Log in")

	// Nor does a page come back whose link was down at the time.
	playing.Visit("http://" + link.addr)
	playing.expectBreaks(link)
	playing.Click("#account")
	playing.Leave(func() { playing.Submit("login", "ada", mudtest.Password) })
	playing.Settle()
	link.setDown(true)
	playing.Await(`document.body.dataset.link === "lost"`)
	check(t, s.MUD().SetPassword(t.Context(), "ada", "another one"))
	playing.Leave(func() { link.setDown(false) })
	playing.want("document.body.dataset.link + ' ' + account.textContent", "none Log in")
	wantLogged(t, s, "msg=login", 2)
}
