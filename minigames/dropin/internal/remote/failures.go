package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// failuresPerTrial is how often a guest may fail before it is tried for itself. Only
// one that cannot even deal and show a puzzle is set aside, since any other failure
// may come of what one player typed, and must cost nobody else their game.
const failuresPerTrial = 5

// SetAside returns the last failure of a guest that is no longer run, or else nil.
func (g *Guest) SetAside() *sandbox.Fault { return g.cause.Load() }

func (g *Guest) noteFailure(ctx context.Context, failure error) {
	g.log.Error("a game failed", "game", g.info.ID, "error", failure.Error())
	if g.authoring || g.failures.Add(1)%failuresPerTrial != 0 {
		return
	}
	if g.Try(ctx) == nil {
		return
	}
	g.pool.closeIdle() // what a player did may have spoilt an instance, and not the game
	fault, broken := errors.AsType[*sandbox.Fault](g.Try(ctx))
	if broken && g.pool.life.Err() == nil && g.cause.CompareAndSwap(nil, fault) {
		g.log.Error("a game keeps failing, and is set aside until its file changes", "game", g.info.ID, "error", fault.Error())
		g.Retire()
	}
}

// Try deals a puzzle and looks at it, to see that the guest runs at all.
func (g *Guest) Try(ctx context.Context) error {
	deal := game.Deal{Seats: 1, Options: rules.AllOptions(g.info, "")}
	switch {
	case len(g.info.Levels) > 0:
		deal.Level = 1
	case !g.info.Daily:
		deal.Seats = g.info.Seats
	}
	if g.info.MinSeats > 0 {
		deal.Seats = g.info.MinSeats
	}
	dealt, err := only(g.call(ctx, &match{}, rules.Request{Op: rules.OpDeal, Deal: &deal}))
	if err := cmp.Or(err, g.lost(dealt)); err != nil {
		return err
	}
	steps := []rules.Request{{Op: rules.OpStart, Puzzle: dealt.Puzzle}}
	if deal.Seats > 1 {
		naming := rules.Request{Op: rules.OpNames}
		for seat := range deal.Seats {
			naming.Names = append(naming.Names, fmt.Sprint("Bot", seat+1))
		}
		steps = append(steps, naming)
	}
	_, err = g.call(ctx, g.newMatch(steps), rules.Request{Op: rules.OpView})
	return err
}
