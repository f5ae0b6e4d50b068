package web

import (
	"strings"

	"github.com/parlor-mud/parlor/mud"
)

// opening returns the command for the last word of an address, or "" if it has none.
// It is worked out at the tap, since the card on the page may be stale.
func (d *door) opening(word string, returning bool, player mud.Thing) (command string) {
	if card, isCard := d.card(strings.ToLower(word)); isCard {
		return d.cardCommand(card, player)
	}
	err := mud.Raise(d.host, mud.Following{Word: word, Player: player, Returning: returning, Found: func(found string) { command = found }}, nil)
	if err != nil {
		d.host.Log().Error("a link cannot be followed", "error", err.Error())
		return ""
	}
	return command
}

// cardAt returns the card of the game that a word leads to, or a stand-in for a module's link.
func (d *door) cardAt(word string) (mud.Card, bool) {
	id, _, _ := strings.Cut(strings.ToLower(word), "-")
	if card, found := d.card(strings.ToLower(word)); found || d.opening(word, false, "") == "" {
		return card, found
	}
	if card, found := d.card(id); found {
		return card, true
	}
	// Anyone may ask for this page, so it tells nothing of what is there.
	return mud.Card{ID: word, Title: "Join a game", Blurb: "A friend has asked you to play. Pull up a chair."}, true
}

// formAt returns the form that a word is a code for, if any.
func (d *door) formAt(word string) (form, code string) {
	if err := mud.Raise(d.host, mud.Knocking{Word: word, Found: func(f, c string) { form, code = f, c }}, nil); err != nil {
		d.host.Log().Error("a link cannot be followed", "error", err.Error())
	}
	return form, code
}
