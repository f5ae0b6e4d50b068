package conform

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// An attempt is a match under watch: all that it shows is inspected.
type attempt struct {
	*puzzle
	match  game.Match
	moves  []game.Move
	views  []game.View // the position now: each seat's, then the spectator's
	boards []text.Doc  // each viewer's last that passed inspection
	junk   bool        // what is shown may echo junk that was typed
}

func (a *attempt) fail(rule, format string, args ...any) error {
	return a.faultf(a.moves, rule, format, args...)
}

func (a *attempt) over() bool {
	if a.party() {
		return !slices.ContainsFunc(a.views[:a.Seats], func(v game.View) bool { return v.Outcome == game.Playing })
	}
	return a.views[0].Outcome != game.Playing
}

// due lists the seats that may move.
func (a *attempt) due() (seats []int) {
	switch {
	case a.over():
		return nil
	case a.Seats == 1:
		return []int{0}
	case !a.party():
		return []int{a.views[0].Turn}
	}
	for seat, v := range a.views[:a.Seats] {
		if slices.Contains(v.Party.Due, seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// byMover gives a move to the first seat that is due.
func (a *attempt) byMover(m game.Move) game.Move {
	m.Seat = a.due()[0]
	return m
}

// again prepares a recorded move. Only in a party game does its seat matter.
func (a *attempt) again(m game.Move) game.Move {
	if a.party() {
		return m
	}
	return a.byMover(m)
}

// open rebuilds a match as the engine does, from the puzzle and accepted moves.
func (p *puzzle) open(moves []game.Move) (*attempt, error) {
	match, err := guard(func() (game.Match, error) { return p.Named(p.names()).Start(context.Background(), p.json) })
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

// try makes a move, and returns the game's refusal if there is one.
func (a *attempt) try(m game.Move) (refusal text.Refusal, err error) {
	if err := a.send(m); err != nil {
		if refusal, err = a.refused(spell(m), err); err != nil {
			return nil, err
		}
		return refusal, a.unchanged("a refused move must change nothing", "refusing "+spell(m))
	}
	a.moves = append(a.moves, m)
	before := a.views
	if a.views, err = a.look(); err != nil {
		return nil, err
	}
	a.noteEffect(m, before)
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
		refusal, err := a.try(a.byMover(m))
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
	d := difference(a.views, now)
	if d == "" {
		return nil
	}
	if rule != ruleLooking && rule != ruleReplay {
		// Looking may itself be what changed it.
		if b, err := a.open(a.moves); err == nil {
			if err := b.unchanged(ruleLooking, "looking again"); err != nil {
				return err
			}
		}
	}
	return a.fail(rule, "after %s, %s", cause, d)
}

func (a *attempt) inspect(what string, doc text.Doc) error {
	if f := a.inspectDoc(doc, a.junk); f != nil {
		return a.fail(f.rule, "in %s, %s", what, f.detail)
	}
	return nil
}

func recorded(v game.Verb) bool { return v.Kind == game.Turn || v.Kind == game.Note }
