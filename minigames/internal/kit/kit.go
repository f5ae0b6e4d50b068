// Package kit draws grids and playing cards. One call gives every form: coloured
// and plain characters, sentences for a screen reader, and shapes to tap.
package kit

import "github.com/parlor-mud/parlor/mud/text"

// A Color is one of [Colors]. Any other is no colour.
type Color string

// Colors lists their names.
func Colors() (names []string) {
	for _, l := range looks() {
		names = append(names, l.name)
	}
	return names
}

// Known reports whether it is one of [Colors].
func (c Color) Known() bool { return c.look().name != "" }

// Ink returns the colour's role in running text.
func (c Color) Ink() text.Role { return c.look().ink }

// A look is how a colour appears.
type look struct {
	name        string
	ink, tile   text.Role
	left, right string // round a tile's text, so that colour is never needed
	square      string // in a share
}

func looks() []look {
	return []look{
		{"red", text.Bad, text.TileBad, "<", ">", "🟥"},
		{"yellow", text.Near, text.TileNear, "(", ")", "🟨"},
		{"green", text.Good, text.TileGood, "[", "]", "🟩"},
		{"blue", text.Cool, text.TileCool, "{", "}", "🟦"},
		{"grey", text.Faint, text.TileFaint, ":", ":", "⬛"},
	}
}

func (c Color) look() look {
	for _, l := range looks() {
		if l.name == string(c) {
			return l
		}
	}
	return look{"", text.Normal, text.Tile, " ", " ", "⬜"}
}
