package coins

import (
	"slices"
	"strconv"
)

// A side is where a coin lies, or which pan sinks. Negating it swaps the pans.
type side int

const (
	left side = iota - 1
	neither
	right
)

// A weighing holds each coin's side.
type weighing []side

// pan returns the numbers of the coins on one side.
func (w weighing) pan(s side) (coins []string) {
	for coin, at := range w {
		if at == s {
			coins = append(coins, strconv.Itoa(coin+1))
		}
	}
	return coins
}

type plan []weighing

func newPlan(p puzzle) plan {
	weighings := make(plan, p.Weighings)
	for i := range weighings {
		weighings[i] = make(weighing, p.Coins)
	}
	return weighings
}

// unready returns the index of the first empty weighing, or -1.
func (p plan) unready() int {
	return slices.IndexFunc(p, func(w weighing) bool { return !slices.Contains(w, left) })
}

// A suspect is one way for a coin to be odd.
type suspect struct {
	coin  int
	light bool
}

// results returns the pan that sinks in each weighing if s is the odd coin.
func (p plan) results(s suspect) []side {
	sinks := make([]side, len(p))
	for i, w := range p {
		sinks[i] = w[s.coin]
		if s.light {
			sinks[i] = -sinks[i]
		}
	}
	return sinks
}

// clash finds two suspects that give the same results.
func (p plan) clash() (a, b suspect, found bool) {
	var seen []suspect
	for coin := range p[0] {
		for _, next := range []suspect{{coin, false}, {coin, true}} {
			for _, earlier := range seen {
				if slices.Equal(p.results(earlier), p.results(next)) {
					return earlier, next, true
				}
			}
			seen = append(seen, next)
		}
	}
	return a, b, false
}
