package kit

import (
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

const cardsIndent = "  "

func (c Cards) rows() (rows []text.Line) {
	if c.Label != "" {
		rows = append(rows, text.Line{text.Faint.Str(c.Label)})
	}
	switch {
	case len(c.Cards) == 0:
		return append(rows, text.Line{text.Faint.Str(cardsIndent + "no cards")})
	case c.hasCaptions():
		rows = append(rows, c.captionedRows()...)
	case c.Hand:
		for _, group := range bySuit(c.Cards) {
			rows = append(rows, c.wrapped(group)...)
		}
	default:
		rows = append(rows, c.wrapped(c.Cards)...)
	}
	if c.hasMoves() {
		rows = append(rows, text.Line{text.Faint.Str(cardsIndent + "[ ] may be played")})
	}
	return rows
}

// captionedRows gives each card a line, since names are too long to go side by side.
func (c Cards) captionedRows() (rows []text.Line) {
	widest := len("[10H]" + litMark)
	for _, card := range c.Cards {
		widest = max(widest, width(c.span(card).Text))
	}
	for _, card := range c.Cards {
		span := c.span(card)
		rows = append(rows, joined(text.Line{text.Str(cardsIndent), span, text.Str(spaces(widest-width(span.Text)) + card.Caption)}))
	}
	return rows
}

func (c Cards) wrapped(cards []Card) (rows []text.Line) {
	used := screenWidth
	for _, card := range cards {
		span := c.span(card)
		if used+width(span.Text) > screenWidth {
			rows, used = append(rows, text.Line{text.Str(cardsIndent)}), len(cardsIndent)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], span)
		used += width(span.Text)
	}
	for i, row := range rows {
		rows[i] = merged(row)
	}
	return rows
}

// merged makes one span of neighbours in the same role.
func merged(spans text.Line) (line text.Line) {
	for _, span := range spans {
		last := len(line) - 1
		if last < 0 || line[last].Role != span.Role || (line[last].Plain == "") != (span.Plain == "") {
			line = append(line, span)
			continue
		}
		line[last].Text += span.Text
		line[last].Plain += span.Plain
	}
	return line
}

// span returns a card as "Q♠", or in plain text as "QS", with its marks.
func (c Cards) span(card Card) text.Span {
	left, right, f := " ", " ", card.face()
	if card.isLegal() {
		left, right = "[", "]"
	}
	if card.Lit {
		right = strings.TrimSpace(right) + litMark
	}
	span := text.Strong.Str(left + f.rank.code + f.suit.sign + right)
	switch {
	case card.Name == "":
		return text.Faint.Str(left + "--" + right)
	case card.Name == faceDown:
		return text.Cool.Str(left + "##" + right)
	case c.hasMoves() && !card.isLegal():
		span.Role = text.Faint
	case f.suit.red:
		span.Role = text.Bad
	}
	if f.suit.code != "" {
		span.Plain = left + card.Name + right
	}
	return span
}
