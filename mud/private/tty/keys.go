package tty

import "strings"

// A key is a character. Each key that has an escape sequence becomes the control
// character that does the same, or else one of the negative values.
type key = rune

const (
	keyHome      key = 'A' - '@'
	keyLeft      key = 'B' - '@'
	keyInterrupt key = 'C' - '@'
	keyEndInput  key = 'D' - '@'
	keyEnd       key = 'E' - '@'
	keyRight     key = 'F' - '@'
	keyBackspace key = 'H' - '@'
	keyCutToEnd  key = 'K' - '@'
	keyClear     key = 'L' - '@'
	keyEnter     key = 'M' - '@'
	keyDown      key = 'N' - '@'
	keyUp        key = 'P' - '@'
	keyCutToHome key = 'U' - '@'
	keyCutWord   key = 'W' - '@'
	keyEscape    key = '[' - '@'

	noKey key = -iota
	keyDelete
	keyWordLeft
	keyWordRight
)

// longestSequence is more than any key's parameters need.
const longestSequence = 8

// A keyboard turns characters into keys, however they are split between reads.
type keyboard struct {
	afterCR    bool
	afterEsc   bool
	inSequence bool // after ESC [ or ESC O, up to a final character
	parameters []byte
}

func (k *keyboard) decode(r rune) key {
	was := *k
	*k = keyboard{afterCR: r == '\r', afterEsc: r == keyEscape}
	switch {
	case r == keyEscape || r == '\n' && was.afterCR:
		return noKey
	case r == '\n':
		return keyEnter
	case r == '\t':
		return ' '
	case r == 0x7f && was.afterEsc:
		return keyCutWord
	case r == 0x7f:
		return keyBackspace
	case r < ' ' || r > '~':
		return r
	case was.inSequence && r < '@':
		k.inSequence, k.parameters = true, was.parameters
		if len(k.parameters) < longestSequence {
			k.parameters = append(k.parameters, byte(r))
		}
		return noKey
	case was.inSequence:
		return sequenceKey(string(was.parameters), r)
	case !was.afterEsc:
		return r
	case r == 'b':
		return keyWordLeft
	case r == 'f':
		return keyWordRight
	}
	k.inSequence = r == '[' || r == 'O'
	return noKey
}

func sequenceKey(parameters string, final rune) key {
	number, _, modified := strings.Cut(parameters, ";")
	switch {
	case final == 'A':
		return keyUp
	case final == 'B':
		return keyDown
	case final == 'C' && modified:
		return keyWordRight
	case final == 'C':
		return keyRight
	case final == 'D' && modified:
		return keyWordLeft
	case final == 'D':
		return keyLeft
	case final == 'H' || final == '~' && (number == "1" || number == "7"):
		return keyHome
	case final == 'F' || final == '~' && (number == "4" || number == "8"):
		return keyEnd
	case final == '~' && number == "3":
		return keyDelete
	}
	return noKey
}
