package flow

import (
	"context"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A match is one attempt: the pipes closed so far, and whether the water has run.
type match struct {
	puzzle
	closed  network.Set
	changed network.Set // by the last close or open
	ran     bool
}

func (m *match) Play(_ context.Context, move game.Move) error {
	switch move.Verb {
	case verbClose, verbOpen:
		return m.turnPipes(move.Verb, move.Args)
	case verbRun:
		return m.run(move.Args)
	}
	return text.Refusef("You can close pipes, open them, or run the water.")
}

func (m *match) run(args string) error {
	if args != "" {
		return text.Refuse(text.Str("Close your pipes first, then type just "), text.Example(command(verbRun, "")), text.Str("."))
	}
	if m.closed == 0 {
		return text.Refuse(text.Str("Every pipe is open, so the drain would flood. Close some first, as in "),
			m.example(verbClose), text.Str("."))
	}
	m.ran = true
	return nil
}

// turnPipes closes or opens all the pipes named, passing over those that are so
// already. One bad name refuses them all.
func (m *match) turnPipes(verb, args string) error {
	if verb == verbOpen && m.closed == 0 {
		return text.Refusef("Every pipe is open already.")
	}
	if verb == verbOpen && strings.EqualFold(args, "all") {
		m.closed, m.changed = 0, m.closed
		return nil
	}
	named, err := m.readPipes(verb, args)
	if err != nil {
		return err
	}
	changed, state := named&^m.closed, "closed"
	if verb == verbOpen {
		changed, state = named&m.closed, "open"
	}
	if changed == 0 {
		return text.Refusef("%s %s %s already.", m.list(named), agree(named, "is", "are"), state)
	}
	m.closed, m.changed = m.closed^changed, changed
	return nil
}

func (m *match) readPipes(verb, args string) (named network.Set, err error) {
	for word := range strings.FieldsFuncSeq(args, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		pipe, err := m.readPipe(word)
		if err != nil {
			return 0, err
		}
		named |= network.Only(pipe)
	}
	if named == 0 {
		return 0, text.Refuse(text.Str("Which pipes? Name each by its two ends, as in "), m.example(verb), text.Str("."))
	}
	return named, nil
}

// readPipe takes "AB", "ba" and "A-B" alike.
func (m *match) readPipe(word string) (int, error) {
	ends := strings.ToUpper(strings.Replace(word, "-", "", 1))
	if len(ends) < 1 || len(ends) > 2 || strings.ContainsFunc(ends, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		return 0, text.Refuse(text.Str(`"`), text.Quote.Str(shortened(word)),
			text.Strf(`" is not a pipe. Name each by the letters at its two ends, such as %s.`, m.Pipes[0].Name))
	}
	for _, end := range []byte(ends) {
		if !m.Places().Has(end) {
			return 0, text.Refusef("There is no junction %c on this board.", end)
		}
	}
	if len(ends) == 1 {
		return 0, text.Refusef("Name both ends of a pipe, with no space. %s has %s.", ends, m.list(m.pipesAt(ends[0])))
	}
	pipe := m.Find(ends[0], ends[1])
	if pipe < 0 {
		return 0, text.Refusef("No pipe joins %c and %c. %[1]c has %[3]s.", ends[0], ends[1], m.list(m.pipesAt(ends[0])))
	}
	return pipe, nil
}

func (m *match) pipesAt(place byte) (at network.Set) {
	for i, p := range m.Pipes {
		if strings.IndexByte(p.Name, place) >= 0 {
			at |= network.Only(i)
		}
	}
	return at
}

// shortened keeps a long mistake from being read back in full.
func shortened(word string) string {
	const most = 12
	if letters := []rune(word); len(letters) > most {
		return string(letters[:most]) + "..."
	}
	return word
}
