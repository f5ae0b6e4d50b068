package building

import (
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestName = 60

// freeDirection splits off a direction in which this room has no exit.
func (st site) freeDirection(command, what, args string) (direction, rest string, err error) {
	word, rest := words.CutName(args)
	direction = rooms.Direction(word)
	switch {
	case direction == "":
		return "", "", noDirection()
	case rest == "":
		return "", "", commands.Usage(command, "DIRECTION "+what)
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
	st.changes.SetExit(st.here.ID, direction, id)
	st.changes.SetExit(id, worldfile.Opposite(direction), st.here.ID)
	return text.Line{
		text.Strf("You dig %s, with the id %s. Go ", name, id), text.Cmd(direction),
		text.Str(" and "), text.Usage("describe", "TEXT"), text.Str("."),
	}, err
}

func (st site) link(args string) (text.Line, error) {
	direction, name, err := st.freeDirection("link", "ROOM", args)
	if err != nil {
		return nil, err
	}
	to, err := findRoom(st.rooms.Map(), name)
	if err != nil {
		return nil, err
	}
	here, back := st.here.ID, worldfile.Opposite(direction)
	st.changes.SetExit(here, direction, to.ID)
	if to.Exits[back] != "" && to.Exits[back] != here {
		return text.Linef("The exit %s leads to %s. It is one-way, since %s is taken there.", direction, to.Name, back), nil
	}
	st.changes.SetExit(to.ID, back, here)
	return text.Linef("The exit %s leads to %s, and %s leads back.", direction, to.Name, back), nil
}

func (st site) unlink(args string) (text.Line, error) {
	direction, here := rooms.Direction(args), st.here.ID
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
		line = append(line, text.Str(" No walk leads from here to the start, so players are offered "),
			text.Code.Str("home"), text.Str("."))
	}
	return line, nil
}

// reword applies "[THING =] WORDS", and returns the name that its subject had.
func (st site) reword(command, args string, set func(change *worldfile.Change, words string) error) (string, error) {
	changes, id, name := st.changes.Rooms, st.here.ID, st.here.Name
	what, words, hasSubject := strings.Cut(args, "=")
	what = strings.TrimSpace(what)
	if !hasSubject {
		words = args
	} else if !strings.EqualFold(what, "here") {
		f, err := st.things.Only(st.admin, what)
		if err != nil {
			return "", err
		} else if f == nil {
			return "", text.Refuse(text.Str("Nothing here fits the words before the =. For the room, type "),
				text.Usage(command+" here =", "TEXT"))
		}
		changes, id, name = st.changes.Things, f.ID, f.Name
	}
	words = tidied(words)
	if words == "" {
		return "", text.Refusef("Add some words after the =.")
	}
	change := changes[id]
	err := set(&change, words)
	changes[id] = change
	return name, err
}

func (st site) describe(args string) (text.Line, error) {
	name, err := st.reword("describe", args, func(c *worldfile.Change, description string) error {
		c.Description = description
		return nil
	})
	return text.Linef("You have described %s.", name), err
}

func (st site) rename(args string) (text.Line, error) {
	var name string
	old, err := st.reword("rename", args, func(c *worldfile.Change, typed string) error {
		c.Name, name = typed, typed
		return words.AtMost(typed, longestName)
	})
	return text.Linef("You have renamed %s to %s.", old, name), err
}

func (st site) create(args string) (text.Line, error) {
	name, kind, hasKind := strings.Cut(tidied(args), "=")
	name, kind = strings.TrimSpace(name), strings.TrimSpace(kind)
	change := worldfile.Change{Made: true, Name: name, Room: st.here.ID, Portable: !hasKind}
	if hasKind && !strings.EqualFold(kind, "fixed") {
		known := st.things.Behaviors()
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
