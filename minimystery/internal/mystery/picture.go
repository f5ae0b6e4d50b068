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

// A strip is a row under the tiles, with a label of up to six characters and up to three
// characters a seat. It is drawn even if blank, so that the seats stay still.
type strip struct {
	label string
	cells []text.Span
}

// seatsPicture draws a row of seats, with its strips and a legend of the tiles in use.
func seatsPicture(tiles []tile, strips ...strip) text.Picture {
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
	const numbers = "  1   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16 "
	_ = numbers[4*village.MaxSeats-1] // fails to compile if villages outgrow it
	header := func(from, to int) text.Line {
		return text.Line{text.Faint.Str("  Seat"), text.Str(numbers[4*from : 4*to-1])}
	}
	size, half, height := len(tiles), (len(tiles)+1)/2, 2+len(strips)
	rows := make([]text.Line, 3*height+1)
	pic.Rows = rows[:height:height]
	pic.Rows[0] = header(0, size)
	if size > narrowSeats {
		pic.Narrow = rows[height:]
		pic.Narrow[0], pic.Narrow[height+1] = header(0, half), header(half, size)
	}
	for i := 1; i < height; i++ {
		label, cells := "", marks[:size]
		if i > 1 {
			label, cells = strips[i-2].label, strips[i-2].cells
		}
		pic.Rows[i] = drawRow(label, cells)
		if pic.Narrow != nil {
			// The upper half is the start of the wide row.
			spans := 1 + 2*filled(cells[:half])
			pic.Narrow[i], pic.Narrow[height+1+i] = pic.Rows[i][:spans:spans], drawRow(label, cells[half:])
		}
	}
	return pic
}

func filled(cells []text.Span) (count int) {
	for i := range cells {
		count += min(len(cells[i].Text), 1)
	}
	return count
}

// drawRow centres each cell under its seat's number.
func drawRow(label string, cells []text.Span) text.Line {
	row := append(make(text.Line, 0, 2*filled(cells)+1), text.Faint.Str(label))
	gap := 7 - len(label)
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
