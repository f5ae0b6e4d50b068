package verbs

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
)

// gameVerb returns the row for one of a game's own verbs.
func gameVerb(v game.Verb) verb {
	row := verb{Verb: v, reach: touches}
	if v.Kind == game.Tool {
		row.reach = reads
	}
	row.run = func(c *call) (err error) {
		if c.prepare != nil {
			c.move, err = c.prepare(c.Session, c.move)
			if err != nil {
				return err
			}
		}
		if v.Kind == game.Turn || v.Kind == game.Note {
			return c.place.Change(match.Act{Verb: &v, Moves: []game.Move{c.move}}, screen.Telling{Parts: screen.AfterMove})
		}
		reply, err := c.answer(v)
		if err == nil {
			c.reply(reply.Doc...)
		}
		return err
	}
	return row
}

// answer runs a verb that is not recorded.
func (c *call) answer(v game.Verb) (rules.Reply, error) {
	code, question := c.Game.Code, c.move
	var sight place.Sight
	var err error
	switch v.Kind {
	case game.Review:
		sight, err = c.finished(c.place.Look())
	case game.Query:
		sight, err = c.place.Look()
	default:
		if v.InPlay && c.settle(shows) == nil {
			sight, _ = c.unfinished() // without one, the game answers
		}
		if sight.Mode == "" || sight.Over() {
			q := rules.Request{Op: rules.OpTool, Move: question}
			return run.Light(code, c.Caller(), func(ctx context.Context) (rules.Reply, error) { return code.Ask(ctx, q) })
		}
	}
	if err != nil {
		return rules.Reply{}, err
	}
	question.Seat = sight.Seat
	ask := match.Ask(code, sight.Match, rules.Request{Op: rules.OpAnswer, Move: question})
	if v.Kind == game.Review {
		return run.Heavy(code, c.Caller(), ask)
	}
	return run.Light(code, c.Caller(), ask)
}

// unfinished is Look, for a verb that needs the attempt to be under way.
func (c *call) unfinished() (place.Sight, error) {
	sight, err := c.place.Look()
	if err == nil && sight.Over() {
		err = match.ErrOver
	}
	return sight, err
}

// finished follows a look, for a verb that needs the attempt to be over.
func (c *call) finished(sight place.Sight, err error) (place.Sight, error) {
	if err == nil && !sight.Over() {
		err = c.Game.Refuse("That has to wait until the game is over.", "board")
	}
	return sight, err
}

// foresee returns the refusal that a verb will get for want of a match, before its body is written.
func (c *call) foresee(v verb) (err error) {
	switch {
	case v.reach != touches:
	case v.Kind == game.Turn || v.Kind == game.Note:
		_, err = c.unfinished()
	default:
		_, err = c.place.Look()
	}
	return err
}
