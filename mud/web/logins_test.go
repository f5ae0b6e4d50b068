package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// wantLogin checks whether a cookie still opens anything.
func (s site) wantLogin(cookie string, want bool) {
	s.t.Helper()
	if got := strings.Contains(s.get("/", "Cookie", cookie).body, "data-player="); got != want {
		s.t.Errorf("logged in with %s: %t, want %t", cookie, got, want)
	}
	if !want {
		c, _ := s.dial("", "Cookie", cookie)
		wantNone(s.t, c.ends(loggedOut), "html")
	}
}

func TestCookieIsGuardedAndStoredOnlyAsAHash(t *testing.T) {
	s := start(t, settings{"browser.origins": "https://parlor.example"})
	plain := s.post("signup", credentials("ada")).header.Get("Set-Cookie")
	wantAll(t, plain, "HttpOnly", "SameSite=Lax", "Max-Age=2592000")
	wantNone(t, plain, "Secure")
	secure := s.post("login", credentials("ada"), "Host", "parlor.example", "Origin", "https://parlor.example")
	wantAll(t, secure.header.Get("Set-Cookie"), "parlor=", "Secure")
	wantAll(t, s.get("/").body, "30 days after your last visit")
	wantAll(t, s.get("/").header.Get("Cache-Control"), "no-store")

	cookie, _, _ := strings.Cut(plain, ";")
	s.Restart()
	s.wantLogin(cookie, true)
	s.wantLogin(cookie+"A", false)
	s.Join("bob")
	s.wantLogin(strings.Replace(cookie, "Ada", "Bob", 1), false)
	s.Stop()
	stored, err := os.ReadFile(s.Config.DB)
	check(t, err)
	if _, secret, _ := strings.Cut(cookie, "."); strings.Contains(string(stored)+s.Log(), secret) {
		t.Error("the token is in the database or the log")
	}
}

func TestLoginLastsFromTheLastVisit(t *testing.T) {
	s := start(t, settings{"browser.login_life": "48h"})
	used, unused := s.cookie("signup", credentials("ada")), s.cookie("login", credentials("ada"))
	s.SetTime(s.Now().Add(47 * time.Hour))
	s.play(used)
	s.SetTime(s.Now().Add(47 * time.Hour))
	s.wantLogin(used, true)
	s.wantLogin(unused, false)
}

func TestAnEleventhBrowserLogsOutTheFirst(t *testing.T) {
	s := start(t, nil)
	first, second := s.cookie("signup", credentials("ada")), s.cookie("login", credentials("ada"))
	for range 9 {
		s.cookie("login", credentials("ada"))
	}
	s.wantLogin(first, false)
	s.wantLogin(second, true)
}

func TestWhatEndsALogin(t *testing.T) {
	password := url.QueryEscape(mudtest.Password)
	for name, c := range map[string]struct {
		end       func(s site, ada *client, cookie string)
		lastWords string
		endsAll   bool
	}{
		"quit":     {func(_ site, ada *client, _ string) { ada.send("quit") }, "Goodbye", false},
		"the form": {func(s site, _ *client, cookie string) { s.cookie("logout", "", "Cookie", cookie) }, "logged out", false},
		"a new password": {func(s site, _ *client, cookie string) {
			s.wantLogin(s.cookie("password", "password="+password+"&chosen=another+one", "Cookie", cookie), true)
		}, "Your password has been changed", true},
		"the operator's new password": {func(s site, _ *client, _ string) {
			check(s.t, s.MUD().SetPassword(s.t.Context(), "ada", "another one"))
		}, "Your password has been changed", true},
		"deleting the account": {func(s site, _ *client, cookie string) {
			s.cookie("delete", "password="+password, "Cookie", cookie)
		}, "deleted", true},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, nil, behaviors.Module())
			here, there := s.cookie("signup", credentials("ada")), s.cookie("login", credentials("ada"))
			ada := s.play(here)
			c.end(s, ada, here)
			ada.send("addr") // which comes too late to be run
			said := ada.ends(loggedOut)
			wantAll(t, said, c.lastWords)
			wantNone(t, said, "from 127")
			s.wantLogin(here, false)
			s.wantLogin(there, !c.endsAll)
		})
	}
}

func TestAFormThatNeedsThePasswordChangesNothingWithout(t *testing.T) {
	s := start(t, nil)
	cookie := s.cookie("signup", credentials("ada"))
	for _, form := range []string{"password", "delete"} {
		wantAll(t, s.post(form, "password=wrong&chosen=another+one", "Cookie", cookie).body, "not Ada's password")
		wantAll(t, s.post(form, credentials("ada")).body, "not logged in")
		wantAll(t, s.post(form, "password=", "Cookie", s.cookie("guest", "")).body, "not logged in")
	}
	wantAll(t, s.post("password", credentials("ada")+"&chosen=short", "Cookie", cookie).body, "at least 8")
	s.wantLogin(cookie, true)
	s.cookie("login", credentials("ada"))
}

