package render

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud/text"
)

// wrap writes runs from the given column, breaking lines between words, and
// starts each further line at column hang.
func (p *pen) wrap(runs []run, column, hang int) {
	start := column
	var few [64]run
	pieces := split(few[:0], runs, p.Width-hang-1)
	for len(pieces) > 0 {
		var gap, word []run
		gap, pieces = take(pieces, true)
		word, pieces = take(pieces, false)
		switch {
		case len(word) == 0 || column == start:
		case column+totalWidth(gap)+totalWidth(word) > p.Width:
			p.endLine()
			p.spaces(hang)
			column, start = hang, hang
		default:
			p.writeAll(gap)
			column += totalWidth(gap)
		}
		for _, r := range word {
			column = p.writeBreaking(r, column, hang)
		}
	}
	p.endLine()
}

// writeBreaking writes r, cutting it where it meets the edge, and returns the
// column reached.
func (p *pen) writeBreaking(r run, column, hang int) int {
	if column+r.width <= p.Width {
		p.write(r.text, r.role)
		return column + r.width
	}
	for rest, state := r.text, -1; rest != ""; {
		var cluster string
		var width int
		cluster, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if column+width > p.Width {
			p.endLine()
			p.spaces(hang)
			column = hang
		}
		p.write(cluster, r.role)
		column += width
	}
	return column
}

// split appends runs, cut into words and the spaces between them. A tile stays whole,
// and so does a command of up to room columns, so that it can be copied.
func split(pieces, runs []run, room int) []run {
	for _, r := range runs {
		if r.role.IsTile() || r.role == text.Code && r.width <= room && r.text[0] != ' ' {
			pieces = append(pieces, r)
			continue
		}
		for rest := r.text; rest != ""; {
			end := strings.IndexByte(rest, ' ')
			if end == 0 {
				end = len(rest) - len(strings.TrimLeft(rest, " "))
			} else if end < 0 {
				end = len(rest)
			}
			pieces = append(pieces, run{rest[:end], r.role, widthOf(rest[:end])})
			rest = rest[end:]
		}
	}
	return pieces
}

// take splits off the leading pieces that are, or are not, spaces.
func take(pieces []run, spaces bool) (taken, rest []run) {
	n := 0
	for n < len(pieces) && spaces == (pieces[n].text[0] == ' ' && !pieces[n].role.IsTile()) {
		n++
	}
	return pieces[:n], pieces[n:]
}

func widthOf(s string) int {
	if isPrintableASCII(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}
