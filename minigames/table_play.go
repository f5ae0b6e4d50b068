package minigames

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// begin deals a new game, on a level if one is given. A game that has begun is
// only shown.
func (t *table) begin(s *mud.Session, level int) error {
	return t.seated(s, func(st *seating) error {
		switch {
		case t.shortHanded(st), st.underWay() && level == 0:
			return t.showTo(s, st)
		case st.underWay() && len(st.Attempt.Rounds) > 0:
			return t.refuse("This game has to end first.", "board")
		}
		return t.deal(s, st, level, t.remark(s.Player().Name, " sets up a new game at "))
	})
}

// deal uses a practice puzzle or a level, and so never today's.
func (t *table) deal(s *mud.Session, st *seating, level int, news text.Line) (err error) {
	if level == 0 && !t.Info.Daily {
		level = 1 + rand.IntN(len(t.Info.Levels))
	}
	a := attempt{Mode: modeTable, Level: level}
	if a.dealt, err = t.dealFor(callerOf(s), a, max(t.Info.Seats, 1)); err != nil {
		return err
	}
	a.Par = 0
	if t.opposed() {
		if st.Results != nil && slices.Equal(st.Sides, st.Sitters) { // a rematch: take turns to go first
			st.Sitters = append(st.Sitters[1:], st.Sitters[0])
		}
		st.Sides = slices.Clone(st.Sitters)
	}
	progress := !st.underWay()
	st.Attempt, st.Results = &a, nil
	return t.advance(s, st, progress, news, t.opening)
}

func (t *table) play(s *mud.Session, kind game.Kind, move game.Move) error {
	return t.seated(s, func(st *seating) error {
		if err := t.needGame(st); err != nil {
			return err
		}
		move.Seat = t.side(st, s)
		if t.opposed() && move.Seat != st.Turn {
			return text.Refusef("It is %s's turn.", st.Sides[st.Turn].Name)
		}
		if _, err := t.addRound(callerOf(s), st.Attempt, move.Seat, move); err != nil {
			return err
		}
		// The room is told only enough to follow the game: the echo is no way to talk.
		news := text.Line{text.Name.Str(s.Player().Name), text.Str(" plays: "), text.Quote.Str(
			strings.TrimSpace(fmt.Sprintf("%s %s %.40s", t.Info.ID, move.Verb, move.Args)))}
		if kind == game.Note { // the player's own words, so whatever guards speech guards this
			if err := t.world.Speak(behaviors.Speech{From: s, Words: move.Args}); err != nil {
				return err
			}
			news = t.remark(s.Player().Name, " makes a note at ")
		} else {
			st.Attempt.Hints = 0
		}
		return t.advance(s, st, kind == game.Turn, news, t.afterMove)
	})
}

// hint helps everyone round a shared board.
func (t *table) hint(s *mud.Session) error {
	if t.opposed() {
		return errAtTable("Hints against an opponent are not")
	}
	return t.seated(s, func(st *seating) error {
		if err := t.needGame(st); err != nil {
			return err
		}
		doc, err := t.nextHint(callerOf(s), st.Attempt)
		if err != nil {
			return err
		}
		return t.advance(s, st, false, t.remark(s.Player().Name, " asks for a hint at "), func(attempt, game.View) text.Doc { return doc })
	})
}

func (t *table) giveUp(s *mud.Session) error {
	return t.seated(s, func(st *seating) error {
		if err := t.needGame(st); err != nil {
			return err
		}
		st.resign(t.side(st, s))
		return t.advance(s, st, true, t.remark(s.Player().Name, " gives up at "), t.ending)
	})
}

func (t *table) needGame(st *seating) error {
	switch {
	case t.shortHanded(st):
		return text.Refusal{t.vacancy(st)}
	case !st.underWay():
		return t.refuse("That game is over.", "start")
	}
	return nil
}

// resign ends the attempt: lost for one seat, and won for any others.
func (st *seating) resign(seat int) {
	st.Results = make([]result, st.seats())
	for i := range st.Results {
		st.Results[i] = result{Outcome: game.Won, GaveUp: true, Summary: "by forfeit"}
	}
	st.Results[seat] = result{Outcome: game.Lost, GaveUp: true}
}

// advance stores the table after a change to its attempt, and then tells everyone.
// Only progress gives the players more time, so that nobody can stall for ever.
func (t *table) advance(s *mud.Session, st *seating, progress bool, news text.Line, screen func(attempt, game.View) text.Doc) error {
	views, err := t.views(callerOf(s), st)
	if err != nil {
		return err
	}
	if turn := views[0].Turn; turn >= 0 && turn < len(st.Sides) {
		st.Turn = turn
	}
	if st.underWay() && views[0].Outcome != game.Playing {
		for seat := range st.seats() {
			view := views[seat]
			st.Results = append(st.Results, result{Outcome: view.Outcome, Score: view.Score, Summary: view.Summary})
		}
	}
	if err := t.store(st); err != nil {
		return err
	}
	if progress {
		t.tables.renew(s.Player().Thing)
		for _, side := range st.Sides {
			t.tables.renew(side.Thing)
		}
	}
	t.publish(st, views, news, screen)
	return nil
}

// views returns what each seat and a spectator may see.
func (t *table) views(by caller, st *seating) (map[int]game.View, error) {
	seats := st.seats()
	return withMatch(t.hosted, by, light, *st.Attempt, func(ctx context.Context, match game.Match) (views map[int]game.View, err error) {
		views = map[int]game.View{}
		for seat := game.Spectator; seat < seats && err == nil; seat++ {
			views[seat], err = match.View(ctx, seat)
		}
		return views, err
	})
}

// side returns the seat from which a player sees the game.
func (t *table) side(st *seating, s *mud.Session) int {
	if seatOf(st.Sitters, s.Player().Thing) < 0 {
		return game.Spectator
	}
	if t.opposed() {
		return seatOf(st.Sides, s.Player().Thing)
	}
	return 0
}

// current returns the table's attempt, as a seated player's own.
func (t *table) current(s *mud.Session) (a attempt, seat int, err error) {
	err = t.seated(s, func(st *seating) error {
		if seat = t.side(st, s); st.Attempt == nil || seat == game.Spectator {
			return text.Refusal{t.vacancy(st)}
		}
		a = st.attemptFor(seat)
		return nil
	})
	return a, seat, err
}

func (st *seating) attemptFor(seat int) attempt {
	a := *st.Attempt
	if st.Results != nil {
		a.Result = &st.Results[max(seat, 0)]
	}
	return a
}
