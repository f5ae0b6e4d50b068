// Package kit draws grids and playing cards. One call gives every form: coloured
// and plain characters, sentences for a screen reader, and shapes to tap.
package kit

import "github.com/parlor-mud/parlor/mud/text"

// A Color is "red", "yellow", "green", "blue" or "grey". Any other is no colour.
type Color string

// Ink returns the colour's role in running text.
func (c Color) Ink() text.Role { return c.look().ink }

// A look is how a colour appears.
type look struct {
	name        string
	ink, tile   text.Role
	left, right string // round a tile's text, so that colour is never needed
}

func (c Color) look() look {
	switch c {
	case "red":
		return look{"red", text.Bad, text.TileBad, "<", ">"}
	case "yellow":
		return look{"yellow", text.Near, text.TileNear, "(", ")"}
	case "green":
		return look{"green", text.Good, text.TileGood, "[", "]"}
	case "blue":
		return look{"blue", text.Cool, text.TileCool, "{", "}"}
	case "grey":
		return look{"grey", text.Faint, text.TileFaint, ":", ":"}
	}
	return look{"", text.Normal, text.Tile, " ", " "}
}
