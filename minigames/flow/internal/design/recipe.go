// Package design makes flow's networks. It lays pipes at random on a plan, picks
// a winding cut, and changes one cost at a time until that cut is the cheapest
// and the network is as hard as its recipe asks.
package design

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
)

// A recipe says what a network looks like and what makes it a puzzle.
type recipe struct {
	// plan is the map's rows, parted by "/", with "." for each junction.
	plan    string
	missing int // percent of the possible pipes that are left out
	oneWay  int // percent of the pipes between junctions that run one way

	answers int // how many cheapest cuts there are

	// These are the least that the answer must have.

	pipes  int // how many pipes it has
	dear   int // what its dearest pipe costs, so that it is no row of small numbers
	margin int // what it saves on every obvious cut
	trap   int // what it saves on keeping the cheapest pipes closed

	rival bool // a cut that shares no pipe with the answer costs nearly as little
}

const (
	// maxLayouts is far more than any recipe needs; it stops an impossible one.
	maxLayouts = 1_000_000
	// A round tries a new cost for every pipe. The first few hide the answer.
	minRounds, maxRounds = 4, 25
)

// junctionNames leaves out the source and the drain.
const junctionNames = "ABCDEFGHIJKLMNOPQRUVWXYZ"

// ExamplePipe is in every network, so that help can give a command that works.
const ExamplePipe = "AB"

func (r recipe) make(ctx context.Context, dice *rand.Rand) (network.Network, error) {
	grid := lettered(r.plan)
	for range maxLayouts {
		if err := ctx.Err(); err != nil {
			return network.Network{}, err
		}
		if n := r.lay(grid, dice); tidy(n) && r.tune(n, dice) {
			return n, n.Check()
		}
	}
	return network.Network{}, errors.New("no network meets the recipe for plan " + r.plan)
}

// lettered names a plan's junctions in reading order.
func lettered(plan string) []string {
	cells, next := []byte(plan), 0
	for i, mark := range cells {
		if mark == '.' {
			cells[i] = junctionNames[next]
			next++
		}
	}
	return strings.Split(string(cells), "/")
}

func (r recipe) lay(grid []string, dice *rand.Rand) network.Network {
	n := network.Network{Map: grid}
	for a, b := range n.Neighbours() {
		from, to := n.At(a), n.At(b)
		if to == network.Source || from == network.Drain {
			from, to = to, from
		}
		pipe := network.Pipe{Name: string([]byte{from, to})}
		if !atEnd(pipe) && pipe.Name != ExamplePipe {
			if dice.IntN(100) < r.missing {
				continue
			}
			pipe.OneWay = dice.IntN(100) < r.oneWay
			if pipe.OneWay && dice.IntN(2) == 0 {
				pipe.Name = string([]byte{to, from})
			}
		}
		pipe.Cost = price(pipe, dice)
		n.Pipes = append(n.Pipes, pipe)
	}
	return n
}

// tune picks the answer and sets costs to suit it, and reports whether it could.
// It starts with the answer cheap and all else dear. Then it changes costs at
// random, keeping each change that leaves it no further from the recipe.
func (r recipe) tune(n network.Network, dice *rand.Rand) bool {
	// On random costs, a greedy cut wanders, and has no pipe to spare.
	answer := greedy(n)
	if !r.wellShaped(n, answer) {
		return false
	}
	for i := range n.Pipes {
		n.Pipes[i].Cost = network.MaxCost - 1
		if answer.Has(i) {
			n.Pipes[i].Cost = 3
		}
	}
	if n.MaxFlow() < n.Cost(answer) || r.oneWay > 0 && twoWay(n).MaxFlow() == n.Cost(answer) {
		return false
	}
	short := r.shortfall(n, answer, math.MaxInt)
	for round := range maxRounds {
		if short == 0 && round >= minRounds {
			return true
		}
		for _, i := range dice.Perm(len(n.Pipes)) {
			pipe := &n.Pipes[i]
			old := pipe.Cost
			pipe.Cost = price(*pipe, dice)
			if now := r.shortfall(n, answer, short); now <= short {
				short = now
			} else {
				pipe.Cost = old
			}
		}
	}
	return false
}

// price makes the pipes at the source and drain dear, which moves the best cut
// out into the network.
func price(p network.Pipe, dice *rand.Rand) int {
	costs := "112223334455667899"
	if atEnd(p) {
		costs = "6778899"
	}
	return int(costs[dice.IntN(len(costs))] - '0')
}

func atEnd(p network.Pipe) bool { return p.Name[0] == network.Source || p.Name[1] == network.Drain }

// tidy reports whether water can get to every junction, and leave it by another
// pipe on a way to the drain.
func tidy(n network.Network) bool {
	var all, once, twice network.Places
	var open links
	for a, b := range n.Neighbours() {
		all |= network.Place(n.At(a)) | network.Place(n.At(b))
	}
	for _, p := range n.Pipes {
		ends := network.Place(p.Name[0]) | network.Place(p.Name[1])
		once, twice, open = once|ends, twice|once&ends, open.with(p)
	}
	for place := range all.All() {
		if !open.reach(place).Has(network.Drain) {
			return false
		}
	}
	return twice == all && open.reach(network.Source) == all
}
