package behaviors

import (
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// sole returns the only match, the zero T if there is none, or a refusal if there
// are several: an admin's command must not guess.
func sole[T any](candidates []T, words string, describe func(T) (id, name string)) (match T, err error) {
	found := matching(candidates, words, describe)
	if len(found) == 1 {
		return found[0], nil
	}
	var ids []string
	for _, candidate := range found[:min(len(found), crowd)] {
		id, _ := describe(candidate)
		ids = append(ids, id)
	}
	if ids != nil {
		err = text.Refusef("Do you mean %s?", text.List(ids, "or"))
	}
	return match, err
}

func (st site) findThing(words string) (*fixture, error) {
	return sole(st.inReach, words, (*fixture).idAndName)
}

func (l *layout) sortedRooms() []*room {
	return slices.SortedFunc(maps.Values(l.rooms), func(a, b *room) int { return strings.Compare(string(a.thing), string(b.thing)) })
}

func (l *layout) findRoom(words string) (*room, error) {
	r, err := sole(l.sortedRooms(), words, func(r *room) (string, string) { return roomID(r.thing), r.Name })
	if r == nil && err == nil {
		err = text.Refuse(text.Str("There is no such room. See "), text.Cmd("rooms"), text.Str("."))
	}
	return r, err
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
