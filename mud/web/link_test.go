package web_test

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web"
)

func TestAModulesLinkHasAPageThatTellsNothing(t *testing.T) {
	tables := newClubs()
	s := start(t, nil, tables.module())
	for _, path := range []string{"/" + oneCode, "/7kmq2xbd", "/7KMQ2XBD-2", "/7KMQ2XBD/", "/99999999"} {
		page := s.get(path)
		wantAll(t, page.body, "<title>Join a game · Parlor</title>", `data-view="game"`)
		wantNone(t, fmt.Sprint(page.header), "Set-Cookie")
	}
	if page := s.get("/7KMQ2XB"); page.status != http.StatusNotFound {
		t.Errorf("half a code: status %d", page.status)
	}
	tables.want(t, "")
}

func TestABrowsersLinkIsTheAddressThatItCameBy(t *testing.T) {
	s := start(t, settings{"browser.origins": "https://first.example, https://parlor.example"}, newClubs().module())
	cookie := s.cookie("signup", credentials("ada"))
	for _, test := range []struct{ origin, path, want string }{
		{"http://" + s.addr, "/", "http://" + s.addr + "/"},
		{"https://parlor.example", "/our%20games/", "https://parlor.example/our%20games/"},
		{"https://parlor.example", "/a b?c#d", "https://parlor.example/a%20b%3Fc%23d/"},
		{"https://parlor.example", "/%zz/", "https://first.example/"},
		{"", "/", "https://first.example/"},
	} {
		c, _ := s.dial("path="+url.QueryEscape(test.path), "Cookie", cookie, "Origin", test.origin, "X-Forwarded-Host", "other.example")
		c.send("sit "+oneCode, "invite")
		wantAll(t, c.expect("Link: "), "Link: ("+test.want+oneCode+")", `"invitation":`, "<svg")
		c.send("invite https://other.example/" + oneCode)
		wantNone(t, c.expect("other.example"), `"invitation":`, "<svg")
		_ = c.socket.CloseNow()
	}
}

func TestATerminalsLinkIsThePublicAddress(t *testing.T) {
	link := func(config settings) (link string, bound net.Addr) {
		s := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{newClubs().module(), web.Module()}, Settings: config})
		_, link, _ = strings.Cut(s.Join("ada", "sit "+oneCode).Do("invite"), "(")
		link, _, _ = strings.Cut(link, ")")
		return link, s.MUD().Addr("web")
	}
	const origins = "https://parlor.example, https://second.example"
	if got, _ := link(settings{"web": "127.0.0.1:0", "browser.origins": origins}); got != "https://parlor.example/"+oneCode {
		t.Errorf("with origins: %q", got)
	}
	if got, _ := link(settings{"web": "off", "browser.origins": origins}); got != "" {
		t.Errorf("with the door off: %q", got)
	}
	if got, bound := link(settings{"web": "127.0.0.1:0"}); got != fmt.Sprint("http://", bound, "/", oneCode) {
		t.Errorf("on %s: %q", bound, got)
	}

	got, bound := link(settings{"web": ":0"})
	addr, err := netip.ParseAddrPort(strings.TrimSuffix(strings.TrimPrefix(got, "http://"), "/"+oneCode))
	check(t, err)
	own, err := net.InterfaceAddrs()
	check(t, err)
	isOwn := slices.ContainsFunc(own, func(a net.Addr) bool { return strings.HasPrefix(a.String(), addr.Addr().String()+"/") })
	if !isOwn || int(addr.Port()) != bound.(*net.TCPAddr).Port {
		t.Errorf("on %s of %s: %q", bound, own, got)
	}
}

func TestAMemberSucceedsAGuestBetweenTheirSessions(t *testing.T) {
	events := make(chan string, 16)
	s := start(t, nil, mud.Module{Name: "heir", Setup: func(h *mud.Host) error {
		mud.On(h, func(e mud.LoggedOut) { events <- e.Session.Player().Name + " left" })
		mud.Guard(h, func(e mud.Succeeding) error {
			events <- fmt.Sprint(e.Member.Name, " succeeds ", e.Guest.Name, ", who is here: ", h.Session(e.Guest.Name) != nil)
			return errors.New("no will")
		})
		return nil
	}})
	member := s.cookie("signup", credentials("ada"))
	s.cookie("login", credentials("ada"), "Cookie", member)
	guest := s.cookie("guest", "")
	s.play(guest)
	s.post("login", "username=ada&password=wrong", "Cookie", guest)
	s.cookie("login", credentials("ada"), "Cookie", guest)
	var got []string
	for range len(events) {
		got = append(got, <-events)
	}
	if want := []string{"Guest2 left", "Ada succeeds Guest2, who is here: false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantAll(t, s.Log(), "no will")
}

func TestOnlyAPlayerIsShownWhatWaits(t *testing.T) {
	s := start(t, nil, mud.Module{Name: "post", Setup: func(h *mud.Host) error {
		mud.Guard(h, func(e mud.Waiting) error {
			e.Add(mud.Wait{Line: text.Linef("A <letter>")})
			panic("no stamp")
		})
		return nil
	}})
	cookie := s.cookie("guest", "")
	for _, path := range []string{"/", "/door/cards"} {
		wantAll(t, s.get(path).body, `aria-label="Waiting for you"></section>`)
		wantAll(t, s.get(path, "Cookie", cookie).body, "A &lt;letter&gt;", "Not all that waits")
	}
}
