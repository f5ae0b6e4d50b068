package remote

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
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
	id      uint64 // from 1, in its pool
	encoder guest.Encoder
	player  string    // for whom it is working
	held    []holding // the most recently used is last
	expiry  *time.Timer
}

type holding struct {
	match       uint64
	slot, steps int
}

// hold returns a match's slot, which is the least recently used one if it had none.
func (in *instance) hold(match uint64, slots int) *holding {
	h := holding{match: match, slot: len(in.held)}
	if i := slices.IndexFunc(in.held, func(h holding) bool { return h.match == match }); i >= 0 {
		h = in.held[i]
		in.held = slices.Delete(in.held, i, i+1)
	} else if len(in.held) >= slots {
		h.slot = in.held[0].slot
		in.held = slices.Delete(in.held, 0, 1)
	}
	in.held = append(in.held, h)
	return &in.held[len(in.held)-1]
}

// A pool shares a few instances of one guest among all its players. Each player
// has one at a time, so that however slow their commands are, and however often
// they abandon one and connect again, the rest are left for others.
type pool struct {
	life    context.Context
	program sandbox.Program
	started atomic.Uint64

	mu      sync.Mutex
	busy    map[string]chan struct{} // by player; closed when their call ends
	free    int                      // turns
	waiting []*waiter
	idle    []*instance // the most recently used is last
	keep    time.Duration
}

// A waiter is someone in the queue for a turn.
type waiter struct {
	home   uint64 // the instance that has their match, if any
	passed int
	turn   chan *instance // which brings nil if they must start one
}

// mostPassed is how often those behind a waiter may go first, since their matches are in the instance that is free.
const mostPassed = 8

func newPool(life context.Context, program sandbox.Program, instances int) *pool {
	return &pool{life: life, program: program, free: instances, busy: map[string]chan struct{}{}, keep: idleTime}
}

// take waits for the player's earlier call to end, and then for an instance. It prefers the one with an id.
func (p *pool) take(ctx context.Context, player string, home uint64) (*instance, error) {
	for earlier := p.claim(player); earlier != nil; earlier = p.claim(player) {
		select {
		case <-earlier:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	in, err := p.awaitTurn(ctx, home)
	if err == nil && (in == nil || in.Ended()) {
		in, err = p.start(in)
		if err != nil {
			p.pass(nil)
		}
	}
	if err != nil {
		p.release(player)
		return nil, err
	}
	in.player = player
	return in, nil
}

// start makes an instance, perhaps in place of one that has died while it was idle.
func (p *pool) start(dead *instance) (*instance, error) {
	if dead != nil {
		dead.Close()
	}
	process, err := sandbox.Start(p.life, p.program)
	if err != nil {
		return nil, err
	}
	in := &instance{Process: process, id: p.started.Add(1)}
	in.expiry = time.AfterFunc(idleTime, func() { p.expire(in) })
	return in, nil
}

func (p *pool) awaitTurn(ctx context.Context, home uint64) (*instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.mu.Lock()
	if p.free > 0 {
		defer p.mu.Unlock()
		p.free--
		return p.takeIdle(home), nil
	}
	w := &waiter{home: home, turn: make(chan *instance, 1)}
	p.waiting = append(p.waiting, w)
	p.mu.Unlock()
	select {
	case in := <-w.turn:
		return in, nil
	case <-ctx.Done():
	}
	p.mu.Lock()
	i := slices.Index(p.waiting, w)
	if i >= 0 {
		p.waiting = slices.Delete(p.waiting, i, i+1)
	}
	p.mu.Unlock()
	if i < 0 { // the turn came just then
		p.pass(<-w.turn)
	}
	return nil, ctx.Err()
}

// claim marks a player as busy or, if they are, returns what to wait for.
func (p *pool) claim(player string) (earlier <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if ended, busy := p.busy[player]; busy {
		return ended
	}
	p.busy[player] = make(chan struct{})
	return nil
}

func (p *pool) release(player string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.busy[player])
	delete(p.busy, player)
}

// takeIdle needs the lock.
func (p *pool) takeIdle(home uint64) *instance {
	if len(p.idle) == 0 {
		return nil
	}
	i := slices.IndexFunc(p.idle, func(in *instance) bool { return in.id == home })
	if i < 0 {
		i = len(p.idle) - 1
	}
	in := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	in.expiry.Stop()
	return in
}

func (p *pool) give(in *instance) {
	defer p.release(in.player)
	if in.Ended() {
		in.expiry.Stop()
		in = nil
	}
	p.pass(in)
}

// pass ends a turn, which goes with its instance, if it has one, to whoever is next.
func (p *pool) pass(in *instance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		p.free++
		if in != nil {
			p.idle = append(p.idle, in)
			in.expiry.Reset(p.keep)
		}
		return
	}
	next := max(0, slices.IndexFunc(p.waiting, func(w *waiter) bool {
		return in == nil || w.home == in.id || w.home == 0 || w.passed >= mostPassed
	}))
	for _, w := range p.waiting[:next] {
		w.passed++
	}
	p.waiting[next].turn <- in
	p.waiting = slices.Delete(p.waiting, next, next+1)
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
	p.keep = retiredTime
	p.mu.Unlock()
	p.closeIdle()
}

func (p *pool) closeIdle() {
	p.mu.Lock()
	idle := p.idle
	p.idle = nil
	p.mu.Unlock()
	for _, in := range idle {
		in.expiry.Stop()
		in.Close()
	}
}
