// Package behaviors is the world that players meet in: rooms and exits, things to
// look at and carry, talk, building and moderation. It knows no game.
//
// A module that lists [Module] in its Needs gets the [World] with mud.Need. It can
// add rooms and things, set a [Timer], and guard or listen for [Speech], [Walk] and
// [Transfer].
package behaviors

import (
	"io"
	"strings"
	"sync/atomic"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
)

// Module returns the world's module, named "world".
func Module() mud.Module {
	return mud.Module{
		Name: "world", Title: "rooms and talk", Stock: true,
		Settings: []mud.Setting{
			{Key: "world", Arg: "FILE", Help: "Rooms and things to use in place of the embedded world"},
			{Key: "limits.speech", Default: "1000", Arg: "N", Help: "Characters in one say, emote or tell"},
			{Key: "limits.chats_per_minute", Default: "20", Arg: "N", Help: "Lines of chat from one player"},
			{Key: "limits.litter", Default: "15m", Arg: "DURATION", Help: "Time until a thing that is dropped, or held by someone logged out, goes home"},
		},
		Setup: func(h *mud.Host) error {
			w := &World{
				host: h, presence: newPresence(),
				location: mud.NewCollection[mud.Thing](h, "location"), speechLimit: h.Number("limits.speech"),
			}
			w.layout.Store(&layout{})
			mud.Provide(h, w)
			w.builder = newBuilder(w)
			// This is the order of help, and of what happens at a login.
			w.addLooking()
			w.addWalking()
			w.addMotd()
			w.addModeration()
			w.addBuilding()
			w.addCarrying()
			w.addTalk()
			w.addTells()
			w.addChat()
			w.addIgnoring()
			w.addRegulars()
			guardNames(h)
			addTime(h)
			return nil
		},
	}
}

// A World holds the rooms, and knows who and what is in each. It is safe for
// concurrent use. It has no rooms until every module's Setup has run.
type World struct {
	host        *mud.Host
	location    mud.Collection[mud.Thing] // by player
	ignoring    mud.Behavior[[]ignored]
	speechLimit int
	layout      atomic.Pointer[layout]
	presence    *presence
	builder     *builder
	belongings  *belongings
	moderation  moderation
}

// RoomName returns a room's name, or "" if there is no such room.
func (w *World) RoomName(room mud.Thing) string {
	if r := w.layout.Load().rooms[room]; r != nil {
		return r.Name
	}
	return ""
}

// Exits returns where a room's exits lead, by direction: "north", "up" and so on.
func (w *World) Exits(room mud.Thing) map[string]mud.Thing {
	exits := map[string]mud.Thing{}
	if r := w.layout.Load().rooms[room]; r != nil {
		for direction, to := range r.Exits {
			exits[direction] = roomThing(to)
		}
	}
	return exits
}

// Export prints the running world as a world file, with what modules have added
// and admins have changed. Each thing is in its home room.
func (w *World) Export(out io.Writer) error { return worldfile.Write(out, w.layout.Load().plan) }

func roomThing(id string) mud.Thing    { return mud.Thing("room/" + id) }
func fixtureThing(id string) mud.Thing { return mud.Thing("thing/" + id) }
func roomID(room mud.Thing) string     { return strings.TrimPrefix(string(room), "room/") }
func isRoom(thing mud.Thing) bool      { return strings.HasPrefix(string(thing), "room/") }
