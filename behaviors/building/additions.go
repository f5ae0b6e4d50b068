package building

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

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
	Attachment  things.Attachment
}

// Define registers a module's behavior.
func (b *Builder) Define(h *mud.Host, name string, attach func(things.Fixture) things.Attachment) {
	behavior := h.Name() + "." + name
	b.mustBeNew(behavior, slices.Contains(b.things.Behaviors(), behavior))
	b.things.Define(behavior, attach)
}

// AddRoom adds a module's room.
func (b *Builder) AddRoom(h *mud.Host, room Room) mud.Thing {
	id := h.Name() + "." + room.ID
	_, taken := b.added.Rooms[id]
	b.mustBeNew(id, taken)
	mustBeNamed(id, room.ID, room.Name)
	b.added.Rooms[id] = worldfile.Room{Name: room.Name, Description: room.Description}
	b.rooms.SetExtra(id, room.Look)
	return rooms.Thing(id)
}

// AddExit adds a module's exit.
func (b *Builder) AddExit(from mud.Thing, direction string, to mud.Thing) {
	b.mustBeNew("an exit", false)
	if !slices.Contains(worldfile.Directions(), direction) || !rooms.IsRoom(from) || !rooms.IsRoom(to) {
		panic(`behaviors: an exit needs a direction such as "north" and rooms such as "room/parlour"`)
	}
	b.added.Exits = append(b.added.Exits, worldfile.Exit{From: rooms.ID(from), Direction: direction, To: rooms.ID(to)})
}

// AddItem adds a module's thing.
func (b *Builder) AddItem(h *mud.Host, item Item) mud.Thing {
	id := h.Name() + "." + item.ID
	b.mustBeNew(id, b.isItem(id))
	mustBeNamed(id, item.ID, item.Name)
	if !rooms.IsRoom(item.Room) {
		panic("behaviors: " + id + ` needs a Room, such as "room/parlour"`)
	}
	b.things.Attach(id, item.Attachment)
	b.added.Things = append(b.added.Things, worldfile.Thing{
		ID: id, Room: rooms.ID(item.Room), Name: item.Name, Description: item.Description, Portable: item.Portable,
	})
	return things.Thing(id)
}

func (b *Builder) isItem(id string) bool {
	return slices.ContainsFunc(b.added.Things, func(t worldfile.Thing) bool { return t.ID == id })
}

func (b *Builder) mustBeNew(what string, taken bool) {
	if taken || b.rooms.Map().Start != nil {
		panic("behaviors: " + what + " must be defined once, in Setup")
	}
}

func mustBeNamed(what, id, name string) {
	if word, rest := text.Cut(id); word == "" || rest != "" || strings.TrimSpace(name) == "" {
		panic("behaviors: " + what + " needs a Name, and an ID of one word")
	}
}
