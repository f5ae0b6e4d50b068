package minigames

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// cursors remember which frame or solution each session is looking at. Looking
// changes nothing that is stored.
type cursors struct {
	mu sync.Mutex
	at map[*mud.Session]cursor
}

type cursor struct {
	game, verb string
	place      int
}

func newCursors(h *mud.Host) *cursors {
	c := &cursors{at: map[*mud.Session]cursor{}}
	mud.On(h, func(e mud.LoggedOut) { c.reset(e.Session) })
	return c
}

func (c *cursors) reset(s *mud.Session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.at, s)
}

// step moves a session's cursor for one verb, from 0 if it was elsewhere.
func (c *cursors) step(s *mud.Session, game, verb string, move func(from int) int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	at := c.at[s]
	if at.game != game || at.verb != verb {
		at = cursor{game, verb, 0}
	}
	at.place = move(at.place)
	c.at[s] = at
	return at.place
}

func (g *hosted) replay(s *mud.Session, args string) error {
	a, _, err := g.finished(s)
	if err != nil {
		return err
	}
	frames, err := withMatch(g, callerOf(s), light, a, func(ctx context.Context, match game.Match) ([]text.Doc, error) {
		replayer, err := as[game.Replayer](match)
		if err != nil {
			return nil, err
		}
		return replayer.Frames(ctx)
	})
	if err != nil {
		return err
	}
	last := len(frames)
	if last == 0 {
		return text.Refusef("Nothing happened, so there is nothing to replay.")
	}
	var to, by int
	switch {
	case args == "end", args == "" && s.Terminal().ScreenReader:
		to = last
	case args == "":
		to = 1
	case args == "next":
		by = 1
	case args == "back":
		by = -1
	default:
		if to, err = strconv.Atoi(args); err != nil || to < 1 || to > last {
			return text.Refusef("Give a frame from 1 to %d, or next, back or end.", last)
		}
	}
	n := g.cursors.step(s, g.Info.ID, "replay", func(from int) int { return cmp.Or(to, min(max(from+by, 1), last)) })
	steps := g.suggest("Next: ", "replay next", "replay back", "replay end")
	if n == last {
		steps = g.suggest("That is the end. Next: ", "replay back", "replay 1")
	}
	s.Send(append(slices.Clone(frames[n-1]), text.Slider{Label: "Frame", Value: n, Max: last, Command: g.Info.ID + " replay"}, steps)...)
	return nil
}

func (g *hosted) solutions(s *mud.Session, _ string) error {
	if g.tableOf(s) != nil {
		return errAtTable("Solutions are not")
	}
	a, _, err := g.current(s)
	if err != nil {
		return err
	}
	if !a.perfect() {
		return text.Refusef("Other solutions unlock after a perfect result: par, with no help.")
	}
	boards, err := withMatch(g, callerOf(s), heavy, a, func(ctx context.Context, match game.Match) ([]text.Doc, error) {
		return g.solutionBoards(ctx, a, match)
	})
	if err != nil {
		return err
	}
	if len(boards) == 1 {
		s.Send(text.Linef("There is no other: yours is the only best solution."))
		return nil
	}
	n := g.cursors.step(s, g.Info.ID, "solutions", func(from int) int { return (from + 1) % len(boards) })
	heading := text.Line{text.Title.Strf("Solution %d of %d", cmp.Or(n, len(boards)), len(boards))}
	if n == 0 {
		heading = append(heading, text.Title.Str(": your own"))
	}
	s.Send(slices.Concat(text.Doc{heading}, boards[n], text.Doc{g.suggest("Next: ", "solutions")})...)
	return nil
}

// solutionBoards returns the player's own final board, and then each best one that differs.
func (g *hosted) solutionBoards(ctx context.Context, a attempt, own game.Match) ([]text.Doc, error) {
	solver, err := as[game.Solver](own)
	if err != nil {
		return nil, err
	}
	solutions, err := solver.Solutions(ctx)
	if err != nil {
		return nil, err
	}
	var boards []text.Doc
	seen := map[string]bool{}
	for _, moves := range append([][]game.Move{a.moves()}, solutions...) {
		match, err := g.Replay(ctx, a.Puzzle, moves)
		if err != nil {
			return nil, err
		}
		view, err := match.View(ctx, 0)
		if err != nil {
			return nil, err
		}
		if drawn := view.Board.String(); !seen[drawn] {
			boards, seen[drawn] = append(boards, view.Board), true
		}
	}
	return boards, nil
}
