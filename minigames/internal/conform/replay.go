package conform

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

const (
	ruleLooking = "View must give the same each time, and change nothing"
	ruleReplay  = "the same puzzle and moves must give the same views, or saving, undo and clear break"
	replayHelp  = "look for state kept in the Game or a global, a clock, map order, or a View, Hint or Answer that changes the match"
	// helpedMoves is how many positions of a script get hints and questions.
	helpedMoves = 2
	// undoneMoves is about how many positions of a long script are replayed.
	undoneMoves = 24
)

// checkReplay plays a script with all the looking and asking that a player
// might do. Then it undoes each move as the engine does, by replaying fewer,
// down to the opening position that clear gives.
func checkReplay(p *puzzle, moves []game.Move) error {
	a, err := p.open(nil)
	if err != nil {
		return err
	}
	history := [][]rules.View{a.views}
	for i, m := range moves {
		if i < helpedMoves {
			if err := a.askForHelp(); err != nil {
				return err
			}
		}
		refusal, err := a.try(m)
		if err != nil {
			return err
		}
		if refusal != nil {
			return a.fail(ruleReplay, "%s was accepted once, but is now refused: %v\n  %s", spell(m), refusal, replayHelp)
		}
		history = append(history, a.views)
		if i < undoneMoves {
			if err := a.unchanged(ruleLooking, "looking again"); err != nil {
				return err
			}
		}
	}
	stride := 1
	if len(moves) >= shortGame {
		stride = len(moves) / 3
	} else if p.Sandboxed || p.party() {
		stride += len(moves) / undoneMoves
	}
	for n := len(moves); n >= 0; n-- {
		if n < len(moves) && n%stride != 0 {
			continue
		}
		b, err := p.open(moves[:n])
		if err != nil {
			return err
		}
		if d := difference(history[n], b.views); d != "" {
			if p.lookingExplains(moves[:n], history[n], b.views) {
				return b.fail(ruleLooking, "with no View between the moves, %s", d)
			}
			return b.fail(ruleReplay, "%s\n  %s", d, replayHelp)
		}
		if err := a.unchanged(ruleReplay, "play in another match"); err != nil {
			return err
		}
	}
	return nil
}

// lookingExplains reports whether the moves give the watched views just when
// the match is viewed after each, and otherwise the unwatched ones.
func (p *puzzle) lookingExplains(moves []game.Move, watched, unwatched []rules.View) bool {
	a, err := p.open(nil)
	for i := 0; i < len(moves) && err == nil; i++ {
		_, err = a.try(moves[i])
	}
	if err != nil || difference(watched, a.views) != "" {
		return false
	}
	b, err := p.open(moves)
	return err == nil && difference(unwatched, b.views) == ""
}

func (a *attempt) askForHelp() error {
	if a.can(game.Hints) && a.Seats == 1 {
		if _, err := a.hints(); err != nil {
			return err
		}
	}
	return a.askExamples()
}

// checkTyped checks what shows only in the game's own type for a puzzle: that
// JSON holds all of it, and that playing leaves it alone.
func checkTyped[P any](g game.Game[P], p *puzzle, moves []game.Move) error {
	var stored P
	if err := json.Unmarshal(p.json, &stored); err != nil {
		return p.faultf(nil, "a puzzle must survive JSON", "%v", err)
	}
	dealt, err := guard(func() (P, error) { return g.Deal(context.Background(), p.Deal) })
	if err != nil {
		return p.faultf(nil, "equal deals must give equal puzzles", "dealing again gave: %v", err)
	}
	differs := func() string { return lost("puzzle", reflect.ValueOf(dealt), reflect.ValueOf(stored)) }
	if path := differs(); path != "" {
		return p.faultf(nil, "a puzzle must survive JSON",
			"%s is lost or changed: JSON keeps only exported fields, whose names begin with a capital", path)
	}
	if len(moves) == 0 {
		return nil
	}
	direct := *p
	direct.subject = &subject{Game: rules.Game{Info: p.Info, Code: rules.Compile(presetGame[P]{g, stored}, nil)}}
	if _, err := direct.open(moves); err != nil {
		return err
	}
	if path := differs(); path != "" {
		return p.faultf(moves, "a match must not change its puzzle", "%s has changed; copy it in Start", path)
	}
	return nil
}

// A presetGame starts its own puzzle, and not a copy, so that a change to it shows.
type presetGame[P any] struct {
	game.Game[P]
	puzzle P
}

func (g presetGame[P]) Start(ctx context.Context, _ P) (game.Match, error) {
	return g.Game.Start(ctx, g.puzzle)
}
