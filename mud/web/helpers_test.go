package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web"
)

// patience is waited out only by a test that fails.
const patience = 20 * time.Second

func TestMain(m *testing.M) {
	dropin.Sandbox()
	goleak.VerifyTestMain(m)
}

type settings = map[string]string

// A site is a running server with the web door open.
type site struct {
	*mudtest.Server
	t    *testing.T
	addr string
}

func start(t *testing.T, overrides settings, modules ...mud.Module) site {
	t.Helper()
	all := settings{"web": "127.0.0.1:0"}
	maps.Copy(all, overrides)
	server := mudtest.StartWith(t, mudtest.Config{Modules: append(modules, web.Module(), probes()), Settings: all})
	addr := server.MUD().Addr("web").String()
	server.Config.Settings["web"] = addr // a restart keeps the port
	return site{server, t, addr}
}

// probes has commands that show what the core got from the door.
func probes() mud.Module {
	return mud.Module{Name: "probes", Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "addr", Run: func(s *mud.Session, _ string) error {
			return text.Refusef("from %s.", s.Addr())
		}})
		h.AddCommand(mud.Command{Name: "offer", Run: func(_ *mud.Session, command string) error {
			return text.Refuse(text.Cmd(command))
		}})
		h.AddCommand(mud.Command{Name: "clicked", Run: func(s *mud.Session, _ string) error {
			position, clicked := s.Conn().(mud.Clicker).Clicked()
			return text.Refusef("clicked %t at (%s).", clicked, position)
		}})
		h.AddCommand(mud.Command{Name: "body", Run: func(s *mud.Session, args string) error {
			body, err := s.Body(args)
			if err == nil {
				s.Send(text.Linef("got %s.", strings.NewReplacer("\n", "/", "\r", "CR", "\ufeff", "BOM").Replace(body)))
			}
			return err
		}})
		return nil
	}}
}

func withCards(cards ...mud.Card) mud.Module {
	return mud.Module{Name: "cards", Setup: func(h *mud.Host) error {
		for _, card := range cards {
			h.AddCard(card)
		}
		return nil
	}}
}

// oneShot leaves no idle connection to be counted.
func oneShot() *http.Client {
	return &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
}

type page struct {
	status int
	header http.Header
	body   string
}

// get fetches a path, with headers given as name, value, name, value.
func (s site) get(path string, headers ...string) page {
	s.t.Helper()
	return s.request(http.MethodGet, path, "", headers)
}

// post sends a form, such as "login", with its fields as in a query.
func (s site) post(form, fields string, headers ...string) page {
	s.t.Helper()
	return s.request(http.MethodPost, "/door/"+form, fields, append(headers, "Content-Type", "application/x-www-form-urlencoded"))
}

func (s site) request(method, path, body string, headers []string) page {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+s.addr+path, strings.NewReader(body))
	check(s.t, err)
	request.Header = header(headers)
	request.Host = request.Header.Get("Host")
	response, err := oneShot().Do(request)
	check(s.t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	check(s.t, err)
	return page{response.StatusCode, response.Header, string(reply)}
}

// cookie posts a form that must succeed, and returns the cookie as a browser would send it.
func (s site) cookie(form, fields string, headers ...string) string {
	s.t.Helper()
	reply := s.post(form, fields, headers...)
	if reply.status != http.StatusNoContent {
		s.t.Fatalf("%s: status %d: %s", form, reply.status, reply.body)
	}
	cookie, _, _ := strings.Cut(reply.header.Get("Set-Cookie"), ";")
	return cookie
}

// firstMatch returns the first group of a pattern, which the text must match.
func firstMatch(t *testing.T, pattern, text string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%s", pattern, text)
	}
	return found[1]
}

func credentials(name string) string {
	return url.Values{"username": {name}, "password": {mudtest.Password}}.Encode()
}

