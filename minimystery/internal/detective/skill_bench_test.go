//go:build unix

package detective

import (
	"math"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

type game struct {
	name  string
	rules []village.Rules
}

// BenchmarkSkill rates five players on the same 500 puzzles of each game.
func BenchmarkSkill(b *testing.B) {
	const puzzles = 500
	for _, g := range []game{{"daily", []village.Rules{dailyRules}}, {"whodunit", whodunitRules()}} {
		var hinted []float64
		for _, p := range []struct {
			name string
			play player
		}{
			{"detective", followHints},
			{"random", blastAtRandom},
			{"blind", winBlind},
			{"sensible", playSensibly},
			{"programs", programAtRandom},
		} {
			b.Run(g.name+"/"+p.name, func(b *testing.B) {
				for b.Loop() {
					var m minitest.Meter
					var r record
					for seed := range puzzles {
						c := p.play.game(b, g.rules[seed%len(g.rules)], seed)
						m.Measure(func() { r.add(verdictOn(c)) })
					}
					if p.name == "detective" {
						hinted = r.skill
					} else if hinted != nil {
						b.ReportMetric(100*beats(hinted, r.skill), "%beaten")
					}
					if p.name == "blind" && hinted != nil { // some of Whodunit's take one blast, or three
						b.ReportMetric(100*beats(r.inTwoDays(hinted), r.inTwoDays(r.skill)), "%two-day-wins-beaten")
					}
					b.ReportMetric(mean(r.skill), "skill")
					b.ReportMetric(math.Sqrt(covariance(r.skill, r.skill)), "skill-sd")
					b.ReportMetric(slices.Min(r.skill), "least-skill")
					b.ReportMetric(mean(r.luck), "luck")
					b.ReportMetric(mean(r.dailyLuck), "luck-a-day")
					b.ReportMetric(correlation(r.skill, r.days), "skill~days")
					b.ReportMetric(correlation(r.luck, r.days), "luck~days")
					b.ReportMetric(100*float64(r.sampled)/puzzles, "%sampled")
					m.Report(b)
				}
			})
		}
	}
}

// inTwoDays keeps the figures, one a game, of the games that took two days.
func (r *record) inTwoDays(figures []float64) (kept []float64) {
	for i, days := range r.days {
		if days == 2 {
			kept = append(kept, figures[i])
		}
	}
	return kept
}

// BenchmarkHostileGames rates long games of programs that spend every step.
func BenchmarkHostileGames(b *testing.B) {
	for _, g := range []game{
		{"daily", []village.Rules{dailyRules}},
		{"log-only", []village.Rules{{Cast: village.DailyCast, LogOnly: true}}},
		{"town", []village.Rules{{Cast: "NNNNNNNSSSAMMM"}}},
		{"whodunit", whodunitRules()},
	} {
		b.Run(g.name, func(b *testing.B) {
			var m minitest.Meter
			longest := 0
			for b.Loop() {
				for seed := range max(12, len(g.rules)) {
					for _, play := range []player{stall(1, "incr decr"), stall(3, "post register"), stall(16, "incr decr")} {
						c := play.game(b, g.rules[seed%len(g.rules)], seed)
						m.Measure(func() { longest = max(longest, len(verdictOn(c).Days)) })
					}
				}
			}
			m.Report(b)
			b.ReportMetric(float64(longest), "most-days")
		})
	}
}
