package loop

import "slices"

// An Ideal describes every set of pins that holds a loop, in two ways.
type Ideal struct {
	// Minimal are the sets that hold with no pin to spare, smallest first. A set
	// holds if it includes one of them.
	Minimal []Set
	// Needs are the smallest groups of regions across which the loop can slip,
	// smallest first. A set holds if it has a pin in each.
	Needs []Set
}

// FindIdeal tries the sets of n regions. It asks holds about only a few, since
// adding a pin never frees a loop.
func FindIdeal(n int, holds func(Set) bool) Ideal {
	var ideal Ideal
	all := First(n)
	// Counting upwards meets each set after all of its subsets.
	for pins := Set(0); pins <= all; pins++ {
		if !ideal.Holds(pins) || slices.ContainsFunc(ideal.Minimal, func(m Set) bool { return m&^pins == 0 }) {
			continue
		}
		if holds(pins) {
			ideal.Minimal = append(ideal.Minimal, pins)
			continue
		}
		most := pins
		for region := range (all &^ pins).All() {
			if !holds(most | Only(region)) {
				most |= Only(region)
			}
		}
		ideal.Needs = append(ideal.Needs, all&^most)
	}
	bySize := func(a, b Set) int { return a.Len() - b.Len() }
	slices.SortStableFunc(ideal.Minimal, bySize)
	slices.SortStableFunc(ideal.Needs, bySize)
	return ideal
}

// Ideal finds the sets that hold the loop on a sphere, where the outer region
// is like any other.
func (g *Diagram) Ideal() Ideal {
	return FindIdeal(g.Regions(), func(pins Set) bool { return g.Taut(pins) == g.Crossings() })
}

// Holds reports whether there is a pin in each need.
func (i Ideal) Holds(pins Set) bool {
	return !slices.ContainsFunc(i.Needs, func(need Set) bool { return need&pins == 0 })
}

// Unmet returns the needs that have no pin, smallest first.
func (i Ideal) Unmet(pins Set) []Set {
	return slices.DeleteFunc(slices.Clone(i.Needs), func(need Set) bool { return need&pins != 0 })
}

// Par is the fewest pins that hold: the pinning number.
func (i Ideal) Par() int { return i.Minimal[0].Len() }

// Least returns every set of Par pins that holds.
func (i Ideal) Least() []Set {
	return slices.DeleteFunc(slices.Clone(i.Minimal), func(m Set) bool { return m.Len() > i.Par() })
}
