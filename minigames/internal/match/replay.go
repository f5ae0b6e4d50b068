package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// ErrStale means that the game cannot replay a stored attempt, as after a change
// of its rules.
var ErrStale = errors.New("the attempt no longer replays")

// Replay rebuilds the position. It is game code, so it belongs under package run.
func (a Match) Replay(ctx context.Context, g *run.Game) (match *rules.Match, err error) {
	if a.Rules > g.Info.RulesNumber {
		return nil, fmt.Errorf("a puzzle with rules number %d was %w", a.Rules, persist.ErrNewer)
	}
	// A game is deterministic, so only a failure that comes twice is the attempt's.
	for range 2 {
		err = mud.Catch(func() (err error) {
			match, err = g.Replay(ctx, a.Puzzle, a.Names, a.Moves())
			return err
		})
		if _, unjudged := errors.AsType[rules.Unjudged](err); err == nil || unjudged || ctx.Err() != nil {
			return match, err
		}
	}
	return nil, fmt.Errorf("%w: %s", ErrStale, err.Error())
}

// Ask returns game code that puts a request to a position of its own, so that
// nothing that it does can reach a live match.
func Ask(g *run.Game, a Match, q rules.Request) func(context.Context) (rules.Reply, error) {
	return func(ctx context.Context) (rules.Reply, error) {
		match, err := a.Replay(ctx, g)
		if err != nil {
			return rules.Reply{}, err
		}
		return match.Ask(ctx, q)
	}
}

// Course returns game code that says what a seat was shown after so many rounds,
// and after each one that followed.
func Course(g *run.Game, m Match, seat, from int) func(context.Context) ([]rules.View, error) {
	return func(ctx context.Context) (course []rules.View, err error) {
		rounds := m.Rounds[from:]
		m.Rounds = m.Rounds[:from]
		position, err := m.Replay(ctx, g)
		if err != nil {
			return nil, err
		}
		for _, round := range slices.Concat([][]game.Move{nil}, rounds) {
			views, err := position.Step(ctx, round, []rules.Viewer{{Seat: seat}}, false)
			if err != nil {
				return nil, err
			}
			course = append(course, views[seat])
		}
		return course, nil
	}
}
