package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	faceDown       = "?"
	longestName    = 6
	longestCaption = 24
)

// Cards are playing cards that lie together.
type Cards struct {
	Label string // optional: "Your hand", "On the table"
	Cards []Card
	// Hand sorts the cards by suit, and makes them as big as can be. Otherwise
	// they are a row in the order given, such as a trick.
	Hand bool
}

// A Card is a playing card, or the place for one.
type Card struct {
	Name    string // "QS", "10H", "2C", "AD"; "?" for face down; "" for an empty place
	Caption string // optional, under a card in a row: a player's name, maybe with a score
	Lit     bool
	Command string // if any card has one, those without are dimmed
}

func (c Card) isLegal() bool { return c.Command != "" }

// A face is what a card shows. One that is not of the usual pack has no suit, and
// its whole name for a rank.
type face struct {
	rank  rank
	suit  suit
	order int // in a sorted hand
}

func (c Card) face() face {
	for i, s := range suits() {
		code, ok := strings.CutSuffix(c.Name, s.code)
		if !ok {
			continue
		}
		if j := slices.IndexFunc(ranks(), func(r rank) bool { return r.code == code }); j >= 0 {
			return face{ranks()[j], s, i*len(ranks()) + j}
		}
	}
	return face{rank: rank{c.Name, c.Name}, order: len(suits()) * len(ranks())}
}

// Pack returns the names of the 52 cards, in the order of a sorted hand.
func Pack() (names []string) {
	for _, s := range suits() {
		for _, r := range ranks() {
			names = append(names, r.code+s.code)
		}
	}
	return names
}

// Value returns the card's suit, such as "S", and its rank, from 2 to 14 for an ace.
// The suit is "" for one that is not of the pack.
func (c Card) Value() (suit string, rank int) {
	f := c.face()
	return f.suit.code, 2 + f.order%len(ranks())
}

// Draw returns the cards in every form.
func (c Cards) Draw() text.Block {
	c = c.tidied()
	if c.Hand {
		return c.handDrawing(c.picture())
	}
	return c.rowDrawing(c.picture())
}

// Picture returns the cards as a terminal shows them.
func (c Cards) Picture() text.Picture { return c.tidied().picture() }

func (c Cards) picture() text.Picture { return text.Picture{Rows: c.rows(), Spoken: c.spoken()} }

// tidied returns a copy that holds nothing that cannot be drawn, in the order of drawing.
func (c Cards) tidied() Cards {
	c.Label = clip(c.Label, screenWidth)
	c.Cards = slices.Clone(c.Cards)
	for i := range c.Cards {
		c.Cards[i].Name = clip(c.Cards[i].Name, longestName)
		c.Cards[i].Caption = clip(c.Cards[i].Caption, longestCaption)
	}
	if c.Hand {
		slices.SortStableFunc(c.Cards, func(a, b Card) int { return cmp.Compare(a.face().order, b.face().order) })
	}
	return c
}

func (c Cards) hasMoves() bool { return slices.ContainsFunc(c.Cards, Card.isLegal) }

func (c Cards) hasCaptions() bool {
	return slices.ContainsFunc(c.Cards, func(card Card) bool { return card.Caption != "" })
}

// bySuit parts sorted cards into their suits.
func bySuit(cards []Card) (groups [][]Card) {
	for i, card := range cards {
		if i == 0 || card.face().suit != cards[i-1].face().suit {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], card)
	}
	return groups
}
