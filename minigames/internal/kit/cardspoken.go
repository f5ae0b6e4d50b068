package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

func (c Cards) spoken() []string {
	title := cmp.Or(c.Label, "Cards")
	if len(c.Cards) == 0 {
		return []string{title + ": no cards."}
	}
	sentences := []string{title + ": " + c.say(c.Cards) + "."}
	lit := slices.DeleteFunc(slices.Clone(c.Cards), func(card Card) bool { return !card.Lit })
	if len(lit) > 0 {
		sentences = append(sentences, "Marked: "+c.say(lit)+".")
	}
	legal := slices.DeleteFunc(slices.Clone(c.Cards), func(card Card) bool { return !card.isLegal() })
	switch len(legal) {
	case 0:
		return sentences
	case len(c.Cards):
		return append(sentences, "You may play any.")
	}
	return append(sentences, "You may play: "+c.say(legal)+".")
}

// say lists some of the cards. A hand names each suit once.
func (c Cards) say(cards []Card) string {
	var parts []string
	switch {
	case c.hasCaptions():
		for _, card := range cards {
			parts = append(parts, strings.TrimPrefix(card.Caption+", "+card.say(), ", "))
		}
	case c.Hand:
		for _, group := range bySuit(cards) {
			parts = append(parts, saySuit(group))
		}
	default:
		return sayEach(cards)
	}
	return strings.Join(parts, "; ")
}

func saySuit(cards []Card) string {
	name := cards[0].face().suit.word
	if name == "" {
		return sayEach(cards)
	}
	var words []string
	for _, card := range cards {
		words = append(words, card.face().rank.word)
	}
	return text.List(words, "and") + " of " + name
}

// sayEach counts a run of cards that are face down.
func sayEach(cards []Card) string {
	var words []string
	run := 0
	for _, card := range cards {
		word := card.say()
		run++
		if card.Name != faceDown {
			run = 0
		} else if run > 1 {
			words, word = words[:len(words)-1], text.Count(run, "card")+" face down"
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

func (c Card) say() string {
	f := c.face()
	switch {
	case c.Name == "":
		return "no card"
	case c.Name == faceDown:
		return "a card face down"
	case f.suit.word == "":
		return c.Name
	}
	return f.rank.word + " of " + f.suit.word
}
