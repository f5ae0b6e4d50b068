package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Watch shows a player a table, or one of its finished games, and accepts nothing.
func (ts *Tables) Watch(s *mud.Session, address seating.Address) error {
	return ts.withAddress(s.Player().Thing, address, func(t *table) error {
		t.tend()
		return t.visit(s, false)
	})
}

// WatchAt is Watch, for whoever is or comes to be at a spot.
func (ts *Tables) WatchAt(s *mud.Session, blank seating.Seating) error {
	return ts.withNew(s, blank, func(t *table) error { return t.visit(s, false) })
}

// withAddress is with, for an address that may be of a past game. A table that has gone
// leads to the last of its games that the player has kept.
func (ts *Tables) withAddress(player mud.Thing, address seating.Address, fn func(*table) error) error {
	var id string
	err := ts.with(address.Code, func(t *table) error {
		id = t.now().Game
		if st := t.now(); address.Number == 0 || address == st.Latest() && st.underWay() {
			return fn(t)
		}
		return ErrGone
	})
	if !errors.Is(err, ErrGone) {
		return err
	}
	t, err := ts.past(player, address, id)
	if err != nil {
		return err
	}
	return fn(t)
}

// past returns a table of its own for a finished match. The id of its game may be unknown.
func (ts *Tables) past(player mud.Thing, address seating.Address, id string) (*table, error) {
	var sheet *ledger.Sheet
	err := ts.Host.View(func(tx *mud.Tx) error {
		history, err := ts.Store.History(tx, player)
		for _, e := range slices.Backward(history) {
			if id == "" && e.Address.Code == address.Code {
				id, address.Number = e.Game, cmp.Or(address.Number, e.Address.Number)
			}
		}
		if id != "" {
			sheet, err = ts.Store.Book(id).Load(tx, address.MatchID())
		}
		return err
	})
	if err != nil || sheet == nil || !sheet.Over() {
		return nil, cmp.Or(err, ErrGone)
	}
	t := &table{all: ts, code: address.Code, users: 1}
	t.state.Store(&state{
		Seating: seating.Seating{Code: address.Code, Game: id, Name: "the table", Slow: sheet.Slow, Dealt: address.Number, Shown: true},
		sheet:   sheet, past: true,
	})
	return t, nil
}

// visit has a player look at a table without taking a live seat there.
func (t *table) visit(s *mud.Session, accept bool) error {
	ts, st, player := t.all, t.now(), s.Player()
	seat := ts.seatOf(player.Thing)
	switch {
	case seat == t:
		return t.resume(s, false)
	case st.Slow && st.sheet == nil && len(st.Sitters) == 0:
		return text.Refuse(text.Str("That challenge was declined, or has lapsed. See "), text.Cmd("matches"), text.Str("."))
	}
	if err := ts.stopWatchingOthers(s, t); err != nil {
		return err
	}
	if seat == nil { // or they would walk away from it
		if err := ts.goTo(s, st.Spot.Room); err != nil {
			return err
		}
	}
	missed := t.missedBy(s)
	if missed == everything && !st.past && st.seatFor(player.Thing) == game.Spectator && !st.Seats(player.Thing) {
		line := text.Line{text.Strf("You watch %s. To stop, ", st.Name), text.Cmd("stand")}
		if _, err := t.seatFor(st, player.Thing, false); err == nil && !st.Slow {
			line = append(line, text.Str("; to play, "), text.Cmd("sit "+st.Word()))
		}
		s.Send(append(line, text.Str(".")))
	}
	return t.change(player.Thing, func(d *draft) error {
		d.welcome(s, missed)
		d.visit(s)
		if d.game == nil && d.match().Awaits(player.Thing) { // they came in time, and could not move
			d.change.Extend()
		}
		if !accept || !d.Asks(player.Thing) {
			return nil
		}
		if err := d.mayAccept(player.Thing); err != nil {
			return err
		}
		d.accept(player)
		return d.proceed()
	})
}

// welcome has a player shown the whole table, and some of what they have missed.
func (d *draft) welcome(s *mud.Session, missed recall) {
	d.newcomer, d.missed = s, missed
	d.audience = append(slices.Clip(d.audience), viewersOf([]*mud.Session{s})...)
	if d.change != nil {
		d.change.Audience, d.change.Views = d.audience, nil
	}
}

