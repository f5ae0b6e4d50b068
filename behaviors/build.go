package behaviors

import (
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestName = 60

// An edit is a building command. It alters changes, and returns what to tell the admin.
type edit func(site site, args string) (text.Line, error)

// A site is what an edit works on, under the builder's lock.
type site struct {
	*builder
	*layout
	changes worldfile.Changes
	here    *room
	inReach []*fixture
}

func (w *World) addBuilding() {
	help := func(s string) text.Doc { return text.Doc{text.Linef("  %s", s)} }
	commands := []mud.Command{
		{Name: "dig", Args: "DIRECTION NAME", Summary: "Make a room, with exits there and back", Run: w.editing(site.dig)},
		{Name: "describe", Args: "[THING =] TEXT", Summary: "Describe this room, or a thing in it", Run: w.editing(site.describe)},
		{Name: "rename", Args: "[THING =] NAME", Summary: "Rename this room, or a thing in it", Run: w.editing(site.rename)},
		{Name: "link", Args: "DIRECTION ROOM", Summary: "Add an exit, and one back if that way is free", Run: w.editing(site.link)},
		{Name: "unlink", Args: "DIRECTION", Summary: "Remove one exit from this room", Run: w.editing(site.unlink)},
		{Name: "create", Args: "NAME [= KIND]", Summary: "Make a thing here", Run: w.editing(site.create),
			Help: help("It can be carried, unless KIND is fixed, or a behavior such as nim.table.")},
		{Name: "destroy", Args: "THING|ROOM", Summary: "Remove a thing that is here, or any room", Run: w.editing(site.destroy),
			Help: help("A room must be given by its id, or as here.")},
		{Name: "revert", Args: "ID", Summary: "Go back to what the world file says of it", Run: w.editing(site.revert)},
		{Name: "goto", Args: "ROOM|NAME", Summary: "Go to any room or player", Run: w.goTo},
		{Name: "rooms", Bare: true, Summary: "List the rooms, with their ids", Run: w.builder.list},
	}
	w.addAdminCommands("Building", "building", commands)
}

func (w *World) editing(do edit) func(*mud.Session, string) error {
	return func(s *mud.Session, args string) error {
		var reply text.Line
		err := w.builder.change(func(l *layout, changes worldfile.Changes) (err error) {
			reply, err = do(site{w.builder, l, changes, w.here(s), w.inReach(s)}, args)
			return err
		})
		if err == nil {
			s.Send(reply, w.here(s).data) // a mapper must hear of a new exit or name
		}
		return err
	}
}

// freeDirection splits off a direction in which this room has no exit.
func (st site) freeDirection(command, what, args string) (direction, rest string, err error) {
	word, rest := cutName(args)
	switch direction = directionOf(word); {
	case direction == "":
		return "", "", noDirection()
	case rest == "":
		return "", "", usage(command, "DIRECTION "+what)
	case st.here.Exits[direction] != "":
		return "", "", text.Refuse(text.Strf("There is an exit %s already. To remove it: ", direction), text.Example("unlink "+direction))
	}
	return direction, rest, nil
}

func noDirection() error {
	return text.Refusef("The directions are %s.", text.List(worldfile.Directions(), "and"))
}

// tidied has the spacing that the world file would give it.
func tidied(words string) string { return strings.Join(strings.Fields(words), " ") }

func (st site) dig(args string) (text.Line, error) {
	direction, name, err := st.freeDirection("dig", "NAME", tidied(args))
	if err != nil {
		return nil, err
	}
	id, err := st.newID(name)
	st.changes.Rooms[id] = worldfile.Change{Made: true, Name: name}
	st.changes.SetExit(roomID(st.here.thing), direction, id)
	st.changes.SetExit(id, worldfile.Opposite(direction), roomID(st.here.thing))
	return text.Line{text.Strf("You dig %s, with the id %s. Go ", name, id), text.Cmd(direction), text.Str(" and "), text.Usage("describe", "TEXT"), text.Str(".")}, err
}

func (st site) link(args string) (text.Line, error) {
	direction, words, err := st.freeDirection("link", "ROOM", args)
	if err != nil {
		return nil, err
	}
	to, err := st.findRoom(words)
	if err != nil {
		return nil, err
	}
	here, back := roomID(st.here.thing), worldfile.Opposite(direction)
	st.changes.SetExit(here, direction, roomID(to.thing))
	if to.Exits[back] != "" && to.Exits[back] != here {
		return text.Linef("The exit %s leads to %s. It is one-way, since %s is taken there.", direction, to.Name, back), nil
	}
	st.changes.SetExit(roomID(to.thing), back, here)
	return text.Linef("The exit %s leads to %s, and %s leads back.", direction, to.Name, back), nil
}

func (st site) unlink(args string) (text.Line, error) {
	direction, here := directionOf(args), roomID(st.here.thing)
	if direction == "" {
		return nil, noDirection()
	}
	to, open := st.here.Exits[direction]
	if !open {
		return nil, text.Refusef("There is no exit %s.", direction)
	}
	st.changes.SetExit(here, direction, "")
	line := text.Linef("The exit %s is gone.", direction)
	if other := st.plan.Rooms[to]; to != here && slices.Contains(slices.Collect(maps.Values(other.Exits)), here) {
		line = append(line, text.Strf(" %s still has one that leads here.", other.Name))
	}
	if st.base.Under(st.changes).CutOff()[here] {
		line = append(line, text.Str(" No walk leads from here to the start, so players are offered "), text.Code.Str("home"), text.Str("."))
	}
	return line, nil
}

// reword applies "[THING =] WORDS", and returns the name that its subject had.
func (st site) reword(command, args string, set func(change *worldfile.Change, words string) error) (string, error) {
	changes, id, name := st.changes.Rooms, roomID(st.here.thing), st.here.Name
	what, words, hasSubject := strings.Cut(args, "=")
	if what = strings.TrimSpace(what); !hasSubject {
		words = args
	} else if !strings.EqualFold(what, "here") {
		f, err := only(st.inReach, what)
		if err != nil {
			return "", err
		} else if f == nil {
			return "", text.Refuse(text.Str("Nothing here fits the words before the =. For the room, type "), text.Usage(command+" here =", "TEXT"))
		}
		changes, id, name = st.changes.Things, f.ID, f.Name
	}
	if words = tidied(words); words == "" {
		return "", text.Refusef("Add some words after the =.")
	}
	change := changes[id]
	err := set(&change, words)
	changes[id] = change
	return name, err
}

func (st site) describe(args string) (text.Line, error) {
	name, err := st.reword("describe", args, func(c *worldfile.Change, words string) error { c.Description = words; return nil })
	return text.Linef("You have described %s.", name), err
}

func (st site) rename(args string) (text.Line, error) {
	var name string
	old, err := st.reword("rename", args, func(c *worldfile.Change, words string) error {
		c.Name, name = words, words
		return atMost(words, longestName)
	})
	return text.Linef("You have renamed %s to %s.", old, name), err
}

func (st site) create(args string) (text.Line, error) {
	name, kind, hasKind := strings.Cut(tidied(args), "=")
	name, kind = strings.TrimSpace(name), strings.TrimSpace(kind)
	change := worldfile.Change{Made: true, Name: name, Room: roomID(st.here.thing), Portable: !hasKind}
	if hasKind && !strings.EqualFold(kind, "fixed") {
		known := st.behaviors()
		i := slices.IndexFunc(known, func(behavior string) bool { return strings.EqualFold(behavior, kind) })
		if i < 0 {
			return nil, text.Refusef("After the =, give %s.", text.List(append([]string{"fixed"}, known...), "or"))
		}
		change.Behavior = known[i]
	}
	id, err := st.newID(name)
	st.changes.Things[id] = change
	return text.Line{text.Strf("You create %s. Next: ", name), text.Usage("describe "+id+" =", "TEXT")}, err
}
