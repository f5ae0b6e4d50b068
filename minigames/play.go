package minigames

import (
	"context"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A player has one session, which runs one command at a time, and a new login
// waits for the old to end. So an attempt that is read here cannot change before
// it is written, and game code runs outside any transaction.

// gameVerb returns what runs one of the game's own verbs.
func (g *hosted) gameVerb(v game.Verb) func(*mud.Session, game.Move) error {
	return func(s *mud.Session, move game.Move) (err error) {
		if g.prepare != nil {
			if move, err = g.prepare(s, move); err != nil {
				return err
			}
		}
		if v.Kind != game.Turn && v.Kind != game.Note {
			return g.answer(s, v.Kind, move)
		}
		if t := g.tableOf(s); t != nil {
			return t.play(s, v.Kind, move)
		}
		return g.play(s, v.Kind, move)
	}
}

// current returns the attempt that the player's commands refer to, and their seat in it.
func (g *hosted) current(s *mud.Session) (a attempt, seat int, err error) {
	if t := g.tableOf(s); t != nil {
		return t.current(s)
	}
	player, found := s.Player().Thing, false
	err = g.host.View(func(tx *mud.Tx) error {
		r, err := g.records.Get(tx, player)
		if err == nil {
			a, found, err = g.attempts.Get(tx, attemptKey(player, r.Current))
		}
		return err
	})
	if err == nil && !found {
		err = g.refuse("You have not started a game yet.", "start")
	}
	return a, 0, err
}

// unfinished is current, for a command that needs the attempt to be under way.
func (g *hosted) unfinished(s *mud.Session) (attempt, error) {
	a, _, err := g.current(s)
	if err == nil && a.Result != nil {
		err = text.Refusal{text.Linef("That game is over."), g.afterwards(a)}
	}
	return a, err
}

// finished is current, for a command that needs the attempt to be over.
func (g *hosted) finished(s *mud.Session) (a attempt, seat int, err error) {
	if a, seat, err = g.current(s); err == nil && a.Result == nil {
		err = g.refuse("That has to wait until the game is over.", "board")
	}
	return a, seat, err
}

func (g *hosted) play(s *mud.Session, kind game.Kind, move game.Move) error {
	a, err := g.unfinished(s)
	if err != nil {
		return err
	}
	view, err := g.addRound(callerOf(s), &a, 0, move)
	if err != nil {
		return err
	}
	if kind == game.Turn {
		a.Hints = 0
	}
	a.Result = resultOf(view)
	return g.save(s, a, func(a attempt) text.Doc { return g.afterMove(a, view) })
}

// addRound plays moves and, if the game accepts them, adds them to the attempt.
func (g *hosted) addRound(by caller, a *attempt, seat int, moves ...game.Move) (game.View, error) {
	if err := g.checkSize(append(a.moves(), moves...)); err != nil {
		return game.View{}, err
	}
	view, err := g.view(by, *a, seat, moves...)
	if err == nil {
		// The new moves may mean something that only these rules understand.
		a.Rounds, a.Rules = append(a.Rounds, moves), g.Info.RulesNumber
	}
	return view, err
}

// checkSize bounds an attempt, since each move replays and rewrites all of it.
func (g *hosted) checkSize(moves []game.Move) error {
	if len(moves) > g.limits.moves {
		return g.refuse("An attempt is limited to "+text.Count(g.limits.moves, "move")+".", "giveup")
	}
	if len(moves[len(moves)-1].Args) > g.limits.move {
		return text.Refusef("That is too long: a move is limited to %d bytes.", g.limits.move)
	}
	size := 0
	for _, move := range moves {
		size += len(move.Args) + len(move.Body)
	}
	if size > g.limits.attempt {
		return text.Refusef("That is too long: all of an attempt's moves are limited to %d bytes.", g.limits.attempt)
	}
	return nil
}

// save stores an attempt that was unfinished, settles it if it now has a result,
// and then sends the reply.
func (g *hosted) save(s *mud.Session, a attempt, reply func(attempt) text.Doc) error {
	player := s.Player()
	if a.Result != nil {
		if a.Result.Ended = g.host.Now().UTC().Truncate(time.Second); a.Par == 0 {
			a.Par = g.pars.await(s.Context(), g, a)
		}
	}
	err := g.host.Update(func(tx *mud.Tx) error {
		if a.Result != nil {
			err := g.records.Edit(tx, player.Thing, func(r *record) error { return g.settle(tx, player, r, a) })
			if err != nil {
				return err
			}
		}
		return g.attempts.Put(tx, attemptKey(player.Thing, a.slot()), a)
	})
	if err != nil {
		return err
	}
	g.cursors.reset(s)
	// Drawn here, after the commit, so that the writer is kept for writing.
	s.Send(reply(a)...)
	if a.Result != nil {
		s.Send(g.resultData(a))
	}
	return nil
}

func (g *hosted) board(s *mud.Session, _ string) error {
	if t := g.tableOf(s); t != nil {
		return t.show(s)
	}
	a, seat, err := g.current(s)
	if err != nil {
		return err
	}
	view, err := g.view(callerOf(s), a, seat)
	if err == nil {
		s.Send(g.opening(a, view)...)
	}
	return err
}

func (g *hosted) giveUp(s *mud.Session, _ string) error {
	if t := g.tableOf(s); t != nil {
		return t.giveUp(s)
	}
	a, err := g.unfinished(s)
	if err != nil {
		return err
	}
	view, err := g.view(callerOf(s), a, 0)
	if err != nil {
		return err
	}
	a.Result = &result{Outcome: game.Lost, GaveUp: true, Score: view.Score}
	return g.save(s, a, func(a attempt) text.Doc { return append(text.Doc{text.Linef("You give up.")}, g.ending(a, view)...) })
}

func (g *hosted) undo(s *mud.Session, _ string) error {
	a, _, err := g.current(s)
	switch {
	case g.tableOf(s) != nil:
		return errAtTable("Undo is not")
	case err != nil:
		return err
	case a.Mode == modeDaily:
		return text.Refusef("The daily puzzle is ranked, so it has no undo.")
	case a.Result != nil && a.Result.GaveUp:
	case len(a.Rounds) == 0:
		return text.Refusef("There is nothing to undo.")
	default:
		a.Rounds = a.Rounds[:len(a.Rounds)-1]
	}
	doc := text.Doc{text.Linef("Taken back.")}
	if g.Info.Hidden && !a.Assisted {
		a.Assisted, doc = true, append(doc, assistedNotice())
	}
	a.Result, a.Hints = nil, 0
	view, err := g.view(callerOf(s), a, 0)
	if err != nil {
		return err
	}
	return g.save(s, a, func(a attempt) text.Doc { return append(doc, g.position(a, view)...) })
}

// answer runs a verb that is not recorded.
func (g *hosted) answer(s *mud.Session, kind game.Kind, question game.Move) (err error) {
	var doc text.Doc
	if kind == game.Tool {
		doc, err = run(g, callerOf(s), light, func(ctx context.Context) (text.Doc, error) { return g.Tools.Answer(ctx, question) })
	} else {
		doc, err = g.query(s, kind, question)
	}
	if err == nil {
		s.Send(doc...)
	}
	return err
}

func (g *hosted) query(s *mud.Session, kind game.Kind, question game.Move) (text.Doc, error) {
	find, w := g.current, light
	if kind == game.Review {
		find, w = g.finished, heavy
	}
	a, seat, err := find(s)
	if err != nil {
		return nil, err
	}
	question.Seat = seat
	return withMatch(g, callerOf(s), w, a, func(ctx context.Context, match game.Match) (text.Doc, error) {
		answerer, err := as[game.Answerer](match)
		if err != nil {
			return nil, err
		}
		return answerer.Answer(ctx, question)
	})
}
