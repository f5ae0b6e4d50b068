package web_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/behaviors"
)

func TestOnlyOurOwnPagesMayPlay(t *testing.T) {
	s := start(t, settings{"browser.origins": "https://Parlor.example:443/, http://box.example:4080"})
	const admitted = http.StatusSwitchingProtocols
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{s.addr, "", admitted},
		{s.addr, "http://" + s.addr, admitted},
		{"localhost:4080", "http://localhost:4080", admitted},
		{"[::1]:4080", "http://[::1]:4080", admitted},
		{"box.example:4080", "http://box.example:4080", admitted},
		{"parlor.example", "https://parlor.example", admitted},
		{s.addr, "https://parlor.example", admitted}, // a proxy that rewrites Host
		{"parlor.example", "http://parlor.example", http.StatusForbidden},
		{"localhost:4080", "http://localhost:8000", http.StatusForbidden},
		{s.addr, "https://other.example", http.StatusForbidden},
		{s.addr, "null", http.StatusForbidden},
		{"rebound.example:4080", "http://rebound.example:4080", http.StatusMisdirectedRequest},
	} {
		if _, got := s.dial("", "Host", c.host, "Origin", c.origin); got != c.want {
			t.Errorf("%+v: status %d", c, got)
		}
		for _, form := range []string{"guest", "login", "signup", "logout"} {
			if got := s.post(form, "", "Host", c.host, "Origin", c.origin).status; c.want != admitted && got != c.want {
				t.Errorf("%+v: %s: status %d", c, form, got)
			}
		}
	}
	wantAll(t, s.get("/", "Host", "rebound.example").body, "browser.origins")
}

func TestForwardedAddressIsBelievedOnlyFromProxies(t *testing.T) {
	const name = "X-Forwarded-For"
	for _, c := range []struct {
		proxies string
		headers []string
		want    string
	}{
		{"", []string{name, "192.0.2.1"}, "127.0.0.1"},
		{"192.0.2.9", []string{name, "nonsense"}, "127.0.0.1"},
		{"127.0.0.1", nil, "127.0.0.1"},
		{"127.0.0.1", []string{name, "made up, 192.0.2.1, 192.0.2.2"}, "192.0.2.2"},
		{"127.0.0.1,192.0.2.9", []string{name, "192.0.2.1", name, "[2001:db8::1]:555, ::ffff:192.0.2.9"}, "2001:db8::1"},
	} {
		player := start(t, settings{"browser.proxies": c.proxies}).signUp(c.headers...)
		player.send("addr")
		wantAll(t, player.expect("from "), "from "+c.want+".")
	}
	if _, got := start(t, settings{"browser.proxies": "127.0.0.1"}).dial("", name, "nonsense"); got != http.StatusBadRequest {
		t.Errorf("a proxy's nonsense: status %d", got)
	}
}

func TestSessionsAreLimitedByForwardedAddress(t *testing.T) {
	s := start(t, settings{"trusted": "", "browser.proxies": "127.0.0.1", "limits.connections_per_address": "1"})
	for _, c := range [][2]string{{"192.0.2.1", loggedIn}, {"192.0.2.2", loggedIn}, {"192.0.2.1", "too many connections"}} {
		client, _ := s.dial("", "X-Forwarded-For", c[0], "Cookie", s.cookie("guest", ""))
		client.expect(c[1])
	}
}

func TestLongLineIsDroppedInBoundedMemory(t *testing.T) {
	c := start(t, settings{"limits.line": "100"}).signUp()
	c.send("addr" + strings.Repeat(" ", 96))
	c.expect("from ")

	const size = 32 << 20
	chunk := make([]byte, 64<<10)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w, err := c.socket.Writer(t.Context(), websocket.MessageText)
	check(t, err)
	_, err = io.WriteString(w, `{"id":9,"kind":"type"}`+"\n")
	check(t, err)
	for range size / len(chunk) {
		_, err := w.Write(chunk)
		check(t, err)
	}
	check(t, w.Close())
	c.expect("too long: the limit is 100 bytes")
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > size/4 {
		t.Errorf("allocated %d bytes for a line of %d", after.TotalAlloc-before.TotalAlloc, size)
	}
	c.send("addr")
	c.expect("from ")
}

