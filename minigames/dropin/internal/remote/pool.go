package remote

import (
	"context"
	"slices"
	"sync"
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
	encoder guest.Encoder
	player  string    // for whom it is working
	held    []holding // the most recently used is last
	expiry  *time.Timer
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

// A pool shares a few instances of one guest among all its players. Each player
// has one at a time, so that however slow their commands are, and however often
// they abandon one and connect again, the rest are left for others.
type pool struct {
	life    context.Context
	program sandbox.Program
	turns   chan struct{}

	mu   sync.Mutex
	busy map[string]chan struct{} // by player; closed when their call ends
	idle []*instance              // the most recently used is last
	keep time.Duration
}

func newPool(life context.Context, program sandbox.Program, instances int) *pool {
	return &pool{life: life, program: program, turns: make(chan struct{}, instances), busy: map[string]chan struct{}{}, keep: idleTime}
}

// take waits for an instance, and prefers one that holds the match.
func (p *pool) take(ctx context.Context, player string, match uint64) (*instance, error) {
	if err := p.awaitTurn(ctx, player); err != nil {
		return nil, err
	}
	for in := p.takeIdle(match); in != nil; in = p.takeIdle(match) {
		if !in.Ended() {
			in.player = player
			return in, nil
		}
		in.Close()
	}
	process, err := sandbox.Start(p.life, p.program)
	if err != nil {
		<-p.turns
		p.release(player)
		return nil, err
	}
	in := &instance{Process: process, player: player}
	in.expiry = time.AfterFunc(idleTime, func() { p.expire(in) })
	return in, nil
}

// awaitTurn waits for the player's earlier call to end, and then for an instance to be free.
func (p *pool) awaitTurn(ctx context.Context, player string) error {
	for earlier := p.claim(player); earlier != nil; earlier = p.claim(player) {
		select {
		case <-earlier:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if ctx.Err() == nil {
		select {
		case p.turns <- struct{}{}:
			return nil
		case <-ctx.Done():
		}
	}
	p.release(player)
	return ctx.Err()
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
	defer p.release(in.player)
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
