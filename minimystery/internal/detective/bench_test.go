//go:build unix

package detective

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

const dailies = 2000

func daily(seed int) *village.Case {
	return must(village.NewCase(village.Deal(village.Rules{Cast: village.DailyCast}, minitest.Dice(seed))))
}

// BenchmarkDailies plays the same 2,000 dailies as the detective and at random.
func BenchmarkDailies(b *testing.B) {
	b.Run("detective", func(b *testing.B) {
		playDailies(b, func(c *village.Case, _ int) {
			if _, err := Solve(b.Context(), c.Puzzle.Rules, sender(c)); err != nil {
				b.Fatal(err)
			}
		})
	})
	b.Run("random", func(b *testing.B) { playDailies(b, minitest.PlayAtRandom) })
}

func playDailies(b *testing.B, play func(c *village.Case, seed int)) {
	for b.Loop() {
		wins, days, byDays := 0, 0, map[int]int{}
		for seed := range dailies {
			c := daily(seed)
			play(c, seed)
			if c.Ending == village.Solved {
				wins, days = wins+1, days+len(c.Days)
				byDays[len(c.Days)]++
			}
		}
		b.ReportMetric(100*float64(wins)/dailies, "%won")
		b.ReportMetric(float64(days)/float64(wins), "days")
		b.Logf("wins by days: %v; lost: %d", byDays, dailies-wins)
	}
}

// BenchmarkHint works out a third hint from scratch on each day of 100 games.
func BenchmarkHint(b *testing.B) {
	// The worst program looks at several seats, so that no run can be reused,
	// then spends every step, and tells nothing of what it saw.
	worst := func(seed, seats int) (lang.Program, int) {
		var source strings.Builder
		route := minitest.Dice(seed).Perm(12)[:seats]
		for _, seat := range route {
			fmt.Fprintf(&source, "set %d visit if dead { } ", seat+1)
		}
		return minitest.Parse(b, source.String()+"repeat { repeat { if eq 0 { } incr decr } }"), route[0] + 1
	}
	for _, style := range []struct {
		name  string
		rules village.Rules
		move  func(seed int, plan Plan) (lang.Program, int)
	}{
		{"following-hints", village.Rules{}, func(_ int, p Plan) (lang.Program, int) { return p.Program(), p.Start() }},
		{"random-programs", village.Rules{}, func(seed int, _ Plan) (lang.Program, int) {
			return minitest.Program(minitest.Dice(seed), 12), 1 + seed%12
		}},
		{"10000-steps-3-seats", village.Rules{}, func(seed int, _ Plan) (lang.Program, int) { return worst(seed, 3) }},
		{"10000-steps-12-seats", village.Rules{}, func(seed int, _ Plan) (lang.Program, int) { return worst(seed, 12) }},
		{"10000-steps-log-only", village.Rules{LogOnly: true}, func(seed int, _ Plan) (lang.Program, int) { return worst(seed, 12) }},
	} {
		b.Run(style.name, func(b *testing.B) {
			var m minitest.Meter
			sampled := 0
			style.rules.Cast = village.DailyCast
			for b.Loop() {
				for seed := range 100 {
					c := must(village.NewCase(village.Deal(style.rules, minitest.Dice(seed))))
					for c.Ending == village.Unsolved && len(c.Days) < 20 {
						var plan Plan
						m.Measure(func() {
							belief := must(Deduce(b.Context(), style.rules, c.Days))
							plan = belief.Plan()
							if belief.Sampled {
								sampled++
							}
						})
						c.Send(style.move(seed*101+len(c.Days), plan))
					}
				}
			}
			m.Report(b)
			b.ReportMetric(100*float64(sampled)/float64(m.Jobs()), "%sampled")
		})
	}
}

// BenchmarkPar rates 500 dailies.
func BenchmarkPar(b *testing.B) {
	var m minitest.Meter
	for b.Loop() {
		pars := map[int]int{}
		for seed := range 500 {
			c := daily(seed)
			m.Measure(func() { pars[must(Par(b.Context(), c.Puzzle.Rules, func() Sender { return sender(c.Restarted()) }))]++ })
		}
		b.Logf("puzzles by par: %v", pars)
	}
	m.Report(b)
}
