package building

import (
	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// An edit is a building command. It alters changes, and returns what to tell the admin.
type edit func(site site, args string) (text.Line, error)

// A site is what an edit works on, under the builder's lock.
type site struct {
	*Builder
	changes worldfile.Changes
	admin   *mud.Session
	here    *rooms.Room
}

// Commands returns those for building. Call it in Setup.
func (b *Builder) Commands() []mud.Command {
	help := func(s string) text.Doc { return text.Doc{text.Linef("  %s", s)} }
	return commands.Under("Building", commands.ForAdmins(b.host, "building", []mud.Command{
		{Name: "dig", Args: "DIRECTION NAME", Summary: "Make a room, with exits there and back", Run: b.editing(site.dig)},
		{Name: "describe", Args: "[THING =] TEXT", Summary: "Describe this room, or a thing in it", Lent: true, Run: b.editing(site.describe)},
		{Name: "rename", Args: "[THING =] NAME", Summary: "Rename this room, or a thing in it", Lent: true, Run: b.editing(site.rename)},
		{Name: "link", Args: "DIRECTION ROOM", Summary: "Add an exit, and one back if that way is free", Run: b.editing(site.link)},
		{Name: "unlink", Args: "DIRECTION", Summary: "Remove one exit from this room", Run: b.editing(site.unlink)},
		{Name: "create", Args: "NAME [= KIND]", Summary: "Make a thing here", Run: b.editing(site.create),
			Help: help("It can be carried, unless KIND is fixed, or a behavior such as nim.table.")},
		{Name: "destroy", Args: "THING|ROOM", Summary: "Remove a thing that is here, or any room", Run: b.editing(site.destroy),
			Help: help("A room must be given by its id, or as here.")},
		{Name: "revert", Args: "ID", Summary: "Go back to what the world file says of it", Run: b.editing(site.revert)},
		{Name: "goto", Args: "ROOM|NAME", Summary: "Go to any room or player", Run: b.goTo},
		{Name: "rooms", Bare: true, Summary: "List the rooms, with their ids", Run: b.list},
	}))
}

func (b *Builder) editing(do edit) func(*mud.Session, string) error {
	return func(s *mud.Session, args string) error {
		var reply text.Line
		err := b.change(func(changes worldfile.Changes) (err error) {
			reply, err = do(site{b, changes, s, b.rooms.Here(s)}, args)
			return err
		})
		if err == nil {
			s.Send(reply, b.rooms.Here(s).Data) // a mapper must hear of a new exit or name
		}
		return err
	}
}
