package script

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A showing is what the script's view gave for a position.
type showing struct {
	of                      *position
	board, status, controls []block
}

// seatless matches an arrow function with one plain parameter, which has no way to learn the seat.
var seatless = regexp.MustCompile(`^\(?\s*\w+\s*\)?\s*=>`)

// show calls the script's view, unless every seat must be shown the same and one just has been.
func (s *Script) show(p *position, seat int) (parts showing, err error) {
	if s.shown.of == p && s.spec.seatless && !s.spec.secrets {
		return s.shown, nil
	}
	err = s.call(p.in("view"), s.seenBy(p, seat), func(v goja.Value) {
		given := s.parts(v, "board", "status", "controls")
		parts = showing{p, given[0], given[1], given[2]}
		if slices.ContainsFunc(parts.controls, func(b block) bool { return b.grid != nil || b.cards != nil || b.table != nil }) {
			panic(s.fault("controls is only for a keypad or a line on how to tap, since a terminal does not show it. Put a hand or a grid in board"))
		}
		s.shown = parts
	})
	if _, mistaken := errors.AsType[fault](err); mistaken && seat == game.Spectator {
		err = fmt.Errorf("%w (this is the view of a watcher, whose seat is -1, and who has no mine[seat])", err)
	}
	return parts, err
}

// view also returns the seat's controls.
func (s *Script) view(p *position, seat int, plain bool) (*game.View, text.Doc, error) {
	parts, err := s.show(p, seat)
	if err != nil {
		return nil, nil, err
	}
	d := drawer{id: s.spec.id, plain: plain}
	v := &game.View{Outcome: p.ending.outcome(seat)}
	if slices.Contains(p.due, seat) {
		d.legal, d.open = p.legal[seat], s.spec.open
		d.unlisted = !s.spec.has["moves"]
		v.Next = s.prompt(p.legal[seat])
	}
	v.Board, v.Status = d.doc(parts.board), joined(d.doc(parts.status))
	if s.spec.goal != "" {
		v.Goal = text.Linef("%s", s.spec.goal)
	}
	for _, r := range p.reports {
		if r.seat == everyone || r.seat == seat {
			v.Report = append(v.Report, r.doc...)
		}
	}
	if s.spec.party() && p.ending == nil {
		v.Party = game.Party{Due: p.due, Phase: p.phase, Limit: time.Duration(s.spec.seconds) * time.Second}
	} else if p.ending == nil {
		v.Turn = p.due[0]
	}
	if plain {
		return v, nil, s.rate(p, seat, v)
	}
	controls := d.doc(parts.controls)
	if controls != nil { // they must not take the place of the buttons for listed moves
		if buttons := rules.Buttons(s.spec.id, s.closed(d.legal), v.Board); links.Commands(buttons) != nil {
			controls = append(controls, buttons...)
		}
	}
	return v, controls, s.rate(p, seat, v)
}

// joined makes one line of a doc's.
func joined(doc text.Doc) (line text.Line) {
	for _, b := range doc {
		if part, isLine := b.(text.Line); isLine && line != nil {
			line = slices.Concat(line, text.Line{text.Str(" ")}, part)
		} else if isLine {
			line = part
		}
	}
	return line
}

// prompt says what to type: the legal moves, and each verb that takes any words.
func (s *Script) prompt(legal []game.Move) text.Line {
	line := rules.Prompt(s.spec.id, s.closed(legal))
	for _, verb := range s.spec.verbs {
		if s.spec.has["moves"] && !s.spec.open[verb.Name] {
			continue
		}
		lead := "Type "
		if line != nil {
			lead = " Or "
		}
		line = append(line, text.Str(lead), text.Usage(s.spec.id+" "+verb.Name, verb.Args), text.Str("."))
	}
	return line
}

// rate gives a view its score, and the words for how the match ended.
func (s *Script) rate(p *position, seat int, v *game.View) (err error) {
	if len(p.names) == 1 {
		v.Score, err = s.score(p)
		v.Summary = "after " + text.Count(v.Score, cmp.Or(s.spec.unit, "move"))
		if v.Outcome == game.Won {
			v.Summary = "in " + text.Count(v.Score, cmp.Or(s.spec.unit, "move"))
		}
	}
	if err != nil || v.Outcome == game.Playing || !s.spec.has["summary"] {
		return err
	}
	return s.call(p.in("summary"), s.with(p, seat), func(summary goja.Value) {
		v.Summary = joined(drawer{}.doc(s.blocks(summary))).String()
	})
}

// score is the number of moves, unless the script counts something else.
func (s *Script) score(p *position) (score int, err error) {
	if !s.spec.has["score"] {
		return p.moves, nil
	}
	return s.number(p, "score")
}

func (s *Script) number(p *position, function string) (n int, err error) {
	err = s.call(p.in(function), s.with(p), func(v goja.Value) {
		var ok bool
		n, ok = whole(v)
		if !ok {
			panic(s.fault("%s must return a whole number, and returned %s", function, s.describe(v)))
		}
	})
	return n, err
}

// end shows a share only what a watcher may know, since it goes to those who have yet to play.
func (s *Script) end(p *position, seat int) (share, reveal text.Doc, err error) {
	if s.spec.has["share"] {
		err = s.call(p.in("share"), s.seenBy(p, game.Spectator), func(v goja.Value) {
			share = drawer{sharing: true}.doc(s.blocks(v))
		})
	}
	if err == nil && s.spec.has["reveal"] {
		err = s.call(p.in("reveal"), s.with(p, seat), func(v goja.Value) { reveal = drawer{}.doc(s.blocks(v)) })
	}
	return share, reveal, err
}

// closed leaves out the moves of open verbs, which are only examples.
func (s *Script) closed(legal []game.Move) []game.Move {
	return slices.DeleteFunc(slices.Clone(legal), func(move game.Move) bool { return s.spec.open[move.Verb] })
}
