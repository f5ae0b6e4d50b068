package web

import (
	"io"
	"net"
	"net/netip"
	"sync"

	"github.com/parlor-mud/parlor/mud"
)

const tooBusy = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" +
	"There are too many connections just now. Please try again in a moment.\n"

// A gate bounds the connections that the core does not count: all of them, up
// to the moment that they become sessions.
type gate struct {
	most, perAddress int
	exempt           networks // from perAddress

	mu        sync.Mutex
	inside    int
	byAddress map[netip.Addr]int
}

// enter takes a place until leave is first called, or reports that there is none.
func (g *gate) enter(addr netip.Addr) (leave func(), ok bool) {
	household := mud.Household(addr)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside >= g.most || g.byAddress[household] >= g.perAddress && !g.exempt.contain(addr) {
		return nil, false
	}
	g.inside++
	g.byAddress[household]++
	return sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.inside--
		if g.byAddress[household]--; g.byAddress[household] == 0 {
			delete(g.byAddress, household)
		}
	}), true
}

// A gatedListener accepts the TCP connections that its gate has room for.
type gatedListener struct {
	net.Listener
	gate *gate
}

// Accept returns a *visit.
func (l gatedListener) Accept() (net.Conn, error) {
	for {
		c, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		peer := bare(c.RemoteAddr().(*net.TCPAddr).AddrPort().Addr())
		if leave, ok := l.gate.enter(peer); ok {
			return &visit{c.(*net.TCPConn), peer, leave}, nil
		}
		_, _ = io.WriteString(c, tooBusy) // a courtesy, which fits in a new socket's buffer
		c.Close()
	}
}

// A visit is a connection that holds a place in the gate.
type visit struct {
	*net.TCPConn
	peer      netip.Addr
	leaveGate func()
}

// Close also gives up the place.
func (v *visit) Close() error {
	v.leaveGate()
	return v.TCPConn.Close()
}
