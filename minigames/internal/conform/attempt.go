package conform

import (
	"context"
	"errors"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// An attempt is a match under watch: all that it shows is inspected.
type attempt struct {
	*puzzle
	match  *rules.Match
	moves  []game.Move
	views  []rules.View // the position now: each seat's, then the spectator's
	boards []text.Doc   // each viewer's last that passed inspection
	junk   bool         // what is shown may echo junk that was typed
}

func (a *attempt) fail(rule, format string, args ...any) error {
	return a.faultf(a.moves, rule, format, args...)
}

func (a *attempt) over() bool { return a.views[0].Over }

// due lists the seats that may move.
func (a *attempt) due() (seats []int) {
	for seat, v := range a.views {
		if v.Due {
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
	a, err := p.replay(moves)
	if err != nil {
		return nil, err
	}
	a.views, err = a.look()
	return a, err
}

// replay is open without the views.
func (p *puzzle) replay(moves []game.Move) (*attempt, error) {
	match, err := guard(func() (*rules.Match, error) { return p.Replay(context.Background(), p.json, p.names(), nil) })
	if err != nil {
		return nil, p.faultf(nil, "Start must give a Match for a dealt puzzle", "%v", err)
	}
	a := &attempt{puzzle: p, match: match}
	for _, m := range moves {
		a.moves = append(a.moves, m)
		if err := a.send(m); err != nil {
			return nil, a.fail(ruleReplay, "the last move was accepted once, but now gives: %v", err)
		}
	}
	return a, nil
}

func (a *attempt) send(m game.Move) error {
	_, err := guard(func() (rules.Views, error) { return a.match.Step(context.Background(), []game.Move{m}, nil, false) })
	return err
}

func (a *attempt) look() ([]rules.View, error) {
	views, err := a.see(false, false)
	if err != nil {
		return nil, a.fail("View must work for every seat and for game.Spectator", "%v", err)
	}
	return views, nil
}

// see returns copies of all the views, as they would be shown now or after giving up, and perhaps to terminals alone.
func (a *attempt) see(ended, plain bool) ([]rules.View, error) {
	viewers := make([]rules.Viewer, a.Seats+1)
	for i := range viewers {
		viewers[i] = rules.Viewer{Seat: a.seatAt(i), Plain: plain}
	}
	bySeat, err := guard(func() (rules.Views, error) { return a.match.Step(context.Background(), nil, viewers, ended) })
	views := make([]rules.View, len(viewers))
	for i, viewer := range viewers {
		views[i] = snapshot(bySeat[viewer.Seat])
	}
	return views, err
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
		refusal, err = a.refused(spell(m), err)
		if err != nil {
			return nil, err
		}
		return refusal, a.unchanged("a refused move must change nothing", "refusing "+spell(m))
	}
	a.moves = append(a.moves, m)
	before := a.views
	a.views, err = a.look()
	if err != nil {
		return nil, err
	}
	a.noteEffect(m, before)
	return nil, a.inspectViews()
}

// enter is try for a move that a player types, which the engine may refuse or respell.
func (a *attempt) enter(m game.Move) (text.Refusal, error) {
	meant, err := a.resolve(m)
	if err != nil {
		return a.refused(spell(m), err)
	}
	return a.try(meant)
}

func (a *attempt) resolve(m game.Move) (game.Move, error) {
	return guard(func() (game.Move, error) { return a.match.Resolve(context.Background(), m) })
}

// A way of making a move is [attempt.try] or [attempt.enter].
type way func(game.Move) (text.Refusal, error)

// insist makes a move whose refusal would break a rule.
func (a *attempt) insist(rule string, play way, m game.Move) error {
	refusal, err := play(m)
	if refusal != nil && err == nil {
		return a.fail(rule, "%s was refused: %v", spell(m), refusal)
	}
	return err
}

// follow makes moves that the game itself has offered, so all must be legal.
func (a *attempt) follow(source string, play way, moves ...game.Move) error {
	rule := source + " must offer legal moves"
	for _, m := range moves {
		if v, ok := a.verb(m.Verb); !ok || !recorded(v) {
			return a.fail(rule, "%s has no Turn or Note verb of Info.Verbs", spell(m))
		}
		if a.over() {
			return a.fail(rule, "%s comes after the match is over", spell(m))
		}
		if err := a.insist(rule, play, a.byMover(m)); err != nil {
			return err
		}
	}
	return nil
}

// ask puts a Query, Review or Tool to whoever answers it.
func (a *attempt) ask(v game.Verb, m game.Move) error {
	answerer, op := a.match.Asker, rules.OpAnswer
	if v.Kind == game.Tool {
		answerer, op = a.Code, rules.OpTool
	}
	reply, err := ask(answerer, rules.Request{Op: op, Move: m})
	if err != nil {
		_, err = a.refused(spell(m), err)
	} else {
		err = a.inspect("the answer to "+spell(m), reply.Doc)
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
	if rule == ruleLooking && a.lists() {
		cause += ", which also asks for Moves"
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
