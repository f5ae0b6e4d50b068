package pinning

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/mud/text"
)

// A match is one attempt: the pins so far, and whether the rope has been pulled.
type match struct {
	puzzle
	*board.Board
	pins    loop.Set
	changed loop.Set // by the last move
	// pulled is nil until the pull. It waits to be asked, as most replays of the moves show nothing.
	pulled func() pull
}

func (m *match) Play(_ context.Context, move game.Move) error {
	switch {
	case move.Verb == verbPin, move.Verb == verbUnpin:
		named, err := m.readRegions(move.Args)
		if empty := named &^ m.pins; move.Verb == verbUnpin && empty != 0 {
			return text.Refusef("There is no pin in %s.", text.List(letters(empty), "or"))
		}
		if err == nil {
			m.pins, m.changed = m.pins^named, named
		}
		return err
	case move.Verb != verbPull:
		return text.Refusef("You can pin regions, or pull the rope.")
	case move.Args != "":
		return text.Refuse(text.Str("To take a pin out, pin its region again. To pull the rope, type just "),
			text.Example(command(verbPull, "")), text.Str("."))
	case m.pins == 0:
		return text.Refuse(text.Str("With no pins, every crossing would come out. Put some in first, as in "), example(), text.Str("."))
	}
	m.pulled = sync.OnceValue(m.pull)
	return nil
}

// readRegions takes "A C", "a,c" and "AC" alike. One bad name refuses them all.
func (m *match) readRegions(args string) (named loop.Set, err error) {
	last := letter(len(m.Regions) - 1)
	for word := range strings.FieldsFuncSeq(args, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }) {
		for _, mark := range strings.ToUpper(word) {
			region := int(mark - 'A')
			switch {
			case region < 0 || region >= len(m.Regions):
				return 0, text.Refuse(text.Str(`"`), text.Quote.Str(shortened(word)),
					text.Strf(`" is not a region. Name each by its letter, from A to %s.`, last))
			case named.Has(region):
				return 0, text.Refusef("That names %c twice. Name each region once, by its letter.", mark)
			}
			named |= loop.Only(region)
		}
	}
	if named == 0 {
		return 0, text.Refuse(text.Strf("Which regions? Name each by its letter, from A to %s, as in ", last), example(), text.Str("."))
	}
	return named, nil
}

// shortened keeps a long mistake from being read back in full.
func shortened(word string) string {
	if short := fmt.Sprintf("%.12s", word); short != word {
		return short + "..."
	}
	return word
}
