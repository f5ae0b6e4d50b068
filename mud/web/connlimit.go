package web

import (
	"io"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/private/address"
)

const (
	// connsPerBrowser is how many connections a browser opens to load a page.
	connsPerBrowser = 6

	tooBusy      = "There are too many connections just now. Please try again in a moment."
	tooBusyReply = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" + tooBusy + "\n"
)

// A connLimiter bounds the connections that the core does not count: all of them,
// up to the moment that they become sessions. At a limit it closes an idle one
// rather than refuse a new one, since a browser opens another when it needs it.
type connLimiter struct {
	log              *slog.Logger
	warnings         *mud.Quota // so that a flood cannot fill the log
	most, perAddress int
	exempt           networks // from perAddress

	mu    sync.Mutex
	total int
	// byHousehold has each household's connections, the longest unused first.
	byHousehold map[netip.Addr][]*httpConn
}

// An httpConn is a connection that a connLimiter counts.
type httpConn struct {
	*net.TCPConn
	peer    netip.Addr
	limiter *connLimiter

	// These are under the limiter's mutex.
	household netip.Addr // the zero Addr while it is not counted
	busy      bool       // with a request
}

func newConnLimiter(h *mud.Host, proxies networks) *connLimiter {
	return &connLimiter{
		log: h.Log(), warnings: mud.NewQuota(h, 1, time.Minute),
		most: h.Number("browser.connections"), perAddress: connsPerBrowser * h.Number("limits.connections_per_address"),
		exempt: append(h.Networks("trusted"), proxies...), byHousehold: map[netip.Addr][]*httpConn{},
	}
}

// count puts a connection down to addr, or reports that there is no room for it.
func (l *connLimiter) count(c *httpConn, addr netip.Addr) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(c)
	if !l.makeRoom(addr) {
		return false
	}
	l.add(c, address.Household(addr))
	return true
}

func (l *connLimiter) makeRoom(addr netip.Addr) bool {
	household := address.Household(addr)
	own := l.byHousehold[household]
	if len(own) >= l.perAddress && !l.exempt.contain(addr) {
		l.warn(household.String(), "too many HTTP connections from one address", "addr", addr, "limit", l.perAddress)
		return l.closeIdle(own)
	}
	if l.total < l.most {
		return true
	}
	// The household that holds most gives way, so that a few cannot shut out the rest.
	largest := own
	for _, conns := range l.byHousehold {
		if len(conns) > len(largest) {
			largest = conns
		}
	}
	l.warn("all", "too many HTTP connections in all", "most_from", largest[0].household, "limit", l.most)
	if l.closeIdle(largest) {
		return true
	}
	if len(largest) == len(own) {
		return false
	}
	l.close(largest[0])
	return true
}

// closeIdle closes the first of conns that has no request, and reports whether there was one.
func (l *connLimiter) closeIdle(conns []*httpConn) bool {
	i := slices.IndexFunc(conns, func(c *httpConn) bool { return !c.busy })
	if i >= 0 {
		l.close(conns[i])
	}
	return i >= 0
}

func (l *connLimiter) close(c *httpConn) {
	l.remove(c)
	_ = c.TCPConn.Close() // it fails only if closed already
}

func (l *connLimiter) add(c *httpConn, household netip.Addr) {
	c.household = household
	l.byHousehold[household] = append(l.byHousehold[household], c)
	l.total++
}

func (l *connLimiter) remove(c *httpConn) {
	if !c.household.IsValid() {
		return
	}
	rest := slices.DeleteFunc(l.byHousehold[c.household], func(other *httpConn) bool { return other == c })
	l.byHousehold[c.household] = rest
	if len(rest) == 0 {
		delete(l.byHousehold, c.household)
	}
	c.household = netip.Addr{}
	l.total--
}

func (l *connLimiter) warn(key, message string, attributes ...any) {
	if l.warnings.Take(key) {
		l.log.Warn(message, attributes...)
	}
}

// setBusy notes that a request has begun or ended.
func (c *httpConn) setBusy(busy bool) {
	c.limiter.mu.Lock()
	defer c.limiter.mu.Unlock()
	c.busy = busy
	if household := c.household; household.IsValid() {
		c.limiter.remove(c)
		c.limiter.add(c, household)
	}
}

// uncount gives up the connection's place.
func (c *httpConn) uncount() {
	c.limiter.mu.Lock()
	defer c.limiter.mu.Unlock()
	c.limiter.remove(c)
}

// Close also gives up the place.
func (c *httpConn) Close() error {
	c.uncount()
	return c.TCPConn.Close()
}

// A limitedListener accepts the TCP connections that its limiter has room for.
type limitedListener struct {
	net.Listener
	limiter *connLimiter
}

// Accept returns an *httpConn.
func (l limitedListener) Accept() (net.Conn, error) {
	for {
		socket, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c := &httpConn{TCPConn: socket.(*net.TCPConn), peer: doorway.AddrOf(socket), limiter: l.limiter}
		if l.limiter.count(c, c.peer) {
			return c, nil
		}
		_, _ = io.WriteString(socket, tooBusyReply) // a courtesy, which fits in a new socket's buffer
		socket.Close()
	}
}
