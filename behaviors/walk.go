package behaviors

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// crowd is how many people a room holds before comings and goings pass
// unremarked and lists of names are cut short.
const crowd = 24

// Walk is the event of a player going through an exit, or being moved. It is
// raised on the goroutine of whoever moves them.
type Walk struct {
	Session  *mud.Session
	From, To mud.Thing
}

func (w *World) addWalking() {
	for _, direction := range worldfile.Directions() {
		command := mud.Command{
			Name: direction, Aliases: []string{shortFor(direction)}, Group: lookGroup, Bare: true,
			Help: text.Doc{text.Linef("  Walk %s, if the room has that exit.", direction)},
			Run:  func(s *mud.Session, _ string) error { return w.walk(s, direction) },
		}
		if direction == "north" {
			command.Summary = "Walk; also n, e, s, w, u, d and so on"
		}
		w.host.AddCommand(command)
	}
	home := []mud.Command{{
		Name: "home", Bare: true, Group: lookGroup, Summary: "Go back to the start, since no exit leads there",
		Run: func(s *mud.Session, _ string) error { return w.Move(s, w.layout.Load().start.thing) },
	}}
	w.host.AddCommands(func(s *mud.Session) []mud.Command {
		if w.here(s).cutOff {
			return home
		}
		return nil
	})
	mud.Guard(w.host, func(e mud.Forgetting) error { return w.location.Delete(e.Tx, string(e.Player.Thing)) })
	mud.Guard(w.host, w.forgetLocations)
	mud.On(w.host, func(e mud.LoggedIn) { w.enter(e.Session, e.New) })
	mud.On(w.host, func(e mud.LoggedOut) { w.remark(w.presence.leave(e.Session), e.Session, " goes home.") })
}

// forgetLocations has whoever is logged out in a room that is cleared come back at the start.
func (w *World) forgetLocations(e clearing) error {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(e.things)), isRoom) {
		return nil
	}
	players, err := w.location.Keys(e.tx, "", 0)
	for _, player := range players {
		if room, _, _ := w.location.Get(e.tx, player); e.things[room] {
			err = errors.Join(err, w.location.Delete(e.tx, player))
		}
	}
	return err
}

func (w *World) enter(s *mud.Session, isNew bool) {
	l := w.layout.Load()
	var last mud.Thing
	s.Report(w.host.View(func(tx *mud.Tx) (err error) {
		last, _, err = w.location.Get(tx, string(s.Player().Thing))
		return err
	}))
	here := cmp.Or(l.rooms[last], l.start)
	if last != "" && last != here.thing { // or they would be back there if it ever returned
		s.Report(w.host.Update(func(tx *mud.Tx) error { return w.location.Delete(tx, string(s.Player().Thing)) }))
	}
	w.presence.enter(s, here.thing)
	w.remark(here.thing, s, " arrives.")
	w.show(here, s, text.Line{})
	if isNew {
		s.Send(text.Line{}, text.Line{text.Str("Make yourself at home. Type "), text.Cmd("help"), text.Str(" whenever you like.")})
	}
	w.rescueOne(s)
}

func (w *World) walk(s *mud.Session, direction string) error {
	from := w.here(s)
	id, open := from.Exits[direction]
	if !open {
		return text.Refusal{text.Linef("You cannot go %s from here.", direction), from.exits}
	}
	w.comeBack(s)
	return w.move(s, roomThing(id), " goes "+direction+".")
}

// Move takes a player to any room, as if they had walked: it raises [Walk], saves
// their place and shows them the room. Any goroutine may call it, outside an update.
// It does nothing if they are there already, or have logged out.
func (w *World) Move(s *mud.Session, to mud.Thing) error {
	if from := w.Room(s); from == "" || from == to {
		return nil
	}
	return w.move(s, to, " leaves.")
}

func (w *World) move(s *mud.Session, to mud.Thing, leaving string) error {
	r, from := w.layout.Load().rooms[to], w.Room(s)
	if r == nil {
		return text.Refusef("There is no such room.")
	}
	defer w.rescueOne(s) // the room may go meanwhile
	return mud.Raise(w.host, Walk{s, from, to}, func() error {
		err := w.host.Update(func(tx *mud.Tx) error {
			tx.After(func() { from = w.presence.move(s, to) }) // so that memory and disk agree on who moved them last
			if exists, err := stillExists(tx, s.Player()); !exists {
				return err
			}
			return w.location.Put(tx, string(s.Player().Thing), to)
		})
		if err == nil && from != "" {
			w.remark(from, s, leaving)
			w.remark(to, s, " comes in.")
			w.show(r, s)
		}
		return err
	})
}

// rescue takes everyone whose room has gone to the start.
func (w *World) rescue() {
	for _, s := range w.host.Sessions() {
		w.rescueOne(s)
	}
}

func (w *World) rescueOne(s *mud.Session) {
	lost := func() bool { room := w.Room(s); return room != "" && w.layout.Load().rooms[room] == nil }
	if !lost() {
		return
	}
	s.Send(text.Line{text.Near.Str("The room that you were in is gone.")})
	start := w.layout.Load().start
	// No guard can keep a player nowhere, and there is nothing to save: a login finds the room gone too.
	arrive := func() error { w.presence.move(s, start.thing); return nil }
	if mud.Raise(w.host, Walk{s, w.Room(s), start.thing}, arrive) != nil {
		_ = arrive()
	}
	w.remark(start.thing, s, " comes in.")
	w.show(start, s)
}

// remark tells a room what someone has done, unless it is crowded. Guests go
// unremarked, since a phone reloads its page often.
func (w *World) remark(room mud.Thing, s *mud.Session, did string) {
	if others, total := w.presence.others(room, s, crowd); total <= crowd && !s.Player().Guest {
		mud.Broadcast(w.presence.listening(s, others), text.Line{nameOf(s), text.Faint.Str(did)})
	}
}

// stillExists reports whether a player's account stands, and is not a newcomer's of the same name.
func stillExists(tx *mud.Tx, player mud.Player) (bool, error) {
	found, err := tx.Player(player.Name)
	if isRefusal(err) {
		return false, nil
	}
	return err == nil && found.Thing == player.Thing, err
}

// logFailure is for work that no player is waiting on.
func (w *World) logFailure(err error) {
	if err != nil {
		w.host.Log().Error("saving failed", "error", err.Error())
	}
}
