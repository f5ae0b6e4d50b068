package behaviors

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Fixture is a thing that the world places in a room.
type Fixture struct {
	Thing mud.Thing // "thing/" and its id in the file
	Room  mud.Thing // its home, if it can be carried
	ID    string
	Name  string // "the nim table"
}

// Matches reports whether a player could mean the fixture by these words: its
// id, or the start of any word of its name and what follows.
func (f Fixture) Matches(words string) bool {
	return strings.EqualFold(words, f.ID) || strings.Contains(" "+strings.ToLower(f.Name), " "+strings.ToLower(words))
}

// An Attachment is what a behavior adds to a fixture. Every field is optional.
type Attachment struct {
	// Command is suggested beside the fixture's name in the room.
	Command string
	// Look is shown after the fixture's description.
	Look func(*mud.Session) (text.Doc, error)
	// Near are commands for whoever holds the thing or is in the room where it lies,
	// and Held only for its holder. They are offered as by [mud.Host.AddCommands].
	Near, Held []mud.Command
}

// A Room is a place that a module adds.
type Room struct {
	ID, Name, Description string
	// Look, if set, is shown below the exits to whoever enters or looks.
	Look func(*mud.Session) (text.Doc, error)
}

// An Item is a thing that a module adds.
type Item struct {
	ID          string
	Room        mud.Thing // its home; without that room there is no such thing
	Name        string    // "a red blaster"
	Description string
	Portable    bool
	Attachment  Attachment
}

// Define lets a world file give fixtures the behavior "module.name", where the module
// is h's. Call it in Setup. Attach is called, never twice at once, for each of them at
// start-up, and when one is added, moved or renamed. [World.Where] tells when one has gone.
func (w *World) Define(h *mud.Host, name string, attach func(Fixture) Attachment) {
	b, behavior := w.builder, h.Name()+"."+name
	b.mustBeNew(behavior, b.definitions[behavior] != nil)
	b.definitions[behavior] = attach
}

// DefineLive is another name for [World.Define].
func (w *World) DefineLive(h *mud.Host, name string, attach func(Fixture) Attachment) {
	w.Define(h, name, attach)
}

// AddRoom adds a room with the id "module.ID", where the module is h's, and returns
// it. Call it in Setup. A world file that has that id words the room its own way.
func (w *World) AddRoom(h *mud.Host, room Room) mud.Thing {
	b, id := w.builder, h.Name()+"."+room.ID
	_, taken := b.added.Rooms[id]
	b.mustBeNew(id, taken)
	mustBeNamed(id, room.ID, room.Name)
	b.added.Rooms[id], b.looks[id] = worldfile.Room{Name: room.Name, Description: room.Description}, room.Look
	return roomThing(id)
}

// AddExit adds a one-way exit, such as from "room/parlour" to a module's own room.
// Call it in Setup. It is left out of a world that lacks either room, or uses that
// direction already.
func (w *World) AddExit(from mud.Thing, direction string, to mud.Thing) {
	w.builder.mustBeNew("an exit", false)
	if !slices.Contains(worldfile.Directions(), direction) || !isRoom(from) || !isRoom(to) {
		panic(`behaviors: an exit needs a direction such as "north" and rooms such as "room/parlour"`)
	}
	w.builder.added.Exits = append(w.builder.added.Exits, worldfile.Exit{From: roomID(from), Direction: direction, To: roomID(to)})
}

// AddItem adds a thing as [World.AddRoom] does a room, and returns it.
func (w *World) AddItem(h *mud.Host, item Item) mud.Thing {
	b, id := w.builder, h.Name()+"."+item.ID
	_, taken := b.items[id]
	b.mustBeNew(id, taken)
	mustBeNamed(id, item.ID, item.Name)
	if !isRoom(item.Room) {
		panic("behaviors: " + id + ` needs a Room, such as "room/parlour"`)
	}
	b.items[id] = item.Attachment
	b.added.Things = append(b.added.Things, worldfile.Thing{
		ID: id, Room: roomID(item.Room), Name: item.Name, Description: item.Description, Portable: item.Portable,
	})
	return fixtureThing(id)
}

func (b *builder) mustBeNew(what string, taken bool) {
	if taken || b.world.layout.Load().start != nil {
		panic("behaviors: " + what + " must be defined once, in Setup")
	}
}

func mustBeNamed(what, id, name string) {
	if word, rest := text.Cut(id); word == "" || rest != "" || strings.TrimSpace(name) == "" {
		panic("behaviors: " + what + " needs a Name, and an ID of one word")
	}
}
