// Package behaviors is the world that players meet in: rooms and exits, things to
// look at and carry, talk, building and moderation. It knows no game.
//
// A module that lists [Module] in its Needs gets the [World] with mud.Need. It can
// add rooms and things, set a [Timer], and guard or listen for [Speech], [Walk] and
// [Transfer].
//
// Each job is a package in this folder. Those are Parlor's own and may change, so a
// module imports only this one.
package behaviors

import (
	_ "embed"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/building"
	"github.com/parlor-mud/parlor/behaviors/clock"
	"github.com/parlor-mud/parlor/behaviors/finger"
	"github.com/parlor-mud/parlor/behaviors/look"
	"github.com/parlor-mud/parlor/behaviors/moderation"
	"github.com/parlor-mud/parlor/behaviors/notices"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
)

//go:embed world.toml
var embeddedWorld string

// Module returns the world's module, named "world".
func Module() mud.Module {
	return mud.Module{
		Name: "world", Title: "rooms and talk", Stock: true,
		Settings: []mud.Setting{
			{Key: "world", Arg: "FILE", Help: "Rooms and things to use in place of the embedded world"},
			{Key: "limits.speech", Default: "1000", Arg: "N", Help: "Characters in one say, emote or tell"},
			{Key: "limits.chats_per_minute", Default: "20", Arg: "N", Help: "Lines of chat from one player"},
			{
				Key: "limits.litter", Default: "15m", Arg: "DURATION",
				Help: "Time until a thing that is dropped, or held by someone logged out, goes home",
			},
		},
		Setup: setUp,
	}
}

func setUp(h *mud.Host) error {
	// This is the order of what happens at a login.
	w := &World{rooms: rooms.New(h)}
	w.notices = notices.New(h, w.rooms)
	moderationCommands := moderation.New(h, w.notices)
	w.talk = talk.New(h, w.rooms)
	w.finger = finger.New(h, w.rooms, w.talk)
	w.things = things.New(h, w.rooms, w.talk)
	w.builder = building.New(h, w.rooms, w.things, embeddedWorld)
	mud.Provide(h, w)

	// And this is the order of help.
	for _, command := range slices.Concat(
		look.Commands(h, w.rooms, w.talk, w.things),
		w.rooms.Commands(),
		moderationCommands,
		[]mud.Command{w.finger.Command(), clock.Command(h)},
		w.builder.Commands(),
		w.things.Commands(),
		w.talk.Commands(),
	) {
		h.AddCommand(command)
	}
	return nil
}
