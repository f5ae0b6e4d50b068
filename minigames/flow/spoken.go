package flow

import (
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

// spokenNetwork gives every way out of every place, so that a listener can
// follow the water from the source. A two-way pipe is heard from both ends.
func (m *match) spokenNetwork() []string {
	junctions := m.Places() &^ network.Place(network.Source) &^ network.Place(network.Drain)
	sentences := []string{
		fmt.Sprintf("%s join the source S to the drain T. Here is where water can go, and what each pipe costs to close.",
			text.Count(len(m.Pipes), "pipe")),
		m.spokenExits(network.Source),
	}
	for place := range junctions.All() {
		sentences = append(sentences, m.spokenExits(place))
	}
	return sentences
}

func (m *match) spokenExits(from byte) string {
	var exits []string
	for i, p := range m.Pipes {
		to, ok := p.Exit(from)
		if !ok {
			continue
		}
		exit := fmt.Sprintf("to %c, %d", to, p.Cost)
		if p.OneWay {
			exit = "one way " + exit
		}
		if m.closed.Has(i) {
			exit += ", closed"
		}
		exits = append(exits, exit)
	}
	return fmt.Sprintf("From %c: %s.", from, strings.Join(exits, "; "))
}

// spokenWater describes the board after the valve has opened.
func (m *match) spokenWater(wet network.Places) []string {
	var sentences []string
	if m.closed != 0 {
		sentences = append(sentences, "Closed: "+m.list(m.closed)+".")
	}
	sentences = append(sentences, "Wet: "+text.List(letters(wet), "and")+".")
	if rest := m.Places() &^ wet; rest != 0 {
		sentences = append(sentences, "Dry: "+text.List(letters(rest), "and")+".")
	}
	return sentences
}
