package rooms

import (
	"encoding/json"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Showing is raised while a room is drawn. A listener adds what it has there to Doc.
type Showing struct {
	Room mud.Thing
	Doc  *text.Doc
}

// Show sends a player a room, after any blocks that lead up to it.
func (rs *Rooms) Show(r *Room, viewer *mud.Session, lead ...text.Block) {
	if viewer.Confined() {
		return
	}
	doc := append(append(make(text.Doc, 0, 8), lead...), text.Line{text.Title.Str(r.Name)})
	if r.Description != "" {
		doc = append(doc, text.Line{text.Str(r.Description)})
	}
	err := mud.Raise(rs.host, Showing{r.Thing, &doc}, nil)
	if others, total := rs.Others(r.Thing, viewer); total > 0 {
		doc = append(doc, lines.List("Here: ", lines.Names(others, total)))
	}
	doc = append(doc, r.exitsLine, r.Data)
	if extra := rs.extras[r.ID]; extra != nil && err == nil {
		err = mud.Catch(func() error {
			more, err := extra(viewer)
			doc = append(doc, more...)
			return err
		})
	}
	viewer.Send(doc...)
	viewer.Report(err)
}

func exitsLine(r worldfile.Room, cutOff bool) text.Line {
	var exits []text.Line
	for _, direction := range worldfile.Directions() {
		if r.Exits[direction] != "" {
			exits = append(exits, text.Line{text.Cmd(direction)})
		}
	}
	if cutOff {
		exits = append(exits, text.Line{text.Cmd("home")})
	}
	if exits == nil {
		exits = []text.Line{{text.Str("none")}}
	}
	return lines.List("Exits: ", exits)
}

func mapperData(id string, r worldfile.Room) text.Data {
	info, _ := json.Marshal(struct { // strings cannot fail to marshal
		ID    string            `json:"id"`
		Name  string            `json:"name"`
		Exits map[string]string `json:"exits"`
	}{id, r.Name, r.Exits})
	return text.Data{Name: "Room.Info", JSON: info}
}
