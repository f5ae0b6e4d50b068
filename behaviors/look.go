package behaviors

import (
	"fmt"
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
		Summary: "See the room, a thing, a player or me", Run: w.look,
	})
	w.host.AddCommand(mud.Command{Name: "exits", Bare: true, Group: lookGroup, Summary: "See where the exits lead", Run: w.exits})
	w.host.AddCommand(mud.Command{Name: "who", Bare: true, Group: lookGroup, Summary: "See who is in the house", Run: w.who})
}

// companion returns the named player if they are in the same room, or nil.
func (w *World) companion(s *mud.Session, name string) *mud.Session {
	if slices.Contains([]string{"me", "self", "myself"}, strings.ToLower(name)) && w.host.Session(name) == nil {
		return s
	}
	if other := w.host.Session(name); other != nil && w.Room(other) == w.Room(s) {
		return other
	}
	return nil
}

func (w *World) look(s *mud.Session, args string) error {
	here := w.here(s)
	if word, rest := text.Cut(args); strings.EqualFold(word, "at") {
		args = rest
	}
	if args == "" || strings.EqualFold(args, "around") {
		w.show(here, s)
		return nil
	}
	things := w.inReach(s)
	if other := w.companion(s, args); other != nil && !slices.ContainsFunc(things, func(f *fixture) bool { return f.ID == args }) {
		w.lookAtPlayer(s, other)
		return nil
	}
	c := choose(things, args)
	if held := choose(w.held(s), args).thing; c.guessed() && c.thing.ID != args && slices.Contains(c.fitting, held) {
		c.thing = held
	}
	f := c.thing
	if direction := directionOf(args); here.Exits[direction] != "" && (f == nil || f.ID != args) {
		s.Send(text.Line{text.Cmd(direction), text.Strf(" leads to %s.", w.RoomName(roomThing(here.Exits[direction])))})
		return nil
	}
	if f == nil {
		return c.or(notHere())
	}
	return w.lookAtThing(s, c)
}

func (w *World) lookAtPlayer(s, other *mud.Session) {
	doc := text.Doc{text.Line{nameOf(other), text.Str(" has the look of someone with a puzzle on their mind.")}}
	if other == s {
		doc = text.Doc{text.Line{text.Str("You are "), nameOf(s), text.Str(", and have a puzzle on your mind.")}}
	}
	if held := w.held(other); held != nil {
		var names []string
		for _, f := range held {
			names = append(names, f.Name)
		}
		doc = append(doc, text.Line{text.Faint.Str("Carrying: "), text.Str(strings.Join(names, ", "))})
	}
	s.Send(append(doc, w.awayNotice(other, s)...)...)
}

func (w *World) lookAtThing(s *mud.Session, c choice) error {
	f := c.thing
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
	if f.portable {
		verb, among := "drop ", w.held(s)
		if isRoom(w.Where(f.Thing)) {
			verb, among = "get ", w.nearby(s)
		}
		doc = append(doc, text.Line{text.Faint.Str("You can "), text.Cmd(verb + f.nameAmong(among)), text.Faint.Str(".")})
	}
	s.Send(append(doc, c.note()...)...)
	return nil
}

// nameAmong returns words that a player might type to mean this one of some things.
func (f *fixture) nameAmong(things []*fixture) string {
	name := f.ID
	if words := keywords(f.Name); len(words) > 0 && !slices.Contains(words, strings.ToLower(f.ID)) && !slices.Contains(words, "s") {
		name = strings.Join(words, " ")
	}
	c := choose(things, name)
	if c.thing == f {
		return name
	}
	if i := slices.Index(c.fitting, f); i >= 0 {
		return c.nth(i)
	}
	return f.ID
}

// show sends a player the room, after any blocks that lead up to it.
func (w *World) show(r *room, viewer *mud.Session, lead ...text.Block) {
	doc := append(append(make(text.Doc, 0, 8), lead...), text.Line{text.Title.Str(r.Name)})
	if r.Description != "" {
		doc = append(doc, text.Line{text.Str(r.Description)})
	}
	if things := w.belongings.contents(r.thing); things != nil {
		doc = append(doc, thingsLine("You see: ", things))
	}
	if others, total := w.presence.others(r.thing, viewer, crowd); total > 0 {
		doc = append(doc, listLine("Here: ", names(others, total)))
	}
	doc = append(doc, r.exits, r.data)
	var err error
	if r.look != nil {
		err = mud.Catch(func() error {
			more, err := r.look(viewer)
			doc = append(doc, more...)
			return err
		})
	}
	viewer.Send(doc...)
	viewer.Report(err)
}

// thingsLine counts portable things that have one name, in place of repeating it.
func thingsLine(label string, things []*fixture) text.Line {
	var items []text.Line
	for i, f := range things {
		same := func(other *fixture) bool { return other == f || f.portable && other.portable && other.Name == f.Name }
		if slices.IndexFunc(things, same) < i {
			continue
		}
		item, n := text.Line{{Text: f.Name, Command: "look " + f.ID}}, 0
		for _, other := range things[i:] {
			if same(other) {
				n++
			}
		}
		if n > 1 {
			item = append(item, text.Span{Text: fmt.Sprintf(" x%d", n), Role: text.Faint, Spoken: fmt.Sprintf(" (%d of them)", n)})
		}
		if f.Command != "" {
			item = append(item, text.Str(" ("), text.Cmd(f.Command), text.Str(")"))
		}
		items = append(items, item)
	}
	return listLine(label, items)
}

func (w *World) exits(s *mud.Session, _ string) error {
	here := w.here(s)
	var rows text.Table
	for _, direction := range worldfile.Directions() {
		if to := here.Exits[direction]; to != "" {
			rows = append(rows, []text.Line{{text.Cmd(direction)}, {text.Str(w.RoomName(roomThing(to)))}})
		}
	}
	if here.cutOff {
		rows = append(rows, []text.Line{{text.Cmd("home")}, {text.Str(w.layout.Load().start.Name)}})
	}
	if rows == nil {
		return text.Refusef("There are no exits.")
	}
	s.Send(rows)
	return nil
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
		if v, present := w.presence.visitor(other); present {
			place := text.Line{text.Str(w.RoomName(v.room))}
			if v.away != nil {
				place = append(place, text.Faint.Str(" (away)"))
			}
			if other.Player().Admin {
				place = append(place, text.Near.Str(" (admin)"))
			}
			rows = append(rows, []text.Line{{nameOf(other)}, place})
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
		items = append(items, text.Line{nameOf(s)})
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
