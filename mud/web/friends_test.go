package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/scripts"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/web/internal/chromium"
)

// host opens a private table, and returns the page that its invitation offers.
func (b browser) host(game string) string {
	b.t.Helper()
	b.Do("sit " + game + " private")
	b.Await("invite.open")
	b.Eval("invite.close()")
	b.click("#buttons " + command("invite"))
	link := b.Eval(`invite.innerText.match(/http:\S+/)[0]`)
	return strings.TrimPrefix(link, "http://")
}

// awaitStrip waits until the talk under a table's board shows some words.
func (b browser) awaitStrip(want string) {
	b.t.Helper()
	b.Await(`log.innerText.includes(` + chromium.Quote(want) + `)`)
}

// playLiars has two phones bid and call until their game is over.
func playLiars(one, other browser) {
	const myTurn = `controls.querySelector(".offers, [data-tab]") !== null`
	for !one.over() {
		mover, waiter := one, other
		if other.Eval(myTurn) == "true" {
			mover, waiter = other, one
		}
		move := "liars bid 2 2"
		if strings.Contains(mover.text("#controls"), "Liar!") {
			move = "liars call"
		}
		before := waiter.Eval("stage.dataset.position")
		mover.Do(move)
		waiter.Await("stage.dataset.position !== " + chromium.Quote(before))
	}
}

func TestBrowserSeatsAStrangerByALinkAndTheyPlayAgain(t *testing.T) {
	s := start(t, nil, minigames.Module(liars.New()))
	bob := s.Join("bob", "sit liars")
	s.Join("cyd", "sit liars private")
	host := settledPhone(t, s.addr+"/liars")
	link := host.host("liars")

	friend := settledPhone(t, link)
	const pair = "Guest3 and Guest4"
	friend.awaitText("#news", pair)
	host.awaitText("#news", pair)
	host.want("invite.open", "false")
	wantNone(t, friend.text("#board"), "Bob", "Cyd")

	friend.click("#buttons " + command("liars start"))
	host.awaitText("#news", "Round 1")
	playLiars(host, friend)
	for _, b := range []browser{host, friend} {
		b.awaitText("#status", "Result: ")
		b.want("new Set([...buttons.children].map(e => e.offsetTop)).size", "1")
	}

	host.click("#buttons :first-child")
	friend.Await("onward.checkVisibility()")
	friend.awaitText("#status", "Result: ") // it stays until they leave it
	friend.Click("#onward")
	for _, b := range []browser{host, friend} {
		b.Await(`!stage.matches(".over")`)
		b.awaitText("#news", "Round 1: 10 dice")
		b.want("location.host + location.pathname", link)
	}
	wantAll(t, bob.Do("tables"), "Bob (waiting)")
}

func TestBrowserComesBackToALostSeatAndNotToTheDaily(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()))
	b := settledPhone(t, s.addr+"/whatevle")
	link := b.host("whatevle")
	code := link[strings.LastIndex(link, "/")+1:]
	bob := s.Join("bob", "sit "+code, "guess crane")
	b.awaitText(".tiles", "CRANE")
	b.wantWholeBoard()

	b.Visit("about:blank")
	bob.Expect("is kept")
	s.SetTime(s.Now().Add(11 * time.Minute))
	b.Leave(func() { b.Eval("setTimeout(() => history.back())") })
	b.awaitText("#tray", "lost your seat")
	b.awaitStrip("You watch")

	b.reload()
	b.awaitText(".tiles", "CRANE")
	b.want("location.pathname", "/"+code)
	wantAll(t, b.Do("guess moist"), "only watching")

	b.Do("sit " + code)
	b.Do("guess moist")
	bob.Expect("moist")
	b.Do("stand")
	b.Do("whatevle start")
	b.awaitText("#title", "2027-01-15")
	b.awaitText("#news", "6 guesses left")
}

func TestBrowserShowsTheSecondMoverTheirTurnAndControlsWhole(t *testing.T) {
	s := start(t, settings{"limits.game_time": "2m"}, scripts.Module())
	bob := s.Join("bob", "sit four")
	b := settledPhone(t, s.addr+"/four")
	bob.Do("four drop 4")
	b.awaitText("#status", "It is your turn")
	b.wantWholeBoard()
	b.want("due.checkVisibility()", "true")
	b.Do("four drop 4")
	b.want("due.checkVisibility()", "false")
}
