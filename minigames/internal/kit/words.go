package kit

import (
	"cmp"
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

// KeyOf returns a key for a [text.Keypad], in the colour of what is known of it.
func KeyOf(letter string, c Color) text.Span { return c.look().tile.Str(letter) }

// Share returns only the colours of a grid, which spoil nothing. It leaves out rows with none.
func (g Grid) Share() (doc text.Doc) {
	for y := range g.rows() {
		var line text.Line
		for _, c := range g.row(y) {
			l := c.Color.look()
			means := cmp.Or(g.means(c.Color), "blank")
			line = append(line, text.Span{Text: l.square, Role: l.ink, Plain: l.left + "#" + l.right, Spoken: means + ", "})
		}
		if slices.ContainsFunc(g.row(y), func(c Cell) bool { return c.Color != "" }) {
			doc = append(doc, line)
		}
	}
	return doc
}

// InLine returns a card as it is written in a sentence.
func (c Card) InLine() text.Span {
	f := c.face()
	span := text.Span{Text: f.rank.code + f.suit.sign, Role: text.Strong, Plain: c.Name, Spoken: "the " + c.say()}
	if f.suit.red {
		span.Role = text.Bad
	}
	return span
}
