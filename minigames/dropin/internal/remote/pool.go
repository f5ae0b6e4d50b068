package remote

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

// How long an unused instance is kept, while its guest is in service and after.
const (
	idleTime    = 10 * time.Minute
	retiredTime = 2 * time.Second
)

// An instance is a process, and the matches that its slots hold.
type instance struct {
	*sandbox.Process
	held   []holding // the most recently used is last
	expiry *time.Timer
}

type holding struct {
	match       uint64
	slot, steps int
}

func (in *instance) find(match uint64) int {
	return slices.IndexFunc(in.held, func(h holding) bool { return h.match == match })
}

// hold returns a match's slot, which is the least recently used one if it had none.
func (in *instance) hold(match uint64, slots int) *holding {
	h := holding{match: match, slot: len(in.held)}
	if i := in.find(match); i >= 0 {
		h = in.held[i]
		in.held = slices.Delete(in.held, i, i+1)
	} else if len(in.held) >= slots {
		h.slot = in.held[0].slot
		in.held = slices.Delete(in.held, 0, 1)
	}
	in.held = append(in.held, h)
	return &in.held[len(in.held)-1]
}

// A pool shares a few instances of one guest among all its players.
type pool struct {
	life    context.Context
	program sandbox.Program
	turns   chan struct{}

	mu   sync.Mutex
	idle []*instance // the most recently used is last
	keep time.Duration
}

// take waits for an instance, and prefers one that holds the match.
func (p *pool) take(ctx context.Context, match uint64) (*instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case p.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for in := p.takeIdle(match); in != nil; in = p.takeIdle(match) {
		if !in.Ended() {
			return in, nil
		}
		in.Close()
	}
	process, err := sandbox.Start(p.life, p.program)
	if err != nil {
		<-p.turns
		return nil, err
	}
	in := &instance{Process: process}
	in.expiry = time.AfterFunc(idleTime, func() { p.expire(in) })
	return in, nil
}

func (p *pool) takeIdle(match uint64) *instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	i := slices.IndexFunc(p.idle, func(in *instance) bool { return in.find(match) >= 0 })
	if i < 0 {
		i = len(p.idle) - 1
	}
	in := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	in.expiry.Stop()
	return in
}

func (p *pool) give(in *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if in.Ended() {
		in.expiry.Stop()
	} else {
		p.idle = append(p.idle, in)
		in.expiry.Reset(p.keep)
	}
	<-p.turns
}

func (p *pool) expire(in *instance) {
	p.mu.Lock()
	i := slices.Index(p.idle, in)
	if i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	p.mu.Unlock()
	if i >= 0 {
		in.Close()
	}
}

// retire ends the idle instances. A command that is under way may still take one.
func (p *pool) retire() {
	p.mu.Lock()
	idle := p.idle
	p.idle, p.keep = nil, retiredTime
	p.mu.Unlock()
	for _, in := range idle {
		in.expiry.Stop()
		in.Close()
	}
}
