// Package lines has the bits of output that several of the world's jobs share.
package lines

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Crowd is how many a list of names holds before it is cut short, and how many people
// a room holds before comings and goings pass unremarked.
const Crowd = 24

// Name returns a player's name.
func Name(s *mud.Session) text.Span { return text.Name.Str(s.Player().Name) }

// ByName orders players.
func ByName(a, b *mud.Session) int { return strings.Compare(a.Player().Name, b.Player().Name) }

// Names lists some players, and counts the rest of the total.
func Names(some []*mud.Session, total int) (items []text.Line) {
	slices.SortFunc(some, ByName)
	for _, s := range some {
		items = append(items, text.Line{Name(s)})
	}
	if rest := total - len(some); rest > 0 {
		items = append(items, text.Linef("and %s", text.Count(rest, "other")))
	}
	return items
}

// List puts commas between items, after a label.
func List(label string, items []text.Line) text.Line {
	line := text.Line{text.Faint.Str(label)}
	for i, item := range items {
		if i > 0 {
			line = append(line, text.Str(", "))
		}
		line = append(line, item...)
	}
	return line
}

// Players is a [List] of names, or of nobody.
func Players(label string, players []mud.Player) text.Line {
	items := []text.Line{{text.Str("nobody")}}
	for i, player := range players {
		items = append(items[:i], text.Line{text.Name.Str(player.Name)})
	}
	return List(label, items)
}
