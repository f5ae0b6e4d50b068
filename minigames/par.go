package minigames

import (
	"context"
	"crypto/sha256"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
)

const (
	parsKept   = 4096
	parsQueued = 256
)

// pars works out par once for each puzzle: in the background from when it is
// opened, or at the end of an attempt if that comes first.
type pars struct {
	queue chan func(context.Context) int

	mu   sync.Mutex
	jobs map[parKey]func(context.Context) int
}

type parKey struct {
	game   string
	puzzle [sha256.Size]byte
}

func newPars(h *mud.Host) *pars {
	p := &pars{queue: make(chan func(context.Context) int, parsQueued), jobs: map[parKey]func(context.Context) int{}}
	h.Go(func(ctx context.Context) {
		for {
			select {
			case job := <-p.queue:
				job(ctx)
			case <-ctx.Done():
				return
			}
		}
	})
	return p
}

// begin never waits.
func (p *pars) begin(g *hosted, a attempt) {
	if a.Par > 0 || !g.can(game.Par) {
		return
	}
	if job, isNew := p.job(g, a); isNew {
		select {
		case p.queue <- job:
		default:
		}
	}
}

// await returns par, or 0 if there is none to be had.
func (p *pars) await(ctx context.Context, g *hosted, a attempt) int {
	if !g.can(game.Par) {
		return 0
	}
	job, _ := p.job(g, a)
	return job(context.WithoutCancel(ctx)) // others may be waiting for the same answer
}

func (p *pars) job(g *hosted, a attempt) (job func(context.Context) int, isNew bool) {
	key := parKey{g.Info.ID, sha256.Sum256(a.Puzzle)}
	p.mu.Lock()
	defer p.mu.Unlock()
	if job, known := p.jobs[key]; known {
		return job, false
	}
	if len(p.jobs) >= parsKept {
		clear(p.jobs)
	}
	opening := attempt{dealt: a.dealt, Date: a.Date}
	var once sync.Once
	var par int
	p.jobs[key] = func(ctx context.Context) int {
		once.Do(func() {
			var err error
			if par, err = g.rate(ctx, opening); err != nil && ctx.Err() == nil {
				g.host.Log().Error("working out par", "error", err.Error())
				p.mu.Lock()
				defer p.mu.Unlock()
				delete(p.jobs, key) // so that the next player's finish tries again
			}
		})
		return par
	}
	return p.jobs[key], true
}

// rate asks the game for par. A day's is stored with its puzzle, to outlast a restart.
func (g *hosted) rate(ctx context.Context, opening attempt) (int, error) {
	if opening.Date != 0 {
		if stored, err := g.storedDay(opening.Date); err != nil || stored.Par > 0 {
			return stored.Par, err
		}
	}
	par, err := withMatch(g, caller{ctx: ctx}, heavy, opening, func(ctx context.Context, match game.Match) (int, error) {
		rater, err := as[game.Rater](match)
		if err != nil {
			return 0, err
		}
		return rater.Par(ctx)
	})
	if err != nil {
		return 0, err
	}
	if opening.Par = par; opening.Date != 0 {
		err = g.storeDay(opening.Date, opening.dealt)
	}
	return par, err
}
