package behaviors

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (l *layout) sortedRooms() []*room {
	return slices.SortedFunc(maps.Values(l.rooms), func(a, b *room) int { return strings.Compare(string(a.thing), string(b.thing)) })
}

func (l *layout) findRoom(words string) (*room, error) {
	if r := cmp.Or(l.rooms[roomThing(words)], l.rooms[roomThing(strings.ToLower(words))]); r != nil {
		return r, nil
	}
	found := matching(l.sortedRooms(), words, func(r *room) string { return r.Name })
	switch len(found) {
	case 0:
		return nil, text.Refuse(text.Str("There is no such room. See "), text.Cmd("rooms"), text.Str("."))
	case 1:
		return found[0], nil
	}
	var ids []string
	for _, r := range found[:min(len(found), crowd)] {
		ids = append(ids, roomID(r.thing))
	}
	return nil, text.Refusef("Do you mean %s?", text.List(ids, "or"))
}

func (w *World) goTo(s *mud.Session, words string) error {
	l, to := w.layout.Load(), mud.Thing("")
	if other := w.host.Session(words); other != nil && l.rooms[roomThing(words)] == nil {
		to = w.Room(other)
	} else if r, err := l.findRoom(words); err == nil {
		to = r.thing
	} else {
		return err
	}
	if to == w.Room(s) {
		return text.Refusef("You are there already.")
	}
	return w.Move(s, to)
}

func (b *builder) list(s *mud.Session, _ string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	l, hidden := b.world.layout.Load(), b.hidden()
	var rows text.Table
	for _, r := range l.sortedRooms() {
		id, about := roomID(r.thing), text.Line{text.Str(r.Name)}
		mark := func(applies bool, word string) {
			if applies {
				about = append(about, text.Faint.Strf(" (%s)", word))
			}
		}
		_, inBase := b.base.Rooms[id]
		mark(r == l.start, "start")
		mark(!inBase, "dug")
		mark(slices.Contains(hidden, id), "changed")
		mark(r.cutOff, "cut off")
		rows = append(rows, []text.Line{{{Text: id, Role: text.Code, Command: "goto " + id}}, about})
	}
	doc := text.Doc{text.Line{text.Title.Str(text.Count(len(rows), "room"))}, rows}
	if hidden = slices.DeleteFunc(hidden, func(id string) bool { return l.rooms[roomThing(id)] != nil }); len(hidden) > 0 {
		doc = append(doc, text.Line{text.Faint.Str("Also changed or destroyed: "), text.Str(strings.Join(hidden, ", "))})
	}
	s.Send(doc...)
	return nil
}