// missedBy says how much someone needs, who is about to be shown the table.
func (t *table) missedBy(s *mud.Session) recall {
	if slices.Contains(t.audience(t.now()), s) {
		return lastReport
	}
	return everything
}

// arrive makes the table what a player is at, if it is not already.
func (d *draft) arrive(s *mud.Session) {
	ts, player := d.t.all, s.Player()
	switch at := ts.Where.Of(s); {
	case d.Slow || !d.Seats(player.Thing):
		d.visit(s)
	case !at.At(d.Game) || !takesVerbs(at, &d.state, player.Thing):
		d.relocate(player.Thing, player.Name, func(at *whereabouts.State) { at.Sit(d.Game) })
	}
}

func (d *draft) visit(s *mud.Session) {
	ts, player, address := d.t.all, s.Player(), d.address()
	if at := ts.Where.Of(s); !at.At(d.Game) || at.Visits[d.Game] != address {
		d.relocate(player.Thing, player.Name, func(at *whereabouts.State) { at.Visit(d.Game, address) })
	}
	d.visitor = s
}

// stopWatchingOthers ends a player's watch at any live table but one.
func (ts *Tables) stopWatchingOthers(s *mud.Session, but *table) error {
	if t := ts.visitOf(s.Player().Thing); t != nil && t != but && !t.now().Slow {
		return ts.EndVisit(s, t.now().Game, "You stopped watching "+t.now().Name+".")
	}
	return nil
}

// EndVisit closes what a player has opened in a game. If it was not their own wish, the
// game's moves are refused with the reason until they open something else.
func (ts *Tables) EndVisit(s *mud.Session, id, why string) error {
	player := s.Player().Thing
	if _, visiting := ts.Where.Of(s).Visits[id]; !visiting {
		return nil
	}
	t, staged := ts.visitOf(player), s.Terminal().Stage && ts.Where.Of(s).Game == id
	err := ts.Where.Update(player, func(at *whereabouts.State) {
		delete(at.Visits, id)
		if why != "" {
			at.Bar(id, why)
		} else if at.Game == id { // a verb by itself must not go on to a puzzle that they have not opened
			at.Game = ts.Seated(player).Game
		}
	})
	if err != nil {
		return err
	}
	if t != nil && t.now().Game == id && !t.now().Slow {
		s.Send(text.Linef("You stop watching %s.", t.now().Name))
	} else if why == "" {
		s.Send(text.Line{text.Str("You put the game away. It is in "), text.Cmd("matches"), text.Str(".")})
	}
	if staged && why == "" {
		s.Send(text.Stage{})
	}
	return nil
}

// Stand closes what a player is visiting, since that costs nothing, or else frees their seat.
func (ts *Tables) Stand(s *mud.Session) error {
	player, at := s.Player(), ts.Where.Of(s)
	if _, visiting := at.Visits[at.Game]; visiting {
		return ts.EndVisit(s, at.Game, "")
	}
	seat := ts.seatOf(player.Thing)
	if t := ts.visitOf(player.Thing); t != nil && (seat == nil || !ts.inFront(s, seat.now())) {
		return ts.EndVisit(s, t.now().Game, "")
	}
	if seat == nil {
		return text.Refusef("You are not at a table.")
	}
	seat.tend()
	defer seat.tend()
	return ignoreGone(seat.change(player.Thing, func(d *draft) error {
		// An old link must not forfeit a game that began after it was drawn.
		if d.game != nil && d.match().Playing(player.Thing) && d.check(place.Visit(s, d.game)) != nil {
			return text.Refuse(text.Str("That would forfeit the game. If you mean it, type "), text.Example("stand"), text.Str("."))
		}
		if err := d.confirmLeaving(s); err != nil {
			return err
		}
		d.vacate(stood, player.Thing)
		d.relocate(player.Thing, player.Name, func(at *whereabouts.State) {
			if at.Game == d.Game {
				at.Game = ""
			}
		})
		return nil
	}))
}

func (d *draft) confirmLeaving(s *mud.Session) error {
	switch m := d.match(); {
	case !m.Playing(s.Player().Thing):
		return nil
	case m.Last():
		return s.Confirm("Leave", "The game ends, and is not counted.")
	}
	return s.Confirm("Leave", "You lose this game.")
}
