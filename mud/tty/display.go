package tty

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	eraseRow    = "\x1b[K"
	eraseBelow  = "\x1b[J"
	eraseScreen = "\x1b[H\x1b[2J"
)

// A display is the prompt and the typing as they stand on the screen. It sends
// only what changes, which is also all that a screen reader should speak.
type display struct {
	width  int // 0 for a terminal that knows only backspace
	shown  []rune
	cursor int
	out    []byte // waiting to be sent
}

// A place is a cell, counted from the start of the prompt.
type place struct{ row, column int }

func widthOf(r rune) int {
	if r <= '~' {
		return 1
	}
	return uniseg.StringWidth(string(r))
}

// after returns where the cursor is once text has been written.
func (d *display) after(text []rune) (p place) {
	for _, r := range text {
		width := widthOf(r)
		if p.column += width; d.width > 0 && p.column > d.width {
			p = place{p.row + 1, width} // a wide character does not straddle rows
		}
	}
	if d.width > 0 && p.column >= d.width {
		return place{p.row + 1, 0}
	}
	return p
}

// show makes the screen hold text, which it keeps, with the cursor before text[cursor].
func (d *display) show(text []rune, cursor int) {
	from, to := d.after(d.shown[:d.cursor]), d.after(text[:cursor])
	switch unchanged := slices.Equal(text, d.shown); {
	case unchanged && cursor <= d.cursor:
		d.moveBack(from, to)
	case unchanged && from.row == to.row:
		d.put(string(text[d.cursor:cursor]))
	default:
		d.moveBack(d.rewrite(from, text), to)
	}
	d.shown, d.cursor = text, cursor
}

// rewrite replaces what is shown from its first difference, and returns the end.
func (d *display) rewrite(from place, text []rune) (end place) {
	same := 0
	for same < min(d.cursor, len(text)) && text[same] == d.shown[same] {
		same++
	}
	isMark := func(line []rune) bool { return same < len(line) && widthOf(line[same]) == 0 }
	for same > 0 && (isMark(text) || isMark(d.shown)) {
		same--
	}
	start, oldEnd, end := d.after(text[:same]), d.after(d.shown), d.after(text)
	d.moveBack(from, start)
	switch {
	case same == len(d.shown):
	case d.width == 0:
		d.put(strings.Repeat(" ", oldEnd.column-start.column))
		d.moveBack(oldEnd, start)
	case oldEnd.row == start.row:
		d.put(eraseRow)
	default:
		d.put(eraseBelow)
	}
	d.put(string(text[same:]))
	if end.column == 0 && end.row > start.row {
		d.put(" \r") // a terminal waits at the margin until one more character comes
	}
	return end
}

// moveBack moves the cursor to an earlier place.
func (d *display) moveBack(from, to place) {
	if from.row > to.row {
		d.out, from.column = fmt.Appendf(d.out, "\x1b[%dA\r", from.row-to.row), 0
	}
	switch columns := from.column - to.column; {
	case columns < 0:
		d.out = fmt.Appendf(d.out, "\x1b[%dC", -columns)
	case columns > 0 && to.column == 0:
		d.put("\r")
	default:
		d.put(strings.Repeat("\b", columns))
	}
}

// leave keeps what is shown, with an ending, and starts a row below it.
func (d *display) leave(ending string) {
	d.show(d.shown, len(d.shown))
	d.put(ending + "\r\n")
	d.shown, d.cursor = nil, 0
}

// makeWay leaves the cursor at the start of an empty row.
func (d *display) makeWay() {
	if d.width == 0 && len(d.shown) > 0 {
		d.leave("") // the line may have wrapped, where backspace cannot follow
	}
	d.show(nil, 0)
}

// clear empties the screen.
func (d *display) clear() {
	if d.makeWay(); d.width > 0 {
		d.put(eraseScreen)
	}
}

func (d *display) put(s string) { d.out = append(d.out, s...) }
