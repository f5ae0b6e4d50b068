package tty

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/internal/grapheme"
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
	shown  string
	cursor int    // an offset in shown, between clusters
	out    []byte // waiting to be sent
}

// A place is a point between two clusters, counted from the start of the prompt.
type place struct {
	offset      int // in the text
	row, column int // on the screen
	rowStart    int // the offset at which the row begins
}

// step returns the place after the cluster of text that is at p. A wide one does
// not straddle rows: it leaves a gap of so many columns, and begins the next.
func (d *display) step(text string, p place) (after place, gap int) {
	cluster, width := grapheme.First(text[p.offset:])
	if d.width > 0 && p.column > 0 && p.column+width > d.width {
		gap = d.width - p.column
		p = p.onNextRow()
	}
	p.offset += len(cluster)
	p.column += width
	if d.width > 0 && p.column >= d.width {
		return p.onNextRow(), gap
	}
	return p, gap
}

func (p place) onNextRow() place { return place{offset: p.offset, row: p.row + 1, rowStart: p.offset} }

// walk returns the first place in text, from p on, that is at or after an offset.
func (d *display) walk(text string, p place, offset int) place {
	for p.offset < offset {
		p, _ = d.step(text, p)
	}
	return p
}

// show makes the screen hold text, with the cursor at an offset, or after the cluster that the offset is in.
func (d *display) show(text string, cursor int) {
	from, to := d.walk(d.shown, place{}, d.cursor), d.walk(text, place{}, cursor)
	switch unchanged := text == d.shown; {
	case unchanged && to.offset <= from.offset:
		d.moveBack(text, from, to)
	case unchanged && from.row == to.row:
		d.put(text[from.offset:to.offset])
	default:
		end := d.rewrite(from, text)
		d.moveBack(text, end, to)
	}
	d.shown, d.cursor = text, to.offset
}

// rewrite replaces what is shown from the first cluster that differs, and returns the end.
func (d *display) rewrite(from place, text string) (end place) {
	start := d.walk(text, place{}, sharedLength(d.shown[:d.cursor], text))
	oldEnd := d.walk(d.shown, from, len(d.shown))
	d.moveBack(d.shown, from, start)
	switch {
	case start.offset == len(d.shown):
	case d.width == 0:
		d.put(strings.Repeat(" ", oldEnd.column-start.column))
		d.moveBack(d.shown, oldEnd, start)
	case oldEnd.row == start.row:
		d.put(eraseRow)
	default:
		d.put(eraseBelow)
	}
	for end = start; end.offset < len(text); {
		after, gap := d.step(text, end)
		d.put(strings.Repeat(" ", gap)) // or a terminal might start a flag there
		d.put(text[end.offset:after.offset])
		end = after
	}
	if end.column == 0 && end.row > start.row {
		d.put(" \r") // a terminal waits at the margin until one more character comes
	}
	return end
}

// sharedLength returns the bytes in the clusters that a and b both begin with.
func sharedLength(a, b string) (length int) {
	for length < len(a) {
		inA, _ := grapheme.First(a[length:])
		inB, _ := grapheme.First(b[length:])
		if inA != inB {
			break
		}
		length += len(inA)
	}
	return length
}

// moveBack moves the cursor to an earlier place in text, which is on the screen.
// Terminals differ on the width of a cluster of several runes, so it never counts
// columns across one, but writes the start of the row again.
func (d *display) moveBack(text string, from, to place) {
	sameRow := from.row == to.row
	if !sameRow {
		d.out = fmt.Appendf(d.out, "\x1b[%dA", from.row-to.row)
	}
	before, crossed := text[to.rowStart:to.offset], text[to.offset:from.offset]
	switch {
	case crossed == "":
	case to.column == 0:
		d.put("\r")
	case d.width == 0 || sameRow && !hasCompound(crossed):
		d.put(strings.Repeat("\b", from.column-to.column))
	case hasCompound(before):
		d.put("\r" + before)
	default:
		d.out = fmt.Appendf(d.out, "\r\x1b[%dC", to.column)
	}
}

// hasCompound reports whether s has a cluster of several runes, or half of a flag.
func hasCompound(s string) bool {
	const flagA, flagZ = '\U0001F1E6', '\U0001F1FF'
	for s != "" {
		cluster, _ := grapheme.First(s)
		r, size := utf8.DecodeRuneInString(cluster)
		if size < len(cluster) || r >= flagA && r <= flagZ {
			return true
		}
		s = s[len(cluster):]
	}
	return false
}

// leave keeps what is shown, with an ending, and starts a row below it.
func (d *display) leave(ending string) {
	d.show(d.shown, len(d.shown))
	d.put(ending + "\r\n")
	d.shown, d.cursor = "", 0
}

// makeWay leaves the cursor at the start of an empty row.
func (d *display) makeWay() {
	if d.width == 0 && d.shown != "" {
		d.leave("") // the line may have wrapped, where backspace cannot follow
	}
	d.show("", 0)
}

// clear empties the screen.
func (d *display) clear() {
	d.makeWay()
	if d.width > 0 {
		d.put(eraseScreen)
	}
}

func (d *display) put(s string) { d.out = append(d.out, s...) }
