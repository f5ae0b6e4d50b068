package detective

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// A Fact is something certain about a seat, and the report that made it so.
type Fact struct {
	Seat     int
	Murderer bool // or else innocent
	Day      int  // 0 if it was known from the start
	Night    bool // that day's night settled it, and not its mini
}

// Facts returns what is certain, oldest first. Nothing is added once the belief
// is a sample.
func (b *Belief) Facts() []Fact { return b.facts }

func (b *Belief) noteFacts(night bool) {
	if b.Sampled || len(b.stories) == 0 {
		return
	}
	always, ever := village.UpTo(b.rules.Size()), village.Seats(0)
	for _, s := range b.stories {
		always, ever = always&s.murderers, ever|s.murderers
	}
	for seat := range (always | village.UpTo(b.rules.Size())&^ever).All() {
		if !slices.ContainsFunc(b.facts, func(f Fact) bool { return f.Seat == seat }) {
			b.facts = append(b.facts, Fact{seat, always.Has(seat), len(b.days), night})
		}
	}
}

// Suspects counts the ways that the living murderers may be seated, and how many
// of them there are. AtLarge is 0 if the player cannot know.
type Suspects struct{ Ways, AtLarge int }

// Suspects returns who is still to be found.
func (b *Belief) Suspects() Suspects {
	ways, atLarge := map[village.Seats]bool{}, (b.stories[0].murderers &^ b.stories[0].dead).Len()
	for _, s := range b.stories {
		living := s.murderers &^ s.dead
		ways[living] = true
		if living.Len() != atLarge {
			atLarge = 0
		}
	}
	return Suspects{len(ways), atLarge}
}

// Odds returns, by seat number, the chance that a living murderer sits there.
func (b *Belief) Odds() []float64 {
	odds, total := make([]float64, b.rules.Size()+1), 0.0
	for _, s := range b.stories {
		weight := s.weight()
		total += weight
		for seat := range (s.murderers &^ s.dead).All() {
			odds[seat] += weight
		}
	}
	for seat := range odds {
		odds[seat] /= total
	}
	return odds
}
