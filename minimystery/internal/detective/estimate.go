package detective

import (
	"math"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// Costs, in days. They were tuned on other puzzles than the benchmark's.
const (
	daysPerDoubt = 0.5  // for each nat of entropy in where the murderers are
	missCost     = 0.02 // for a blast that kills no murderer
	elderCost    = 12.0 // for losing by blowing up an elder
)

// A tally sums up some gangs, each weighted by its chance.
type tally struct {
	weight    float64
	murderers float64 // the sum of weight times the gang's size
	surprise  float64 // the sum of weight times its logarithm
}

func (t tally) plus(u tally) tally {
	return tally{t.weight + u.weight, t.murderers + u.murderers, t.surprise + u.surprise}
}

func (t tally) minus(u tally) tally { return t.plus(tally{-u.weight, -u.murderers, -u.surprise}) }

// daysToGo estimates, times the tally's weight, how long a case will last if
// these gangs are all that is left: a day a murderer, and more for doubt.
func (t tally) daysToGo() float64 {
	if t.weight < 1e-12 {
		return 0
	}
	doubt := max(0, math.Log(t.weight)-t.surprise/t.weight)
	return t.murderers + t.weight*daysPerDoubt*doubt
}

// A spread is a tally of all gangs, and by seat of those with a member there.
type spread struct {
	all tally
	at  [village.MaxSeats + 1]tally
}

func (p *planner) weigh(byGang []float64) (s spread) {
	for gang, weight := range byGang {
		if weight == 0 {
			continue
		}
		t := tally{weight, weight * float64(p.gangs[gang].Len()), weight * math.Log(weight)}
		s.all = s.all.plus(t)
		for seat := range p.gangs[gang].All() {
			s.at[seat] = s.at[seat].plus(t)
		}
	}
	return s
}

// aim returns the best seat to detonate, or 0 for none, and the days to go.
func (p *planner) aim(s *spread) (target int, cost float64) {
	cost = s.all.daysToGo()
	for seat, hit := range s.at[:p.size+1] {
		if hit.weight == 0 {
			continue
		}
		miss := s.all.minus(hit)
		hit.murderers -= hit.weight
		days := hit.daysToGo() + miss.daysToGo() + miss.weight*(missCost+elderCost*p.elder[seat])
		if rounded(days) < rounded(cost) {
			target, cost = seat, days
		}
	}
	return target, cost
}

// rounded drops the last digits, which differ between processors, so that they
// do not break ties.
func rounded(days float64) float64 { return math.Round(days*1e9) / 1e9 }
