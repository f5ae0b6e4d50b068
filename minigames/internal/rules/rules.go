// Package rules holds a game without its puzzle's type, so that the engine and
// the conformance check run every game the same way: through JSON and replay.
package rules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// A Game deals puzzles as JSON and replays them.
type Game struct {
	Info game.Info
	// Tools answers the game's Tool verbs, and is nil if it has none.
	Tools game.Answerer
	// Bot fills seats, and is nil if the game has none.
	Bot game.Bot
	// Deal makes a puzzle.
	Deal func(context.Context, game.Deal) (json.RawMessage, error)
	// Start returns a puzzle's opening position.
	Start func(context.Context, json.RawMessage) (game.Match, error)
}

// Wrap checks a game's Info and hides its puzzle's type.
func Wrap[P any](g game.Game[P]) (Game, error) {
	wrapped := Game{
		Info: g.Info(),
		Deal: func(ctx context.Context, deal game.Deal) (json.RawMessage, error) {
			puzzle, err := g.Deal(ctx, deal)
			if err != nil {
				return nil, err
			}
			return json.Marshal(puzzle)
		},
		Start: func(ctx context.Context, stored json.RawMessage) (game.Match, error) {
			var puzzle P
			if err := json.Unmarshal(stored, &puzzle); err != nil {
				return nil, fmt.Errorf("reading the stored puzzle: %w", err)
			}
			return g.Start(ctx, puzzle)
		},
	}
	wrapped.Tools, _ = g.(game.Answerer)
	wrapped.Bot, _ = g.(game.Bot)
	return wrapped, wrapped.Validate()
}

// Named returns the game with its seats named, for each match that it starts.
func (g Game) Named(names []string) Game {
	start := g.Start
	g.Start = func(ctx context.Context, puzzle json.RawMessage) (game.Match, error) {
		match, err := start(ctx, puzzle)
		if namer, ok := match.(game.Namer); ok && err == nil && len(names) > 0 {
			namer.SetNames(slices.Clone(names))
		}
		return match, err
	}
	return g
}

// Finished returns a seat's view with its ending filled in, whoever builds it.
func Finished(ctx context.Context, match game.Match, seat int, view game.View) (game.View, error) {
	ender, ok := match.(game.Ender)
	if !ok {
		return view, nil
	}
	share, reveal, err := ender.End(ctx, seat)
	if share != nil {
		view.Share = share
	}
	if reveal != nil {
		view.Reveal = reveal
	}
	return view, err
}

// Replay returns the position after moves that were once accepted. Its error is
// never a refusal, since it is no fault of the player's.
func (g Game) Replay(ctx context.Context, puzzle json.RawMessage, moves []game.Move) (game.Match, error) {
	match, err := g.Start(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	for i, move := range moves {
		if err := errors.Join(ctx.Err(), match.Play(ctx, move)); err != nil {
			return nil, fmt.Errorf("recorded move %d (%s) no longer plays: %s", i+1, move.Verb, err.Error())
		}
	}
	return match, nil
}
