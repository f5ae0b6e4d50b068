package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Match is a position in a game, for one goroutine at a time.
type Match struct {
	Asker
	game  Game
	seats int  // 1 unless they oppose each other
	party bool // the views' Party says who may move, and not their Turn
}

// A Viewer is a seat whose view is wanted.
type Viewer struct {
	Seat     int
	Controls bool // someone there has a screen for them
	Plain    bool // nobody there can see a drawing, so its picture will do
}

// A View is a game's, and what follows from it for that seat.
type View struct {
	game.View
	Controls text.Doc // if they were asked for, and the seat is due
	Due      bool     // the seat may move
	Out      bool     // it only watches, though others may play on
	Over     bool     // the match has ended, for every seat
	// Redundant says that Next only lists the moves that Controls offer.
	Redundant bool
}

// Views holds a view for each seat that was asked for.
type Views map[int]View

// Step makes moves, and returns the views that follow. Whether the match is over,
// and who is due, can be known only if every seat is among the viewers. Ended says
// that it is over whatever they show, as after a resignation.
//
// After an error the match may hold part of the step.
func (m *Match) Step(ctx context.Context, moves []game.Move, viewers []Viewer, ended bool) (Views, error) {
	requests := make([]Request, 0, len(moves)+len(viewers))
	for _, move := range moves {
		requests = append(requests, requestFor(move))
	}
	for _, viewer := range viewers {
		requests = append(requests, Request{Op: OpView, Seat: viewer.Seat, Controls: viewer.Controls, Plain: viewer.Plain})
	}
	replies, err := m.askAll(ctx, requests)
	if failed := len(replies) - len(moves); err != nil && failed >= 0 && failed < len(viewers) {
		return nil, fmt.Errorf("the View for seat %d: %w", viewers[failed].Seat, err)
	} else if err != nil {
		return nil, err
	}
	views := make(Views, len(viewers))
	for i, viewer := range viewers {
		v := replies[len(moves)+i].View
		views[viewer.Seat] = View{View: *v, Out: v.Party.Out || v.Outcome != game.Playing}
	}
	over := ended || m.decided(views)
	for _, viewer := range viewers {
		view := views[viewer.Seat]
		view.Over, view.Due = over, !over && m.due(viewer.Seat, views)
		if err := m.complete(ctx, viewer, &view); err != nil {
			return nil, err
		}
		views[viewer.Seat] = view
	}
	return views, nil
}

func (m *Match) askAll(ctx context.Context, requests []Request) ([]Reply, error) {
	if batcher, ok := m.Asker.(Batcher); ok {
		return batcher.AskAll(ctx, requests)
	}
	replies := make([]Reply, 0, len(requests))
	for _, q := range requests {
		reply, err := m.Ask(ctx, q)
		if err != nil {
			return replies, err
		}
		replies = append(replies, reply)
	}
	return replies, nil
}

// Foresee is for a game file's side. It adds to the reply to a view what the host would ask for
// next, if the view shows that its seat is due. Whatever fails is left for the host to ask.
func (m *Match) Foresee(ctx context.Context, q Request, r *Reply) {
	v := r.View
	if v.Outcome != game.Playing || q.Seat < 0 {
		return
	}
	due := v.Turn == q.Seat
	if m.game.Info.MinSeats > 0 {
		due = !v.Party.Out && slices.Contains(v.Party.Due, q.Seat)
	}
	if !due {
		return
	}
	defer func() { _ = recover() }()
	var moves, controls Reply
	var err error
	if m.lists() {
		moves, err = m.Ask(ctx, Request{Op: OpMoves, Seat: q.Seat})
	}
	if q.Controls && err == nil {
		controls, err = m.Ask(ctx, Request{Op: OpControls, Seat: q.Seat})
	}
	if err == nil {
		r.Offer(moves.Moves, controls.Doc)
	}
}

// Offer adds a seat's moves and controls to the reply to its view, unless the moves are too many to send unasked.
func (r *Reply) Offer(moves []game.Move, controls text.Doc) {
	const eachMove, most = 16, 4 << 10
	size := 0
	for _, move := range moves {
		size += eachMove + len(move.Args) + len(move.Body)
	}
	if size <= most {
		r.Due, r.Moves, r.Doc = true, moves, controls
	}
}

// decided goes by the first seat, except in a party, where some may play on.
func (m *Match) decided(views Views) bool {
	if !m.party {
		return views[0].Outcome != game.Playing
	}
	for seat := range m.seats {
		if views[seat].Outcome == game.Playing {
			return false
		}
	}
	return true
}

func (m *Match) due(seat int, views Views) bool {
	switch {
	case seat == game.Spectator:
		return false
	case m.party:
		return !views[seat].Out && slices.Contains(views[seat].Party.Due, seat)
	}
	// The first seat's view says whose turn it is. If it names nobody, it is theirs.
	if turn := views[0].Turn; turn >= 0 && turn < m.seats {
		return seat == turn
	}
	return seat == 0
}

// complete adds what is asked for only when it is needed: the ending, or the controls.
func (m *Match) complete(ctx context.Context, viewer Viewer, view *View) error {
	switch {
	case view.Over:
		ending, err := m.Ask(ctx, Request{Op: OpEnd, Seat: viewer.Seat})
		if err != nil {
			return fmt.Errorf("the End for seat %d: %w", viewer.Seat, err)
		}
		if ending.Share != nil {
			view.Share = ending.Share
		}
		if ending.Reveal != nil {
			view.Reveal = ending.Reveal
		}
	case view.Due && viewer.Controls:
		controls, err := m.Ask(ctx, Request{Op: OpControls, Seat: viewer.Seat})
		if err != nil {
			return fmt.Errorf("the Controls for seat %d: %w", viewer.Seat, err)
		}
		view.Controls = controls.Doc
	}
	return m.supply(ctx, viewer, view)
}

// NewNames is the verb of a move that gives the seats the names in its Args. It is
// recorded like any other, since the moves after it may use them.
const NewNames = "!names"

func requestFor(move game.Move) Request {
	if move.Verb == NewNames {
		return Request{Op: OpNames, Names: strings.Fields(move.Args)}
	}
	return Request{Op: OpPlay, Move: move}
}

// Plainly returns a view without what only a browser shows.
func Plainly(v game.View) game.View {
	for _, doc := range []*text.Doc{&v.Board, &v.Report} {
		*doc = slices.Clone(*doc)
		for i, block := range *doc {
			if drawing, ok := block.(text.Drawing); ok {
				block = drawing.Picture
			}
			if picture, ok := block.(text.Picture); ok {
				picture.Tiles = nil
				(*doc)[i] = picture
			}
		}
	}
	return v
}
