package mystery

import (
	"context"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A match is one attempt. Everything shown before the end is a method of the
// notebook, which has no way to the truth.
type match struct {
	notebook
	truth *village.Case
}

// A notebook is all that the player knows.
type notebook struct {
	rules   village.Rules
	cast    village.Village // the kinds, in no order unless the rules are open
	level   level
	entries []entry
	notes   [village.MaxSeats + 1]string
	noted   text.Line // what the last move did, if it was a note
}

// An entry is one day in the notebook.
type entry struct {
	village.Day
	order
	sighting detective.Sighting
}

// An order is a mini as the player asked for it.
type order struct {
	start  int
	source string
	scan   *scan // if the program was written by that verb
}

// Play implements [game.Match].
func (m *match) Play(_ context.Context, move game.Move) error {
	if move.Verb == "note" {
		return m.note(move.Args)
	}
	o, err := m.order(move)
	if err != nil {
		return err
	}
	program, err := Compile(o.source)
	if err != nil {
		return err
	}
	day := m.truth.Send(program, o.start)
	m.entries, m.noted = append(m.entries, entry{day, o, detective.Read(m.cast.Size, day)}), nil
	return nil
}

func (n *notebook) order(move game.Move) (o order, err error) {
	switch move.Verb {
	case "submit":
		o.source = move.Body
		o.start, err = parseSeat(move.Args, n.cast.Size, "`mystery submit 1 set 3 detonate`")
	case "scan":
		if o.scan, err = parseScan(move.Args, n.cast.Size); err == nil {
			o.start, o.source = o.scan.seats[0], o.scan.source()
		}
	case "again":
		if len(n.entries) == 0 {
			return o, refuse("You have not sent a mini yet. Begin with `mystery scan 5-6`.")
		}
		if o = n.entries[len(n.entries)-1].order; move.Args != "" {
			o.scan = nil
			o.start, err = parseSeat(move.Args, n.cast.Size, "`mystery again 3`")
		}
	default:
		err = fmt.Errorf("%q is not a move", move.Verb)
	}
	return o, err
}

// View implements [game.Match].
func (m *match) View(context.Context, int) (game.View, error) {
	view := game.View{Goal: m.goal(), Report: m.report()}
	if m.truth.Ending == village.Unsolved {
		view.Board = slices.Concat(m.briefing(), text.Doc{text.Line{}, m.board()}, m.margin(), m.history(), m.otherVerbs())
		view.Status, view.Next = m.status(), m.next()
	} else {
		view.Board = m.history()
	}
	m.conclude(&view)
	return view, nil
}

// Answer implements [game.Answerer].
func (m *match) Answer(ctx context.Context, question game.Move) (text.Doc, error) {
	if question.Verb == "review" {
		return m.review(ctx)
	}
	return m.log(question.Args)
}

func (n *notebook) days() []village.Day {
	days := make([]village.Day, len(n.entries))
	for i, e := range n.entries {
		days[i] = e.Day
	}
	return days
}
