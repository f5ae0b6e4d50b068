// Package run runs a game's code, so that a panic or an endless loop costs one
// command, and so that slow work is shared fairly.
package run

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostRunaways is how many of one player's calls may still be running past
// their deadline. Go cannot stop a goroutine, so the most we can do is start no more.
const mostRunaways = 3

var errExited = errors.New("the game's goroutine exited")

// A Runner is shared by all of a server's games.
type Runner struct {
	Turns
	deadline time.Duration
	idle     chan func() // goroutines whose stacks have already grown

	mu       sync.Mutex
	runaways map[culprit]int
}

type culprit struct {
	game   *Game
	player mud.Thing
}

// NewRunner returns a runner that gives each call so long.
func NewRunner(deadline time.Duration) *Runner {
	r := &Runner{deadline: deadline, idle: make(chan func()), runaways: map[culprit]int{}}
	r.free = max(1, runtime.GOMAXPROCS(0)/2) // fewer than the cores, so that talk goes on
	return r
}

// KeepWorkers makes calls quicker until ctx is done.
func (r *Runner) KeepWorkers(ctx context.Context) {
	for range 4 * runtime.GOMAXPROCS(0) {
		go r.work(ctx) // not waited for, since one may be stuck in a game
	}
}

func (r *Runner) work(ctx context.Context) {
	for {
		select {
		case call := <-r.idle:
			call()
		case <-ctx.Done():
			return
		}
	}
}

// countRunaways adjusts and returns the number of calls running late.
func (r *Runner) countRunaways(who culprit, change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := r.runaways[who] + change
	if n == 0 {
		delete(r.runaways, who)
	} else {
		r.runaways[who] = n
	}
	return n
}

// A Game is one version of a game, ready to run.
type Game struct {
	rules.Game
	Runner     *Runner
	Log        *slog.Logger
	RandomSeed func() [32]byte // for bots, and for deals that are not everyone's
}

// A Caller is on whose behalf game code runs.
type Caller struct {
	Ctx    context.Context
	Player mud.Thing
}

// CallerOf returns the caller for a session's command.
func CallerOf(s *mud.Session) Caller { return Caller{s.Context(), s.Player().Thing} }

// Take waits for a turn at the engine's own slow work.
func (r *Runner) Take(by Caller) (release func(), err error) { return r.takeTurn(by, false) }

// takeTurn's turn lasts one time limit at most. A long replay, or a wait for a
// sandbox, goes on past that, but others do not wait for it.
func (r *Runner) takeTurn(by Caller, asked bool) (release func(), err error) {
	end, err := r.take(by, asked)
	if err != nil {
		return nil, err
	}
	timer := time.AfterFunc(r.deadline, end)
	return func() {
		if timer.Stop() {
			end()
		}
	}, nil
}

// Heavy is [Light] for work that is slow enough to wait its turn.
func Heavy[T any](g *Game, by Caller, fn func(context.Context) (T, error)) (none T, err error) {
	release, err := g.Runner.takeTurn(by, true)
	if err != nil {
		return none, err
	}
	defer release()
	return Light(g, by, fn)
}

// Light calls fn under the deadline. Since fn may be left running on another
// goroutine, it must write to nothing that the caller goes on using.
func Light[T any](g *Game, by Caller, fn func(context.Context) (T, error)) (none T, err error) {
	r, who := g.Runner, culprit{g, by.Player}
	if r.countRunaways(who, 0) >= mostRunaways {
		return none, text.Refusef("%s is still stuck on your earlier commands. Try again later.", g.Info.Title)
	}
	ctx, cancel := g.limit(by)
	defer cancel()
	var value T
	failure, done := errExited, make(chan struct{})
	call := func() {
		defer close(done)
		failure = mud.Catch(func() (err error) {
			value, err = fn(ctx)
			return err
		})
	}
	if g.Sandboxed && by.Ctx.Done() == nil { // nothing can cut it short, so it needs no goroutine to be left on
		call()
		return value, failure
	}
	select {
	case r.idle <- call:
	default:
		go call()
	}
	select {
	case <-done:
		if failure == nil || ctx.Err() == nil {
			return value, failure
		}
	case <-ctx.Done():
		r.countRunaways(who, 1)
		go func() {
			<-done
			r.countRunaways(who, -1)
		}()
	}
	if err := by.Ctx.Err(); err != nil {
		return none, err
	}
	g.Log.Error("game code ran past its deadline", "deadline", r.deadline, "player", by.Player)
	return none, text.Refusef("%s took too long over that, so nothing has changed.", g.Info.Title)
}

// limit returns the context of one call, which ends at the deadline unless that is
// renewed. A sandbox times each request by itself, so waiting for one costs nothing.
func (g *Game) limit(by Caller) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(by.Ctx)
	caller := rules.Caller{Player: string(by.Player), Renew: func(int) {}}
	if g.Sandboxed {
		return rules.WithCaller(ctx, caller), cancel
	}
	deadline := time.AfterFunc(g.Runner.deadline, cancel)
	caller.Renew = func(limits int) { deadline.Reset(time.Duration(limits) * g.Runner.deadline) }
	return rules.WithCaller(ctx, caller), func() {
		deadline.Stop()
		cancel()
	}
}
