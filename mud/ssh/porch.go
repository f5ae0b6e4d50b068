package ssh

import (
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

// A porch limits the connections that the core has yet to hear of.
type porch struct {
	log              *slog.Logger
	pacer            *doorway.Pacer
	handshakes       *mud.Quota
	warnings         *mud.Quota // so that refusals cannot fill the log
	most, perAddress int

	mu        sync.Mutex
	waiting   int
	byAddress map[netip.Addr]int
}

func newPorch(h *mud.Host, pacer *doorway.Pacer) *porch {
	return &porch{
		log: h.Log(), pacer: pacer, byAddress: map[netip.Addr]int{},
		handshakes: mud.NewQuota(h, h.Number("limits.ssh_handshakes_per_minute"), time.Minute),
		warnings:   mud.NewQuota(h, 1, time.Minute),
		most:       h.Number("limits.connections"), perAddress: h.Number("limits.connections_per_address"),
	}
}

// enter counts a connection until leave is first called, or says why not.
func (p *porch) enter(addr netip.Addr) (leave func(), refusal string) {
	household := mud.Household(addr)
	if refusal = p.count(addr, household); refusal != "" {
		p.warn(addr, refusal)
		return nil, refusal
	}
	return sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.waiting--
		if p.byAddress[household]--; p.byAddress[household] == 0 {
			delete(p.byAddress, household)
		}
	}), ""
}

func (p *porch) count(addr, household netip.Addr) (refusal string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.waiting >= p.most:
		return "The parlour is full: it has too many connections."
	case p.byAddress[household] >= p.perAddress && !p.pacer.Trusts(addr):
		return "There are too many connections from your address."
	case !p.mayShakeHands(addr):
		return tooManyHandshakes
	}
	p.waiting++
	p.byAddress[household]++
	return ""
}

const tooManyHandshakes = "There have been too many handshakes from your address. Wait a minute."

// mayShakeHands counts a key exchange, which is the costly part of SSH.
func (p *porch) mayShakeHands(addr netip.Addr) bool {
	return p.pacer.Trusts(addr) || p.handshakes.Take(mud.Household(addr).String())
}

func (p *porch) warn(addr netip.Addr, reason string) {
	if p.warnings.Take(mud.Household(addr).String()) {
		p.log.Warn("turned a connection away", "addr", addr, "reason", reason)
	}
}
