package conform

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// checkParty checks that the engine could run the table from these views.
func (a *attempt) checkParty() error {
	first := a.views[0].Party
	for i, v := range a.views {
		seat, party := a.seatAt(i), v.Party
		switch {
		case a.over():
		case party.Phase != first.Phase || party.Limit != first.Limit:
			return a.fail("Party.Phase and Party.Limit must be the same in every view",
				"seat 0 sees %d and %v, and seat %d sees %d and %v", first.Phase, first.Limit, seat, party.Phase, party.Limit)
		case party.Limit > 0 && party.Limit < time.Second:
			return a.fail("Party.Limit must be at least a second",
				"it is %v; a time.Duration counts nanoseconds, so write 30 * time.Second", party.Limit)
		case slices.ContainsFunc(party.Due, func(due int) bool { return due < 0 || due >= a.Seats }):
			return a.fail("Party.Due must list seats at the table", "of %d seats, seat %d sees %v", a.Seats, seat, party.Due)
		case seat != game.Spectator && a.out(seat) && slices.Contains(party.Due, seat):
			return a.fail("a seat that is out must not be due", "seat %d is both", seat)
		}
	}
	if !a.over() && len(a.due()) == 0 && first.Limit <= 0 {
		return a.stalled("with no Party.Limit, the table would wait for ever")
	}
	return nil
}

// stalled is the fault of a match that is not over though nobody is due. The moves
// that led there are a whole game, and would only bury the cause.
func (a *attempt) stalled(sequel string) error {
	var playing []int
	for seat, v := range a.views[:a.Seats] {
		if v.Outcome == game.Playing {
			playing = append(playing, seat)
		}
	}
	return a.faultf(nil, "a match ends only when every seat has an Outcome, the losers too",
		"after %s nobody is due in their own view, and seats %v have no Outcome; %s", text.Count(len(a.moves), "move"), playing, sequel)
}

// waitOut lets the clock run for as long as nobody is due.
func (a *attempt) waitOut() error {
	const mostIdlePhases = 100
	stalled := a.stalled("the table would only time out, again and again")
	for phases := 0; !a.over() && len(a.due()) == 0; phases++ {
		if phases == mostIdlePhases {
			return stalled
		}
		if err := a.timeOut(); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) out(seat int) bool { return a.views[seat].Out }

func (a *attempt) phase() int { return a.views[0].Party.Phase }

// timeOut lets the phase's clock run out.
func (a *attempt) timeOut() error {
	const rule = "game.Timeout must end a phase that has a Limit"
	before := a.phase()
	refusal, err := a.try(game.Move{Seat: game.Spectator, Verb: game.Timeout})
	switch {
	case err != nil:
		return err
	case refusal != nil && a.lists() && len(a.due()) > 0: // the engine moves for whoever is due
		moves, err := a.listed(a.due()[0])
		if err != nil {
			return err
		}
		return a.insist(ruleListed, a.try, moves[0])
	case refusal != nil:
		return a.fail(rule, "it was refused: %v", refusal)
	case !a.over() && a.phase() == before && a.views[0].Party.Limit > 0:
		return a.fail(rule, "Party.Phase is still %d, so the clock would not start again", before)
	}
	return nil
}

// checkAbsence tries, each on a copy, a time-out and the leaving of a seat.
func (a *attempt) checkAbsence(seat int) error {
	b, err := a.open(a.moves)
	if err == nil && a.views[0].Party.Limit > 0 {
		if len(a.due()) == 0 {
			err = b.waitOut()
		} else {
			err = b.timeOut()
		}
	}
	if err != nil || a.out(seat) {
		return err
	}
	b, err = a.open(a.moves)
	if err != nil {
		return err
	}
	refusal, err := b.try(game.Move{Seat: seat, Verb: game.Leave})
	if err == nil && refusal == nil && !b.out(seat) {
		return b.fail("game.Leave must knock its seat out, or be refused", "seat %d has neither Party.Out nor an Outcome", seat)
	}
	return err
}

// mingle plays a party game at random, with seats in any order and a time-out
// now and then. On the way it looks at what else could have happened.
func (a *attempt) mingle() error {
	dice := a.Rand()
	steps := wanderMoves
	if a.thorough && !a.Sandboxed {
		steps *= 2
	}
	for step := 0; step < steps && !a.over(); step++ {
		if a.thorough || step == 0 {
			if err := a.checkAbsence(dice.IntN(a.Seats)); err != nil {
				return err
			}
		}
		moved, err := a.moveAtRandom(dice, a.thorough || step == 0)
		if err == nil && !a.over() && a.views[0].Party.Limit > 0 && (!moved || dice.IntN(4*a.Seats) == 0) {
			moved, err = true, a.timeOut()
		}
		if err != nil {
			return err
		}
		if !moved {
			break
		}
	}
	return a.askExamples()
}

func (a *attempt) moveAtRandom(dice *rand.Rand, probe bool) (moved bool, err error) {
	due := a.due()
	if len(due) == 0 {
		return false, nil
	}
	seat := due[dice.IntN(len(due))]
	moves, err := a.candidates(seat, dice)
	if err == nil && probe {
		err = a.checkLeaks(moves)
	}
	if other := dice.IntN(a.Seats); err == nil && probe && !a.out(other) {
		err = a.checkLeaks(a.asides(other))
	}
	for i := 0; i < len(moves) && err == nil; i++ {
		var refusal text.Refusal
		refusal, err = a.enter(moves[i])
		if err == nil && refusal == nil {
			return true, nil
		}
	}
	return false, err
}

// candidates returns moves that may be legal for a seat that is due: first what
// it is offered, then guesses from the examples, then notes.
func (a *attempt) candidates(seat int, dice *rand.Rand) ([]game.Move, error) {
	controls, err := a.controls(seat)
	if err != nil {
		return nil, err
	}
	var offered, guessed, notes []game.Move
	view := a.views[seat]
	for _, command := range taps(slices.Concat(controls, view.Board, text.Doc{view.Next}), dice) {
		if m, ok := a.moveOf(command); ok {
			offered = append(offered, m)
		}
	}
	if a.lists() {
		listed, err := a.listed(seat)
		if err != nil {
			return nil, err
		}
		offered = append(offered, sampled(listed, rivalMoves, dice)...)
	} else if a.can(game.Bots) {
		m, err := a.choose(seat, dice.Uint64())
		if err != nil {
			return nil, err
		}
		offered = append(offered, m)
	}
	for _, v := range a.Info.Verbs {
		switch v.Kind {
		case game.Turn:
			names := a.names()
			for _, args := range []string{
				v.Example, vary(v.Example, dice), vary(v.Example, dice), names[dice.IntN(a.Seats)], names[dice.IntN(a.Seats)],
			} {
				guessed = append(guessed, typed(v, args))
			}
		case game.Note:
			notes = append(notes, wordings(v)...)
		}
	}
	var moves []game.Move
	for _, group := range [][]game.Move{offered, guessed, notes} {
		for _, i := range dice.Perm(len(group)) {
			m := group[i]
			m.Seat = seat
			if !slices.Contains(moves, m) {
				moves = append(moves, m)
			}
		}
	}
	return moves, nil
}

// asides returns notes that a seat may try even if it is not due.
func (a *attempt) asides(seat int) (moves []game.Move) {
	for _, v := range a.Info.Verbs {
		for _, m := range wordings(v) {
			m.Seat = seat
			if v.Anytime {
				moves = append(moves, m)
			}
		}
	}
	return moves
}

func wordings(note game.Verb) []game.Move {
	return []game.Move{typed(note, note.Example), typed(note, note.Example+" at dawn")}
}
