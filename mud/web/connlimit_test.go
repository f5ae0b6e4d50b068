package web_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
)

// A friend is like a browser: it has cookies, and six connections that it keeps open.
type friend struct {
	site  site
	jar   http.CookieJar
	lanes [6]*http.Client
}

func newFriend(s site) *friend {
	jar, err := cookiejar.New(nil)
	check(s.t, err)
	f := &friend{site: s, jar: jar}
	for i := range f.lanes {
		f.lanes[i] = &http.Client{Transport: &http.Transport{MaxConnsPerHost: 1}, Jar: jar, Timeout: patience}
		s.t.Cleanup(f.lanes[i].CloseIdleConnections)
	}
	return f
}

// read returns the body of a reply that must be a success.
func (f *friend) read(response *http.Response, err error) string {
	if err != nil {
		f.site.t.Error(err)
		return ""
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode > http.StatusNoContent {
		f.site.t.Errorf("%s: %s, %v: %s", response.Request.URL, response.Status, err, body)
	}
	return string(body)
}

// loadPage fetches the page, and then all its files over every connection at once.
func (f *friend) loadPage() {
	home := "http://" + f.site.addr + "/"
	page := f.read(f.lanes[0].Get(home))
	links := regexp.MustCompile(`(?:src|href)="((?:static|poster)[^"]+)"`).FindAllStringSubmatch(page, -1)
	var loading sync.WaitGroup
	for i, link := range links {
		loading.Go(func() { f.read(f.lanes[i%len(f.lanes)].Get(home + link[1])) })
	}
	loading.Wait()
}

// enter sends a form, reloads as the page does, and connects.
func (f *friend) enter(form, fields string) *client {
	door := "http://" + f.site.addr + "/door/"
	const kind = "application/x-www-form-urlencoded"
	f.read(f.lanes[0].Post(door+form+"?path=/", kind, strings.NewReader(fields)))
	f.loadPage()
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{}, Jar: f.jar}}
	socket, _, err := websocket.Dial(f.site.t.Context(), door+"play?path=/", options) //nolint:bodyclose // Dial owns the body
	if err != nil {
		f.site.t.Error(err)
		return nil
	}
	f.site.t.Cleanup(func() { _ = socket.CloseNow() })
	return &client{f.site.t, socket, 1}
}

func TestTwentyFriendsAtOneAddressAllPlay(t *testing.T) {
	for _, form := range []string{"guest", "signup"} {
		t.Run(form, func(t *testing.T) {
			s := start(t, settings{"trusted": ""}, minigames.Module(whatevle.New()))
			var players [20]*client
			var arriving sync.WaitGroup
			for i := range players {
				f := newFriend(s)
				arriving.Go(func() {
					f.loadPage()
					players[i] = f.enter(form, credentials(fmt.Sprintf("friend%c", 'a'+i)))
				})
			}
			arriving.Wait()
			if t.Failed() {
				return
			}
			for _, c := range players {
				c.ask("open", "whatevle")
				wantAll(t, c.ask("type", "whatevle guess crane"), "t-")
			}
			wantNone(t, s.Log(), "level=WARN", "level=ERROR")
		})
	}
}

const askForPage = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"

// fetch gets the page over a connection, which stays open.
func fetch(t *testing.T, c net.Conn) {
	t.Helper()
	_, err := io.WriteString(c, askForPage)
	check(t, err)
	response, err := http.ReadResponse(bufio.NewReader(c), nil)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	wantAll(t, string(body), "The lamp is lit")
}

// beginForm returns once the server is waiting for a form that never comes, or has refused it.
func beginForm(t *testing.T, c net.Conn, headers string) (status string) {
	t.Helper()
	_, err := io.WriteString(c, "POST /door/login HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 9\r\n"+
		"Content-Type: application/x-www-form-urlencoded\r\n"+headers+"\r\n")
	check(t, err)
	return statusLine(t, c)
}

func wantClosed(t *testing.T, c net.Conn) {
	t.Helper()
	if _, err := io.ReadAll(c); err != nil {
		t.Errorf("the connection was not closed: %v", err)
	}
}

func wantLogged(t *testing.T, s site, message string, want int) {
	t.Helper()
	if got := strings.Count(s.Log(), message); got != want {
		t.Errorf("%q is logged %d times, want %d:\n%s", message, got, want, s.Log())
	}
}

func TestAFloodOfIdleConnectionsIsCutDownAndStarvesNobody(t *testing.T) {
	s := start(t, settings{"trusted": "", "browser.timeout": "1h"})
	player := s.signUp()
	const flood, allowed = 300, 6 * 32
	var conns []net.Conn
	for range flood {
		conns = append(conns, s.open(""))
	}
	fetch(t, s.open("")) // from the flood's own address
	for _, c := range conns[:flood+1-allowed] {
		wantClosed(t, c)
	}
	fetch(t, conns[flood+1-allowed])
	player.send("addr")
	player.expect("from ")
	wantLogged(t, s, "too many HTTP connections from one address", 1)
}

func TestAConnectionThatHasBeenAnsweredGivesWay(t *testing.T) {
	s := start(t, settings{"browser.connections": "1", "browser.timeout": "1h"})
	first := s.open("")
	fetch(t, first)
	// The server notes that a connection is idle just after its reply has gone.
	for deadline := time.Now().Add(patience); !strings.Contains(statusLine(t, s.open(askForPage)), "200"); {
		if time.Now().After(deadline) {
			t.Fatal("an idle connection kept its place")
		}
	}
	wantClosed(t, first)
}

func TestAFloodOfRequestsIsRefusedAndLoggedOnce(t *testing.T) {
	for message, limit := range map[string]settings{
		"connections in all":           {"browser.connections": "6"},
		"connections from one address": {"limits.connections_per_address": "1", "trusted": ""},
	} {
		s := start(t, limit)
		for range 6 {
			wantAll(t, beginForm(t, s.open(""), ""), "100")
		}
		for range 10 {
			wantAll(t, statusLine(t, s.open("")), "503")
		}
		wantLogged(t, s, message, 1)
	}
}

func TestAFloodThroughAProxyIsCountedByItsOwnAddress(t *testing.T) {
	s := start(t, settings{"browser.proxies": "127.0.0.1", "limits.connections_per_address": "1"})
	for range 6 {
		wantAll(t, beginForm(t, s.open(""), "X-Forwarded-For: 192.0.2.1\r\n"), "100")
	}
	wantAll(t, beginForm(t, s.open(""), "X-Forwarded-For: 192.0.2.1\r\n"), "503")
	s.signUp("X-Forwarded-For", "192.0.2.2")
	wantLogged(t, s, "addr=192.0.2.1", 1)
}

func TestAtAFullDoorTheAddressThatHoldsMostGivesWay(t *testing.T) {
	s := start(t, settings{"browser.proxies": "127.0.0.1", "browser.connections": "3", "browser.timeout": "1h"})
	var conns []net.Conn
	for _, addr := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.2"} {
		c := s.open("")
		wantAll(t, beginForm(t, c, "X-Forwarded-For: "+addr+"\r\n"), "100")
		conns = append(conns, c)
	}
	fetch(t, s.open(""))
	wantClosed(t, conns[1])
	wantLogged(t, s, "most_from=192.0.2.2", 1)
}
