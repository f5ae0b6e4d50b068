package table

import (
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// followPlayers keeps the tables in step with who comes and goes.
func (ts *Tables) followPlayers() {
	mud.On(ts.host, func(e mud.LoggedIn) { e.Session.Report(ts.welcome(e.Session)) })
	mud.On(ts.host, func(e behaviors.Walk) { e.Session.Report(ts.walked(e.Session, e.To)) })
	mud.On(ts.host, func(e mud.LoggedOut) {
		ts.setWatching(e.Session, nil)
		if t, _ := ts.tablesOf(e.Session.Player().Thing); t != nil {
			e.Session.Report(t.with(func() error { return t.attend(e.Session.Player(), nil, false) }))
		}
	})
	mud.On(ts.host, func(e mud.Forgotten) { ts.evict(e.Player, stood()) })
	mud.On(ts.host, func(e behaviors.Banned) {
		ts.evict(e.Player, parting{remark: stood().remark, why: "You lost your seat at %s."})
	})
}

// evict frees the seat of someone who will not be back for it.
func (ts *Tables) evict(player mud.Player, how parting) {
	if t, _ := ts.tablesOf(player.Thing); t != nil {
		if err := t.with(func() error { return t.vacate(how, player.Thing) }); err != nil {
			ts.host.Log().Error("freeing a seat", "player", player.Name, "error", err.Error())
		}
	}
}

// welcome says what happened while a player was away, and puts them back.
func (ts *Tables) welcome(s *mud.Session) error {
	player := s.Player()
	if t, _ := ts.tablesOf(player.Thing); t != nil {
		t.touch() // so that a seat that has lapsed is in the news
	}
	st := ts.where.Of(s)
	if len(st.News) > 0 {
		if err := ts.where.Update(player.Thing, func(st *whereabouts.State) { st.News = nil }); err != nil {
			return err
		}
		s.Send(text.Line{})
		for _, news := range st.News {
			s.Send(text.Line{text.Near.Str(news)})
		}
	}
	if st.Watching != "" {
		if err := ts.watchAgain(s, st.Watching); err != nil {
			return err
		}
	}
	t, _ := ts.tablesOf(player.Thing)
	if t == nil {
		return nil
	}
	return t.with(func() error {
		here := ts.world.Room(s) == t.summary.Load().room
		if err := t.attend(player, s, here); err != nil || t.visits[player.Thing] == nil {
			return err
		}
		if !here {
			s.Send(text.Line{}, text.Line{text.Strf("You still have your seat at %s. To go back, ", t.name()), text.Cmd("sit"), text.Str(".")})
			return nil
		}
		s.Send(text.Line{}, text.Linef("You still have your seat at %s.", t.name()))
		if ts.games.Find(t.gameID) == nil {
			return nil
		}
		return t.show(s)
	})
}

// walked keeps a seat in a game against others as for a dropped link, and frees any other.
func (ts *Tables) walked(s *mud.Session, to mud.Thing) error {
	player := s.Player()
	t, watched := ts.tablesOf(player.Thing)
	if watched != nil && watched.summary.Load().room != to {
		if err := ts.stopWatching(s, "You walked away from watching "+watched.name()+"."); err != nil {
			return err
		}
	}
	if t == nil {
		return nil
	}
	return t.with(func() error {
		switch here := t.summary.Load().room == to; {
		case t.visits[player.Thing] == nil:
			return nil
		case here:
			if err := t.attend(player, s, true); err != nil {
				return err
			}
			s.Send(text.Linef("You are back in your seat at %s.", t.name()))
			return t.show(s)
		case t.playing(player.Thing):
			return t.attend(player, s, false)
		}
		return t.vacate(parting{remark: stood().remark, why: "You have left your seat at %s."}, player.Thing)
	})
}

// address names a table in a player's whereabouts.
func (t *table) address() string { return t.gameID + " " + t.key }

// setWatching changes, in memory, what a player watches.
func (ts *Tables) setWatching(s *mud.Session, t *table) {
	player := s.Player().Thing
	ts.mu.Lock()
	before := ts.watching[player]
	if delete(ts.watching, player); t != nil {
		ts.watching[player] = t
	}
	ts.mu.Unlock()
	if before != nil {
		before.mu.Lock()
		before.watchers = slices.DeleteFunc(before.watchers, func(other *mud.Session) bool { return other == s })
		before.mu.Unlock()
	}
	if t != nil {
		t.mu.Lock()
		t.watchers, t.views = append(t.watchers, s), nil
		t.mu.Unlock()
	}
}

// StopWatching ends a player's watch, if they have one.
func (ts *Tables) StopWatching(s *mud.Session) error { return ts.stopWatching(s, "") }

// stopWatching takes the reason if the player did not ask to stop.
func (ts *Tables) stopWatching(s *mud.Session, why string) error {
	_, t := ts.tablesOf(s.Player().Thing)
	if t == nil {
		return nil
	}
	staged := t.staged(s)
	err := ts.where.Update(s.Player().Thing, func(st *whereabouts.State) {
		if st.Watching = ""; why != "" {
			st.Bar(t.gameID, why)
		}
	})
	if err != nil {
		return err
	}
	ts.setWatching(s, nil)
	if s.Send(text.Linef("You stop watching %s.", t.name())); staged {
		s.Send(text.Stage{})
	}
	return nil
}

func (ts *Tables) watchAgain(s *mud.Session, address string) error {
	for _, t := range ts.list(func(t *table) bool { return t.address() == address && ts.open(t) }) {
		if summary := t.summary.Load(); summary.people > 0 && summary.room == ts.world.Room(s) {
			ts.setWatching(s, t)
			s.Send(text.Line{}, text.Line{text.Strf("You are still watching %s. To stop, ", t.name()), text.Cmd("stand"), text.Str(".")})
			return t.with(func() error { return t.show(s) })
		}
	}
	id, _ := text.Cut(address)
	why := "Your watch at the " + id + " table ended while you were away."
	err := ts.where.Update(s.Player().Thing, func(st *whereabouts.State) { st.Watching = ""; st.Bar(id, why) })
	if err == nil {
		s.Send(text.Line{}, text.Line{text.Near.Str(why)})
	}
	return err
}
