// Package web is the browser's front door: a home page that builds itself from
// the registered cards, and play over a WebSocket with the same accounts, rooms
// and commands as any other door. See docs/web.md.
//
// # The page
//
// There is no build step: the folder static is embedded as it is. The page numbers each
// request. Each message has a kind, the request that it answers and the match that it is
// about, and the page goes by those alone. A module gives a kind with a text.Envelope.
// A tap belongs to the position at which it was drawn, and is refused at any other. A
// program travels as one message, so no line in it can end it early and run as a command.
//
// The address bar names the match, as /flow-2027-01-15, /flow-level-3, /flow-practice or
// a table's code, so that a reload or a restart returns to it.
//
// The door knows no table. It meets the engine through the events in mud/link.go, a
// stage's Address, and the data "Table.Invite".
//
// # What a game gets on the stage
//
//   - The board's first Picture or Drawing, with any that follow directly, is sized once
//     for each attempt, so it should keep its size from move to move. The rest of the
//     board, the report and the status are text under it, which scrolls.
//   - A Keypad, Form or line of commands from a game.Controller becomes keys, tabs of
//     choices or buttons. An Editor equips the program box.
//   - A line among the controls that has no command is a caption, which says what to tap.
//     It, or a keypad, takes the place of the view's Next.
//   - A command with the role text.Bad is a button that asks first, with its Plain as the
//     warning. Alone in its line, it is the main button.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/textfile"
)

const (
	longestHeader = 16 << 10
	longestForm   = 4 << 10
	// longestLogin is how long browsers keep a cookie, whatever it asks for.
	longestLogin = 400 * 24 * time.Hour
	// policy lets a page load this server's own files and nothing else.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

// Module returns the front door, which serves HTTP on the setting "web".
func Module() mud.Module {
	return mud.Module{
		Name: "web", Title: "the browser's front door", Stock: true, Setup: setUp,
		Settings: []mud.Setting{
			{Key: "web", Default: "127.0.0.1:4080", Arg: "ADDR", Help: "Address for the home page and play in a browser, or off"},
			{Key: "browser.origins", Arg: "URL", Help: "Public names of the site, such as https://parlor.example, separated by commas"},
			{Key: "browser.proxies", Arg: "CIDR", Help: "Reverse proxies whose X-Forwarded-For is believed, separated by commas"},
			{Key: "browser.telnet", Arg: "HOST:PORT", Help: "Telnet address to show on the home page, or off; worked out if unset"},
			{Key: "browser.connections", Default: "1024", Arg: "N", Help: "HTTP connections that are not yet playing"},
			{
				Key: "browser.timeout", Default: "15s", Arg: "DURATION",
				Help: "Time allowed for an HTTP request, for its reply, and between requests",
			},
			{Key: "browser.ping", Default: "25s", Arg: "DURATION", Help: "Time between pings to a browser, and for its answer"},
			{Key: "browser.guests", Default: "on", Arg: "on|off", Help: "Let strangers play as guests, with no account"},
			{Key: "browser.login_life", Default: "720h", Arg: "DURATION", Help: "Time that a browser stays logged in after its last visit, up to 400 days"},
		},
	}
}

// A door is one server's web site.
type door struct {
	host    *mud.Host
	origins origins
	proxies networks
	limiter *connLimiter
	logins  logins
	players playerConns
	guests  bool
	// listener is set before any request is served.
	listener net.Listener
	// busy counts the connections and sessions that a shutdown waits for.
	busy sync.WaitGroup

	longestLine, longestBody int
	timeout, ping            time.Duration
}

func setUp(h *mud.Host) error {
	d := &door{
		host: h, proxies: h.Networks("browser.proxies"),
		longestLine: h.Number("limits.line"), longestBody: h.Number("limits.body"),
		timeout: h.Duration("browser.timeout"), ping: h.Duration("browser.ping"),
		logins:  logins{h, mud.NewBehavior[loginList](h, "logins"), min(h.Duration("browser.login_life"), longestLogin)},
		players: playerConns{conns: map[mud.Thing]*conn{}, visits: map[*conn]chan struct{}{}},
	}
	d.limiter = newConnLimiter(h, d.proxies)
	var err error
	d.origins, err = parseOrigins(h.Setting("browser.origins"))
	if err != nil {
		return err
	}
	if err := checkTelnetSetting(h.Setting("browser.telnet")); err != nil {
		return err
	}
	switch setting := h.Setting("browser.guests"); strings.ToLower(setting) {
	case "on", "true":
		d.guests = true
	case "off", "false":
	default:
		return fmt.Errorf("browser.guests is %q, but must be on or off", setting)
	}
	mud.On(h, d.loggedIn)
	mud.On(h, d.players.cardsChanged)
	mud.Guard(h, d.quitting)
	mud.Guard(h, d.proving)
	mud.Guard(h, d.revoking)
	mud.Guard(h, d.naming)
	mud.Guard(h, d.linking)
	h.Listen("web", d.serve)
	return nil
}

// httpConnKey finds a request's connection in its context.
type httpConnKey struct{}

func httpConnOf(r *http.Request) *httpConn { return r.Context().Value(httpConnKey{}).(*httpConn) }

func (d *door) serve(ctx context.Context, listener net.Listener) {
	d.listener = listener
	server := &http.Server{
		Handler:     d.routes(),
		ReadTimeout: d.timeout, WriteTimeout: d.timeout, IdleTimeout: d.timeout, MaxHeaderBytes: longestHeader,
		ErrorLog: slog.NewLogLogger(d.host.Log().Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, httpConnKey{}, c)
		},
		ConnState: func(c net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				d.busy.Add(1)
			case http.StateActive, http.StateIdle:
				c.(*httpConn).setBusy(state == http.StateActive)
			case http.StateClosed, http.StateHijacked:
				d.busy.Done()
			}
		},
	}
	if err := server.Serve(limitedListener{listener, d.limiter}); !errors.Is(err, net.ErrClosed) {
		d.host.Log().Error("the web door has stopped", "error", err.Error())
	}
	<-ctx.Done()
	_ = server.Close() // it can only repeat that the listener is closed
	d.busy.Wait()
}

