package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// sendCards sends a player's name, and each card's progress and ranking. A Doc
// that holds "Web.Slot" fills that element of the page in place of the log.
func (d *door) sendCards(s *mud.Session) {
	player := s.Player()
	s.Send(stringData("Web.Player", player.Name))
	fill := func(slot string, card mud.Card, part func() (text.Doc, error)) {
		s.Send(append(text.Doc{stringData("Web.Slot", slot+"-"+card.ID)}, d.cardPart(card, part)...)...)
	}
	for _, card := range d.host.Cards() {
		if card.Progress != nil {
			fill("progress", card, func() (text.Doc, error) { return card.Progress(player.Thing) })
		}
		if card.Ranking != nil {
			fill("ranking", card, card.Ranking)
		}
	}
}

// begins reports whether line is the command of a card.
func (d *door) begins(line string) bool {
	return slices.ContainsFunc(d.host.Cards(), func(card mud.Card) bool { return strings.EqualFold(card.Command, line) })
}

// cardPart runs a module's code, so that its failure costs only that part of its card.
func (d *door) cardPart(card mud.Card, part func() (text.Doc, error)) text.Doc {
	doc, err := func() (doc text.Doc, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
		}()
		return part()
	}()
	if err != nil {
		d.host.Log().Error("a card cannot be drawn", "card", card.ID, "error", err.Error())
		return text.Doc{text.Line{text.Faint.Str("This cannot be shown just now.")}}
	}
	return doc
}

func stringData(name, value string) text.Data {
	encoded, _ := json.Marshal(value) // a string always encodes
	return text.Data{Name: name, JSON: encoded}
}
