package attempt

import (
	"context"
	"errors"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// ErrStale means that the game cannot replay a stored attempt, as after a change
// of its rules.
var ErrStale = errors.New("the attempt no longer replays")

// Replay rebuilds the position. It is game code, so it belongs under package run.
func (a Attempt) Replay(ctx context.Context, g *run.Game) (match game.Match, err error) {
	if a.Rules > g.Info.RulesNumber {
		return nil, fmt.Errorf("a puzzle with rules number %d was %w", a.Rules, persist.ErrNewer)
	}
	replay := func() (err error) {
		match, err = g.Named(a.Names).Replay(ctx, a.Puzzle, a.Moves())
		return err
	}
	// A game is deterministic, so only a failure that comes twice is the attempt's.
	if mud.Catch(replay) == nil {
		return match, nil
	}
	if err = mud.Catch(replay); err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %s", ErrStale, err.Error())
	}
	return match, err
}

// Ask hands fn a position of its own, as the optional interface T that the game's
// Info promised. Nothing that fn does can reach a live match.
func Ask[T, R any](g *run.Game, a Attempt, fn func(context.Context, T) (R, error)) func(context.Context) (R, error) {
	return func(ctx context.Context) (none R, err error) {
		match, err := a.Replay(ctx, g)
		if err != nil {
			return none, err
		}
		able, ok := match.(T)
		if !ok {
			return none, fmt.Errorf("the game's Info needs its Match, a %T, to be a %T", match, new(T))
		}
		return fn(ctx, able)
	}
}
