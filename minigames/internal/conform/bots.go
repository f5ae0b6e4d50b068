package conform

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// thoughtMoves is how many moves are asked of a bot that takes its time.
const thoughtMoves = 2

// choose asks the bot for a seat's move, twice with the same dice.
func (a *attempt) choose(seat int, seed uint64) (game.Move, error) {
	var moves [2]game.Move
	var dice [32]byte
	binary.LittleEndian.PutUint64(dice[:], seed)
	facts := a.views[seat].Party.Facts
	for i := range moves {
		var err error
		moves[i], err = guard(func() (game.Move, error) {
			return a.match.Choose(context.Background(), seat, slices.Clone(facts), dice)
		})
		if err != nil {
			return game.Move{}, a.fail("a bot must choose a move for any seat that is due", "seat %d, told %.300q: %v", seat, facts, err)
		}
	}
	if moves[0] != moves[1] {
		return game.Move{}, a.fail("a bot must go only by its facts and its dice",
			"given the same, it chose %s and then %s", spell(moves[0]), spell(moves[1]))
	}
	if a.lists() { // only then is a bot asked by way of the match
		return moves[0], a.unchanged("a bot must not change the match", "choosing a move")
	}
	return moves[0], nil
}

// enoughOfBots reports whether more of their play would be slow, or show nothing new.
func (a *attempt) enoughOfBots() bool {
	random := a.Info.Abilities&game.Bots == 0 // as in playListed
	switch {
	case a.Thinks, random:
		return len(a.moves) >= thoughtMoves
	case a.Sandboxed && !a.thorough:
		return len(a.moves) >= wanderMoves
	}
	return false
}

// leaveToBots has bots play every seat, to the end unless that is slow.
func (a *attempt) leaveToBots() error {
	const rule = "a bot must play legal moves"
	dice := a.Rand()
	for !a.over() && !a.enoughOfBots() {
		if len(a.moves) >= maxMoves {
			return a.faultf(a.moves[:wanderMoves], "bots must finish a game", "it goes on after %d moves", maxMoves)
		}
		due := a.due()
		if len(due) == 0 {
			if err := a.waitOut(); err != nil {
				return err
			}
			continue
		}
		m, err := a.choose(due[0], dice.Uint64())
		if err != nil {
			return err
		}
		if v, ok := a.verb(m.Verb); !ok || v.Kind != game.Turn {
			return a.fail(rule, "%s has no Turn verb of Info.Verbs", spell(m))
		}
		if _, err := a.resolve(m); err != nil {
			return a.fail(rule, "%s is not among the Moves: %v", spell(m), err)
		}
		if err := a.insist(rule, a.try, m); err != nil {
			return err
		}
	}
	return nil
}
