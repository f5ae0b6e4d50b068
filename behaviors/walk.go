package behaviors

import (
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// crowd is how many people a room holds before comings and goings pass
// unremarked and lists of names are cut short.
const crowd = 24

// Walk is the event of a player going through an exit.
type Walk struct {
	Session  *mud.Session
	From, To mud.Thing
}

func (w *World) addWalking() {
	short := map[string]string{"northeast": "ne", "southeast": "se", "southwest": "sw", "northwest": "nw"}
	for _, direction := range worldfile.Directions() {
		command := mud.Command{
			Name: direction, Aliases: []string{direction[:1]}, Group: lookGroup,
			Help: text.Doc{text.Linef("  Walk %s, if the room has that exit.", direction)},
			Run:  func(s *mud.Session, _ string) error { return w.walk(s, direction) },
		}
		if alias, ok := short[direction]; ok {
			command.Aliases = []string{alias}
		}
		if direction == "north" {
			command.Summary = "Walk; also n, e, s, w, u, d and so on"
		}
		w.host.AddCommand(command)
	}
	mud.On(w.host, func(e mud.LoggedIn) { w.enter(e.Session, e.New) })
	mud.On(w.host, func(e mud.LoggedOut) {
		if from := w.presence.roomOf(e.Session); from != nil {
			w.presence.place(e.Session, nil)
			w.remark(from, e.Session, " goes home.")
		}
	})
}

func (w *World) enter(s *mud.Session, isNew bool) {
	here := w.start
	s.Report(w.host.View(func(tx *mud.Tx) error {
		last, err := w.location.Get(tx, s.Player().Thing)
		if r := w.rooms[last]; r != nil { // the world file may have changed
			here = r
		}
		return err
	}))
	w.presence.place(s, here)
	w.remark(here, s, " arrives.")
	s.Send(append(text.Doc{text.Line{}}, w.describe(here, s)...)...)
	if isNew {
		s.Send(text.Line{}, text.Line{text.Str("Make yourself at home. Type "), text.Cmd("help"), text.Str(" whenever you like.")})
	}
}

func (w *World) walk(s *mud.Session, direction string) error {
	from := w.presence.roomOf(s)
	id, open := from.Exits[direction]
	if !open {
		return text.Refusal{text.Linef("You cannot go %s from here.", direction), from.exitsLine()}
	}
	return w.move(s, from, w.rooms[roomThing(id)], " goes "+direction+".")
}

// Move takes a player to any room, as if they had walked: it raises [Walk],
// saves their place and shows them the room.
func (w *World) Move(s *mud.Session, to mud.Thing) error {
	from, r := w.presence.roomOf(s), w.rooms[to]
	if r == nil {
		return text.Refusef("There is no such room.")
	}
	if from == nil || from == r {
		return nil
	}
	return w.move(s, from, r, " leaves.")
}

func (w *World) move(s *mud.Session, from, to *room, leaving string) error {
	return mud.Raise(w.host, Walk{s, from.thing, to.thing}, func() error {
		err := w.host.Update(func(tx *mud.Tx) error { return w.location.Set(tx, s.Player().Thing, to.thing) })
		if err != nil {
			return err
		}
		w.presence.place(s, to)
		w.remark(from, s, leaving)
		w.remark(to, s, " comes in.")
		s.Send(w.describe(to, s)...)
		return nil
	})
}

// remark tells a room that someone has come or gone, unless it is crowded.
func (w *World) remark(r *room, s *mud.Session, did string) {
	if others, total := w.presence.others(r, s, crowd); total <= crowd && !s.Player().Guest {
		mud.Broadcast(w.presence.listening(s, others), text.Line{text.Name.Str(s.Player().Name), text.Faint.Str(did)})
	}
}
