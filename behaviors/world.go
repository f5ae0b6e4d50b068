package behaviors

import (
	"io"
	"time"

	"github.com/parlor-mud/parlor/behaviors/building"
	"github.com/parlor-mud/parlor/behaviors/clock"
	"github.com/parlor-mud/parlor/behaviors/finger"
	"github.com/parlor-mud/parlor/behaviors/moderation"
	"github.com/parlor-mud/parlor/behaviors/notices"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// The events, for mud.Guard and mud.On.
type (
	// Speech is a player addressing others: a say, an emote, a tell, a chat, a boast, a gift.
	Speech = talk.Speech
	// Circling asks whether a player's say goes to a few, as at a table, and not to the room.
	Circling = talk.Circling
	// Hushing asks who must not hear a player just now.
	Hushing = talk.Hushing
	// Walk is a player going through an exit, or being moved.
	Walk = rooms.Walk
	// Transfer is a thing being got, dropped, given or sent home.
	Transfer = things.Transfer
	// Meeting asks what to add to a player's record, which someone has opened on a page.
	Meeting = finger.Meeting
	// Profiling asks what to say of a player, under their name, to anyone who asks.
	Profiling = finger.Profiling
	// Banned is a player being shut out.
	Banned = moderation.Banned
)

// What a module adds to the world.
type (
	// A Room is a place, for [World.AddRoom].
	Room = building.Room
	// An Item is a thing, for [World.AddItem].
	Item = building.Item
	// A Fixture is a thing that the world places in a room, for [World.Define].
	Fixture = things.Fixture
	// An Attachment is what a thing shows, and the commands that it gives.
	Attachment = things.Attachment
	// A Timer holds one saved time for each Thing, with Set and Stop.
	Timer = clock.Timer
)

// NewTimer registers a timer, stored as the collection "module.name". Call it in Setup.
//
// Ring runs on a goroutine of its own, outside any update, and may set the timer
// again. A time is forgotten only once ring has returned nil, so after a crash it
// may ring twice. An error is logged, and ring is tried again a minute later.
func NewTimer(h *mud.Host, name string, ring func(mud.Thing) error) *Timer {
	return clock.NewTimer(h, name, ring)
}

// A World is a module's way to the rooms, and to who and what is in each. It is safe
// for concurrent use. It has no rooms until every module's Setup has run.
type World struct {
	rooms   *rooms.Rooms
	notices *notices.Notices
	talk    *talk.Talk
	finger  finger.Finger
	things  *things.Things
	builder *building.Builder
}

// AddRoom adds a room with the id "module.ID", where the module is h's, and returns
// it. Call it in Setup. A world file that has that id words the room its own way.
func (w *World) AddRoom(h *mud.Host, room Room) mud.Thing { return w.builder.AddRoom(h, room) }

// AddExit adds a one-way exit, such as from "room/parlour" to a module's own room.
// Call it in Setup. It is left out of a world that lacks either room, or uses that
// direction already.
func (w *World) AddExit(from mud.Thing, direction string, to mud.Thing) {
	w.builder.AddExit(from, direction, to)
}

// AddItem adds a thing as [World.AddRoom] does a room, and returns it.
func (w *World) AddItem(h *mud.Host, item Item) mud.Thing { return w.builder.AddItem(h, item) }

// Define lets a world file give fixtures the behavior "module.name", where the module
// is h's. Call it in Setup. Attach is called, never twice at once, for each of them at
// start-up, and when one is added, moved or renamed. [World.Where] tells when one has gone.
func (w *World) Define(h *mud.Host, name string, attach func(Fixture) Attachment) {
	w.builder.Define(h, name, attach)
}

// DefineLive is another name for [World.Define].
func (w *World) DefineLive(h *mud.Host, name string, attach func(Fixture) Attachment) {
	w.Define(h, name, attach)
}

// Room returns the room that a player is in, or "" once they have logged out.
func (w *World) Room(s *mud.Session) mud.Thing { return w.rooms.Of(s) }

// RoomName returns a room's name, or "" if there is no such room.
func (w *World) RoomName(room mud.Thing) string { return w.rooms.Name(room) }

// Exits returns where a room's exits lead, by direction: "north", "up" and so on.
func (w *World) Exits(room mud.Thing) map[string]mud.Thing {
	exits := map[string]mud.Thing{}
	if r := w.rooms.Map().Rooms[room]; r != nil {
		for direction, to := range r.Exits {
			exits[direction] = rooms.Thing(to)
		}
	}
	return exits
}

// Occupants returns who is in a room, in no order.
func (w *World) Occupants(room mud.Thing) []*mud.Session { return w.rooms.Occupants(room) }

// Move takes a player to any room, as if they had walked: it raises [Walk], saves
// their place and shows them the room. Any goroutine may call it, outside an update.
// It does nothing if they are there already, or have logged out.
func (w *World) Move(s *mud.Session, to mud.Thing) error { return w.rooms.Move(s, to) }

// Speak raises the speech and, unless a guard refuses, delivers it to everyone
// who does not ignore the speaker.
func (w *World) Speak(speech Speech) error { return w.talk.Speak(speech) }

// Notify tells a player something that they must not miss: now, or when they are back.
func (w *World) Notify(tx *mud.Tx, player mud.Player, line text.Line) error {
	return w.notices.Post(tx, player, notices.Notice{Line: line})
}

// Spoken returns what a player said or emoted, as others get it.
func Spoken(name, words string, emote bool) text.Doc { return talk.Spoken(name, words, emote) }

// Ignores reports whether a player who is logged in ignores another.
func (w *World) Ignores(s *mud.Session, speaker mud.Thing) bool { return w.talk.Ignores(s, speaker) }

// Reaches reports whether one player's words may be shown to another, logged in or not:
// the speaker is neither muted, banned nor ignored.
func (w *World) Reaches(tx *mud.Tx, speaker, listener mud.Thing) bool {
	return w.talk.Reaches(tx, speaker, listener)
}

// LastSeen returns when a member last came or went, or the zero time.
func (w *World) LastSeen(tx *mud.Tx, player mud.Thing) (time.Time, error) {
	return w.finger.LastSeen(tx, player)
}

// Where returns the room that a thing lies in or the player who holds it, or "" if
// there is no such thing.
func (w *World) Where(thing mud.Thing) mud.Thing { return w.things.Where(thing) }

// Transfer raises the event and, unless a guard refuses, moves a portable thing and
// saves its place. An empty To is the thing's home. It refuses if the thing is no
// longer at From, so of two who reach for it, one gets it. It tells nobody.
func (w *World) Transfer(t Transfer) error { return w.things.Transfer(t) }

// Numbered returns the thing in a player's reach that words such as "2.painting" mean.
// It returns "" if there is none, or if they have no number.
func (w *World) Numbered(s *mud.Session, words string) mud.Thing {
	if f := w.things.Numbered(s, words); f != nil {
		return f.Thing
	}
	return ""
}

// Export prints the running world as a world file, with what modules have added
// and admins have changed. Each thing is in its home room.
func (w *World) Export(out io.Writer) error { return w.builder.Export(out) }
