package table

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// followPlayers keeps the tables in step with who comes and goes.
func (ts *Tables) followPlayers() {
	h := ts.Host
	ts.Where.Changed = ts.lookedAway
	mud.On(h, func(e mud.LoggedIn) { e.Session.Report(ts.loggedIn(e.Session)) })
	mud.On(h, func(e behaviors.Walk) { e.Session.Report(ts.walked(e)) })
	mud.On(h, func(e mud.Quitting) {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		if a := ts.online[e.Session.Player().Thing]; a != nil {
			a.quitting = true
		}
	})
	mud.On(h, ts.loggedOut)
}

// loggedIn says what happened while a player was away, and puts them back.
func (ts *Tables) loggedIn(s *mud.Session) error {
	player := s.Player()
	if t := ts.seatOf(player.Thing); t != nil {
		t.tend() // so that a seat that has lapsed is in the news
		ts.log("renaming a player at a table", t.replace(player.Thing, player))
	}
	ts.mu.Lock()
	ts.online[player.Thing] = &attendee{session: s}
	delete(ts.dropped, player.Thing)
	ts.mu.Unlock()
	ts.log("renaming a player at a table", ts.finishRenaming(player))
	if err := ts.tellNews(s); err != nil {
		return err
	}
	return errors.Join(ts.sitAgain(s), ts.visitAgain(s))
}

// tellNews passes on what storage format 2 kept for a player's next login.
func (ts *Tables) tellNews(s *mud.Session) error {
	old := ts.Where.Of(s).News
	if len(old) == 0 {
		return nil
	}
	return ts.Host.Update(func(tx *mud.Tx) (err error) {
		for _, news := range old {
			err = errors.Join(err, ts.World.Notify(tx, s.Player(), text.Linef("%s", news)))
		}
		return errors.Join(err, ts.Where.Edit(tx, s.Player().Thing, func(at *whereabouts.State) { at.News = nil }))
	})
}

func (ts *Tables) sitAgain(s *mud.Session) error {
	t := ts.seatOf(s.Player().Thing)
	if t == nil {
		return nil
	}
	t.rewind()
	if t.presenceOf(t.now(), s.Player().Thing) != looking {
		s.Send(text.Line{}, text.Line{text.Strf("You still have your seat at %s. To go back, ", t.now().Name), text.Cmd("sit"), text.Str(".")})
		return nil
	}
	s.Send(text.Line{}, text.Linef("You still have your seat at %s.", t.now().Name))
	return t.comeBack(s)
}

// comeBack shows the table to a sitter who has returned, and deals if it was waiting for them.
func (t *table) comeBack(s *mud.Session) error {
	others := slices.DeleteFunc(t.audience(t.now()), func(other *mud.Session) bool { return other == s })
	mud.Broadcast(others, text.Line{text.Faint.Strf("%s is back.", s.Player().Name)})
	return t.change(s.Player().Thing, func(d *draft) error {
		d.welcome(s, everything)
		if d.t.presenceOf(d.before, d.by) != looking {
			return nil
		}
		return d.proceed()
	})
}

// visitAgain goes on with a watch. A slow game is shown only on a stage, which a reload
// must bring back; elsewhere it is among what waits at login.
func (ts *Tables) visitAgain(s *mud.Session) error {
	at := ts.Where.Of(s)
	address, visiting := at.Visits[at.Game]
	if !visiting {
		return nil
	}
	err := ts.withAddress(s.Player().Thing, address, func(t *table) error {
		st := t.now()
		switch {
		case st.Slow && st.sheet == nil && len(st.Sitters) == 0, (st.Slow || st.past) && !s.Terminal().Stage:
			return nil
		case !st.Slow && !st.past && len(st.Sitters) == 0 && !s.Terminal().Stage: // a page goes back to its address
			return ErrGone
		case !st.Slow && !st.past:
			s.Send(text.Line{}, text.Line{text.Strf("You are still watching %s. To stop, ", st.Name), text.Cmd("stand"), text.Str(".")})
		}
		return t.change(s.Player().Thing, func(d *draft) error {
			d.welcome(s, everything)
			d.visit(s)
			return nil
		})
	})
	if !errors.Is(err, ErrGone) {
		return err
	}
	why := "Your watch at the " + at.Game + " table ended while you were away."
	s.Send(text.Line{}, text.Line{text.Near.Str(why)})
	return ts.EndVisit(s, at.Game, why)
}

func (ts *Tables) loggedOut(e mud.LoggedOut) {
	player := e.Session.Player()
	t := ts.seatOf(player.Thing)
	expected := t != nil && ts.inFront(e.Session, t.now()) && !t.now().breakingUp()
	ts.mu.Lock()
	a := ts.online[player.Thing]
	if a != nil {
		ts.setVisit(a, nil)
	}
	if expected && a != nil && !a.quitting && ts.seats[player.Thing] == t {
		ts.dropped[player.Thing] = ts.Host.Now()
	}
	delete(ts.online, player.Thing)
	ts.mu.Unlock()
	if t != nil {
		t.sayKept(player)
	}
}

// sayKept starts the clock of a sitter who has gone, and tells the table. It returns the words.
func (t *table) sayKept(player mud.Player) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wind()
	st := t.now()
	kept := " seat at " + st.Name + " is kept for up to " + screen.Length(t.clocks.Kept(t.all.Host.Now(), player.Thing)) + "."
	mud.Broadcast(append(t.audience(st), t.all.bystanders(st.Spot.Room)...), text.Line{text.Faint.Str(player.Name + "'s" + kept)})
	return kept
}

// walked keeps a seat in a game against others as for a dropped link, and frees any
// other. It matters only to a table that has a room.
func (ts *Tables) walked(walk behaviors.Walk) error {
	s, player := walk.Session, walk.Session.Player()
	if t := ts.visitOf(player.Thing); t != nil && t.now().Slow {
		ts.follow(player.Thing, nil) // what they say is for the room again
	} else if t != nil && walk.From == t.now().Spot.Room && !ts.inRoom(s, t.now()) {
		if err := ts.EndVisit(s, t.now().Game, "You walked away from watching "+t.now().Name+"."); err != nil {
			return err
		}
	}
	t := ts.seatOf(player.Thing)
	if t == nil {
		return nil
	}
	t.tend()
	switch st := t.now(); {
	case !st.Seats(player.Thing):
	case walk.To == st.Spot.Room:
		s.Send(text.Linef("You are back in your seat at %s.", st.Name))
		return t.comeBack(s)
	case walk.From != st.Spot.Room:
	case st.match().Playing(player.Thing):
		s.Send(text.Line{
			text.Str("Your" + t.sayKept(player) + " To go back, "), text.Cmd("sit"), text.Str("; to give it up, "), text.Example("stand"), text.Str("."),
		})
	default:
		return t.free(walkedOff, player.Thing)
	}
	return nil
}
