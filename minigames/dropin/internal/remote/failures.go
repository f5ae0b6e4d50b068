package remote

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

// MostFailures is how many times a guest may fail, with no new move made and shown in
// between, before it is set aside. While others play on, one player who has found
// a bug cannot take the game from them.
const MostFailures = 5

// wholeFailure is the weight of one failure. What one command asks many times over
// weighs 1: the engine tries up to three puzzles, each twice, before it gives up.
const wholeFailure = 6

// SetAside returns the last failure of a guest that is no longer run, or else nil.
func (g *Guest) SetAside() *sandbox.Fault {
	for ended, fault := range g.doubts.Range {
		select {
		case <-ended.(<-chan struct{}):
			if _, mine := g.doubts.LoadAndDelete(ended); mine {
				g.count(fault.(*sandbox.Fault), wholeFailure)
			}
		default:
		}
	}
	return g.cause.Load()
}

// fail logs and counts a fault. An orderly one over a stored attempt is free, as the
// attempt may be an earlier version's.
func (g *Guest) fail(ctx context.Context, m *match, op guest.Op, fault *sandbox.Fault, orderly bool) {
	g.log.Error("a game failed", "game", g.info.ID, "op", string(op), "error", fault.Error())
	switch {
	case ctx.Err() != nil: // the command ends here
		g.count(fault, wholeFailure)
	case op == guest.End, op == guest.Controls: // asked for each seat
		g.count(fault, 1)
	case op == guest.Start:
		if !orderly {
			g.count(fault, 1)
		}
	case op == guest.Play && !m.viewed:
		// It is a stored move if the engine tries it again, and a new one if ctx ends first.
		if _, retried := g.doubts.LoadAndDelete(ctx.Done()); !retried {
			g.doubts.Store(ctx.Done(), fault)
		} else if !orderly {
			g.count(fault, 2) // for both tries
		}
	default:
		g.count(fault, wholeFailure)
	}
}

func (g *Guest) count(fault *sandbox.Fault, weight int32) {
	if !g.authoring && g.failures.Add(weight) >= MostFailures*wholeFailure && g.cause.CompareAndSwap(nil, fault) {
		g.log.Error("a game keeps failing, and is set aside until its file changes", "game", g.info.ID)
		g.Retire()
	}
}
