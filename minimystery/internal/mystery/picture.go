package mystery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	numbers, marks := strip{label: "Seat"}, strip{}
	var pic text.Picture
	explained := map[string]bool{"": true}
	for i, t := range tiles {
		numbers.cells = append(numbers.cells, text.Str(strconv.Itoa(i+1)))
		marks.cells = append(marks.cells, t.span())
		if !explained[t.meaning] {
			explained[t.meaning] = true
			pic.Legend = append(pic.Legend, text.Str("  "), t.span(), text.Faint.Str(" "+t.meaning))
		}
	}
	strips = append([]strip{numbers, marks}, strips...)
	pic.Rows = drawStrips(strips, 0, len(tiles))
	if len(tiles) > narrowSeats {
		half := (len(tiles) + 1) / 2
		pic.Narrow = slices.Concat(drawStrips(strips, 0, half), []text.Line{nil}, drawStrips(strips, half, len(tiles)))
	}
	return pic
}

// drawStrips draws the seats from index from up to index to.
func drawStrips(strips []strip, from, to int) (rows []text.Line) {
	for _, s := range strips {
		row := append(make(text.Line, 0, 2*(to-from)+1), text.Faint.Str(fmt.Sprintf("  %-4s", s.label)))
		gap := 1
		for _, cell := range s.cells[from:to] {
			width := max(len(cell.Text), len(cell.Plain))
			left := (3 - width) / 2
			if width > 0 {
				row, gap = append(row, text.Str(strings.Repeat(" ", gap+left)), cell), -left-width
			}
			gap += 4
		}
		if len(row) > 1 {
			rows = append(rows, row)
		}
	}
	return rows
}
