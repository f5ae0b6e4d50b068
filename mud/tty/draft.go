package tty

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// mostMarks bounds the combining marks that move with one character.
const mostMarks = 8

// A draft is the line being typed.
type draft struct {
	text   []rune
	cursor int
	size   int  // of text, in bytes
	long   bool // some typing did not fit, so the line is refused unless it is emptied
}

func draftOf(line string) draft {
	text := []rune(line)
	return draft{text: text, cursor: len(text), size: len(line)}
}

// edit applies a key, keeping the line within limit bytes.
func (d *draft) edit(k key, limit int) {
	switch k {
	case keyHome:
		d.cursor = 0
	case keyEnd:
		d.cursor = len(d.text)
	case keyLeft:
		d.cursor = d.previous()
	case keyRight:
		d.cursor = d.next()
	case keyWordLeft:
		d.cursor = d.wordStart()
	case keyWordRight:
		d.cursor = d.wordEnd()
	case keyBackspace:
		d.cut(d.previous(), d.cursor)
	case keyDelete, keyEndInput:
		d.cut(d.cursor, d.next())
	case keyCutWord:
		d.cut(d.wordStart(), d.cursor)
	case keyCutToHome:
		d.cut(0, d.cursor)
	case keyCutToEnd:
		d.cut(d.cursor, len(d.text))
	default:
		d.insert(k, limit)
	}
}

func (d *draft) insert(r rune, limit int) {
	switch {
	case r < 0 || unicode.IsControl(r):
	case d.long || d.size+utf8.RuneLen(r) > limit:
		d.long = true
	default:
		d.text = slices.Insert(d.text, d.cursor, r)
		d.cursor, d.size = d.cursor+1, d.size+utf8.RuneLen(r)
	}
}

func (d *draft) cut(from, to int) {
	d.size -= len(string(d.text[from:to]))
	d.text, d.cursor = slices.Delete(d.text, from, to), from
	d.long = d.long && len(d.text) > 0
}

func (d *draft) previous() int {
	i := max(d.cursor-1, 0)
	for i > 0 && d.cursor-i <= mostMarks && widthOf(d.text[i]) == 0 {
		i--
	}
	return i
}

func (d *draft) next() int {
	i := min(d.cursor+1, len(d.text))
	for i < len(d.text) && i-d.cursor <= mostMarks && widthOf(d.text[i]) == 0 {
		i++
	}
	return i
}

func (d *draft) wordStart() int {
	i := d.cursor
	for i > 0 && (i == d.cursor || d.text[i] == ' ' || d.text[i-1] != ' ') {
		i--
	}
	return i
}

func (d *draft) wordEnd() int {
	i := d.cursor
	for i < len(d.text) && (i == d.cursor || d.text[i-1] == ' ' || d.text[i] != ' ') {
		i++
	}
	return i
}
