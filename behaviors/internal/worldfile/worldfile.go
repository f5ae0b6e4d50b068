// Package worldfile reads a world from TOML, and reports each mistake in it with
// its file and line.
package worldfile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/parlor-mud/parlor/mud/text"
)

// A World is a file's contents. Every room that it refers to exists.
type World struct {
	Start  string
	Rooms  map[string]Room
	Things []Thing // in the order of the file
}

// A Room is a place.
type Room struct {
	Name, Description string
	Exits             map[string]string // from direction to room
}

// A Thing is something that stands in a room.
type Thing struct {
	ID, Room, Name, Description, Behavior string
}

// Directions returns the directions that an exit may have, in the order shown.
func Directions() []string {
	return []string{"north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest", "up", "down"}
}

// Parse reads the file called name. Behaviors lists those that things may have;
// an optional thing with any other is left out.
func Parse(name string, data []byte, behaviors []string) (World, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return World{}, fmt.Errorf("%s:1: the file is UTF-16; save it as UTF-8", name)
	}
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\ufeff"))
	r := reader{name: name}
	top := node{line: 1}
	var err error
	if r.meta, err = toml.Decode(source, &top.fields); err != nil {
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			return World{}, fmt.Errorf("%s:%d: %s", name, max(syntax.Position.Line, 1), text.Clean(syntax.Message))
		}
		return World{}, fmt.Errorf("%s:1: %w", name, err)
	}
	r.only(top, "key", "start", "rooms", "things")
	rooms := r.table(top, "rooms")
	r.rooms = slices.Sorted(maps.Keys(rooms.fields))
	world := World{Start: r.roomID(top, "start"), Rooms: map[string]Room{}}
	for _, id := range r.rooms {
		world.Rooms[id] = r.room(r.table(rooms, id))
	}
	things := r.table(top, "things")
	for _, id := range r.keys(things) {
		if thing, wanted := r.thing(id, r.table(things, id), behaviors); wanted {
			world.Things = append(world.Things, thing)
		}
	}
	return world, r.err()
}

func (r *reader) room(n node) Room {
	r.only(n, "key", "name", "description", "exits")
	room := Room{Name: r.text(n, "name", true), Description: r.text(n, "description", false), Exits: map[string]string{}}
	exits := r.table(n, "exits")
	r.only(exits, "direction", Directions()...)
	for _, direction := range r.keys(exits) {
		room.Exits[direction] = r.roomID(exits, direction)
	}
	return room
}

func (r *reader) thing(id string, n node, behaviors []string) (thing Thing, wanted bool) {
	r.only(n, "key", "room", "name", "description", "behavior", "optional")
	thing = Thing{id, r.roomID(n, "room"), r.text(n, "name", true), r.text(n, "description", false), r.text(n, "behavior", false)}
	var optional bool
	r.decode(n, "optional", &optional, "true or false")
	if thing.Behavior == "" || slices.Contains(behaviors, thing.Behavior) {
		return thing, true
	}
	if !optional {
		r.mistake(r.line(n, "behavior"), "no installed module has the behavior %q%s", thing.Behavior, suggest(thing.Behavior, behaviors))
	}
	return thing, false
}

func (r *reader) roomID(n node, key string) string {
	id := r.text(n, key, true)
	if id != "" && !slices.Contains(r.rooms, id) {
		r.mistake(r.line(n, key), "there is no room %q%s", id, suggest(id, r.rooms))
	}
	return id
}
