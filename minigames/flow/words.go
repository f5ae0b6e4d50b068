package flow

import (
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

func command(verb, args string) string { return strings.TrimSpace(id + " " + verb + " " + args) }

func usage(verb string) text.Span { return text.Usage(command(verb, ""), "PIPES") }

// example shows a command that would work now. It takes the first pipe that
// will do, so it says nothing about the answer.
func (m *match) example(verb string) text.Span {
	for i, p := range m.Pipes {
		if m.closed.Has(i) == (verb == verbOpen) {
			return text.Example(command(verb, p.Name))
		}
	}
	return usage(verb)
}

func coins(n int) string { return text.Count(n, "coin") }

// list names pipes as a sentence would: "AB, CD and EF".
func (m *match) list(pipes network.Set) string { return text.List(m.Names(pipes), "and") }

// agree picks the word that suits the number of pipes.
func agree(pipes network.Set, one, several string) string {
	if pipes.Len() == 1 {
		return one
	}
	return several
}

func letters(places network.Places) (names []string) {
	for place := range places.All() {
		names = append(names, string(place))
	}
	return names
}

// route spells out the water's shortest way to the drain. The plain form avoids
// "> ", which would pass for the prompt if it were wrapped to the start of a line.
func route(spread network.Spread) text.Span {
	stops := strings.Split(string(spread.Route()), "")
	return text.Span{
		Text: strings.Join(stops, " → "), Plain: strings.Join(stops, "-"), Spoken: strings.Join(stops, " to "),
		Role: text.Strong,
	}
}
