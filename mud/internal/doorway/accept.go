// Package doorway holds what the doors for terminals have in common: accepting
// connections, pacing what is not a line, and reading a terminal's name.
package doorway

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud/private/address"
)

const (
	shortestRetry = 5 * time.Millisecond
	longestRetry  = time.Second
)

// VisibleNotice comes before a password that the door cannot hide.
const VisibleNotice = "Careful: your typing may be visible."

// Accept serves each connection on a goroutine of its own, until the listener
// is closed and the last of them has ended.
func Accept(ctx context.Context, listener net.Listener, log *slog.Logger, serve func(net.Conn)) {
	var open sync.WaitGroup
	defer open.Wait()
	for retry := shortestRetry; ; {
		socket, err := listener.Accept()
		if err == nil {
			retry = shortestRetry
			open.Go(func() { serve(socket) })
			continue
		}
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Most likely the process is out of file descriptors, until someone leaves.
		if retry == shortestRetry {
			log.Warn("cannot accept connections for now", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retry):
			retry = min(2*retry, longestRetry)
		}
	}
}

// AddrOf returns where a connection comes from, in the form that limits count by.
func AddrOf(socket net.Conn) netip.Addr {
	if tcp, ok := socket.RemoteAddr().(*net.TCPAddr); ok {
		return address.Plain(tcp.AddrPort().Addr())
	}
	return netip.Addr{}
}
