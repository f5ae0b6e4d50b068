package mystery

import (
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// longestNote is in characters.
const longestNote = 60

// noteMark returns what the board shows for a note, and whether it is one of
// the standard ones. Any other is spelt out under the board.
func noteMark(note string) (mark text.Span, standard bool) {
	switch strings.ToLower(note) {
	case "suspect":
		return text.Near.Str("sus"), true
	case "murderer":
		return text.Bad.Str("MUR"), true
	case "innocent", "safe", "clear":
		return text.Good.Str("ok"), true
	case "afraid":
		return text.Near.Str("afr"), true
	case "strong":
		return text.Good.Str("str"), true
	case "dead":
		return text.Faint.Str("x"), true
	}
	return text.Cool.Str("*"), false
}

func (n *notebook) note(args string) error {
	list, words := text.Cut(args)
	seats, err := n.parseSeats(list, n.cast.Size,
		"`$ note 5 suspect`. The marks are suspect, murderer, innocent, afraid, strong and dead, or use your own words")
	if err != nil {
		return err
	}
	words = strings.TrimSpace(text.Clean(words))
	if utf8.RuneCountInString(words) > longestNote {
		return n.refuse("That note is too long: the limit is %d characters.", longestNote)
	}
	var marked village.Seats
	for _, seat := range seats {
		n.notes[seat], marked = words, marked|village.Seat(seat)
	}
	n.noted = text.Linef("Noted for %s.", seatsNamed(marked))
	if words == "" {
		n.noted = text.Linef("Rubbed out your note on %s.", seatsNamed(marked))
	}
	return nil
}

// writtenNotes spells out the notes that are in the player's own words.
func (n *notebook) writtenNotes() (doc text.Doc) {
	for seat, note := range n.notes {
		if note == "" {
			continue
		}
		if mark, standard := noteMark(note); !standard {
			mark.Spoken = "Note on seat"
			doc = append(doc, text.Line{text.Str("  "), mark, text.Strf(" %d: ", seat), text.Quote.Str(note)})
		}
	}
	return doc
}
