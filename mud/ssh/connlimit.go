package ssh

import (
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/private/address"
)

// A connLimiter limits the connections that the core has yet to hear of.
type connLimiter struct {
	log              *slog.Logger
	pacer            *doorway.Pacer
	handshakes       *mud.Quota
	warnings         *mud.Quota // so that refusals cannot fill the log
	most, perAddress int

	mu        sync.Mutex
	waiting   int
	byAddress map[netip.Addr]int
}

func newConnLimiter(h *mud.Host, pacer *doorway.Pacer) *connLimiter {
	return &connLimiter{
		log: h.Log(), pacer: pacer, byAddress: map[netip.Addr]int{},
		handshakes: mud.NewQuota(h, h.Number("limits.ssh_handshakes_per_minute"), time.Minute),
		warnings:   mud.NewQuota(h, 1, time.Minute),
		most:       h.Number("limits.connections"), perAddress: h.Number("limits.connections_per_address"),
	}
}

// enter counts a connection until leave is first called, or says why not.
func (l *connLimiter) enter(addr netip.Addr) (leave func(), refusal string) {
	household := address.Household(addr)
	refusal = l.count(addr, household)
	if refusal != "" {
		l.warn(addr, refusal)
		return nil, refusal
	}
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.waiting--
		l.byAddress[household]--
		if l.byAddress[household] == 0 {
			delete(l.byAddress, household)
		}
	}), ""
}

func (l *connLimiter) count(addr, household netip.Addr) (refusal string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.waiting >= l.most:
		return "The parlour is full: it has too many connections."
	case l.byAddress[household] >= l.perAddress && !l.pacer.Trusts(addr):
		return "There are too many connections from your address."
	case !l.mayShakeHands(addr):
		return tooManyHandshakes
	}
	l.waiting++
	l.byAddress[household]++
	return ""
}

const tooManyHandshakes = "There have been too many handshakes from your address. Wait a minute."

// mayShakeHands counts a key exchange, which is the costly part of SSH.
func (l *connLimiter) mayShakeHands(addr netip.Addr) bool {
	return l.pacer.Trusts(addr) || l.handshakes.Take(address.Household(addr).String())
}

func (l *connLimiter) warn(addr netip.Addr, reason string) {
	if l.warnings.Take(address.Household(addr).String()) {
		l.log.Warn("turned a connection away", "addr", addr, "reason", reason)
	}
}
