package verbs

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func replayVerbs(g *registry.Game) []verb {
	args, help := "[N|next|back|end]", "Step through a finished game"
	if g.Info.Daily {
		args, help = "[N|next|end|NAME]", help+", or someone's daily"
	}
	return []verb{
		engineVerb("replay", args, shows, replay, help),
		engineVerb("solutions", "", touches, solutions, "After a daily or a perfect result, the best answers"),
	}
}

// cursors remember which frame or solution each session is looking at. Looking
// changes nothing that is stored.
type cursors struct {
	mu sync.Mutex
	at map[*mud.Session]cursor
}

type cursor struct {
	of    string // the game, verb and position
	whose string // the game and the name, if it is another player's
	place int
}

func newCursors(h *mud.Host) *cursors {
	cs := &cursors{at: map[*mud.Session]cursor{}}
	mud.On(h, func(e mud.LoggedOut) {
		cs.mu.Lock()
		defer cs.mu.Unlock()
		delete(cs.at, e.Session)
	})
	return cs
}

// step moves the caller's cursor, from 0 if it was elsewhere.
func (c *call) step(sight place.Sight, whose string, move func(from int) int) int {
	cs, of := c.cursors, c.Game.Info.ID+" "+c.move.Verb+" "+sight.State
	cs.mu.Lock()
	defer cs.mu.Unlock()
	at := cs.at[c.Session]
	if at.of != of {
		at = cursor{of: of, whose: c.Game.Info.ID + " " + whose}
	}
	at.place = move(at.place)
	cs.at[c.Session] = at
	return at.place
}

// display shows another board than the attempt's own, with a caption and controls.
func (c *call) display(sight place.Sight, caption, board, controls text.Doc, next text.Line) {
	if !c.Terminal().Stage {
		c.reply(slices.Concat(caption, board, controls, text.Doc{next})...)
		return
	}
	sight.View.Board, sight.View.Controls = board, controls
	c.reply(sight.Stage(screen.Telling{Lead: caption}))
}

// following returns whose daily the caller is stepping through in this game, or "".
func (c *call) following() string {
	c.cursors.mu.Lock()
	defer c.cursors.mu.Unlock()
	id, name := text.Cut(c.cursors.at[c.Session].whose)
	if id != c.Game.Info.ID {
		return ""
	}
	return name
}

func replay(c *call) error {
	word, rest := text.Cut(c.args())
	switch name := c.following(); {
	case word == "next" || word == "back" || word == "end":
		if name != "" && !c.clicked {
			return c.replayDaily(name, word)
		}
	case mud.CouldBeName(word) && c.Game.Info.Daily:
		return c.replayDaily(word, rest)
	}
	sight, err := c.finished(c.place.Review())
	if err != nil {
		return err
	}
	frame, slider, steps, err := c.frame(sight, "", c.args())
	if err == nil {
		c.display(sight, nil, frame, text.Doc{slider}, steps)
	}
	return err
}

// frame returns the one of a finished match that some words ask for, and the ways on from it.
// Whose is the name of its player, if that is part of the command.
func (c *call) frame(sight place.Sight, whose, args string) (frame text.Doc, slider text.Slider, steps text.Line, err error) {
	frames, err := c.frames(sight)
	last := len(frames)
	if err == nil && last == 0 {
		err = text.Refusef("Nothing happened, so there is nothing to replay.")
	}
	if err != nil {
		return nil, slider, nil, err
	}
	var to, by int
	switch {
	case args == "end", args == "" && c.Terminal().ScreenReader:
		to = last
	case args == "":
		to = 1
	case args == "next":
		by = 1
	case args == "back":
		by = -1
	default:
		to, err = strconv.Atoi(args)
		if err != nil || to < 1 || to > last {
			return nil, slider, nil, text.Refusef("Give a frame from 1 to %d, or next, back or end.", last)
		}
	}
	n := c.step(sight, whose, func(from int) int { return cmp.Or(to, min(max(from+by, 1), last)) })
	verb := strings.TrimSpace("replay " + whose)
	steps = c.Game.Suggest("Next: ", verb+" next", verb+" back", verb+" end")
	if n == last {
		steps = c.Game.Suggest("That is the end. Next: ", verb+" back", verb+" 1")
	}
	return frames[n-1], text.Slider{Label: "Frame", Value: n, Max: last, Command: c.Game.Info.ID + " " + verb}, steps, nil
}

// frames are the game's own if it has any, and otherwise each position as the seat saw it.
func (c *call) frames(sight place.Sight) ([]text.Doc, error) {
	code := c.Game.Code
	if c.Game.Can(game.Replay) {
		reply, err := run.Light(code, c.Caller(), match.Ask(code, sight.Match, rules.Request{Op: rules.OpFrames}))
		return reply.Frames, err
	}
	course, err := run.Light(code, c.Caller(), match.Course(code, sight.Match, sight.Seat, 0))
	if err != nil || !sight.Moved() {
		return nil, err
	}
	return sight.Frames(course), nil
}

func solutions(c *call) error {
	sight, err := c.alone("Solutions are not")
	switch {
	case err != nil:
		return err
	case sight.Mode == match.Daily && !sight.Over():
		return c.Game.Refuse("That has to wait until the game is over.", "board")
	case sight.Mode != match.Daily && !sight.Perfect():
		return text.Refusef("Other solutions unlock after a perfect result: par, with no help.")
	}
	code, a := c.Game.Code, sight.Match
	boards, err := run.Heavy(code, c.Caller(), func(ctx context.Context) ([]text.Doc, error) { return bestBoards(ctx, code, a) })
	switch {
	case err != nil:
		return err
	case len(boards) == 0:
		return text.Refusef("This puzzle has no answer to show.")
	case len(boards) == 1 && a.Perfect():
		c.reply(text.Linef("There is no other: yours is the only best solution."))
		return nil
	}
	n := c.step(sight, "", func(from int) int { return from%len(boards) + 1 })
	heading := text.Line{text.Title.Strf("Solution %d of %d", n, len(boards))}
	if n == len(boards) && a.Perfect() {
		heading = append(heading, text.Title.Str(": your own"))
	}
	next := c.Game.Suggest("Next: ", "solutions")
	if len(boards) == 1 {
		next = c.Game.Suggest("Next: ", "board")
	}
	c.display(sight, text.Doc{heading}, boards[n-1], nil, next)
	return nil
}

// bestBoards returns the final board of each best answer, the player's own last if it is one.
func bestBoards(ctx context.Context, code *run.Game, a match.Match) (boards []text.Doc, err error) {
	reply, err := match.Ask(code, a, rules.Request{Op: rules.OpSolutions})(ctx)
	if err != nil {
		return nil, err
	}
	answers := reply.Solutions
	if a.Perfect() {
		answers = append([][]game.Move{a.Moves()}, answers...)
	}
	seen := map[string]bool{}
	for _, moves := range answers {
		match, err := code.Replay(ctx, a.Puzzle, nil, moves)
		if err != nil {
			return nil, err
		}
		views, err := match.Step(ctx, nil, []rules.Viewer{{}}, false)
		if err != nil {
			return nil, err
		}
		if drawn := views[0].Board.String(); !seen[drawn] {
			boards, seen[drawn] = append(boards, views[0].Board), true
		}
	}
	if a.Perfect() {
		boards = append(boards[1:], boards[0])
	}
	return boards, nil
}
