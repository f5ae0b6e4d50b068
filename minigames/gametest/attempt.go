package gametest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// An attempt is a match under watch: all that it shows is inspected.
type attempt struct {
	*puzzle
	match game.Match
	moves []game.Move
	views []game.View // the position now: each seat's, then the spectator's
	junk  bool        // what is shown may echo junk that was typed
}

func (a *attempt) fail(rule, format string, args ...any) error {
	return a.faultf(a.moves, rule, format, args...)
}

func (a *attempt) over() bool { return a.views[0].Outcome != game.Playing }

// open rebuilds a match as the engine does, from the puzzle and accepted moves.
func (p *puzzle) open(moves []game.Move) (*attempt, error) {
	match, err := guard(func() (game.Match, error) { return p.Start(context.Background(), p.json) })
	if err != nil || match == nil {
		return nil, p.faultf(nil, "Start must give a Match for a dealt puzzle", "it gave %v, %v", match, err)
	}
	a := &attempt{puzzle: p, match: match}
	for _, m := range moves {
		a.moves = append(a.moves, m)
		if err := a.send(m); err != nil {
			return nil, a.fail(ruleReplay, "the last move was accepted once, but now gives: %v", err)
		}
	}
	a.views, err = a.look()
	return a, err
}

func (a *attempt) send(m game.Move) error {
	_, err := guard(func() (struct{}, error) { return struct{}{}, a.match.Play(context.Background(), m) })
	return err
}

func (a *attempt) look() ([]game.View, error) {
	views := make([]game.View, a.Seats+1)
	for seat := range views {
		view, err := guard(func() (game.View, error) { return a.match.View(context.Background(), a.seatAt(seat)) })
		if err != nil {
			return nil, a.fail("View must work for every seat and for game.Spectator", "seat %d: %v", a.seatAt(seat), err)
		}
		views[seat] = snapshot(view)
	}
	return views, nil
}

func (a *attempt) seatAt(i int) int {
	if i == a.Seats {
		return game.Spectator
	}
	return i
}

// try makes a move for the seat whose turn it is, and returns the game's
// refusal if there is one.
func (a *attempt) try(m game.Move) (refusal text.Refusal, err error) {
	if m.Seat = 0; a.Seats > 1 {
		m.Seat = a.views[0].Turn
	}
	if err := a.send(m); err != nil {
		if refusal, err = a.refused(spell(m), err); err != nil {
			return nil, err
		}
		return refusal, a.unchanged("a refused move must change nothing", "refusing "+spell(m))
	}
	a.moves = append(a.moves, m)
	if a.views, err = a.look(); err != nil {
		return nil, err
	}
	return nil, a.inspectViews()
}

// follow makes moves that the game itself has offered, so all must be legal.
func (a *attempt) follow(source string, moves ...game.Move) error {
	rule := source + " must offer legal moves"
	for _, m := range moves {
		if v, ok := a.verb(m.Verb); !ok || !recorded(v) {
			return a.fail(rule, "%s has no Turn or Note verb of Info.Verbs", spell(m))
		}
		if a.over() {
			return a.fail(rule, "%s comes after the match is over", spell(m))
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

// ask puts a Query, Review or Tool to whoever answers it.
func (a *attempt) ask(v game.Verb, m game.Move) error {
	answerer := a.Tools
	if v.Kind != game.Tool {
		answerer, _ = a.match.(game.Answerer)
	}
	doc, err := guard(func() (text.Doc, error) { return answerer.Answer(context.Background(), m) })
	if err != nil {
		_, err = a.refused(spell(m), err)
	} else {
		err = a.inspect("the answer to "+spell(m), doc)
	}
	if err != nil {
		return err
	}
	return a.unchanged("Answer must not change the match", spell(m))
}

// refused accepts err only if it is a refusal that is fit to show.
func (a *attempt) refused(what string, err error) (text.Refusal, error) {
	var refusal text.Refusal
	if !errors.As(err, &refusal) {
		return nil, a.fail("bad input must get a text.Refusal, never a panic or another error", "%s gave: %v", what, err)
	}
	if strings.TrimSpace(refusal.Error()) == "" {
		return nil, a.fail("a refusal must say why", "%s was refused with no words", what)
	}
	return refusal, a.inspect("the refusal of "+what, text.Doc(refusal))
}

func (a *attempt) unchanged(rule, cause string) error {
	now, err := a.look()
	if err != nil {
		return err
	}
	if d := difference(a.views, now); d != "" {
		return a.fail(rule, "after %s, %s", cause, d)
	}
	return nil
}

func (a *attempt) inspect(what string, doc text.Doc) error {
	if f := inspect(doc, a.junk); f != nil {
		return a.fail(f.rule, "in %s, %s", what, f.detail)
	}
	return nil
}

func (a *attempt) inspectViews() error {
	for i, v := range a.views {
		what := fmt.Sprintf("the view of seat %d", a.seatAt(i))
		all := slices.Concat(text.Doc{v.Goal, v.Status, v.Next, text.Linef("%s", v.Summary)}, v.Report, v.Board, v.Share, v.Reveal)
		if err := a.inspect(what, all); err != nil {
			return err
		}
		if f := inspectShare(v.Share); f != nil {
			return a.fail(f.rule, "in %s, %s", what, f.detail)
		}
	}
	return a.checkSeats()
}

func (a *attempt) checkSeats() error {
	const rule = "the seats must agree on whose turn it is and how the match ended"
	first, winners := a.views[0], 0
	for seat, v := range a.views[:a.Seats] {
		switch {
		case !slices.Contains([]game.Outcome{game.Playing, game.Won, game.Lost, game.Drawn}, v.Outcome):
			return a.fail("an outcome must be Playing, Won, Lost or Drawn", "seat %d has %q", seat, v.Outcome)
		case (v.Outcome != game.Playing) != a.over():
			return a.fail(rule, "seat 0 has outcome %q and seat %d has %q", first.Outcome, seat, v.Outcome)
		case a.Seats > 1 && !a.over() && (v.Turn != first.Turn || v.Turn < 0 || v.Turn >= a.Seats):
			return a.fail(rule, "of %d seats, seat 0 sees Turn %d and seat %d sees Turn %d", a.Seats, first.Turn, seat, v.Turn)
		case v.Outcome == game.Won:
			winners++
		}
	}
	if a.Seats > 1 && winners == a.Seats {
		return a.fail(rule, "every one of the opposing seats has won")
	}
	return nil
}

func recorded(v game.Verb) bool { return v.Kind == game.Turn || v.Kind == game.Note }

// difference describes the first field in which two sets of views differ.
func difference(want, got []game.View) string {
	for seat := range want {
		w, g := reflect.ValueOf(want[seat]), reflect.ValueOf(got[seat])
		for i := range w.NumField() {
			was, is := w.Field(i).Interface(), g.Field(i).Interface()
			if reflect.DeepEqual(was, is) {
				continue
			}
			if fmt.Sprint(was) == fmt.Sprint(is) {
				was, is = fmt.Sprintf("%#v", was), fmt.Sprintf("%#v", is)
			}
			return fmt.Sprintf("View.%s was\n%v\n  and is now\n%v", w.Type().Field(i).Name, was, is)
		}
	}
	return ""
}
