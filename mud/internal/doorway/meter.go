package doorway

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/address"
)

// The core paces whole lines. All other input is counted here, in the work of
// reading one byte of text.
const (
	// StepCost is the price of a read, a request or an editing key.
	StepCost = 2 << 10

	unpaced           = 128 << 10 // enough for any client's greeting
	forgivenPerSecond = 128 << 10 // enough for a key held down, or a window being dragged
	pacePerSecond     = 8 << 20   // shared by a household
	mostOwed          = 16 << 20
)

// FloodNotice is what a player is told of [ErrFlood].
const FloodNotice = "Your client has sent far too much that is not a command, so the door is closing."

// ErrFlood means that a connection is to be closed. It has been logged.
var ErrFlood = errors.New("too much input that is not a line")

// A Pacer is what one door's meters share.
type Pacer struct {
	log     *slog.Logger
	trusted []netip.Prefix
	most    int

	mu        sync.Mutex
	busyUntil map[netip.Addr]time.Time
}

// NewPacer is called in Setup. Slack is the cost of what an honest client may
// have sent before the line that it belongs to is read.
func NewPacer(h *mud.Host, slack int) *Pacer {
	return &Pacer{log: h.Log(), trusted: h.Networks("trusted"), most: mostOwed + slack, busyUntil: map[netip.Addr]time.Time{}}
}

// Trusts reports whether the operator has exempted an address from limits.
func (p *Pacer) Trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(p.trusted, func(network netip.Prefix) bool { return network.Contains(addr) })
}

// wait takes the household's next turn, and reports false if stopped first.
func (p *Pacer) wait(household netip.Addr, cost int, stopped <-chan struct{}) bool {
	p.mu.Lock()
	until := time.Now()
	if busy := p.busyUntil[household]; busy.After(until) {
		until = busy
	}
	until = until.Add(time.Duration(cost) * time.Second / pacePerSecond)
	p.busyUntil[household] = until
	p.mu.Unlock()

	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.busyUntil[household].Equal(until) {
			delete(p.busyUntil, household)
		}
	}()
	select {
	case <-time.After(time.Until(until)):
		return true
	case <-stopped:
		return false
	}
}

// A Meter slows one connection that sends much besides lines, and then ends it.
// It is safe for concurrent use.
type Meter struct {
	pacer *Pacer // nil for a trusted address
	addr  netip.Addr

	mu       sync.Mutex
	owed     int
	forgiven time.Time
	err      error
	stopped  chan struct{} // made for the first wait
}

// NewMeter returns the meter for a connection from addr.
func (p *Pacer) NewMeter(addr netip.Addr) *Meter {
	if p.Trusts(addr) {
		return &Meter{}
	}
	return &Meter{pacer: p, addr: addr}
}

// Charge counts some input, and may wait. It fails with [ErrFlood] once the
// connection has sent too much, and with [net.ErrClosed] after [Meter.Stop].
func (m *Meter) Charge(cost int) error {
	if m.pacer == nil {
		return nil
	}
	stopped, err := m.add(cost)
	if stopped != nil && !m.pacer.wait(address.Household(m.addr), cost, stopped) {
		return net.ErrClosed
	}
	return err
}

// add returns a channel if the connection has to wait.
func (m *Meter) add(cost int) (stopped <-chan struct{}, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.owed+cost > unpaced {
		now := time.Now()
		m.owed -= int(min(float64(m.owed), now.Sub(m.forgiven).Seconds()*forgivenPerSecond))
		m.forgiven = now
	}
	m.owed += cost
	switch {
	case m.err != nil || m.owed <= unpaced:
		return nil, m.err
	case m.owed > m.pacer.most:
		m.pacer.log.Warn("closed a connection that kept sending what is not a command", "addr", m.addr)
		m.err = ErrFlood
		return nil, m.err
	case m.stopped == nil:
		m.stopped = make(chan struct{})
	}
	return m.stopped, nil
}

// Refund takes back the cost of a line, which the core paces.
func (m *Meter) Refund(cost int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.owed = max(m.owed-cost, 0)
}

// Stop ends any wait, for good.
func (m *Meter) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stopped != nil {
		close(m.stopped)
	}
	m.stopped, m.err = nil, net.ErrClosed
}
