package mystery

import (
	"context"
	"fmt"
	"slices"
	"strconv"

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
	command
	rules   village.Rules
	cast    village.Village // the kinds, in no order unless the rules are open
	level   level
	entries []entry
	notes   [village.MaxSeats + 1]string
	noted   text.Line // what the last move did, if it was a note

	// The parts of the screen that outlast a move.
	records   []seatRecord
	yesterday []seatRecord // the records before the latest report
	heading   text.Line
}

// An entry is one day in the notebook.
type entry struct {
	village.Day
	order
	sighting detective.Sighting
	wiped    village.Seats // see [notebook.wipedOn]
	row      []text.Line   // in the history
}

// An order is a mini as the player asked for it.
type order struct {
	start  int
	source string
	scan   *scan // if the program was written by that verb
}

func (c command) start(puzzle village.Puzzle, l level) (game.Match, error) {
	truth, err := village.NewCase(puzzle)
	if err != nil {
		return nil, err
	}
	cast, err := puzzle.Roster()
	if err != nil {
		return nil, err
	}
	m := &match{truth: truth, notebook: notebook{command: c, rules: puzzle.Rules, cast: cast, level: l}}
	m.records, m.heading = m.blankRecords(), m.goal()
	m.yesterday = m.records
	return m, nil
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
	m.enter(m.truth.Send(program, o.start), o)
	return nil
}

// enter writes a day into the notebook.
func (n *notebook) enter(day village.Day, o order) {
	e := entry{Day: day, order: o, sighting: detective.Read(n.cast, day)}
	e.wiped = n.wipedOn(&e)
	e.row = []text.Line{{text.Faint.Str("Day " + strconv.Itoa(len(n.entries)+1))}, {text.Str(n.brief(&e))}, n.daySummary(&e)}
	n.entries, n.noted = append(n.entries, e), nil
	n.yesterday, n.records = n.records, slices.Clone(n.records)
	n.record(&e)
}

func (n *notebook) order(move game.Move) (o order, err error) {
	switch move.Verb {
	case "submit":
		o.source = move.Body
		o.start, err = n.parseSeat(move.Args, n.cast.Size, "`$ submit 1 set 3 detonate`")
	case "scan":
		o.scan, err = n.parseScan(move.Args, n.cast.Size)
		if err == nil {
			o.start, o.source = o.scan.seats[0], o.scan.source(n.cast)
			err = n.checkFuse(o.scan)
		}
	case "again":
		if len(n.entries) == 0 {
			return o, n.refuse("You have not sent a mini yet. Begin with `$ %s`.", n.firstScan())
		}
		o = n.entries[len(n.entries)-1].order
		if move.Args != "" {
			o.scan = nil
			o.start, err = n.parseSeat(move.Args, n.cast.Size, "`$ again 3`")
		}
	default:
		err = fmt.Errorf("%q is not a move", move.Verb)
	}
	return o, err
}

// View implements [game.Match].
func (m *match) View(ctx context.Context, _ int) (game.View, error) {
	view, seats := game.View{Goal: m.heading, Report: m.report()}, m.seats(game.Plain(ctx))
	if m.truth.Ending == village.Unsolved {
		view.Board, view.Status, view.Next = m.screen(seats), m.status(), m.next()
	} else {
		view.Board = append(m.appendHistory(text.Doc{text.Line{}, seats}), text.Line{})
	}
	m.conclude(&view)
	return view, nil
}

// seats is the village. Its film is most of the work of a view.
func (m *match) seats(plain bool) text.Block {
	switch over := m.truth.Ending != village.Unsolved; {
	case over && plain:
		return revealedPicture(m.truth.Now)
	case over:
		return m.finale()
	case plain:
		return m.board()
	}
	return m.scene()
}

// screen puts the seats first, so that they stay still while the rest grows.
func (n *notebook) screen(seats text.Block) text.Doc {
	doc := append(make(text.Doc, 0, 8), text.Line{}, seats)
	return append(n.appendHistory(append(doc, n.writtenNotes()...)), n.footer()...)
}

// Answer implements [game.Answerer].
func (m *match) Answer(ctx context.Context, question game.Move) (text.Doc, error) {
	switch question.Verb {
	case "review":
		return m.review(ctx)
	case "draft":
		return m.draft(question.Args)
	case "log":
		return m.log(question.Args)
	case "briefing":
		if question.Args != "" {
			return nil, m.refuse("Type just `$ briefing`.")
		}
		return m.briefing(), nil
	}
	return testBench{m.command, m.cast}.answer(question)
}

func (n *notebook) days() []village.Day {
	days := make([]village.Day, len(n.entries))
	for i, e := range n.entries {
		days[i] = e.Day
	}
	return days
}
