package conform

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
)

const (
	ruleListed = "every move that Moves lists must be accepted"
	// shortGame bounds random play where it need not end, as in a puzzle.
	shortGame = 200
	// mostGames is how many games of a puzzle are played, if they are short.
	mostGames = 8
	// probeSteps is how many moves one game may replay, to try those that it passes over.
	probeSteps = 400
)

func (s *subject) lists() bool { return s.can(game.Moves) }

// listed returns the legal moves of a seat that is due.
func (a *attempt) listed(seat int) ([]game.Move, error) {
	moves, err := guard(func() ([]game.Move, error) { return a.match.Moves(context.Background(), seat) })
	if err != nil {
		return nil, a.fail("Moves must work for a seat that is due", "%v", err)
	}
	if len(moves) == 0 {
		return nil, a.fail("a seat that is due must have a legal move", "seat %d has none; end the game, skip its turn, or list a pass", seat)
	}
	for _, m := range moves {
		if v, ok := a.verb(m.Verb); !ok || v.Kind != game.Turn {
			return nil, a.fail("Moves must list only Turn verbs of Info.Verbs", "it lists %s", spell(m))
		}
	}
	return moves, nil
}

// playListed plays real games, of legal moves at random, and leaves the first one played.
func (a *attempt) playListed() error {
	dice := a.Rand()
	if err := a.playOut(dice); err != nil {
		return err
	}
	if a.Seats > 1 && len(a.moves) >= maxMoves {
		a.warn("played at random, a game is not over after %d moves; can it always end?", maxMoves)
	}
	for games, moves := 1, len(a.moves); a.thorough && games < mostGames && moves < shortGame; games++ {
		b, err := a.open(nil)
		if err == nil {
			err = b.playOut(dice)
		}
		if err == nil {
			err = b.checkEnding()
		}
		if err != nil {
			return err
		}
		moves += len(b.moves)
	}
	return a.askExamples()
}

func (a *attempt) playOut(dice *rand.Rand) error {
	most, budget := shortGame, 0
	switch {
	case a.thorough && a.Seats > 1:
		most, budget = maxMoves, probeSteps
	case a.thorough:
		budget = probeSteps
	case a.Sandboxed && !a.variant:
		most = wanderMoves
	}
	for !a.over() && len(a.moves) < most {
		due := a.due()
		if len(due) == 0 {
			if err := a.waitOut(); err != nil {
				return err
			}
			continue
		}
		seat := due[dice.IntN(len(due))]
		moves, err := a.listed(seat)
		if err != nil {
			return err
		}
		if cost := len(a.moves) + 1; budget >= cost && (cost == 1 || dice.IntN(cost) < 2) {
			tried := sampled(moves, max(budget/cost/2, 1), dice)
			budget -= cost * len(tried)
			err = a.probe(moves, tried)
		}
		if err == nil {
			err = a.insist(ruleListed, a.try, moves[dice.IntN(len(moves))])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// probe checks that a seat's list is steady, and tries some of it on copies of the match.
func (a *attempt) probe(listed, tried []game.Move) error {
	const rule = "Moves must give the same each time, and change nothing"
	again, err := a.listed(listed[0].Seat)
	if err != nil {
		return err
	}
	if !slices.Equal(listed, again) {
		return a.fail(rule, "it gave %.300s and then %.300s", spellAll(listed), spellAll(again))
	}
	if err := a.unchanged(rule, "Moves"); err != nil {
		return err
	}
	for _, m := range tried {
		b, err := a.replay(a.moves)
		if err != nil {
			return err
		}
		if err := b.send(m); err != nil {
			return a.fail(ruleListed, "%s gave: %v", spell(m), err)
		}
	}
	return nil
}

// sampled returns up to n of some moves.
func sampled(moves []game.Move, n int, dice *rand.Rand) (some []game.Move) {
	for _, i := range dice.Perm(len(moves))[:min(n, len(moves))] {
		some = append(some, moves[i])
	}
	return some
}

func spellAll(moves []game.Move) string {
	var all []string
	for _, m := range moves {
		all = append(all, spell(m))
	}
	return strings.Join(all, ", ")
}
