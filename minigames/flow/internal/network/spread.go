package network

import "slices"

// A Spread is where water goes once the valve is open.
type Spread struct {
	// Steps holds the places that are wet after each step, from the source
	// alone until nothing more changes. Water moves one pipe a step.
	Steps []Places
	// feeder is the place from which each place was first reached.
	feeder [letters]byte
}

const letters = 26

// Pour lets water out of the source with some pipes closed.
func (n Network) Pour(closed Set) Spread {
	var s Spread
	for wet, before := Place(Source), Places(0); wet != before; {
		s.Steps, before = append(s.Steps, wet), wet
		for i := range (n.Leaving(before) &^ closed).All() {
			from, to := n.Pipes[i].Name[0], n.Pipes[i].Name[1]
			if before.Has(to) {
				from, to = to, from
			}
			wet |= Place(to)
			s.feeder[to-'A'] = from
		}
	}
	return s
}

// Wet returns every place that the water reaches.
func (s Spread) Wet() Places { return s.Steps[len(s.Steps)-1] }

// Leaks reports whether the water reaches the drain.
func (s Spread) Leaks() bool { return s.Wet().Has(Drain) }

// Route returns a shortest way from source to drain, or nil if there is none.
func (s Spread) Route() []byte {
	if !s.Leaks() {
		return nil
	}
	route := []byte{Drain}
	for at := byte(Drain); at != Source; {
		at = s.feeder[at-'A']
		route = append(route, at)
	}
	slices.Reverse(route)
	return route
}
