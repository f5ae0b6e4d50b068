package minigames

import (
	"context"
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// sharedSeats is how many can sit round one shared board.
const sharedSeats = 8

// A table is a fixture where one game is played in company.
type table struct {
	*hosted
	fixture behaviors.Fixture
	// mu makes moves take turns: of two at once, the second is judged against
	// the position that the first leaves.
	mu sync.Mutex
}

// A seating is the behavior that a table keeps.
type seating struct {
	Sitters []guest  `json:"sitters,omitempty"`
	Attempt *attempt `json:"attempt,omitempty"` // with no Result of its own
	// Sides are who began the attempt, by seat, where seats oppose each other.
	Sides []guest `json:"sides,omitempty"`
	Turn  int     `json:"turn,omitempty"`
	// Results has one for each side, once they have finished.
	Results []result `json:"results,omitempty"`
}

type guest struct {
	Thing mud.Thing `json:"thing"`
	Name  string    `json:"name"`
}

func seatOf(guests []guest, player mud.Thing) int {
	return slices.IndexFunc(guests, func(g guest) bool { return g.Thing == player })
}

func (st *seating) underWay() bool { return st.Attempt != nil && st.Results == nil }

// seats is how many the game sees: everyone round a shared board is seat 0.
func (st *seating) seats() int { return max(len(st.Sides), 1) }

func (t *table) opposed() bool { return t.Info.Seats > 1 }

func (t *table) capacity() int {
	if t.opposed() {
		return t.Info.Seats
	}
	return sharedSeats
}

// shortHanded reports whether a game against others still lacks a player.
func (t *table) shortHanded(st *seating) bool { return t.opposed() && len(st.Sitters) < t.capacity() }

func (t *table) load() (st seating, err error) {
	err = t.host.View(func(tx *mud.Tx) error {
		st, err = t.seatings.Get(tx, t.fixture.Thing)
		return err
	})
	return st, err
}

func (t *table) store(st *seating) error {
	err := t.host.Update(func(tx *mud.Tx) error { return t.seatings.Set(tx, t.fixture.Thing, *st) })
	if err == nil {
		t.tables.index(t, st.Sitters)
	}
	return err
}

// with runs fn alone at the table, once any lapsed seats are freed.
func (t *table) with(by caller, fn func(*seating) error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	st, err := t.load()
	if err != nil {
		return err
	}
	for _, who := range slices.DeleteFunc(slices.Clone(st.Sitters), func(g guest) bool { return !t.lapsed(&st, g) }) {
		if err := t.vacate(by, &st, who, " has been away too long, and loses the seat at "); err != nil {
			return err
		}
	}
	return fn(&st)
}

// seated is with, for a command that only someone at the table may give.
func (t *table) seated(s *mud.Session, fn func(*seating) error) error {
	return t.with(callerOf(s), func(st *seating) error {
		if seatOf(st.Sitters, s.Player().Thing) < 0 {
			return text.Refuse(text.Str("You no longer have a seat. Type "), text.Cmd("sit "+t.fixture.ID), text.Str("."))
		}
		return fn(st)
	})
}

// lapsed reports whether a sitter has run out of time while absent, or while
// keeping someone else from playing.
func (t *table) lapsed(st *seating, who guest) bool {
	switch {
	case !t.tables.expired(t.tables.sitterOf(who.Thing)):
		return false
	case t.sessionOf(who) == nil:
		return true
	case t.opposed() && st.underWay():
		return seatOf(st.Sides, who.Thing) == st.Turn
	}
	return len(st.Sitters) >= t.capacity()
}

func (t *table) sessionOf(who guest) *mud.Session {
	if s := t.host.Session(who.Name); s != nil && s.Player().Thing == who.Thing {
		return s
	}
	return nil
}

func (t *table) sit(s *mud.Session) error {
	return t.with(callerOf(s), func(st *seating) error {
		if len(st.Sitters) >= t.capacity() {
			return text.Refuse(text.Str("Every seat is taken, but you can "), text.Cmd("watch "+t.fixture.ID), text.Str("."))
		}
		player := s.Player()
		st.Sitters = append(st.Sitters, guest{player.Thing, player.Name})
		news := t.remark(player.Name, " sits down at ")
		t.tables.setWatching(s, nil)
		if t.opposed() && len(st.Sitters) == t.capacity() || !t.opposed() && !t.resumable(s, st) {
			return t.deal(s, st, 0, news)
		}
		if err := t.store(st); err != nil {
			return err
		}
		mud.Broadcast(t.world.Occupants(t.fixture.Room), news)
		return t.showTo(s, st)
	})
}

// resumable reports whether a shared board can be played on. One that a changed
// game cannot replay would otherwise block the table for good.
func (t *table) resumable(s *mud.Session, st *seating) bool {
	if !st.underWay() || len(st.Sitters) > 1 {
		return st.underWay()
	}
	_, err := t.view(callerOf(s), *st.Attempt, 0)
	return err == nil
}

func (t *table) stand(s *mud.Session) error {
	by := caller{context.WithoutCancel(s.Context()), s.Player().Thing} // the others must hear, even if s has gone
	return t.with(by, func(st *seating) error {
		i := seatOf(st.Sitters, s.Player().Thing)
		if i < 0 {
			return nil // the seat has just lapsed
		}
		if t.world.Room(s) != t.fixture.Room {
			defer s.Send(text.Linef("You have left your seat at %s.", t.fixture.Name))
		}
		return t.vacate(by, st, st.Sitters[i], " gets up from ")
	})
}

// vacate frees a seat. That forfeits a game against others, or calls it off if
// nobody has moved; a shared board stays for whoever comes next.
func (t *table) vacate(by caller, st *seating, who guest, how string) error {
	st.Sitters = slices.DeleteFunc(st.Sitters, func(g guest) bool { return g == who })
	forfeit := t.opposed() && st.underWay() && len(st.Attempt.Rounds) > 0
	if forfeit {
		st.resign(seatOf(st.Sides, who.Thing))
	} else if t.opposed() {
		st.Attempt, st.Sides, st.Results = nil, nil, nil
	}
	// A seat must be freed even if the game's code is failing, so that comes after.
	if err := t.store(st); err != nil {
		return err
	}
	mud.Broadcast(t.world.Occupants(t.fixture.Room), t.remark(who.Name, how))
	if !forfeit {
		return nil
	}
	views, err := t.views(by, st)
	if err == nil {
		t.publish(st, views, nil, t.ending)
	}
	return err
}

func (t *table) remark(name, did string) text.Line {
	return text.Line{text.Name.Str(name), text.Str(did + t.fixture.Name + ".")}
}
