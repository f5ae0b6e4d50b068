// Package rules holds a game without its puzzle's type, so that the engine and
// the conformance check run every game the same way: through JSON and replay.
package rules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/parlor-mud/parlor/minigames/game"
)

// A Game deals puzzles as JSON and replays them.
type Game struct {
	Info game.Info
	// Tools answers the game's Tool verbs, and is nil if it has none.
	Tools game.Answerer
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
	if err := wrapped.validate(); err != nil {
		return Game{}, fmt.Errorf("game %q (%s): %w", wrapped.Info.ID, wrapped.Info.Title, err)
	}
	return wrapped, nil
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

var (
	gameID   = regexp.MustCompile(`^[a-z]{2,16}$`)
	verbName = regexp.MustCompile(`^[a-z]+$`)
)

func (g Game) validate() error {
	info := g.Info
	switch {
	case !gameID.MatchString(info.ID):
		return errors.New("Info.ID must be 2 to 16 lower-case letters")
	case info.Title == "":
		return errors.New("Info.Title is empty")
	case len(info.Verbs) == 0:
		return errors.New("Info.Verbs is empty")
	case !info.Daily && len(info.Levels) == 0:
		return errors.New("there is nothing to play: Info has neither Daily nor Levels")
	}
	seen := map[string]bool{}
	for _, verb := range info.Verbs {
		switch {
		case !verbName.MatchString(verb.Name):
			return fmt.Errorf("the verb %q must be lower-case letters", verb.Name)
		case seen[verb.Name]:
			return fmt.Errorf("the verb %q is listed twice", verb.Name)
		case verb.Kind < game.Turn || verb.Kind > game.Tool:
			return fmt.Errorf("the verb %q has an unknown Kind", verb.Name)
		case verb.Kind == game.Tool && g.Tools == nil:
			return fmt.Errorf("the verb %q is a Tool, so the Game must be a game.Answerer", verb.Name)
		case verb.Words < 0 || verb.Words > 0 && !verb.Body:
			return fmt.Errorf("the verb %q has Words, which count the arguments before a Body", verb.Name)
		}
		seen[verb.Name] = true
	}
	return nil
}
