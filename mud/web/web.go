// Package web is the browser's front door: a home page that builds itself from
// the registered cards, and play over a WebSocket with the same accounts, rooms
// and commands as any other door.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
)

const (
	longestHeader = 16 << 10
	// policy lets a page load this server's own files and nothing else.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Module returns the front door, which serves HTTP on the setting "web".
func Module() mud.Module {
	return mud.Module{
		Name: "web", Title: "the browser's front door", Setup: setUp,
		Settings: []mud.Setting{
			{Key: "web", Default: "127.0.0.1:4080", Arg: "ADDR", Help: "Address for the home page and play in a browser, or off"},
			{Key: "browser.origins", Arg: "URL", Help: "Public names of the site, such as https://parlor.example, separated by commas"},
			{Key: "browser.proxies", Arg: "CIDR", Help: "Reverse proxies whose X-Forwarded-For is believed, separated by commas"},
			{Key: "browser.telnet", Arg: "HOST:PORT", Help: "Telnet address to show on the home page, or off; worked out if unset"},
			{Key: "browser.connections", Default: "1024", Arg: "N", Help: "HTTP connections that are not yet playing"},
			{Key: "browser.timeout", Default: "15s", Arg: "DURATION", Help: "Time allowed for an HTTP request, for its reply, and between requests"},
			{Key: "browser.ping", Default: "25s", Arg: "DURATION", Help: "Time between pings to a browser, and for its answer"},
		},
	}
}

// A door is one server's web site.
type door struct {
	host    *mud.Host
	origins origins
	proxies networks
	gate    *gate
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
	}
	d.gate = &gate{
		most: h.Number("browser.connections"), perAddress: h.Number("limits.connections_per_address"),
		exempt: append(h.Networks("trusted"), d.proxies...), byAddress: map[netip.Addr]int{},
	}
	var err error
	if d.origins, err = parseOrigins(h.Setting("browser.origins")); err != nil {
		return err
	}
	if err := checkTelnetSetting(h.Setting("browser.telnet")); err != nil {
		return err
	}
	mud.On(h, func(e mud.LoggedIn) {
		if c, ours := e.Session.Conn().(*conn); ours {
			c.session.Store(e.Session)
			c.refreshCards()
		}
	})
	h.Listen("web", d.serve)
	return nil
}

// visitKey finds a request's *visit in its context.
type visitKey struct{}

func (d *door) serve(ctx context.Context, listener net.Listener) {
	server := &http.Server{
		Handler:     d.routes(),
		ReadTimeout: d.timeout, WriteTimeout: d.timeout, IdleTimeout: d.timeout, MaxHeaderBytes: longestHeader,
		ErrorLog: slog.NewLogLogger(d.host.Log().Handler(), slog.LevelWarn),
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, visitKey{}, c)
		},
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				d.busy.Add(1)
			case http.StateClosed, http.StateHijacked:
				d.busy.Done()
			}
		},
	}
	if err := server.Serve(gatedListener{listener, d.gate}); !errors.Is(err, net.ErrClosed) {
		d.host.Log().Error("the web door has stopped", "error", err.Error())
	}
	<-ctx.Done()
	_ = server.Close() // it can only repeat that the listener is closed
	d.busy.Wait()
}

func (d *door) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", d.home)
	mux.HandleFunc("GET /play", d.play)
	mux.HandleFunc("GET /poster/{id}", d.poster)
	mux.HandleFunc("GET /static/{name}", static)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")
		switch {
		case r.ContentLength != 0:
			header.Set("Connection", "close")
			http.Error(w, "Nothing here takes a request body.", http.StatusRequestEntityTooLarge)
		case !d.origins.serves(r.Host):
			http.Error(w, "This parlour does not go by that name. Its operator can add the name to the setting browser.origins.",
				http.StatusMisdirectedRequest)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}