func TestNoLongerALoginIsPromisedThanBrowsersKeep(t *testing.T) {
	s := start(t, settings{"browser.login_life": "20000h"})
	wantAll(t, s.get("/").body, "400 days after your last visit")
	wantAll(t, s.post("guest", "").header.Get("Set-Cookie"), "Max-Age=34560000")
}

func TestFormsSayWhatIsWrongAndLoggingInMakesNoAccount(t *testing.T) {
	s := start(t, nil)
	s.cookie("signup", credentials("ada"))
	for _, c := range [][3]string{
		{"login", credentials("secretword"), "no player called"},
		{"login", credentials("secretword"), "no player called"},
		{"login", "username=ada&password=wrong", "not Ada's password"},
		{"signup", credentials("ADA"), "is taken"},
		{"signup", "username=bob&password=short", "at least 8"},
		{"signup", "", "3 to 16 letters"},
		{"signup", "username=%zz", "cannot be read"},
	} {
		reply := s.post(c[0], c[1])
		wantAll(t, reply.body, c[2])
		wantNone(t, fmt.Sprint(reply.header), "Set-Cookie")
	}
	s.wantLogin(s.cookie("login", credentials(" ADA ")), true)
}

func TestABrowserLeavesASessionElsewhereAlone(t *testing.T) {
	s := start(t, nil)
	cookie := s.cookie("signup", credentials("ada"))
	connect := func(query string) *client {
		c, _ := s.dial(query, "Cookie", cookie)
		return c
	}
	connect("tab=1").expect(loggedIn)
	again := connect("tab=1&yield") // its own dead link is no rival
	again.expect(loggedIn)
	connect("tab=2&yield").ends(elsewhere)

	telnet := s.Join("ada")
	again.ends(elsewhere)
	connect("tab=1&yield").ends(elsewhere)
	wantAll(t, telnet.Do("addr"), "from 127")
	connect("tab=1").expect(loggedIn)
	telnet.Expect("somewhere else")
}

func TestAGuestCannotBeShakenOffBeforeLoggingIn(t *testing.T) {
	s := start(t, nil)
	s.cookie("signup", credentials("ada"))
	guest := s.cookie("guest", "")
	if again := s.cookie("guest", "", "Cookie", guest); again != guest {
		t.Errorf("a second tap made %s of %s", again, guest)
	}
	c := s.play(guest)
	c.send("quit")
	c.expect("just close the page")
	wantAll(t, s.post("logout", "", "Cookie", guest).body, "just close the page")
	wantAll(t, s.post("login", "username=ada&password=wrong", "Cookie", guest).body, "password")
	wantAll(t, s.post("signup", credentials("ada"), "Cookie", guest).body, "is taken")
	c.send("addr")
	c.expect("from 127")

	s.cookie("login", credentials("ada"), "Cookie", guest)
	c.ends(loggedOut)
	s.wantLogin(guest, false)
}

func TestNamedGuestIsTheSamePlayerWithANewToken(t *testing.T) {
	s := start(t, nil)
	guest := s.cookie("guest", "")
	wantAll(t, s.get("/", "Cookie", guest).body, `data-player="player/1" data-name="Guest1" data-guest="true"`)
	named := s.cookie("signup", credentials("ada"), "Cookie", guest)
	wantAll(t, s.get("/", "Cookie", named).body, `data-player="player/1" data-name="Ada" data-guest="false"`)
	s.wantLogin(guest, false)
}

func TestGuestsAreLimitedExpireAndCanBeTurnedOff(t *testing.T) {
	s := start(t, settings{"trusted": "", "limits.guests_per_hour": "1", "limits.guest_life": "24h"})
	guest := s.cookie("guest", "")
	wantAll(t, s.post("guest", "").body, "Too many guests")
	s.SetTime(s.Now().Add(26 * time.Hour))
	s.wantLogin(guest, false)

	refused := start(t, settings{"browser.guests": "off"}).post("guest", "")
	wantAll(t, refused.body, "takes no guests")
	if refused.status != http.StatusUnprocessableEntity {
		t.Errorf("status %d", refused.status)
	}
}

func TestCookieGoesToThePagesPath(t *testing.T) {
	s := start(t, settings{"browser.origins": "https://parlor.example"})
	reply := s.post("guest?path=/parlor/", "", "Host", "parlor.example", "Origin", "https://parlor.example")
	wantAll(t, reply.header.Get("Set-Cookie"), "Path=/parlor/;", "HttpOnly", "Secure", "SameSite=Lax")
	for _, path := range []string{"parlor", "/a%3BDomain=example", "/a%0D%0Ab"} {
		reply := s.post("guest?path="+path, "")
		wantAll(t, reply.body, "cannot be kept for the path")
		wantNone(t, fmt.Sprint(reply.header), "Set-Cookie")
	}
}
