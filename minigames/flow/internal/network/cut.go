package network

import (
	"math"
	"slices"
)

// A residual holds how much more water could go from each place to each other.
type residual struct {
	room [letters][letters]int
	next [letters]Places // where room is above zero
}

func (r *residual) add(from, to byte, amount int) {
	room := &r.room[from-'A'][to-'A']
	*room += amount
	if *room > 0 {
		r.next[from-'A'] |= Place(to)
	} else {
		r.next[from-'A'] &^= Place(to)
	}
}

// reach returns the places that more water could get to from start, and the
// place before each on a shortest way there.
func (r *residual) reach(start byte) (seen Places, before [letters]byte) {
	seen = Place(start)
	queue := append(make([]byte, 0, letters), start)
	for i := 0; i < len(queue); i++ {
		for to := range (r.next[queue[i]-'A'] &^ seen).All() {
			seen |= Place(to)
			before[to-'A'] = queue[i]
			queue = append(queue, to)
		}
	}
	return seen, before
}

// fill sends all the water that it can, by the method of Edmonds and Karp.
func (r *residual) fill(pipes []Pipe) (flow int) {
	for _, p := range pipes {
		for _, from := range [...]byte{p.Name[0], p.Name[1]} {
			if to, ok := p.Exit(from); ok {
				r.add(from, to, p.Cost)
			}
		}
	}
	for {
		seen, before := r.reach(Source)
		if !seen.Has(Drain) {
			return flow
		}
		amount := math.MaxInt
		for at := byte(Drain); at != Source; at = before[at-'A'] {
			amount = min(amount, r.room[before[at-'A']-'A'][at-'A'])
		}
		for at := byte(Drain); at != Source; at = before[at-'A'] {
			r.add(before[at-'A'], at, -amount)
			r.add(at, before[at-'A'], amount)
		}
		flow += amount
	}
}

// MaxFlow returns the most water that the network can carry to the drain.
func (n Network) MaxFlow() int {
	var r residual
	return r.fill(n.Pipes)
}

// MinCuts returns every cheapest set of pipes that keeps the drain dry.
//
// The wet side of such a cut is exactly a set of places, with the source and
// without the drain, out of which a maximum flow leaves no room to send more.
func (n Network) MinCuts() []Set {
	var r residual
	r.fill(n.Pipes)
	var cuts []Set
	all := n.Places()
	var choose func(wet, dry Places)
	choose = func(wet, dry Places) {
		for undecided := range (all &^ wet &^ dry).All() {
			if with, _ := r.reach(undecided); with&dry == 0 {
				choose(wet|with, dry)
			}
			dry |= Place(undecided)
		}
		cuts = append(cuts, n.Leaving(wet))
	}
	wet, _ := r.reach(Source)
	choose(wet, Place(Drain))
	slices.Sort(cuts)
	return slices.Compact(cuts)
}
