// Package behaviors is the world that players meet in: rooms and exits, things
// to look at, talk, and moderation. It knows no game.
//
// A module that lists [Module] in its Needs gets the [World] with mud.Need, and
// can guard or listen for [Speech] and [Walk].
package behaviors

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

//go:embed world.toml
var embeddedWorld string

// Module returns the world's module, named "world".
func Module() mud.Module {
	return mud.Module{
		Name: "world", Title: "rooms and talk",
		Settings: []mud.Setting{
			{Key: "world", Arg: "FILE", Help: "Rooms and things to use in place of the embedded world"},
			{Key: "limits.speech", Default: "1000", Arg: "N", Help: "Characters in one say, emote or tell"},
		},
		Setup: func(h *mud.Host) error {
			w := &World{
				host: h, definitions: map[string]func(Fixture) Attachment{}, presence: newPresence(),
				location: mud.NewBehavior[mud.Thing](h, "location"), speechLimit: h.Number("limits.speech"),
			}
			mud.Provide(h, w)
			mud.Guard(h, func(mud.Starting) error { return w.load(h.Setting("world")) })
			w.addModeration()
			w.addLooking()
			w.addWalking()
			w.addTalk()
			w.addIgnoring()
			addTime(h)
			return nil
		},
	}
}

// A World holds the rooms and knows who is in each. It is safe for concurrent use.
type World struct {
	host        *mud.Host
	location    mud.Behavior[mud.Thing]
	speechLimit int
	presence    *presence

	// Read-only once the server has started.
	definitions map[string]func(Fixture) Attachment
	file        worldfile.World
	rooms       map[mud.Thing]*room
	start       *room
}

type room struct {
	worldfile.Room
	thing    mud.Thing
	fixtures []fixture
}

type fixture struct {
	Fixture
	Attachment
	description string
}

// A Fixture is a thing that the world file places in a room.
type Fixture struct {
	Thing mud.Thing // "thing/" and its id in the file
	Room  mud.Thing
	ID    string
	Name  string // "the nim table"
}

// Matches reports whether a player could mean the fixture by these words: its
// id, or the start of any word of its name and what follows.
func (f Fixture) Matches(words string) bool {
	return strings.EqualFold(words, f.ID) || strings.Contains(" "+strings.ToLower(f.Name), " "+strings.ToLower(words))
}

// An Attachment is what a behavior adds to a fixture. Both fields are optional.
type Attachment struct {
	// Command is suggested beside the fixture's name in the room.
	Command string
	// Look is shown after the fixture's description.
	Look func(*mud.Session) (text.Doc, error)
}

// Define lets a world file give fixtures the behavior "module.name", where the
// module is h's. Call it in Setup; attach is called at start-up for each of them.
func (w *World) Define(h *mud.Host, name string, attach func(Fixture) Attachment) {
	name = h.Name() + "." + name
	if w.rooms != nil || w.definitions[name] != nil {
		panic("behaviors: " + name + " must be defined once, in Setup")
	}
	w.definitions[name] = attach
}

func (w *World) load(path string) error {
	name, data := "world.toml", []byte(embeddedWorld)
	if path != "" {
		var err error
		if data, err = os.ReadFile(path); err != nil {
			return fmt.Errorf("world file: %w", err)
		}
		name = path
	}
	file, err := worldfile.Parse(name, data, slices.Sorted(maps.Keys(w.definitions)))
	if err != nil {
		return err
	}
	w.file = file
	w.rooms = map[mud.Thing]*room{}
	for id, r := range file.Rooms {
		w.rooms[roomThing(id)] = &room{Room: r, thing: roomThing(id)}
	}
	w.start = w.rooms[roomThing(file.Start)]
	for _, t := range file.Things {
		f := fixture{Fixture: Fixture{mud.Thing("thing/" + t.ID), roomThing(t.Room), t.ID, t.Name}, description: t.Description}
		if attach := w.definitions[t.Behavior]; attach != nil {
			f.Attachment = attach(f.Fixture)
		}
		w.rooms[f.Room].fixtures = append(w.rooms[f.Room].fixtures, f)
	}
	return nil
}

func roomThing(id string) mud.Thing { return mud.Thing("room/" + id) }

// RoomName returns a room's name, or "" if there is no such room.
func (w *World) RoomName(room mud.Thing) string {
	if r := w.rooms[room]; r != nil {
		return r.Name
	}
	return ""
}

// Export prints the running world as a world file.
func (w *World) Export(out io.Writer) error { return worldfile.Write(out, w.file) }
