// Package rooms is the map, who is where on it, and walking. It is a part of package
// behaviors, through which other modules reach it.
package rooms

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Rooms holds the rooms and who is in each. It is safe for concurrent use.
type Rooms struct {
	host      *mud.Host
	locations mud.Collection[mud.Thing] // by player
	extras    map[string]Extra          // by id; read-only once the server has started
	current   atomic.Pointer[Map]
	presence
}

// An Extra is what a module shows below the exits of its room.
type Extra = func(*mud.Session) (text.Doc, error)

// Clearing is raised inside the update in which rooms or things come or go. A guard
// forgets whatever would carry over to them, or from them.
type Clearing struct {
	Tx     *mud.Tx
	Things map[mud.Thing]bool
}

// New is for Setup. There are no rooms until [Rooms.Lay] is called.
func New(h *mud.Host) *Rooms {
	rs := &Rooms{
		host: h, locations: mud.NewCollection[mud.Thing](h, "location"), extras: map[string]Extra{},
		presence: presence{spots: map[*mud.Session]spot{}, occupants: map[mud.Thing][]*mud.Session{}},
	}
	rs.current.Store(&Map{})
	h.AddCommands(rs.homeCommand)
	mud.On(h, rs.enter)
	mud.On(h, func(e mud.LoggedOut) { rs.remark(rs.remove(e.Session), e.Session, " goes home.") })
	mud.Guard(h, func(e mud.Forgetting) error { return rs.locations.Delete(e.Tx, string(e.Player.Thing)) })
	mud.Guard(h, rs.forgetLocations)
	return rs
}

// SetExtra is for Setup.
func (rs *Rooms) SetExtra(id string, extra Extra) { rs.extras[id] = extra }

// A Map is the rooms at one moment. It never changes: a new one is built whole and
// swapped in, so reading takes no lock.
type Map struct {
	Rooms map[mud.Thing]*Room
	Start *Room
}

// A Room is a place on a Map.
type Room struct {
	worldfile.Room
	ID     string
	Thing  mud.Thing
	CutOff bool      // no walk leads from it to the start
	Data   text.Data // for a client's mapper

	exitsLine text.Line
}

// Map returns the rooms as they are now.
func (rs *Rooms) Map() *Map { return rs.current.Load() }

// Lay swaps in a plan's rooms. Call [Rooms.Rescue] afterwards, with no lock held.
func (rs *Rooms) Lay(plan worldfile.World) {
	m, cutOff := &Map{Rooms: map[mud.Thing]*Room{}}, plan.CutOff()
	for id, planned := range plan.Rooms {
		m.Rooms[Thing(id)] = &Room{
			Room: planned, ID: id, Thing: Thing(id), CutOff: cutOff[id],
			Data: mapperData(id, planned), exitsLine: exitsLine(planned, cutOff[id]),
		}
	}
	m.Start = m.Rooms[Thing(plan.Start)]
	rs.current.Store(m)
}

// Name returns a room's name, or "" if there is no such room.
func (rs *Rooms) Name(room mud.Thing) string {
	if r := rs.Map().Rooms[room]; r != nil {
		return r.Name
	}
	return ""
}

// Here returns a player's room. For the moment between its destruction and their
// removal, that is the start.
func (rs *Rooms) Here(s *mud.Session) *Room {
	m := rs.Map()
	return cmp.Or(m.Rooms[rs.Of(s)], m.Start)
}

// Thing returns the Thing of the room with an id.
func Thing(id string) mud.Thing { return mud.Thing("room/" + id) }

// ID is the reverse of [Thing].
func ID(room mud.Thing) string { return strings.TrimPrefix(string(room), "room/") }

// IsRoom tells a room, present or past, from a player or a thing.
func IsRoom(thing mud.Thing) bool { return strings.HasPrefix(string(thing), "room/") }
