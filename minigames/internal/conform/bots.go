package conform

import (
	"encoding/binary"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// choose asks the bot for a seat's move, twice with the same dice.
func (a *attempt) choose(seat int, seed uint64) (game.Move, error) {
	var moves [2]game.Move
	var dice [32]byte
	binary.LittleEndian.PutUint64(dice[:], seed)
	facts := a.views[seat].Party.Facts
	for i := range moves {
		reply, err := ask(a.Code, rules.Request{Op: rules.OpChoose, Seat: seat, Facts: slices.Clone(facts), Dice: &dice})
		if err != nil {
			return game.Move{}, a.fail("a bot must choose a move for any seat that is due", "seat %d, told %.300q: %v", seat, facts, err)
		}
		moves[i] = reply.Move
		moves[i].Seat = seat
	}
	if moves[0] != moves[1] {
		return game.Move{}, a.fail("a bot must go only by its facts and its dice",
			"given the same, it chose %s and then %s", spell(moves[0]), spell(moves[1]))
	}
	return moves[0], nil
}

// leaveToBots has bots play every seat, to the end unless that is slow.
func (a *attempt) leaveToBots() error {
	const rule = "a bot must play legal moves"
	dice := a.Rand()
	for !a.over() {
		if a.Sandboxed && !a.thorough && len(a.moves) == wanderMoves {
			return nil
		}
		if len(a.moves) == maxMoves {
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
		refusal, err := a.try(m)
		if err != nil {
			return err
		}
		if refusal != nil {
			return a.fail(rule, "%s was refused: %v", spell(m), refusal)
		}
	}
	return nil
}