// stopping reports whether the server is. It closes its listeners before its sessions.
func (d *door) stopping() bool {
	tcp, ok := d.listener.(*net.TCPListener)
	return ok && errors.Is(tcp.SetDeadline(time.Time{}), net.ErrClosed)
}

// routes keeps every path of one part free for a link to a game or a table.
func (d *door) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", d.home)
	mux.HandleFunc("GET /{word}", d.home)
	mux.HandleFunc("GET /{word}/{$}", func(w http.ResponseWriter, r *http.Request) {
		// By hand, since http.Redirect would lose a proxy's prefix.
		w.Header().Set("Location", "../"+url.PathEscape(r.PathValue("word")))
		w.WriteHeader(http.StatusFound)
	})
	mux.HandleFunc("GET /poster/{id}", d.poster)
	mux.HandleFunc("GET /static/{name}", static)
	mux.HandleFunc("GET /static/parlor.webmanifest", d.manifest)
	mux.HandleFunc("GET /door/play", d.play)
	mux.HandleFunc("GET /door/cards", d.freshCards)
	mux.HandleFunc("POST /door/guest", d.form(d.enterAsGuest))
	mux.HandleFunc("POST /door/login", d.form(d.logIn))
	mux.HandleFunc("POST /door/signup", d.form(d.signUp))
	mux.HandleFunc("POST /door/recover", d.form(d.recoverAccount))
	mux.HandleFunc("POST /door/logout", d.form(d.logOut))
	mux.HandleFunc("POST /door/password", d.form(d.changePassword))
	mux.HandleFunc("POST /door/delete", d.form(d.deleteAccount))
	mux.HandleFunc("POST "+filePath, d.loadFile)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")
		longest := int64(longestForm)
		if r.URL.Path == filePath {
			longest = textfile.Enough(d.longestBody)
		}
		switch {
		case r.ContentLength != 0 && (r.Method != http.MethodPost || r.ContentLength < 0 || r.ContentLength > longest):
			header.Set("Connection", "close")
			http.Error(w, fmt.Sprintf("Only a form may have a request body, with a stated length of at most %d bytes.", longest),
				http.StatusRequestEntityTooLarge)
		case !d.origins.serves(r.Host):
			http.Error(w, "This parlour does not go by that name. Its operator can add the name to the setting browser.origins.",
				http.StatusMisdirectedRequest)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// admit returns who is behind a request that acts for a player. If it is not from
// one of our own pages, admit answers it.
func (d *door) admit(w http.ResponseWriter, r *http.Request) (addr netip.Addr, ok bool) {
	if !d.origins.admits(r) {
		http.Error(w, "That page may not play here. The operator can add it to the setting browser.origins.", http.StatusForbidden)
		return addr, false
	}
	c := httpConnOf(r)
	addr, err := d.proxies.client(c.peer, r.Header)
	if err := errors.Join(err, checkSitePath(sitePath(r))); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return addr, false
	}
	// A form may wait its turn, so behind a proxy one address could fill the door with them.
	if addr != c.peer && !d.limiter.count(c, addr) {
		w.Header().Set("Connection", "close")
		http.Error(w, tooBusy, http.StatusServiceUnavailable)
		return addr, false
	}
	return addr, true
}

func (d *door) fail(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil {
		d.host.Log().Error("a request failed", "path", r.URL.Path, "error", err.Error())
	}
	http.Error(w, "Sorry, something went wrong with that. The operator has been told.", http.StatusInternalServerError)
}
