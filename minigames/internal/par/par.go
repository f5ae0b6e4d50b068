// Package par works out par once for each puzzle: in the background from when it
// is opened, or after the attempt's last move is stored if that comes first.
package par

import (
	"bytes"
	"context"
	"crypto/sha256"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
)

const (
	mostKept   = 4096
	mostQueued = 256
)

// Pars are one server's.
type Pars struct {
	ctx     context.Context // ends with the server, since many may wait for one answer
	queue   chan *job
	working sync.WaitGroup

	mu        sync.Mutex
	jobs      map[key]*job
	following map[mud.Thing]bool
}

// A key has the version of the game, whose par may differ from another's.
type key struct {
	game   *registry.Game
	puzzle [sha256.Size]byte
}

type job struct {
	game    *registry.Game
	opening match.Match
	opener  mud.Thing  // on whose account it is worked out in the background
	mu      sync.Mutex // held while it is worked out
	par     atomic.Int64
}

// New is for the engine's Setup.
func New(h *mud.Host, games *registry.Registry) *Pars {
	ctx, stop := context.WithCancel(context.Background())
	p := &Pars{ctx: ctx, queue: make(chan *job, mostQueued), jobs: map[key]*job{}, following: map[mud.Thing]bool{}}
	games.OnChange(func(string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		clear(p.jobs) // so that an old version can be collected
	})
	h.Go(func(serving context.Context) {
		defer p.working.Wait()
		context.AfterFunc(serving, stop)
		for {
			select {
			case j := <-p.queue:
				j.rate(run.Caller{Ctx: ctx, Player: j.opener})
			case <-serving.Done():
				return
			}
		}
	})
	return p
}

// Begin starts on an attempt's par, unless too much is waiting. It never waits.
func (p *Pars) Begin(g *registry.Game, opener mud.Thing, a match.Match) {
	if a.Par > 0 || !g.Can(game.Par) {
		return
	}
	if j, isNew := p.job(g, a); isNew {
		if g.Code.Sandboxed { // or by opening puzzles, one player could keep a second instance busy
			j.opener = opener
		}
		select {
		case p.queue <- j:
		default:
		}
	}
}

// Known returns an attempt's par if it is to hand, or else 0.
func (p *Pars) Known(g *registry.Game, a match.Match) int {
	if a.Par > 0 || !g.Can(game.Par) {
		return a.Par
	}
	j, _ := p.job(g, a)
	return j.known()
}

// Then works out par, and calls done with it, or with 0 if there is none to be
// had. If that would mean waiting behind other players' work, Then returns false
// at once and done is called later, on another goroutine.
func (p *Pars) Then(g *registry.Game, player mud.Thing, a match.Match, done func(par int, late bool)) (waited bool) {
	j, _ := p.job(g, a)
	by := run.Caller{Ctx: p.ctx, Player: player}
	if !g.Code.Runner.Crowded() || !p.follow(player, true) {
		done(j.rate(by), false)
		return true
	}
	p.working.Go(func() {
		defer p.follow(player, false)
		done(j.rate(by), true)
	})
	return false
}

// follow lets a player have one par at a time on its way.
func (p *Pars) follow(player mud.Thing, on bool) (changed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	changed = p.following[player] != on
	delete(p.following, player)
	if on {
		p.following[player] = true
	}
	return changed
}

func (p *Pars) job(g *registry.Game, a match.Match) (j *job, isNew bool) {
	k := key{g, sha256.Sum256(a.Puzzle)}
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.jobs[k]; known != nil {
		return known, false
	}
	if len(p.jobs) >= mostKept {
		clear(p.jobs)
	}
	p.jobs[k] = &job{game: g, opening: match.Match{Dealt: a.Dealt, Date: a.Date}}
	return p.jobs[k], true
}

// known looks for a day's par where it is stored with its puzzle.
func (j *job) known() int {
	if j.par.Load() == 0 && j.opening.Date != 0 {
		if day, err := j.game.Book.Day(j.opening.Date); err == nil && bytes.Equal(day.Puzzle, j.opening.Puzzle) {
			j.par.CompareAndSwap(0, int64(day.Par))
		}
	}
	return int(j.par.Load())
}

// rate takes its turn before the lock, so that nobody waits behind a caller who
// is further back in the queue. After a failure, the next to ask tries again.
func (j *job) rate(by run.Caller) int {
	if par := j.known(); par > 0 {
		return par
	}
	code := j.game.Code
	release, err := code.Runner.Take(by)
	if err != nil {
		return 0
	}
	defer release()
	j.mu.Lock()
	defer j.mu.Unlock()
	if par := j.par.Load(); par > 0 {
		return int(par)
	}
	reply, err := run.Light(code, by, match.Ask(code, j.opening, rules.Request{Op: rules.OpPar}))
	rated := j.opening.Dealt
	rated.Par = reply.Par
	if err == nil && j.opening.Date != 0 {
		err = j.game.Book.RateDay(j.opening.Date, rated)
	}
	if err != nil {
		if by.Ctx.Err() == nil {
			code.Log.Error("working out par", "error", err.Error())
		}
		return 0
	}
	j.par.Store(int64(rated.Par))
	return rated.Par
}
