package conform

import (
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

const (
	lastTier = 3
	// maxMoves is the engine's default limit for one attempt.
	maxMoves = 2000
)

// solves reports whether the match is a Solver. It may be one for tests alone,
// which shows only by its having solutions.
func (a *attempt) solves() bool {
	if _, solver := a.match.Native().(game.Solver); solver && !a.Sandboxed || a.can(game.Solutions) {
		return true
	}
	reply, err := ask(a.match, rules.Request{Op: rules.OpSolutions})
	return err != nil || len(reply.Solutions) > 0
}

// solve proves the Solver's solutions, and leaves the first one played.
func (a *attempt) solve() error {
	solutions, err := a.solutions()
	if err != nil {
		return err
	}
	par, rated := 0, false
	if !a.Info.Hidden {
		par, rated, err = a.par()
		if err != nil {
			return err
		}
	}
	prove := func(b *attempt, moves []game.Move) error {
		if err := b.follow("Solutions", b.enter, moves...); err != nil {
			return err
		}
		switch v := b.views[0]; {
		case v.Outcome != game.Won:
			return b.fail("a solution must win", "this one ends with outcome %q", v.Outcome)
		case rated && v.Score != par:
			return b.fail("a solution must score par", "par is %d, and this one scores %d", par, v.Score)
		}
		return nil
	}
	if err := prove(a, solutions[0]); err != nil {
		return err
	}
	others := solutions[1:]
	if a.thorough {
		// The engine asks once the match is won, and still needs every move.
		late, err := a.solutions()
		if err != nil {
			return err
		}
		others = append(late[:1:1], others...)
	}
	for _, moves := range others {
		b, err := a.open(nil)
		if err == nil {
			err = prove(b, moves)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) solutions() ([][]game.Move, error) {
	reply, err := ask(a.match, rules.Request{Op: rules.OpSolutions})
	solutions := reply.Solutions
	if err != nil || len(solutions) == 0 {
		return nil, a.fail("Solutions must give a way to win from the opening position", "it gave %d, and the error %v", len(solutions), err)
	}
	return solutions, nil
}

// par returns the score to meet, if there is one. It needs an opening position.
func (a *attempt) par() (par int, rated bool, err error) {
	if a.Level > 0 && a.Info.Levels[a.Level-1].Par != 0 {
		return a.Info.Levels[a.Level-1].Par, true, nil
	}
	if !a.can(game.Par) {
		return 0, false, nil
	}
	reply, err := ask(a.match, rules.Request{Op: rules.OpPar})
	if err != nil {
		return 0, false, a.fail("Par must work on an opening position", "%v", err)
	}
	return reply.Par, true, nil
}

// followHints does as the third hint says until the match ends or hints stop.
func (a *attempt) followHints() error {
	limit := maxMoves
	if a.Info.Hidden {
		limit = wanderMoves
	}
	for !a.over() && len(a.moves) < limit {
		before := len(a.moves)
		hint, err := a.hints()
		if err == nil {
			err = a.take(hint)
		}
		if err != nil {
			return err
		}
		if len(a.moves) == before {
			break
		}
	}
	if outcome := a.views[0].Outcome; !a.Info.Hidden && outcome != game.Won {
		return a.faultf(a.moves[:min(len(a.moves), wanderMoves)], "following the hints must win when nothing is hidden",
			"tier 3's Play and Try lead to outcome %q after %d moves", outcome, len(a.moves))
	}
	return nil
}

// hints asks for each tier in turn and returns the last. A refusal is an empty hint.
func (a *attempt) hints() (hint game.Hint, err error) {
	for tier := 1; tier <= lastTier; tier++ {
		what := fmt.Sprintf("hint %d", tier)
		reply, err := ask(a.match, rules.Request{Op: rules.OpHint, Tier: tier})
		hint = reply.Hint
		if err != nil {
			hint = game.Hint{}
			_, err = a.refused(what, err)
		} else {
			err = a.inspect(what, hint.Text)
		}
		if err == nil {
			err = a.unchanged("Hint must not change the match", what)
		}
		if err != nil {
			return hint, err
		}
	}
	return hint, nil
}

func (a *attempt) take(hint game.Hint) error {
	if err := a.follow("a hint", a.try, hint.Play...); err != nil {
		return err
	}
	if a.over() {
		return a.fail("a hint's Play must not end the match", "leave the last move to the player, as Try")
	}
	if v, ok := a.verb(hint.Try.Verb); hint.Try.Verb == "" || ok && !recorded(v) {
		return nil
	}
	return a.follow("a hint", a.enter, hint.Try)
}
