package building

import (
	"cmp"
	"maps"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud/text"
)

// cutKind takes "room" or "thing" off the front of an id.
func cutKind(kind, words string) string {
	if word, rest := text.Cut(words); strings.EqualFold(word, kind) && rest != "" {
		return rest
	}
	return words
}

func either(one, other string) error {
	return text.Refuse(text.Str("Do you mean "), text.Example(one), text.Str(" or "), text.Example(other), text.Str("?"))
}

// exactRoom returns the room that "ID", "room ID" or "here" means, or nil. A part of
// a name will not do for what cannot be undone.
func (st site) exactRoom(words string) *rooms.Room {
	words = cutKind("room", words)
	if r := st.rooms.Map().Rooms[rooms.Thing(words)]; r != nil {
		return r
	}
	if strings.EqualFold(words, "here") {
		return st.here
	}
	return st.rooms.Map().Rooms[rooms.Thing(strings.ToLower(words))]
}

func (st site) destroy(args string) (text.Line, error) {
	near, err := st.things.Only(st.admin, args)
	if err != nil {
		return nil, err
	}
	r, byID := st.exactRoom(args), st.things.WithID(cutKind("thing", args))
	f := cmp.Or(near, byID)
	switch {
	case near != nil && byID != nil && near != byID:
		return nil, either("destroy thing "+near.ID, "destroy thing "+byID.ID)
	case f != nil && r != nil:
		return nil, either("destroy thing "+f.ID, "destroy room "+r.ID)
	case r != nil:
		return st.destroyRoom(r)
	case f == nil:
		return nil, text.Refuse(text.Str("Nothing here has that name, and no room has that id. See "), text.Cmd("rooms"), text.Str("."))
	}
	if st.isItem(f.ID) {
		return nil, ownedByModule(f.Name)
	}
	_, inBase := st.base.Thing(f.ID)
	remove(st.changes.Things, f.ID, inBase)
	return text.Linef("You destroy %s.", f.Name), nil
}

func (st site) destroyRoom(r *rooms.Room) (text.Line, error) {
	id := r.ID
	_, added := st.added.Rooms[id]
	f := st.things.FirstOf(r.Thing)
	switch {
	case r == st.rooms.Map().Start:
		return nil, text.Refusef("%s is where players start, so it stays.", r.Name)
	case added:
		return nil, ownedByModule(r.Name)
	case f != nil:
		return nil, text.Refuse(text.Strf("%s is home to %s. First: ", r.Name, f.Name), text.Example("destroy "+f.ID))
	}
	_, inBase := st.base.Rooms[id]
	remove(st.changes.Rooms, id, inBase)
	// None of this may come back with a revert.
	maps.DeleteFunc(st.changes.Things, func(_ string, thing worldfile.Change) bool { return thing.Made && thing.Room == id })
	for from, change := range st.changes.Rooms {
		for direction, to := range change.Exits {
			if to == id && st.base.Rooms[from].Exits[direction] != "" {
				change.Exits[direction] = ""
			} else if to == id {
				delete(change.Exits, direction)
			}
		}
	}
	return text.Linef("You destroy %s, and every exit that led there.", r.Name), nil
}

func remove(changes map[string]worldfile.Change, id string, inBase bool) {
	delete(changes, id)
	if inBase {
		changes[id] = worldfile.Change{Gone: true}
	}
}

func ownedByModule(name string) error {
	return text.Refusef("A module needs %s, so it stays for as long as that is installed.", name)
}

// revert forgets the changes to what the file or a module has. What only an admin
// has made is never lost by it.
func (st site) revert(args string) (text.Line, error) {
	room, thing := cutKind("room", args), cutKind("thing", args)
	if r := st.exactRoom(args); r != nil {
		room = r.ID
	}
	if f := st.things.Numbered(st.admin, args); f != nil {
		thing = f.ID
	}
	_, isRoom := st.base.Rooms[room]
	_, isThing := st.base.Thing(thing)
	_, roomChanged := st.changes.Rooms[room]
	_, thingChanged := st.changes.Things[thing]
	changes, id := st.changes.Rooms, room
	if isThing && (thingChanged || !isRoom) {
		changes, id = st.changes.Things, thing
	}
	switch _, changed := changes[id]; {
	case !isRoom && !isThing:
		return nil, text.Refuse(text.Str("The world file has nothing with that id. See "), text.Cmd("rooms"), text.Str("."))
	case isRoom && roomChanged && isThing && thingChanged:
		return nil, either("revert thing "+thing, "revert room "+room)
	case !changed:
		return nil, text.Refusef("No admin has changed %s.", id)
	}
	delete(changes, id)
	return text.Linef("You put %s back as the world file has it.", id), nil
}
