package mystery

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// narrowSeats is the most seats that fit across 40 columns.
const narrowSeats = 8

// A tile is how one seat is drawn, and what that means.
type tile struct {
	mark    string
	role    text.Role
	meaning string
}

func (t tile) span() text.Span {
	return text.Span{Text: t.mark, Plain: "[" + t.mark + "]", Role: t.role}
}

// A strip is a labelled row under the tiles, with up to three characters a seat.
type strip struct {
	label string
	cells []text.Span
}

// street draws a row of seats, with any strips that are not blank and a legend
// of the tiles in use.
func street(tiles []tile, strips ...strip) text.Picture {
	marks := strip{cells: make([]text.Span, len(tiles))}
	var pic text.Picture
	for i, t := range tiles {
		marks.cells[i] = t.span()
		if t.meaning != "" && !slices.ContainsFunc(tiles[:i], func(earlier tile) bool { return earlier.meaning == t.meaning }) {
			pic.Legend = append(pic.Legend, text.Str("  "), marks.cells[i], text.Faint.Str(" "+t.meaning))
		}
	}
	strips = append([]strip{marks}, strips...)
	pic.Rows = drawStrips(nil, strips, 0, len(tiles))
	if len(tiles) > narrowSeats {
		half := (len(tiles) + 1) / 2
		pic.Narrow = drawStrips(append(drawStrips(nil, strips, 0, half), nil), strips, half, len(tiles))
	}
	return pic
}

// drawStrips appends the seats from index from up to index to, under their numbers.
func drawStrips(rows []text.Line, strips []strip, from, to int) []text.Line {
	const numbers = "  1   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16 "
	_ = numbers[4*village.MaxSeats-1] // fails to compile if villages outgrow it
	rows = append(rows, text.Line{text.Faint.Str("  Seat"), text.Str(numbers[4*from : 4*to-1])})
	for _, s := range strips {
		filled := 0
		for _, cell := range s.cells[from:to] {
			filled += min(len(cell.Text), 1)
		}
		if filled == 0 {
			continue
		}
		row := append(make(text.Line, 0, 2*filled+1), text.Faint.Str(("  " + s.label + "    ")[:6]))
		gap := 1
		for _, cell := range s.cells[from:to] {
			width := max(len(cell.Text), len(cell.Plain))
			left := (3 - width) / 2
			if width > 0 {
				row, gap = append(row, text.Str(strings.Repeat(" ", gap+left)), cell), -left-width
			}
			gap += 4
		}
		rows = append(rows, row)
	}
	return rows
}
