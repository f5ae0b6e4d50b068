package behaviors

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const lookGroup = "Getting about"

func (w *World) addLooking() {
	w.host.AddCommand(mud.Command{
		Name: "look", Aliases: []string{"l"}, Args: "[THING]", Group: lookGroup,
		Summary: "See the room, or something in it", Run: w.look,
	})
	w.host.AddCommand(mud.Command{Name: "who", Group: lookGroup, Summary: "See who is in the house", Run: w.who})
}

func (w *World) look(s *mud.Session, args string) error {
	here := w.presence.roomOf(s)
	if word, rest := text.Cut(args); strings.EqualFold(word, "at") {
		args = rest
	}
	if args == "" {
		s.Send(w.describe(here, s)...)
		return nil
	}
	if other := w.host.Session(args); other != nil && w.presence.roomOf(other) == here {
		s.Send(text.Line{text.Name.Str(other.Player().Name), text.Str(" has the look of someone with a puzzle on their mind.")})
		return nil
	}
	i := slices.IndexFunc(here.fixtures, func(f fixture) bool { return f.ID == args })
	if i < 0 {
		i = slices.IndexFunc(here.fixtures, func(f fixture) bool { return f.Matches(args) })
	}
	if i < 0 {
		return text.Refuse(text.Str("You see nothing like that here. Try "), text.Cmd("look"), text.Str("."))
	}
	f := here.fixtures[i]
	doc := text.Doc{text.Linef("It is %s.", f.Name)}
	if f.description != "" {
		doc = text.Doc{text.Line{text.Str(f.description)}}
	}
	if f.Look != nil {
		more, err := f.Look(s)
		if err != nil {
			return err
		}
		doc = append(doc, more...)
	}
	s.Send(doc...)
	return nil
}

func (w *World) describe(r *room, viewer *mud.Session) text.Doc {
	doc := text.Doc{text.Line{text.Title.Str(r.Name)}}
	if r.Description != "" {
		doc = append(doc, text.Line{text.Str(r.Description)})
	}
	var things []text.Line
	for _, f := range r.fixtures {
		thing := text.Line{{Text: f.Name, Command: "look " + f.ID}}
		if f.Command != "" {
			thing = append(thing, text.Str(" ("), text.Cmd(f.Command), text.Str(")"))
		}
		things = append(things, thing)
	}
	if len(things) > 0 {
		doc = append(doc, listLine("You see: ", things))
	}
	if others, total := w.presence.others(r, viewer, crowd); total > 0 {
		doc = append(doc, listLine("Here: ", names(others, total)))
	}
	return append(doc, r.exitsLine(), r.data())
}

func (r *room) exitsLine() text.Line {
	var exits []text.Line
	for _, direction := range worldfile.Directions() {
		if r.Exits[direction] != "" {
			exits = append(exits, text.Line{text.Cmd(direction)})
		}
	}
	if exits == nil {
		exits = []text.Line{{text.Str("none")}}
	}
	return listLine("Exits: ", exits)
}

// data describes the room to a client's mapper.
func (r *room) data() text.Data {
	info, _ := json.Marshal(struct { // strings cannot fail to marshal
		ID    string            `json:"id"`
		Name  string            `json:"name"`
		Exits map[string]string `json:"exits"`
	}{strings.TrimPrefix(string(r.thing), "room/"), r.Name, r.Exits})
	return text.Data{Name: "Room.Info", JSON: info}
}

func (w *World) who(s *mud.Session, _ string) error {
	all := w.host.Sessions()
	heading := text.Line{text.Title.Strf("%s in the house", text.Count(len(all), "player"))}
	if len(all) > crowd {
		s.Send(heading, listLine("", names(all[:crowd], len(all))))
		return nil
	}
	slices.SortFunc(all, byName)
	var rows text.Table
	for _, other := range all {
		if r := w.presence.roomOf(other); r != nil {
			rows = append(rows, []text.Line{{text.Name.Str(other.Player().Name)}, {text.Str(r.Name)}})
		}
	}
	s.Send(heading, rows)
	return nil
}

func byName(a, b *mud.Session) int { return strings.Compare(a.Player().Name, b.Player().Name) }

// names lists some players, and counts the rest of the total.
func names(some []*mud.Session, total int) (items []text.Line) {
	slices.SortFunc(some, byName)
	for _, s := range some {
		items = append(items, text.Line{text.Name.Str(s.Player().Name)})
	}
	if rest := total - len(some); rest > 0 {
		items = append(items, text.Linef("and %s", text.Count(rest, "other")))
	}
	return items
}

func listLine(label string, items []text.Line) text.Line {
	line := text.Line{text.Faint.Str(label)}
	for i, item := range items {
		if i > 0 {
			line = append(line, text.Str(", "))
		}
		line = append(line, item...)
	}
	return line
}
