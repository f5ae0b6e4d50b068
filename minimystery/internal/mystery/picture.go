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
	mark, plain string
	role        text.Role
	meaning     string
}

func newTile(mark string, role text.Role, meaning string) tile {
	return tile{mark, "[" + mark + "]", role, meaning}
}

func (t tile) span() text.Span { return text.Span{Text: t.mark, Plain: t.plain, Role: t.role} }

// A strip is a row under the tiles, with a label six wide and up to three
// characters a seat. It is drawn even if blank, so that the seats stay still.
type strip struct {
	label string
	cells []text.Span
}

// street draws a row of seats, with its strips and a legend of the tiles in use.
func street(tiles []tile, strips ...strip) text.Picture {
	var marks [village.MaxSeats]text.Span
	var firsts village.Seats // of each meaning
	for i, t := range tiles {
		marks[i] = t.span()
		if t.meaning != "" && !slices.ContainsFunc(tiles[:i], func(earlier tile) bool { return earlier.meaning == t.meaning }) {
			firsts |= village.Seat(i + 1)
		}
	}
	pic := text.Picture{Legend: slices.Grow(text.Line(nil), 3*firsts.Len())}
	for seat := range firsts.All() {
		pic.Legend = append(pic.Legend, text.Str("  "), marks[seat-1], text.Faint.Str(" "+tiles[seat-1].meaning))
	}
	draw := func(rows []text.Line, from, to int) []text.Line {
		const numbers = "  1   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16 "
		_ = numbers[4*village.MaxSeats-1] // fails to compile if villages outgrow it
		rows = append(rows, text.Line{text.Faint.Str("  Seat"), text.Str(numbers[4*from : 4*to-1])}, drawRow("      ", marks[from:to]))
		for _, s := range strips {
			rows = append(rows, drawRow(s.label, s.cells[from:to]))
		}
		return rows
	}
	height := 2 + len(strips)
	pic.Rows = draw(make([]text.Line, 0, height), 0, len(tiles))
	if len(tiles) > narrowSeats {
		half := (len(tiles) + 1) / 2
		pic.Narrow = draw(append(draw(make([]text.Line, 0, 2*height+1), 0, half), nil), half, len(tiles))
	}
	return pic
}

// drawRow centres each cell under its seat's number.
func drawRow(label string, cells []text.Span) text.Line {
	filled := 0
	for i := range cells {
		filled += min(len(cells[i].Text), 1)
	}
	if filled == 0 {
		return text.Line{text.Faint.Str(strings.TrimRight(label, " "))}
	}
	row := append(make(text.Line, 0, 2*filled+1), text.Faint.Str(label))
	gap := 1
	for i := range cells {
		width := max(len(cells[i].Text), len(cells[i].Plain))
		left := (3 - width) / 2
		if width > 0 {
			row, gap = append(row, text.Str(strings.Repeat(" ", gap+left)), cells[i]), -left-width
		}
		gap += 4
	}
	return row
}
