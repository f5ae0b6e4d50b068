package gametest

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/parlor-mud/parlor/minigames/game"
)

const (
	ruleReplay = "the same puzzle and moves must give the same views, or saving, undo and clear break"
	replayHelp = "look for state kept in the Game or a global, a clock, map order, or a View, Hint or Answer that changes the match"
	// helpedMoves is how many positions of a script get hints and questions.
	helpedMoves = 2
)

// checkReplay plays a script with all the looking and asking that a player
// might do. Then it undoes each move as the engine does, by replaying fewer,
// down to the opening position that clear gives.
func checkReplay(p *puzzle, moves []game.Move) error {
	a, err := p.open(nil)
	if err != nil {
		return err
	}
	history := [][]game.View{a.views}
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
	}
	for n := len(moves); n >= 0; n-- {
		b, err := p.open(moves[:n])
		if err != nil {
			return err
		}
		if d := difference(history[n], b.views); d != "" {
			return b.fail(ruleReplay, "%s\n  %s", d, replayHelp)
		}
		if err := a.unchanged(ruleReplay, "play in another match"); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) askForHelp() error {
	if a.Info.Abilities&game.Hints != 0 && a.Seats == 1 {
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
		return p.faultf(nil, "a puzzle must survive JSON", "%s is lost or changed; is it exported?", path)
	}
	direct := *p
	direct.subject = &subject{p.Game}
	direct.Start = func(ctx context.Context, _ json.RawMessage) (game.Match, error) { return g.Start(ctx, stored) }
	if _, err := direct.open(moves); err != nil {
		return err
	}
	if path := differs(); path != "" {
		return p.faultf(moves, "a match must not change its puzzle", "%s has changed; copy it in Start", path)
	}
	return nil
}
