package minigames

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostRunaways is how many of one player's calls may still be running past
// their deadline. Go cannot stop a goroutine, so the most we can do is start no more.
const mostRunaways = 3

// A runner runs game code, so that a panic or an endless loop costs one command.
type runner struct {
	deadline time.Duration
	heavy    chan struct{} // turns at slow work, fewer than the cores, so that talk goes on

	mu       sync.Mutex
	runaways map[culprit]int
}

type culprit struct {
	game   string
	player mud.Thing
}

// A weight says whether work is slow enough to wait its turn.
type weight bool

const light, heavy weight = false, true

func newRunner(deadline time.Duration, heavyAtOnce int) *runner {
	return &runner{deadline: deadline, heavy: make(chan struct{}, heavyAtOnce), runaways: map[culprit]int{}}
}

// countRunaways adjusts and returns the number of calls running late.
func (r *runner) countRunaways(who culprit, change int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := r.runaways[who] + change
	if r.runaways[who] = n; n == 0 {
		delete(r.runaways, who)
	}
	return n
}

// A caller is on whose behalf game code runs.
type caller struct {
	ctx    context.Context
	player mud.Thing
}

func callerOf(s *mud.Session) caller { return caller{s.Context(), s.Player().Thing} }

// run calls fn on a goroutine of its own, under the deadline. Since fn may be
// left running, it must write to nothing but its result.
func run[T any](g *hosted, by caller, w weight, fn func(context.Context) (T, error)) (T, error) {
	var none T
	r, who := g.runner, culprit{g.Info.ID, by.player}
	if r.countRunaways(who, 0) >= mostRunaways {
		return none, text.Refusef("%s is still stuck on your earlier commands. Try again later.", g.Info.Title)
	}
	if w == heavy {
		select {
		case r.heavy <- struct{}{}:
			defer func() { <-r.heavy }()
		case <-by.ctx.Done():
			return none, by.ctx.Err()
		}
	}
	ctx, cancel := context.WithTimeout(by.ctx, r.deadline)
	defer cancel()
	type outcome struct {
		value T
		err   error
	}
	done, abandoned := make(chan outcome), make(chan struct{})
	go func() {
		out := outcome{err: errors.New("the game's goroutine exited")}
		defer func() {
			if cause := recover(); cause != nil {
				out.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
			select {
			case done <- out:
			case <-abandoned:
				r.countRunaways(who, -1)
			}
		}()
		out.value, out.err = fn(ctx)
	}()
	select {
	case out := <-done:
		if out.err == nil || ctx.Err() == nil {
			return out.value, out.err
		}
	case <-ctx.Done():
		r.countRunaways(who, 1)
		close(abandoned)
	}
	if err := by.ctx.Err(); err != nil {
		return none, err
	}
	g.host.Log().Error("game code ran past its deadline", "deadline", r.deadline, "player", by.player)
	return none, text.Refusef("%s took too long over that, so nothing has changed.", g.Info.Title)
}
