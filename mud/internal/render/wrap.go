package render

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud/internal/grapheme"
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
	for rest := r.text; rest != ""; {
		cluster, width := grapheme.First(rest)
		rest = rest[len(cluster):]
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
			end, width := firstPiece(rest)
			pieces = append(pieces, run{rest[:end], r.role, width})
			rest = rest[end:]
		}
	}
	return pieces
}

// firstPiece measures the word, or the spaces, that s begins with. A space that
// bears a combining mark belongs to a word.
func firstPiece(s string) (end, width int) {
	var spaces bool
	for end < len(s) {
		cluster, columns := grapheme.First(s[end:])
		if end == 0 {
			spaces = cluster == " "
		}
		if spaces != (cluster == " ") {
			break
		}
		end += len(cluster)
		width += columns
	}
	return end, width
}

// take splits off the leading pieces that are, or are not, spaces.
func take(pieces []run, spaces bool) (taken, rest []run) {
	n := 0
	for n < len(pieces) && spaces == pieces[n].isGap() {
		n++
	}
	return pieces[:n], pieces[n:]
}

func (r run) isGap() bool { return strings.TrimLeft(r.text, " ") == "" && !r.role.IsTile() }

func widthOf(s string) int {
	if isPrintableASCII(s) {
		return len(s)
	}
	return uniseg.StringWidth(s)
}
