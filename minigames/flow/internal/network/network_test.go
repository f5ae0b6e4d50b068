package network

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func random(dice *rand.Rand) Network {
	maps := [][]string{{"SABT", "SCDT"}, {"SAB", "CDE", "FGT"}, {"TABS", " CD ", "SEFT"}}
	n := Network{Map: maps[dice.IntN(len(maps))]}
	for a, b := range n.Neighbours() {
		ends := []byte{n.At(a), n.At(b)}
		if dice.IntN(2) == 0 {
			slices.Reverse(ends)
		}
		if dice.IntN(8) > 0 {
			n.Pipes = append(n.Pipes, Pipe{Name: string(ends), Cost: 1 + dice.IntN(3), OneWay: dice.IntN(4) == 0})
		}
	}
	return n
}

// Every set of pipes is tried, so this shares no reasoning with the theorem.
func TestCutsAndFlowAgreeWithBruteForce(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	tied := 0
	for range 300 {
		n := random(dice)
		everything := Only(len(n.Pipes)) - 1
		least, cheapest := n.Cost(everything), []Set(nil)
		for closed := range everything + 1 {
			cost := n.Cost(closed)
			if cost > least || n.Pour(closed).Leaks() {
				continue
			}
			if cost < least {
				least, cheapest = cost, nil
			}
			cheapest = append(cheapest, closed)
		}
		if flow := n.MaxFlow(); flow != least {
			t.Fatalf("%v: maximum flow is %d, but the cheapest cut costs %d", n, flow, least)
		}
		if cuts := n.MinCuts(); !slices.Equal(cuts, cheapest) {
			t.Fatalf("%v: minimum cuts are %b, want %b", n, cuts, cheapest)
		}
		if len(cheapest) > 1 {
			tied++
		}
	}
	if tied < 50 {
		t.Errorf("only %d networks had tied cuts", tied)
	}
}

func TestWaterObeysArrowsAndClosedPipes(t *testing.T) {
	n := Network{Map: []string{"SABT", " CD "}, Pipes: []Pipe{
		{"SA", 1, false}, {"AB", 1, false}, {"BT", 1, false}, {"CA", 1, false}, {"CD", 1, true}, {"DB", 1, false},
	}}
	check := func(closed Set, want string) {
		t.Helper()
		if got := string(n.Pour(closed).Route()); got != want {
			t.Errorf("with %v closed the route is %q, want %q", n.Names(closed), got, want)
		}
	}
	check(0, "SABT")
	check(Only(1), "SACDBT")
	check(Only(1)|Only(4), "")
	n.Pipes[4].Name = "DC"
	check(Only(1), "")
}

func TestCheckNamesTheFault(t *testing.T) {
	for want, pipes := range map[string][]Pipe{
		"two capital letters": {{Name: "S", Cost: 1}},
		"costs 10":            {{Name: "SA", Cost: 10}},
		"ST has 0 places":     {{Name: "ST", Cost: 1}},
		"AS has 0 places":     {{Name: "SA", Cost: 1}, {Name: "AS", Cost: 1}},
		"no pipes lead":       {{Name: "SA", Cost: 1}},
		"65 pipes":            make([]Pipe, 65),
	} {
		err := Network{Map: []string{"SAT"}, Pipes: pipes}.Check()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
