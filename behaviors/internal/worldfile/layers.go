package worldfile

import (
	"cmp"
	"maps"
	"slices"
)

// Additions are what modules bring to a world.
type Additions struct {
	Rooms  map[string]Room // without exits
	Exits  []Exit
	Things []Thing
}

// An Exit leads one way between two rooms.
type Exit struct{ From, Direction, To string }

// A Change is what admins have done to one room or thing. An empty field is one
// that they have left alone.
type Change struct {
	Made        bool              `json:"made,omitempty"`
	Gone        bool              `json:"gone,omitempty"`
	Name        string            `json:"name,omitempty"`
	Description string            `json:"description,omitempty"`
	Exits       map[string]string `json:"exits,omitempty"` // "" for one that is removed

	// These are for a thing that was made.
	Room     string `json:"room,omitempty"`
	Behavior string `json:"behavior,omitempty"`
	Portable bool   `json:"portable,omitempty"`
}

// Changes are all that admins have done, by id.
type Changes struct{ Rooms, Things map[string]Change }

// Thing returns the thing with an id, and whether there is one.
func (w World) Thing(id string) (Thing, bool) {
	if i := slices.IndexFunc(w.Things, func(t Thing) bool { return t.ID == id }); i >= 0 {
		return w.Things[i], true
	}
	return Thing{}, false
}

// Mentions reports whether a room or a thing has an id.
func (w World) Mentions(id string) bool {
	_, isThing := w.Thing(id)
	return isThing || w.has(id)
}

// Mentions reports whether any change is to an id, or leads to it or stands in it.
func (c Changes) Mentions(id string) bool {
	for _, changes := range []map[string]Change{c.Rooms, c.Things} {
		for changed, change := range changes {
			if changed == id || change.Room == id || slices.Contains(slices.Collect(maps.Values(change.Exits)), id) {
				return true
			}
		}
	}
	return false
}

// With returns the world with whatever additions it has room for. What it already
// has wins, so an exported world is the same with the additions as without.
func (w World) With(more Additions) World {
	out := w.clone()
	for id, room := range more.Rooms {
		if !w.has(id) {
			out.Rooms[id] = Room{room.Name, room.Description, map[string]string{}}
		}
	}
	for _, exit := range more.Exits {
		_, fromAdded := more.Rooms[exit.From]
		_, toAdded := more.Rooms[exit.To]
		takenOver := w.has(exit.From) && w.has(exit.To) && (fromAdded || toAdded)
		if !takenOver && out.has(exit.From) && out.has(exit.To) && out.Rooms[exit.From].Exits[exit.Direction] == "" {
			out.Rooms[exit.From].Exits[exit.Direction] = exit.To
		}
	}
	taken := w.thingIDs()
	for _, thing := range more.Things {
		if !taken[thing.ID] && out.has(thing.Room) {
			out.Things = append(out.Things, thing)
		}
	}
	return out
}

// Under returns the world as changes leave it. They win, detail by detail, except
// that the start stays and nothing leads to, or stands in, a room that is missing.
func (w World) Under(changes Changes) World {
	out := w.clone()
	for id, change := range changes.Rooms {
		if change.Gone && id != w.Start {
			delete(out.Rooms, id)
		} else if change.Made && !w.has(id) {
			out.Rooms[id] = Room{Exits: map[string]string{}}
		}
	}
	for id, room := range out.Rooms {
		change := changes.Rooms[id]
		for direction, to := range change.Exits {
			if to == "" || out.has(to) {
				room.Exits[direction] = to
			}
		}
		maps.DeleteFunc(room.Exits, func(_, to string) bool { return to == "" || !out.has(to) })
		out.Rooms[id] = Room{cmp.Or(change.Name, room.Name), cmp.Or(change.Description, room.Description), room.Exits}
	}
	things, taken := out.Things, w.thingIDs()
	for _, id := range slices.Sorted(maps.Keys(changes.Things)) {
		change := changes.Things[id]
		if change.Made && !taken[id] {
			things = append(things, Thing{
				ID: id, Room: change.Room, Behavior: change.Behavior, Optional: change.Behavior != "", Portable: change.Portable,
			})
		}
	}
	out.Things = nil
	for _, thing := range things {
		if change := changes.Things[thing.ID]; !change.Gone && out.has(thing.Room) {
			thing.Name, thing.Description = cmp.Or(change.Name, thing.Name), cmp.Or(change.Description, thing.Description)
			out.Things = append(out.Things, thing)
		}
	}
	return out
}

// CutOff returns the rooms from which no walk leads to the start.
func (w World) CutOff() map[string]bool {
	cutOff, entrances := map[string]bool{}, map[string][]string{}
	for id, room := range w.Rooms {
		cutOff[id] = true
		for _, to := range room.Exits {
			entrances[to] = append(entrances[to], id)
		}
	}
	for queue := []string{w.Start}; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; cutOff[id] {
			delete(cutOff, id)
			queue = append(queue, entrances[id]...)
		}
	}
	return cutOff
}

func (w World) has(room string) bool {
	_, has := w.Rooms[room]
	return has
}

func (w World) thingIDs() map[string]bool {
	ids := make(map[string]bool, len(w.Things))
	for _, thing := range w.Things {
		ids[thing.ID] = true
	}
	return ids
}

func (w World) clone() World {
	out := World{Start: w.Start, Rooms: map[string]Room{}, Things: slices.Clone(w.Things)}
	for id, room := range w.Rooms {
		room.Exits = maps.Clone(room.Exits)
		out.Rooms[id] = room
	}
	return out
}

// Clone returns a copy that shares nothing.
func (c Changes) Clone() Changes {
	out := Changes{map[string]Change{}, map[string]Change{}}
	maps.Copy(out.Things, c.Things)
	for id, change := range c.Rooms {
		change.Exits = maps.Clone(change.Exits)
		out.Rooms[id] = change
	}
	return out
}

// SetExit records that an exit leads to a room, or nowhere if to is "".
func (c Changes) SetExit(from, direction, to string) {
	change := c.Rooms[from]
	if change.Exits == nil {
		change.Exits = map[string]string{}
	}
	change.Exits[direction] = to
	c.Rooms[from] = change
}
