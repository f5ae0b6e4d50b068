package web

import (
	"strings"

	"github.com/parlor-mud/parlor/mud"
)

// opening returns the command for the last word of an address, or "" if it has none.
// It is worked out at the tap, since the card on the page may be stale. A player who
// is returning asks for nothing new, so a module may have a gentler command than a card's.
func (d *door) opening(word string, returning bool, player mud.Thing) string {
	card, isCard := d.card(strings.ToLower(word))
	if !isCard {
		return d.follow(word, returning)
	}
	if returning {
		if command := d.follow(card.ID, true); command != "" {
			return command
		}
	}
	return d.cardCommand(card, player)
}

// follow returns the command that some module gives a word, or "".
func (d *door) follow(word string, returning bool) (command string) {
	err := mud.Raise(d.host, mud.Following{Word: word, Returning: returning, Found: func(found string) { command = found }}, nil)
	if err != nil {
		d.host.Log().Error("a link cannot be followed", "error", err.Error())
		return ""
	}
	return command
}
