package web

import (
	"html/template"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// A wait is a [mud.Wait] as the page has it; static/link.js has its twin.
type wait struct {
	Key     string        `json:"key"`
	Address string        `json:"address"`
	Heading string        `json:"heading"`
	HTML    template.HTML `json:"html"`
}

// waits draws what waits for a player. A module's failure costs only the rest of it.
func (d *door) waits(player mud.Thing) (all []wait) {
	if player == "" {
		return nil
	}
	add := func(w mud.Wait) {
		all = append(all, wait{w.Key, w.Address, w.Heading, template.HTML(markup.Draw(text.Doc{w.Line, w.Buttons}, browser()))})
	}
	if err := mud.Raise(d.host, mud.Waiting{Player: player, Add: add}, nil); err != nil {
		d.host.Log().Error("what waits for a player cannot be drawn", "error", err.Error())
		add(mud.Wait{Line: text.Line{text.Faint.Str("Not all that waits for you can be shown just now.")}})
	}
	return all
}
