//go:build unix

package detective

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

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
			if _, _, err := Solve(b.Context(), c.Puzzle.Rules, 0, sender(c)); err != nil {
				b.Fatal(err)
			}
		})
	})
	// Random play blows up the seats in a random order, each from another that
	// it has already blown up, or at first from a random one.
	b.Run("random", func(b *testing.B) {
		playDailies(b, func(c *village.Case, seed int) {
			order := minitest.Dice(-1 - seed).Perm(12)
			for start, next := order[11]+1, 0; c.Ending == village.Unsolved; next = (next + 1) % 12 {
				if c.Send(finish(order[next]+1), start).Fate == village.Detonated {
					start = order[next] + 1
				} else {
					start = order[(next+10)%12] + 1
				}
			}
		})
	})
}

func playDailies(b *testing.B, play func(c *village.Case, seed int)) {
	for b.Loop() {
		wins, days, byDays := 0, 0, map[int]int{}
		for seed := range dailies {
			c := daily(seed)
			if play(c, seed); c.Ending == village.Solved {
				wins, days = wins+1, days+len(c.Days)
				byDays[len(c.Days)]++
			}
		}
		b.ReportMetric(100*float64(wins)/dailies, "%won")
		b.ReportMetric(float64(days)/float64(wins), "days")
		b.Logf("wins by days: %v; lost: %d", byDays, dailies-wins)
	}
}

// A meter keeps the processor time and the allocations of many jobs. Run with
// -cpu 1, it counts the garbage collector too and ignores other programs.
type meter struct {
	times     []time.Duration
	mostBytes uint64
}

func (m *meter) measure(job func()) {
	used := func() (time.Duration, uint64) {
		var usage syscall.Rusage
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			panic(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), memory.TotalAlloc
	}
	began, had := used()
	job()
	ended, has := used()
	m.times, m.mostBytes = append(m.times, ended-began), max(m.mostBytes, has-had)
}

func (m *meter) report(b *testing.B) {
	slices.Sort(m.times)
	for _, percent := range []int{50, 99, 100} {
		b.ReportMetric(m.times[(len(m.times)-1)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-cpu-ms", percent))
	}
	b.ReportMetric(float64(m.mostBytes)/(1<<20), "max-MiB")
	b.ReportMetric(float64(len(m.times)), "jobs")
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
			var m meter
			sampled := 0
			style.rules.Cast = village.DailyCast
			for b.Loop() {
				for seed := range 100 {
					c := must(village.NewCase(village.Deal(style.rules, minitest.Dice(seed))))
					for c.Ending == village.Unsolved && len(c.Days) < 20 {
						var plan Plan
						m.measure(func() {
							belief := must(Deduce(b.Context(), style.rules, c.Days))
							if plan = belief.Plan(); belief.Sampled {
								sampled++
							}
						})
						c.Send(style.move(seed*101+len(c.Days), plan))
					}
				}
			}
			m.report(b)
			b.ReportMetric(100*float64(sampled)/float64(len(m.times)), "%sampled")
		})
	}
}

// BenchmarkPar rates 500 dailies.
func BenchmarkPar(b *testing.B) {
	var m meter
	for b.Loop() {
		pars := map[int]int{}
		for seed := range 500 {
			c := daily(seed)
			m.measure(func() { pars[must(Par(b.Context(), c.Puzzle.Rules, func() Sender { return sender(c.Restarted()) }))]++ })
		}
		b.Logf("puzzles by par: %v", pars)
	}
	m.report(b)
}
