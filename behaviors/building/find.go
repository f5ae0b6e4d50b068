package building

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func sortedRooms(m *rooms.Map) []*rooms.Room {
	return slices.SortedFunc(maps.Values(m.Rooms), func(a, b *rooms.Room) int { return strings.Compare(a.ID, b.ID) })
}

func findRoom(m *rooms.Map, typed string) (*rooms.Room, error) {
	if r := cmp.Or(m.Rooms[rooms.Thing(typed)], m.Rooms[rooms.Thing(strings.ToLower(typed))]); r != nil {
		return r, nil
	}
	found := words.Matching(sortedRooms(m), typed, func(r *rooms.Room) string { return r.Name })
	switch len(found) {
	case 0:
		return nil, text.Refuse(text.Str("There is no such room. See "), text.Cmd("rooms"), text.Str("."))
	case 1:
		return found[0], nil
	}
	var ids []string
	for _, r := range found[:min(len(found), lines.Crowd)] {
		ids = append(ids, r.ID)
	}
	return nil, text.Refusef("Do you mean %s?", text.List(ids, "or"))
}

func (b *Builder) goTo(s *mud.Session, typed string) error {
	m, to := b.rooms.Map(), mud.Thing("")
	if other := b.host.Session(typed); other != nil && m.Rooms[rooms.Thing(typed)] == nil {
		to = b.rooms.Of(other)
	} else if r, err := findRoom(m, typed); err == nil {
		to = r.Thing
	} else {
		return err
	}
	if to == b.rooms.Of(s) {
		return text.Refusef("You are there already.")
	}
	return b.rooms.Move(s, to)
}

func (b *Builder) list(s *mud.Session, _ string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	m, hidden := b.rooms.Map(), b.hidden()
	var rows text.Table
	for _, r := range sortedRooms(m) {
		id, about := r.ID, text.Line{text.Str(r.Name)}
		mark := func(applies bool, word string) {
			if applies {
				about = append(about, text.Faint.Strf(" (%s)", word))
			}
		}
		_, inBase := b.base.Rooms[id]
		mark(r == m.Start, "start")
		mark(!inBase, "dug")
		mark(slices.Contains(hidden, id), "changed")
		mark(r.CutOff, "cut off")
		rows = append(rows, []text.Line{{{Text: id, Role: text.Code, Command: "goto " + id}}, about})
	}
	doc := text.Doc{text.Line{text.Title.Str(text.Count(len(rows), "room"))}, rows}
	hidden = slices.DeleteFunc(hidden, func(id string) bool { return m.Rooms[rooms.Thing(id)] != nil })
	if len(hidden) > 0 {
		doc = append(doc, text.Line{text.Faint.Str("Also changed or destroyed: "), text.Str(strings.Join(hidden, ", "))})
	}
	s.Send(doc...)
	return nil
}
