package loop

import (
	"strings"
	"testing"
)

// braid returns the closure of a braid, in which each number crosses that
// thread with the next.
func braid(t *testing.T, threads int, word ...int) *Diagram {
	t.Helper()
	top, last := make([]int, threads), make([]int, threads)
	for i := range top {
		top[i] = -i
	}
	for n, i := range word {
		last[i], last[i+1] = n, n
	}
	var code [][4]int
	for n, i := range word {
		left, right := 2*n+1, 2*n+2
		if last[i] == n {
			left = -i
		}
		if last[i+1] == n {
			right = -i - 1
		}
		code = append(code, [4]int{top[i], top[i+1], right, left})
		top[i], top[i+1] = left, right
	}
	g, err := New(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Two threads twisted n times make a ring of n lenses.
func TestEveryLensOfATwistNeedsItsPin(t *testing.T) {
	for n := 3; n <= 9; n++ {
		g := braid(t, 2, make([]int, n)...)
		all := First(g.Regions())
		for region, border := range g.borders {
			want := n
			if len(border) == 2 {
				want = n - 2
			}
			if got := g.Taut(all &^ Only(region)); got != want {
				t.Errorf("%d twists, no pin in a region with %d sides: %d crossings stay, want %d", n, len(border), got, want)
			}
		}
	}
}

func TestALoopThatWindsRoundAPinCrossesItself(t *testing.T) {
	for turns := 2; turns <= 5; turns++ {
		var word []int
		for i := range turns - 1 {
			word = append(word, i)
		}
		g := braid(t, turns, word...)
		var poles Set
		for region, border := range g.borders {
			if len(border) == 1 {
				poles |= Only(region)
			}
		}
		if got := g.Taut(poles); poles.Len() != 2 || got != turns-1 {
			t.Errorf("%d turns between %d pins: %d crossings stay", turns, poles.Len(), got)
		}
		if one := g.Taut(Only(poles.Lowest())); one != 0 {
			t.Errorf("%d turns: one pin keeps %d crossings", turns, one)
		}
	}
}

func TestIdealAgreesWithTryingEverySet(t *testing.T) {
	for _, g := range []*Diagram{
		braid(t, 3, 0, 1, 0, 1, 0, 1), braid(t, 3, 0, 1, 0, 1, 0, 1, 0, 1), braid(t, 4, 0, 2, 1, 0, 2, 1, 1, 0, 2),
	} {
		ideal := g.Ideal()
		holds := func(pins Set) bool { return g.Taut(pins) == g.Crossings() }
		minimal := 0
		for pins := range Only(g.Regions()) {
			if ideal.Holds(pins) != holds(pins) || (len(ideal.Unmet(pins)) == 0) != holds(pins) {
				t.Fatalf("%d crossings: the ideal is wrong about %b", g.Crossings(), pins)
			}
			spare := !holds(pins)
			for region := range pins.All() {
				spare = spare || holds(pins&^Only(region))
			}
			if !spare {
				minimal++
			}
		}
		if minimal != len(ideal.Minimal) {
			t.Errorf("%d crossings: %d minimal sets, want %d", g.Crossings(), len(ideal.Minimal), minimal)
		}
	}
}

func TestBadCodesAreRefused(t *testing.T) {
	for reason, code := range map[string][][4]int{
		"0 crossings":          {},
		"23 crossings":         make([][4]int, MaxCrossings+1),
		"arc 2 should":         {{1, 1, 2, 3}},
		"separate pieces":      {{1, 1, 2, 2}, {3, 3, 4, 4}},
		"cannot be drawn flat": {{1, 2, 1, 2}},
	} {
		if _, err := New(code); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%v: got %v, want %q", code, err, reason)
		}
	}
}
