package detective

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sender(c *village.Case) Sender {
	return func(program lang.Program, start int) (village.Day, village.Ending) {
		day := c.Send(program, start)
		return day, c.Ending
	}
}

// holds reports whether a village is one of those that a story stands for.
func (s story) holds(v village.Village) bool {
	decided := s.village(&village.Rules{Cast: v.String(), Twists: v.Twists})
	decided.Afraid, decided.Strong = v.Afraid, v.Strong
	return decided == v && s.afraid&^v.Afraid == 0 && v.Afraid&^s.afraid&^s.mayFear == 0 &&
		v.Strong&^s.mayResist == 0 && v.Strong.Len() == int(s.strongLeft)
}

// randomCases plays random programs, and calls check after each day that leaves
// the case open.
func randomCases(rules village.Rules, games int, check func(*village.Case)) {
	for seed := range games {
		dice := minitest.Dice(seed)
		c := must(village.NewCase(village.Deal(rules, dice)))
		for len(c.Days) < 8 {
			c.Send(minitest.Program(dice, rules.Size()), 1+dice.IntN(rules.Size()))
			if c.Ending != village.Unsolved {
				break
			}
			check(c)
		}
	}
}

func TestTheTruthIsAlwaysThoughtPossible(t *testing.T) {
	for rules, games := range map[village.Rules]int{
		{Cast: village.DailyCast}:                                   150,
		{Cast: village.DailyCast, Named: true}:                      50,
		{Cast: "NNNSSAMM", LogOnly: true}:                           4,
		{Cast: "NSAETWM"}:                                           20,
		{Cast: "NNnSAWMM"}:                                          10,
		{Cast: "NNNSSAMMM"}:                                         20,
		{Cast: "SADBGMP"}:                                           10,
		{Cast: "NSKTWMC", Twists: village.Twists{Round: true}}:      10,
		{Cast: "NSAGKMM", Twists: village.Twists{Fuse: 7, Room: 2}}: 10,
		{Cast: "SANMWTEM", Open: true, Named: true}:                 20,
	} {
		randomCases(rules, games, func(c *village.Case) {
			b := must(Deduce(t.Context(), rules, c.Days))
			if b.Sampled && rules.LogOnly { // so little is told that the usual limit can be met
				b = must(deduce(t.Context(), rules, c.Days, limits{steps: 1 << 30, worlds: 1 << 30}))
			}
			if b.Sampled || !slices.ContainsFunc(b.stories, func(s story) bool { return s.holds(c.Now) }) {
				t.Fatalf("%+v: %s is ruled out (sampled: %t) after %+v", rules, c.Now, b.Sampled, c.Days)
			}
			for _, fact := range b.Facts() {
				if fact.Murderer != c.Now.Murderers.Has(fact.Seat) {
					t.Fatalf("%+v is false of %s", fact, c.Now)
				}
			}
		})
	}
}

// bruteOdds replays the days through the real rules, on every village and with
// every coin.
func bruteOdds(rules village.Rules, days []village.Day) []float64 {
	odds, total := make([]float64, rules.Size()+1), 0.0
	var follow func(p village.Puzzle, nights int, chance float64)
	follow = func(p village.Puzzle, nights int, chance float64) {
		c := must(village.NewCase(p))
		for _, want := range days[:nights] {
			got := c.Send(want.Program, want.Start)
			if c.Ending != village.Unsolved || !slices.Equal(got.Log, want.Log) {
				return
			}
			got.Log = want.Log
			if !reflect.DeepEqual(got, want) {
				return
			}
		}
		if nights == len(days) {
			total += chance
			for seat := range c.Now.AtLarge().All() {
				odds[seat] += chance
			}
			return
		}
		for toss := range byte(4) {
			next := p
			next.Coins = slices.Clone(p.Coins)
			next.Coins[0] |= toss & 1 << nights
			next.Coins[13] |= toss >> 1 << nights
			follow(next, nights+1, chance/4)
		}
	}
	for n := range village.Seatings(rules.Cast) {
		follow(village.Puzzle{Rules: rules, Village: village.Seating(rules.Cast, n), Coins: make([]byte, 26)}, 0, 1)
	}
	for seat := range odds {
		odds[seat] /= total
	}
	return odds
}

