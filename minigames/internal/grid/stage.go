package grid

import (
	"context"
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

// Controls makes the match a [game.Controller].
func (g *Grid) Controls(context.Context, int) (text.Doc, error) {
	pad := text.Keypad{Command: g.Style.Command + " " + Verb, Length: len(g.Answer)}
	known := g.known()
	for _, keys := range g.Style.Keys {
		var row text.Line
		for _, c := range []byte(keys) {
			key := tile(c, known[c])
			key.Spoken = say(c)
			if known[c] != untried {
				key.Spoken += ", " + known[c].look().name
			}
			row = append(row, key)
		}
		pad.Rows = append(pad.Rows, row)
	}
	return text.Doc{pad}, nil
}

// squares returns all six rows, however many are filled, so that the board keeps its size.
func (g *Grid) squares() []text.Line {
	rows := slices.Repeat([]text.Line{slices.Repeat(text.Line{{Role: text.Tile}}, len(g.Answer))}, Tries)
	for i, row := range g.Rows {
		rows[i] = row.tiles()
	}
	return rows
}
