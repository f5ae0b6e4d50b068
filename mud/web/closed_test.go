package web_test

import (
	"net/http"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// startClosed returns a closed club, and its admin, Bob, who has played and talked today.
func startClosed(t *testing.T) (site, *mudtest.Client) {
	s := start(t, settings{"title": "Tea & <Cake>"}, minigames.Season(), minigames.Module(whatevle.New()), minigames.Module(nim.New()))
	s.admin().Do("whatevle start", "whatevle guess "+todaysAnswer(s), "whatevle boast", "chat psst", "motd psst")
	s.Config.Settings["joining"] = "invite"
	s.Restart()
	return s, s.Join("bob")
}

func linkOf(t *testing.T, c *mudtest.Client, command string) string {
	t.Helper()
	return firstMatch(t, `http://(\S+)`, c.Do(command))
}

func TestAClosedClubShowsAStrangerNothing(t *testing.T) {
	s, bob := startClosed(t)
	table := linkOf(t, bob, "sit nim private")[len(s.addr)+1:]
	for _, fields := range []string{"", "word=whatevle", "word=ZZZZZZ"} {
		if reply := s.post("guest", fields); reply.status == http.StatusNoContent {
			t.Errorf("%q makes a guest", fields)
		}
	}
	wantAll(t, s.post("signup", credentials("eve")).body, "invitation")
	wantAll(t, s.post("signup", credentials("eve")+"&invitation=AAAAAAAAAA").body, "no invitation")
	stranger, member := s.post("login", credentials("eve")), s.post("login", "username=bob&password=wrong+one")
	if stranger.status != member.status || stranger.body != member.body || member.body == "" {
		t.Errorf("a stranger's name gets %d %q, and a member's %d %q", stranger.status, stranger.body, member.status, member.body)
	}
	guest := s.cookie("guest", "word="+table)
	wantAll(t, s.post("signup", credentials("eve"), "Cookie", guest).body, "invitation")
	for _, cookie := range []string{"", guest} {
		for _, path := range []string{"/", "/whatevle", "/" + table, "/door/cards", "/poster/whatevle"} {
			wantNone(t, s.get(path, "Cookie", cookie).body, "Bob", "psst", "<Cake>", "2027-01-15")
		}
	}
	wantAll(t, s.get("/").body, "<title>Tea &amp; &lt;Cake&gt;</title>", "It is for members.")
	wantAll(t, s.get("/static/parlor.webmanifest").body, `"Tea \u0026 \u003cCake\u003e"`)
	wantAll(t, s.get("/", "Cookie", s.cookie("login", credentials("bob"))).body, "you lead", "boasts")
}

func TestBrowserJoinsByALinkAndSeesWhoIsWinning(t *testing.T) {
	s, bob := startClosed(t)
	b := phone(t, linkOf(t, bob, "admit"))
	b.Await("signup.open")
	b.Leave(func() { b.Submit("signup", "ada", mudtest.Password) })
	b.awaitText("#front", "League: Bob leads with 10 points.")
	b.want("location.pathname", "/")
	b.want("document.documentElement.scrollWidth", "360")

	bob.Do("strike bob whatevle")
	b.Await(`!front.innerText.includes("leads")`)

	b.Visit("http://" + linkOf(t, bob, "members reset ada"))
	b.Await("recover.open")
	b.Leave(func() { b.Submit("recover", "ada", "a new secret") })
	b.want("document.body.dataset.name", "Ada")
	s.cookie("login", "username=ada&password=a+new+secret")
	wantAll(t, s.post("login", credentials("ada")).body, "password")
}

func TestBrowserTakesAStrangerHomeWhoClosesTheFormForACode(t *testing.T) {
	s, _ := startClosed(t)
	b := phone(t, s.addr+"/whatevle")
	b.Click(`#login [data-ask="recover"]`)
	b.Click("#recover .close")
	b.Await(`document.body.dataset.view === "home"`)
}
