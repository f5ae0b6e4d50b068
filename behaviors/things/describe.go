package things

import (
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// InReach reports whether the thing with an id is in a player's room or hands.
func (ts *Things) InReach(s *mud.Session, id string) bool {
	place := ts.Where(Thing(id))
	return place == ts.rooms.Of(s) || place == s.Player().Thing
}

// Carried returns the names of what a player holds.
func (ts *Things) Carried(s *mud.Session) (names []string) {
	for _, f := range ts.held(s) {
		names = append(names, f.Name)
	}
	return names
}

// Describe shows a player the thing that some words mean. Of several, it is one that they hold.
func (ts *Things) Describe(s *mud.Session, typed string) error {
	c := choose(ts.inReach(s), typed)
	if held := choose(ts.held(s), typed).thing; c.guessed() && c.thing.ID != typed && slices.Contains(c.fitting, held) {
		c.thing = held
	}
	f := c.thing
	if f == nil {
		return c.or(notHere())
	}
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
		verb, among := "drop ", ts.held(s)
		if rooms.IsRoom(ts.Where(f.Thing)) {
			verb, among = "get ", ts.nearby(s)
		}
		doc = append(doc, text.Line{text.Faint.Str("You can "), text.Cmd(verb + f.nameAmong(among)), text.Faint.Str(".")})
	}
	s.Send(append(doc, c.note()...)...)
	return nil
}

// listing counts portable things that have one name, in place of repeating it.
func listing(label string, things []*fixture) text.Line {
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
	return lines.List(label, items)
}
