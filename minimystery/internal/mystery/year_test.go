//go:build unix

package mystery

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// A tally is how the puzzles of one case, or of all, went.
type tally struct{ puzzles, won, days, lucky, pars int }

func (t tally) String() string {
	n := float64(t.puzzles)
	return fmt.Sprintf("%d | %.0f%% | %.1f | %.1f | %.0f%%",
		t.puzzles, 100*float64(t.won)/n, float64(t.days)/float64(t.won), float64(t.pars)/n, 100*float64(t.lucky)/n)
}

// BenchmarkYear plays 365 of Whodunit's dailies by following the third hint, and
// at random. It fails if they are not varied and fair.
func BenchmarkYear(b *testing.B) {
	const days = 365
	for b.Loop() {
		var all tally
		var hints minitest.Meter
		cases, pars, openings := map[string]*tally{}, map[int]int{}, map[game.Move]int{}
		for day := range days {
			// The first deal is played, for one that was dealt again is sure to be won.
			deal := dailyDeal("year", aMonday+day)
			puzzle := village.Deal(caseFor(deal).Rules, deal.Rand())
			m := startCase(b, puzzle)
			par := must(m.Par(b.Context()))
			for m.truth.Ending == village.Unsolved {
				var hint game.Hint
				hints.Measure(func() { hint = must(m.Hint(b.Context(), 3)) })
				if len(m.entries) == 0 {
					openings[hint.Try]++
				}
				play(b, m, hint.Try)
			}
			random := m.truth.Restarted()
			minitest.PlayAtRandom(random, day)
			pars[par]++
			if cases[puzzle.Case] == nil {
				cases[puzzle.Case] = &tally{}
			}
			for _, t := range []*tally{&all, cases[puzzle.Case]} {
				t.puzzles, t.pars = t.puzzles+1, t.pars+par
				if m.truth.Ending == village.Solved {
					t.won, t.days = t.won+1, t.days+len(m.entries)
				}
				if random.Ending == village.Solved {
					t.lucky++
				}
			}
		}
		// The benchmark's own log is cut at ten lines.
		for _, l := range book().Cases {
			fmt.Printf("| %s | %s | %v |\n", l.Group, l.Label, cases[l.ID])
			if t := cases[l.ID]; t.won*100 < t.puzzles*80 {
				b.Errorf("%s was won on only %d days of %d", l.Label, t.won, t.puzzles)
			}
		}
		commonest := slices.Max(slices.Collect(maps.Values(openings)))
		b.Logf("%d cases; won %d and at random %d; all: %v; days by par: %v; %d openings, the commonest on %d days",
			len(cases), all.won, all.lucky, all, pars, len(openings), commonest)
		if len(cases) < 20 || all.won*100 < days*95 || all.lucky*100 >= days*45 || commonest*4 > days ||
			len(pars) < 4 || slices.Max(slices.Collect(maps.Values(pars)))*100 > days*45 {
			b.Error("the year is not varied and fair")
		}
		hints.Report(b)
	}
}

// BenchmarkHintAfterRandomPrograms is the hard work: the detective has learnt
// little, so that many villages still fit.
func BenchmarkHintAfterRandomPrograms(b *testing.B) {
	var hints minitest.Meter
	for b.Loop() {
		for seed := range 3 * len(book().Cases) {
			dice := minitest.Dice(seed)
			m := startCase(b, village.Deal(book().Cases[seed/3].Rules, dice))
			for m.truth.Ending == village.Unsolved {
				hints.Measure(func() { must(m.Hint(b.Context(), 3)) })
				play(b, m, typed(fmt.Sprintf("submit %d %s", 1+dice.IntN(m.cast.Size), minitest.Program(dice, m.cast.Size))))
			}
		}
	}
	hints.Report(b)
}
