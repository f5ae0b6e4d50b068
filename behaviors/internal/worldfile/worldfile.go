// Package worldfile is a world as plain data. It reads one from TOML, reporting each
// mistake with its file and line, lays changes over it, and writes it back.
package worldfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/private/textfile"
)

const largestFile = 64 << 20

// A World is a file's contents. Every room that it refers to exists.
type World struct {
	Start  string
	Rooms  map[string]Room
	Things []Thing // in the order of the file
	// Warnings name, with file and line, each optional thing whose behavior is missing.
	Warnings []string
}

// A Room is a place.
type Room struct {
	Name, Description string
	Exits             map[string]string // from direction to room
}

// A Thing is something that stands in a room.
type Thing struct {
	ID, Room, Name, Description, Behavior string
	Optional, Portable                    bool
}

// Directions returns the directions that an exit may have, in the order shown.
func Directions() []string {
	return []string{"north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest", "up", "down"}
}

// Opposite returns the direction that leads back.
func Opposite(direction string) string {
	opposites := strings.NewReplacer("north", "south", "south", "north", "east", "west", "west", "east", "up", "down", "down", "up")
	return opposites.Replace(direction)
}

// Read is [Parse] for a file on disk.
func Read(path string, behaviors []string) (World, error) {
	source, err := textfile.Read(path, largestFile)
	if err != nil {
		return World{}, fmt.Errorf("the world file %s %w", path, err)
	}
	return Parse(path, source, behaviors)
}

// Parse reads the text of the file called name. Behaviors lists those that things
// may have; only an optional thing may have another.
func Parse(name, source string, behaviors []string) (World, error) {
	entries, err := textfile.ParseTOML(name, source)
	if err != nil {
		return World{}, err
	}
	r := reader{name: name, guesses: map[string]string{}}
	top := node{line: 1, fields: entries}
	r.only(top, "key", "start", "rooms", "things")
	rooms := r.table(top.field("rooms"))
	for _, e := range rooms.fields {
		r.rooms = append(r.rooms, e.Key)
	}
	slices.Sort(r.rooms)
	world := World{Start: r.roomID(top, top.field("start")), Rooms: map[string]Room{}}
	for _, e := range rooms.fields {
		world.Rooms[e.Key] = r.room(r.table(e))
	}
	for _, e := range r.table(top.field("things")).fields {
		world.Things = append(world.Things, r.thing(e.Key, r.table(e), behaviors))
	}
	world.Warnings = r.warnings
	return world, r.err()
}

func (r *reader) room(n node) Room {
	r.only(n, "key", "name", "description", "exits")
	room := Room{
		Name:        r.text(n, n.field("name"), true),
		Description: r.text(n, n.field("description"), false),
		Exits:       map[string]string{},
	}
	exits := r.table(n.field("exits"))
	r.only(exits, "direction", Directions()...)
	for _, e := range exits.fields {
		room.Exits[e.Key] = r.roomID(exits, e)
	}
	return room
}

func (r *reader) thing(id string, n node, behaviors []string) Thing {
	r.only(n, "key", "room", "name", "description", "behavior", "optional", "portable")
	thing := Thing{
		ID:          id,
		Room:        r.roomID(n, n.field("room")),
		Name:        r.text(n, n.field("name"), true),
		Description: r.text(n, n.field("description"), false),
		Behavior:    r.text(n, n.field("behavior"), false),
		Optional:    r.flag(n, "optional"),
		Portable:    r.flag(n, "portable"),
	}
	if thing.Behavior == "" || slices.Contains(behaviors, thing.Behavior) {
		return thing
	}
	line := n.field("behavior").Line
	cause := fmt.Sprintf("no installed module has the behavior %q%s", thing.Behavior, suggest(thing.Behavior, behaviors))
	if thing.Optional {
		r.warnings = append(r.warnings, fmt.Sprintf("%s:%d: %q is left out: %s", r.name, line, id, cause))
	} else {
		r.mistake(line, "%s", cause)
	}
	return thing
}

func (r *reader) roomID(n node, e textfile.Entry) string {
	id := r.text(n, e, true)
	if _, exists := slices.BinarySearch(r.rooms, id); id != "" && !exists {
		r.mistake(e.Line, "there is no room %q%s", id, r.suggestRoom(id))
	}
	return id
}
