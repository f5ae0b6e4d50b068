package web_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// comeBack connects, and returns what the login brings.
func (s site) comeBack(cookie string) (*client, string) {
	s.t.Helper()
	c, _ := s.dial("", "Cookie", cookie)
	return c, c.expect(loggedIn)
}

func noticesIn(messages string) (ids []string) {
	for _, found := range regexp.MustCompile(`"notice":"(\w+)"`).FindAllStringSubmatch(messages, -1) {
		ids = append(ids, found[1])
	}
	return ids
}

func (s site) admin() *mudtest.Client {
	bob := s.Join("bob")
	check(s.t, s.MUD().SetAdmin("bob", true))
	return bob
}

func TestANoticeComesAgainUntilItIsSeen(t *testing.T) {
	for want, commands := range map[string][]string{
		"are you there":   {"tell ada are you there"},
		"Reason: ":        {"mute ada 1h shouting"},
		"no longer muted": {"mute ada", "unmute ada"},
	} {
		for _, connected := range []bool{true, false} {
			t.Run(fmt.Sprint(want, connected), func(t *testing.T) {
				s := start(t, nil, behaviors.Module())
				cookie := s.cookie("signup", credentials("ada"))
				if connected { // over a link that is dead, for all that is ever read from it
					s.play(cookie)
				}
				s.admin().Do(commands...)
				s.Restart()
				_, first := s.comeBack(cookie)
				c, again := s.comeBack(cookie)
				ids := noticesIn(again)
				if len(ids) != 1 || len(noticesIn(first)) != 1 {
					t.Fatalf("the logins brought:\n%s\n%s", first, again)
				}
				wantAll(t, again, want)
				c.ask("seen", ids[0])
				_, last := s.comeBack(cookie)
				wantNone(t, last, `"notice"`)
			})
		}
	}
}

func TestWhatAPageHasNotSeenReachesATerminalOnce(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	page, bob := s.signUp(), s.admin()
	bob.Do("tell ada first", "tell ada second", "mute ada 1m", "mute ada 1h", "unmute ada")
	page.ask("seen", noticesIn(page.expect("first"))[0])
	login := func() string {
		c := s.Connect()
		c.Send("ada", mudtest.Password)
		return c.Do()
	}
	told := login()
	wantAll(t, told, "second", "no longer muted")
	wantNone(t, told, "first", "are muted")
	wantNone(t, login(), "second", "muted")
}

func TestTellsToAPageAreBoundedAndAMuteExpiresUnseen(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	cookie := s.cookie("signup", credentials("ada"))
	s.play(cookie)
	bob := s.admin()
	for range 20 {
		bob.Want("tell ada again", "You tell Ada")
	}
	bob.Want("tell ada again", "was not sent")
	bob.Do("mute ada 1m")
	s.SetTime(s.Now().Add(time.Hour))
	if _, login := s.comeBack(cookie); len(noticesIn(login)) != 20 || strings.Contains(login, "muted") {
		t.Errorf("the login brought:\n%s", login)
	}
}

func TestABannedGuestIsToldWhyAndKeepsTheirGames(t *testing.T) {
	s := start(t, settings{"limits.guest_life": "48h"}, minigames.Module(whatevle.New()))
	cookie := s.cookie("guest", "")
	c := s.play(cookie)
	c.send("whatevle start")
	c.ask("type", "whatevle giveup")
	s.admin().Do("ban guest1 3d rudeness")
	wantAll(t, c.ends(websocket.StatusNormalClosure), `"kind":"parting"`, "rudeness")
	for range 2 {
		s.SetTime(s.Now().Add(30 * time.Hour))
		if again := s.cookie("guest", "", "Cookie", cookie); again != cookie {
			t.Fatalf("they became %s", again)
		}
		c, _ = s.dial("", "Cookie", cookie)
		wantAll(t, c.ends(websocket.StatusNormalClosure), "banned", "rudeness")
	}
	s.SetTime(s.Now().Add(30 * time.Hour))
	wantAll(t, s.play(cookie).ask("type", "whatevle stats"), "Played: 1")
}

func TestBrowserKeepsNoticesOnAnyViewUntilTheyAreSeen(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()), minigames.Module(nim.New()))
	b := phone(t, s.addr).join()
	b.Do("whatevle start")
	bob := s.admin()
	for n := range 4 {
		bob.Do(fmt.Sprint("tell ada number ", n))
	}
	bob.Do("challenge ada nim")
	b.awaitText("#seen", "2 more")
	b.reload()
	b.awaitText("#seen", "2 more")
	wantAll(t, b.text("#tray"), "number 0", "number 2")
	b.want("document.title", "A challenge · Whatevle · Parlor")

	b.Reply(func() { b.Click("#seen") })
	b.reload()
	b.awaitText("#tray", "a challenge from Bob")
	wantNone(t, b.text("#tray"), "number 2", "OK")
	b.Click(`#tray [data-opening="tell Bob "]`)
	b.Enter("guess again")
	bob.Expect(`Ada tells you, "guess again"`)
	b.awaitText("#news", "6 guesses left")

	b.click("#tray .primary")
	b.awaitText("#news", "It is your turn")
	b.Await(`document.title.startsWith("Your turn") && tray.hidden`)

	bob.Do("ban ada rudeness")
	b.awaitText("#state", "rudeness")
	b.Await(`getComputedStyle(document.getElementById("status")).visibility === "hidden" && !clock.textContent`)
	b.Visit("http://" + s.addr)
	b.awaitText("#state", "rudeness")
	b.want("account.textContent", "Ada")
}

func TestBrowserSaysWhenItsPuzzleHasBecomeYesterdays(t *testing.T) {
	s := start(t, nil, minigames.Module(whatevle.New()))
	b := phone(t, s.addr+"/whatevle")
	b.Do("guess crane")
	s.SetTime(time.Date(2027, 1, 16, 0, 30, 0, 0, time.UTC))
	b.awaitText("#news", "This is yesterday's")
	s.SetTime(time.Date(2027, 1, 16, 1, 0, 0, 0, time.UTC))
	b.awaitText("#news", "this puzzle is unranked")
	b.reload()
	b.awaitText("#title", "2027-01-15 (unranked)")
	b.click("#buttons .primary")
	b.want("location.pathname", "/whatevle-2027-01-16")
}

func TestBrowserRemembersWhatWasSeenAndLostWhileItsLinkWasDown(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	link := newRelay(t, s.addr, 0)
	b := phone(t, link.addr).join()
	b.expectBreaks(link)
	s.Join("bob", "tell ada hello")
	b.awaitText("#tray", "hello")
	link.stalled(func() {
		b.Click("#log " + command("north"))
		link.setDown(true)
	})
	b.awaitText("#tray", "may not have arrived")
	b.Click("#seen")
	link.setDown(false)
	b.Settle()
	b.reload()
	b.want("tray.hidden", "true")
}

func TestNobodyCanShutOutAFriendsTell(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	ada := s.signUp()
	for _, name := range []string{"bob", "cyd"} {
		s.Join(name, slices.Repeat([]string{"tell ada noise"}, 20)...)
	}
	dee := s.Join("dee")
	dee.Want("tell ada one", "You tell Ada")
	dee.Want("tell ada two", "was not sent")
	ada.ask("type", "ignore bob")
	dee.Want("tell ada two", "You tell Ada")
}
