package tty

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/internal/grapheme"
)

// A draft is the line being typed. Keys move over it, and erase it, by whole clusters.
type draft struct {
	text []byte
	// cursor is an offset in text. Typing alone leaves it inside a cluster, as when
	// half of a flag pairs with the next flag until its own other half comes.
	cursor int
	long   bool // some typing did not fit, so the line is refused unless it is emptied
}

func draftOf(line string) draft { return draft{text: []byte(line), cursor: len(line)} }

// edit applies a key, keeping the line within limit bytes.
func (d *draft) edit(k key, limit int) {
	switch {
	case k == noKey:
	case k < 0 || unicode.IsControl(k):
		d.obey(k)
	case d.long || len(d.text)+utf8.RuneLen(k) > limit:
		d.long = true
	default:
		d.text = slices.Insert(d.text, d.cursor, []byte(string(k))...)
		d.cursor += utf8.RuneLen(k)
	}
}

// obey applies a key that moves or erases.
func (d *draft) obey(k key) {
	line := string(d.text)
	at := grapheme.Boundary(line, d.cursor)
	switch k {
	case keyHome:
		d.cursor = 0
	case keyEnd:
		d.cursor = len(line)
	case keyLeft:
		d.cursor = previous(line, at)
	case keyRight:
		d.cursor = next(line, at)
	case keyWordLeft:
		d.cursor = wordStart(line, at)
	case keyWordRight:
		d.cursor = wordEnd(line, at)
	case keyBackspace:
		d.cut(previous(line, at), at)
	case keyDelete, keyEndInput:
		d.cut(at, next(line, at))
	case keyCutWord:
		d.cut(wordStart(line, at), at)
	case keyCutToHome:
		d.cut(0, at)
	case keyCutToEnd:
		d.cut(at, len(line))
	}
}

// cut may bring two pieces together as one cluster. The cursor is then after it.
func (d *draft) cut(from, to int) {
	d.text = slices.Delete(d.text, from, to)
	d.cursor = grapheme.Boundary(string(d.text), from)
	d.long = d.long && len(d.text) > 0
}

func previous(line string, at int) int { return at - len(grapheme.Last(line[:at])) }

func next(line string, at int) int {
	cluster, _ := grapheme.First(line[at:])
	return at + len(cluster)
}

// wordStart returns where the last word that begins before at does so.
func wordStart(line string, at int) (start int) {
	afterSpace := true
	for i := 0; i < at; {
		cluster, _ := grapheme.First(line[i:])
		if afterSpace && cluster != " " {
			start = i
		}
		afterSpace = cluster == " "
		i += len(cluster)
	}
	return start
}

// wordEnd returns where the first word that ends after at does so.
func wordEnd(line string, at int) int {
	inWord := false
	for at < len(line) {
		cluster, _ := grapheme.First(line[at:])
		if inWord && cluster == " " {
			break
		}
		inWord = cluster != " "
		at += len(cluster)
	}
	return at
}
