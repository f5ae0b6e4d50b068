package wire

import (
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/internal/grapheme"
)

const (
	bell      = 0x07
	backspace = 0x08
	esc       = 0x1b
	del       = 0x7f

	// keptCapacity is the largest buffer that is kept from one line to the next.
	keptCapacity = 128
	// mostErased bounds the work of one backspace. The longest emoji has 35 bytes,
	// and a multiple of 8 keeps a row of flags in its pairs.
	mostErased = 64
)

// An editor makes lines of keys, as a terminal driver would.
type editor struct {
	line    []byte
	limit   int
	long    bool // the line has passed the limit
	afterCR bool
	escape  escape
}

// An escape is how far an escape sequence (ECMA-48) has got.
type escape uint8

const (
	noEscape   escape = iota
	afterEsc          // one more character ends it, unless that opens one of these:
	inSequence        // ESC [ or ESC O, up to a final character
	inString          // ESC ] and its kin, up to BEL or another escape
)

// takePlain adds the run of ordinary text that in begins with, and returns the rest.
func (e *editor) takePlain(in []byte) []byte {
	if e.escape != noEscape {
		return in
	}
	n := 0
	for n < len(in) && in[n] >= ' ' && in[n] != del && in[n] != IAC {
		n++
	}
	if n > 0 {
		e.afterCR = false
		e.add(in[:n]...)
	}
	return in[n:]
}

func (e *editor) key(b byte) Event {
	afterCR := e.afterCR
	e.afterCR = b == '\r'
	switch {
	case b == '\n' && afterCR:
	case b == '\n' || b == '\r':
		return e.enter()
	case b == esc:
		e.escape = afterEsc
	case e.swallows(b):
	case b == backspace || b == del:
		e.eraseCharacter()
	case b == '\t':
		e.add(' ')
	case b >= ' ':
		e.add(b)
	}
	return Event{}
}

// swallows reports whether b belongs to an escape sequence.
func (e *editor) swallows(b byte) bool {
	was := e.escape
	e.escape = noEscape
	switch {
	case was == inString:
		if b != bell {
			e.escape = inString
		}
	case was == noEscape || b < ' ' || b >= del:
		return false
	case was == inSequence:
		if b < '@' {
			e.escape = inSequence
		}
	case b == '[' || b == 'O':
		e.escape = inSequence
	case b == ']' || b == 'P' || b == 'X' || b == '^' || b == '_':
		e.escape = inString
	}
	return true
}

func (e *editor) add(text ...byte) {
	if e.long || len(e.line)+len(text) > e.limit {
		e.line, e.long = nil, true
		return
	}
	e.line = append(e.line, text...)
}

// eraseCharacter erases the last grapheme cluster.
func (e *editor) eraseCharacter() {
	start := max(len(e.line)-mostErased, 0)
	for start > 0 && start < len(e.line)-1 && !utf8.RuneStart(e.line[start]) {
		start++
	}
	last := grapheme.Last(string(e.line[start:]))
	e.line = e.line[:len(e.line)-len(last)]
}

func (e *editor) enter() Event {
	event := Event{Kind: Line, Data: e.line}
	if e.long {
		event = Event{Kind: LongLine}
	}
	e.reset()
	return event
}

func (e *editor) reset() {
	e.line, e.long, e.escape = e.line[:0], false, noEscape
	if cap(e.line) > keptCapacity {
		e.line = nil
	}
}
