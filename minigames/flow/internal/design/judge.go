package design

import (
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
)

// rivalGap is the most by which a tempting wrong answer misses par.
const rivalGap = 2

// shortfall measures how far a network is from meeting the recipe with the
// answer given: 0 if it does. It stops adding once it is over the limit.
func (r recipe) shortfall(n network.Network, answer network.Set, limit int) int {
	cost := n.Cost(answer)
	if n.MaxFlow() < cost {
		return math.MaxInt
	}
	short := r.plainness(n, answer) + max(0, cost+r.margin-cheapestObvious(n))
	if short <= limit && r.oneWay > 0 && twoWay(n).MaxFlow() == cost {
		short++ // the arrows make no difference
	}
	if short <= limit && r.rival {
		short += max(0, cheapestWithout(n, answer)-cost-rivalGap)
	}
	if short <= limit {
		cuts := n.MinCuts()
		short += max(len(cuts)-r.answers, r.answers-len(cuts))
		if slices.ContainsFunc(cuts, func(cut network.Set) bool { return !r.wellShaped(n, cut) }) {
			short++
		}
	}
	if short <= limit && r.trap > 0 {
		short += max(0, cost+r.trap-n.Cost(greedy(n)))
	}
	return short
}

// wellShaped reports whether a cut is long enough, and has no more than a
// quarter of its pipes at the source or the drain.
func (r recipe) wellShaped(n network.Network, cut network.Set) bool {
	ends := 0
	for i := range cut.All() {
		if atEnd(n.Pipes[i]) {
			ends++
		}
	}
	return cut.Len() >= r.pipes && ends <= cut.Len()/4
}

// plainness measures how far a cut stands out as a row of small numbers: it
// should have a dear pipe, and no more than one that costs 1.
func (r recipe) plainness(n network.Network, cut network.Set) int {
	dearest, ones := 0, 0
	for i := range cut.All() {
		switch p := n.Pipes[i]; {
		case p.Cost == 1:
			ones++
		case !atEnd(p):
			dearest = max(dearest, p.Cost)
		}
	}
	return max(0, r.dear-dearest) + 3*max(0, ones-1)
}

func twoWay(n network.Network) network.Network {
	return altered(n, func(_ int, p *network.Pipe) { p.OneWay = false })
}

// altered returns a copy of the network with each pipe changed.
func altered(n network.Network, change func(i int, p *network.Pipe)) network.Network {
	n.Pipes = slices.Clone(n.Pipes)
	for i := range n.Pipes {
		change(i, &n.Pipes[i])
	}
	return n
}

// cheapestWithout prices the best cut that avoids some pipes.
func cheapestWithout(n network.Network, avoid network.Set) int {
	const unaffordable = 100
	return altered(n, func(i int, p *network.Pipe) {
		if avoid.Has(i) {
			p.Cost = unaffordable
		}
	}).MaxFlow()
}

// cheapestObvious prices the best cut that takes no thought: round the drain,
// round the source or a number of steps from it, or straight down the board.
func cheapestObvious(n network.Network) int {
	sides := append(n.Pour(0).Steps, n.Places()&^network.Place(network.Drain))
	var left network.Places
	for column := range len(n.Map[0]) {
		for row := range n.Map {
			if mark := n.At(network.Cell{Row: row, Column: column}); mark != network.Gap {
				left |= network.Place(mark)
			}
		}
		sides = append(sides, left)
	}
	var costs []int
	for _, side := range sides {
		if side.Has(network.Source) && !side.Has(network.Drain) {
			costs = append(costs, n.Cost(n.Leaving(side)))
		}
	}
	return slices.Min(costs)
}

// greedy plays as a hasty player would: it keeps the cheap pipes closed, and
// opens each dearer one that it can do without.
func greedy(n network.Network) (closed network.Set) {
	var open links
	for cost := network.MaxCost; cost > 0; cost-- {
		for i, p := range n.Pipes {
			if p.Cost != cost {
				continue
			}
			if more := open.with(p); more.reach(network.Source).Has(network.Drain) {
				closed |= network.Only(i)
			} else {
				open = more
			}
		}
	}
	return closed
}

// links holds, for each letter, the places that are one open pipe on from it.
// It answers the generator's many questions faster than pouring water does.
type links ['Z' - 'A' + 1]network.Places

func (l links) with(p network.Pipe) links {
	for _, from := range [...]byte{p.Name[0], p.Name[1]} {
		if to, ok := p.Exit(from); ok {
			l[from-'A'] |= network.Place(to)
		}
	}
	return l
}

func (l links) reach(start byte) network.Places {
	seen := network.Place(start)
	for done := network.Places(0); done != seen; {
		fresh := seen &^ done
		done = seen
		for place := range fresh.All() {
			seen |= l[place-'A']
		}
	}
	return seen
}