func TestNothingInABodyIsRunAsACommand(t *testing.T) {
	c := start(t, settings{"limits.body": "40"}).signUp()
	for body, want := range map[string]string{
		"a\n.\naddr\n cancel \naddr": "got a/./addr/ cancel /addr.",
		".\naddr":                    "got ./addr.",
		"cancel":                     "got cancel.",
		strings.Repeat("addr\n", 9):  "too long: the limit is 40 bytes",
	} {
		got := c.ask("type", "body\n"+body)
		wantAll(t, got, want)
		wantNone(t, got, "from ", "no such command")
	}
	wantAll(t, c.ask("type", "body"), `"Web.Form":"program"`)
	wantAll(t, c.ask("type", "body a\raddr"), "got a addr.")
}

func TestAClickBringsItsPositionAndATypedLineNone(t *testing.T) {
	c := start(t, nil).signUp()
	for _, step := range [][3]string{
		{"click", "flow 3/7", "clicked true at (flow 3/7)."},
		{"type", "", "clicked false at ()."},
		{"click", "", "clicked true at ()."},
	} {
		c.request(step[0], step[1], "clicked")
		c.expect(step[2])
	}
}

func TestOnlyAnAnswerNamesItsRequest(t *testing.T) {
	s := start(t, nil, behaviors.Module())
	bob, c := s.Join("bob"), s.signUp()
	for range 200 {
		bob.Send("emote waves")
		answer := c.ask("type", "addr")
		wantAll(t, answer, fmt.Sprintf(`{"kind":"refusal","re":%d,"html":"<p>from 127`, c.lastID))
		for line := range strings.Lines(answer) {
			if strings.Contains(line, "waves") && !strings.HasPrefix(line, `{"kind":"talk","html"`) {
				t.Fatalf("another player's words came as %s", line)
			}
		}
		bob.Do()
	}
}

func TestAMessageThatIsNoRequestEndsTheLink(t *testing.T) {
	c := start(t, nil).signUp()
	check(t, c.socket.Write(t.Context(), websocket.MessageText, []byte("addr")))
	wantNone(t, c.ends(websocket.StatusNormalClosure), "from 127")
}

func TestSilentBrowserIsDropped(t *testing.T) {
	s := start(t, settings{"browser.ping": "250ms"}, behaviors.Module())
	watcher := s.Join("bob")
	c := s.signUp()
	for range 3 { // reading answers the pings
		c.expect(`"kind":"ping"`)
	}
	wantAll(t, watcher.Do("who"), "Ada")
	watcher.Expect("Ada") // as she goes
	wantNone(t, watcher.Do("who"), "Ada")
}

func TestShutdownSaysGoodbyeAndEndsEveryConnection(t *testing.T) {
	s := start(t, nil)
	idle := s.open("GET / HT")
	c := s.signUp()
	s.Stop()
	wantAll(t, c.ends(websocket.StatusServiceRestart), "The parlour is closing")
	if rest, err := io.ReadAll(idle); err != nil || len(rest) > 0 {
		t.Errorf("the idle connection ended with %q, %v", rest, err)
	}
}

// open makes a TCP connection and sends the start of a request.
func (s site) open(request string) net.Conn {
	s.t.Helper()
	c, err := net.Dial("tcp", s.addr)
	check(s.t, err)
	s.t.Cleanup(func() { c.Close() })
	check(s.t, c.SetDeadline(time.Now().Add(patience)))
	_, err = io.WriteString(c, request)
	check(s.t, err)
	return c
}

func statusLine(t *testing.T, c net.Conn) string {
	t.Helper()
	line, err := bufio.NewReader(c).ReadString('\n')
	check(t, err)
	return line
}

func TestRequestsHaveTimeAndSizeLimits(t *testing.T) {
	s := start(t, nil)
	const head = " / HTTP/1.1\r\nHost: localhost\r\n"
	wantAll(t, statusLine(t, s.open("GET"+head+"Cookie: "+strings.Repeat("x", 24<<10)+"\r\n\r\n")), "431")
	wantAll(t, statusLine(t, s.open("POST"+head+"Transfer-Encoding: chunked\r\n\r\n")), "413")
	wantAll(t, statusLine(t, s.open("POST"+head+"Content-Length: 1000000000\r\n\r\n")), "413")

	s = start(t, settings{"browser.timeout": "300ms"})
	player := s.signUp()
	for _, c := range []net.Conn{s.open(""), s.open("GET" + head), s.open("GET" + head + "\r\n")} {
		if _, err := io.ReadAll(c); err != nil {
			t.Errorf("a stalled connection was not closed: %v", err)
		}
	}
	player.send("addr") // a session outlives the limit
	player.expect("from ")
}