func header(pairs []string) http.Header {
	h := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		h.Add(pairs[i], pairs[i+1])
	}
	return h
}

// A client speaks the script's side of the protocol.
type client struct {
	t      *testing.T
	socket *websocket.Conn
	lastID int
}

// dial returns a client, or nil and the status of the refusal.
func (s site) dial(query string, headers ...string) (*client, int) {
	s.t.Helper()
	h := header(headers)
	socket, response, err := websocket.Dial(s.t.Context(), "ws://"+s.addr+"/door/play?"+query, //nolint:bodyclose // Dial owns the body
		&websocket.DialOptions{HTTPClient: oneShot(), HTTPHeader: h, Host: h.Get("Host")})
	if response == nil {
		s.t.Fatal(err)
	}
	if err != nil {
		return nil, response.StatusCode
	}
	socket.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	return &client{s.t, socket, 1}, response.StatusCode
}

// signUp joins as Ada.
func (s site) signUp(headers ...string) *client {
	s.t.Helper()
	return s.play(s.cookie("signup", credentials("ada"), headers...), headers...)
}

// play connects with a cookie, and waits for the first prompt.
func (s site) play(cookie string, headers ...string) *client {
	s.t.Helper()
	c, status := s.dial("", append(headers, "Cookie", cookie)...)
	if c == nil {
		s.t.Fatalf("the WebSocket was refused with status %d", status)
	}
	c.expect(loggedIn)
	return c
}

const loggedIn = `"kind":"done","re":1,`

// The close codes.
const (
	loggedOut websocket.StatusCode = 4001
	elsewhere websocket.StatusCode = 4002
)

// ends reads to the end of the connection, which must come with a code, and returns all that it read.
func (c *client) ends(want websocket.StatusCode) (all string) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for {
		_, message, err := c.socket.Read(ctx)
		all += string(message)
		if err == nil {
			continue
		}
		if websocket.CloseStatus(err) != want {
			c.t.Errorf("the socket ended with %v, want %d, after:\n%s", err, want, all)
		}
		return all
	}
}

// request sends one, and returns what marks the end of its answer.
func (c *client) request(kind, position, rest string) (done string) {
	c.t.Helper()
	return c.write(fmt.Sprintf(`"kind":%q,"position":%q`, kind, position), rest)
}

// confirm is a click that the player has said yes to.
func (c *client) confirm(position, command string) (done string) {
	c.t.Helper()
	return c.write(fmt.Sprintf(`"kind":"click","position":%q,"sure":true`, position), command)
}

func (c *client) write(heading, rest string) (done string) {
	c.t.Helper()
	c.lastID++
	message := fmt.Sprintf("{\"id\":%d,%s}\n%s", c.lastID, heading, rest)
	check(c.t, c.socket.Write(c.t.Context(), websocket.MessageText, []byte(message)))
	return fmt.Sprintf(`"kind":"done","re":%d,`, c.lastID)
}

// ask sends a request, and returns all that comes until it has been answered.
func (c *client) ask(kind, rest string) string {
	c.t.Helper()
	return c.expect(c.request(kind, "", rest))
}

func (c *client) send(lines ...string) {
	c.t.Helper()
	for _, line := range lines {
		c.request("type", "", line)
	}
}

// expect reads through the message that holds want, and returns all that it read.
func (c *client) expect(want string) string {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	var all string
	for !strings.Contains(all, want) {
		_, message, err := c.socket.Read(ctx)
		if err != nil {
			c.t.Fatalf("waiting for %q: %v; got:\n%s", want, err, all)
		}
		for line := range strings.Lines(string(message)) {
			if !json.Valid([]byte(line)) {
				c.t.Fatalf("not JSON: %s", line)
			}
		}
		all += string(message)
	}
	return all
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%s", want, got)
		}
	}
}

func wantNone(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if strings.Contains(got, bad) {
			t.Errorf("found %q in:\n%s", bad, got)
		}
	}
}
