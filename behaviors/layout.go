package behaviors

import (
	"encoding/json"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A layout is the rooms and things at one moment. It never changes: a new one is
// built whole and swapped in, so reading takes no lock.
type layout struct {
	plan     worldfile.World
	rooms    map[mud.Thing]*room
	fixtures map[mud.Thing]*fixture
	start    *room
}

type room struct {
	worldfile.Room
	thing    mud.Thing
	fixtures []*fixture // whose home it is
	look     func(*mud.Session) (text.Doc, error)
	cutOff   bool // no walk leads from it to the start
	exits    text.Line
	data     text.Data
}

type fixture struct {
	Fixture
	Attachment
	description, behavior string
	portable              bool
	order                 int
}

// layOut needs the builder's lock.
func (b *builder) layOut(plan worldfile.World) *layout {
	l := &layout{plan: plan, rooms: map[mud.Thing]*room{}, fixtures: map[mud.Thing]*fixture{}}
	cutOff := plan.CutOff()
	for id, planned := range plan.Rooms {
		r := &room{Room: planned, thing: roomThing(id), look: b.looks[id], cutOff: cutOff[id]}
		r.exits, r.data = r.exitsLine(), r.mapperData()
		l.rooms[r.thing] = r
	}
	l.start = l.rooms[roomThing(plan.Start)]
	for i, t := range plan.Things {
		if t.Behavior != "" && b.definitions[t.Behavior] == nil {
			continue
		}
		f := &fixture{
			Fixture:     Fixture{fixtureThing(t.ID), roomThing(t.Room), t.ID, t.Name},
			description: t.Description, behavior: t.Behavior, portable: t.Portable, order: i,
		}
		if f.Attachment = b.items[t.ID]; b.isAttached(f) {
			f.Attachment = b.attached[f.Thing].Attachment
		}
		l.fixtures[f.Thing], l.rooms[f.Room].fixtures = f, append(l.rooms[f.Room].fixtures, f)
	}
	return l
}

func (r *room) exitsLine() text.Line {
	var exits []text.Line
	for _, direction := range worldfile.Directions() {
		if r.Exits[direction] != "" {
			exits = append(exits, text.Line{text.Cmd(direction)})
		}
	}
	if r.cutOff {
		exits = append(exits, text.Line{text.Cmd("home")})
	}
	if exits == nil {
		exits = []text.Line{{text.Str("none")}}
	}
	return listLine("Exits: ", exits)
}

func (r *room) mapperData() text.Data {
	info, _ := json.Marshal(struct { // strings cannot fail to marshal
		ID    string            `json:"id"`
		Name  string            `json:"name"`
		Exits map[string]string `json:"exits"`
	}{roomID(r.thing), r.Name, r.Exits})
	return text.Data{Name: "Room.Info", JSON: info}
}

// here returns a player's room. For the moment between its destruction and their
// removal, that is the start.
func (w *World) here(s *mud.Session) *room {
	l := w.layout.Load()
	if r := l.rooms[w.Room(s)]; r != nil {
		return r
	}
	return l.start
}