func TestOddsMatchBruteForce(t *testing.T) {
	for _, rules := range []village.Rules{
		{Cast: "NSSAAMM"}, {Cast: "NNSAMM", LogOnly: true}, {Cast: "SAWTMM"}, {Cast: "NESAMM", Named: true},
		{Cast: "SADBMP"}, {Cast: "SAGKMC", Twists: village.Twists{Round: true}}, {Cast: "NNAGMM", Twists: village.Twists{Fuse: 7, Room: 1}},
	} {
		randomCases(rules, 6, func(c *village.Case) {
			if len(c.Days) > 3 {
				return
			}
			got, want := must(Deduce(t.Context(), rules, c.Days)).Odds(), bruteOdds(rules, c.Days)
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
				t.Fatalf("%+v after %+v:\n got %v\nwant %v", rules, c.Days, got, want)
			}
		})
	}
}

func TestPastItsLimitItSamplesAndClaimsNothingFalse(t *testing.T) {
	rules, sampled := village.Rules{Cast: village.DailyCast}, 0
	randomCases(rules, 30, func(c *village.Case) {
		b := must(deduce(t.Context(), rules, c.Days, limits{steps: 64, worlds: 64}))
		if b.Sampled {
			sampled++
		}
		for _, fact := range b.Facts() {
			if fact.Murderer != c.Now.Murderers.Has(fact.Seat) {
				t.Fatalf("%+v is false of %s", fact, c.Now)
			}
		}
		if exact := must(Deduce(t.Context(), rules, c.Days)); b.Suspects().Ways < 1 || b.Suspects().Ways > exact.Suspects().Ways {
			t.Fatalf("the sample has %d pairs, of %d", b.Suspects().Ways, exact.Suspects().Ways)
		}
		minitest.Parse(t, b.Plan().Program().String())
	})
	if sampled == 0 {
		t.Error("the limit was never met")
	}
}

func TestSightingsAreTrue(t *testing.T) {
	var all Sighting
	for _, rules := range []village.Rules{
		{Cast: village.DailyCast}, {Cast: "NNnnSAWTM"}, {Cast: village.DailyCast, LogOnly: true},
		{Cast: "NNnAKKGBPM"}, {Cast: "NNnAGWMC", Twists: village.Twists{Round: true, Room: 2}},
		{Cast: "NNnAKNMM", Twists: village.Twists{Fuse: 7}},
	} {
		randomCases(rules, 1000, func(c *village.Case) {
			seen, truth := Read(must(rules.Roster()), c.Days[len(c.Days)-1]), c.Secrets[len(c.Days)-1]
			morning := truth.Dusk
			morning.Dead &^= truth.Blasted
			scene := morning.Scene()
			if seen.Passed&(scene.Afraid|scene.Deadly)|seen.Dead&^scene.Dead|seen.Afraid&^scene.Afraid|
				seen.Tinkered&^scene.Tinkering|seen.Wiped&^scene.Deadly|seen.Target&^village.Seat(truth.Target) != 0 {
				t.Fatalf("%+v is false of %s on %+v", seen, morning, c.Days[len(c.Days)-1])
			}
			for i, seat := range seen.Route {
				if i >= len(truth.Route) || truth.Route[i].Seat != seat {
					t.Fatalf("the route %v is read as %v", truth.Route, seen.Route)
				}
			}
			all = Sighting{
				Passed: all.Passed | seen.Passed, Dead: all.Dead | seen.Dead, Tinkered: all.Tinkered | seen.Tinkered,
				Afraid: all.Afraid | seen.Afraid, Wiped: all.Wiped | seen.Wiped, Target: all.Target | seen.Target,
			}
		})
	}
	if min(all.Tinkered, all.Passed, all.Dead, all.Afraid, all.Wiped, all.Target) == 0 {
		t.Errorf("some kind of sighting was never made: %+v", all)
	}
}

func TestTheDetectivePlaysWell(t *testing.T) {
	const games = 100
	rules, wins, days := village.Rules{Cast: village.DailyCast}, 0, 0
	for seed := range games {
		c := must(village.NewCase(village.Deal(rules, minitest.Dice(seed))))
		if _, err := Solve(t.Context(), rules, sender(c)); err != nil {
			t.Fatal(err)
		}
		if c.Ending == village.Solved {
			wins, days = wins+1, days+len(c.Days)
		}
	}
	if wins < games*99/100 || float64(days)/float64(wins) > 4.7 {
		t.Errorf("%d wins in %d days", wins, days)
	}
}

func TestParStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := must(village.NewCase(village.Deal(village.Rules{Cast: village.DailyCast}, minitest.Dice(1))))
	if _, err := Par(ctx, c.Puzzle.Rules, func() Sender { return sender(c.Restarted()) }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
