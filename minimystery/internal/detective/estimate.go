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

// tally counts a bodyguard as a day's work, just like a murderer.
func (g gang) tally(weight float64) tally {
	return tally{weight, weight * float64(g.members.Len()+g.guarded.Len()), weight * math.Log(weight)}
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

// An outlook is the days to go after some runs that the mini cannot tell apart,
// and so must all end in the same way, though the player may tell them apart.
type outlook struct {
	home  float64                       // if nothing is blown up
	blast [village.MaxSeats + 1]float64 // by target
	worth village.Seats                 // the targets where a murderer may be
}

// foresee adds to an outlook some runs whose reports look alike until the blast.
// It works out the blast only for some targets.
func (p *planner) foresee(o *outlook, byGang []float64, targets village.Seats) {
	var all tally
	var hits [village.MaxSeats + 1]tally
	var deflected [village.MaxSeats + 1]float64
	var worth village.Seats
	for i, weight := range byGang {
		if weight == 0 {
			continue
		}
		g := p.gangs[i]
		t := g.tally(weight)
		all, worth = all.plus(t), worth|g.members
		for seat := range (g.members &^ g.guarded & targets).All() {
			hits[seat] = hits[seat].plus(t)
		}
		add(&deflected, g.guarded, weight)
	}
	home := all.daysToGo()
	o.home, o.worth = o.home+home, o.worth|worth
	for seat := range targets.All() {
		hit, days := hits[seat], home
		miss := all.minus(hit)
		if worth.Has(seat) {
			hit.murderers -= hit.weight
			miss.murderers -= deflected[seat]
			days = hit.daysToGo() + miss.daysToGo()
		}
		o.blast[seat] += days + miss.weight*(missCost+elderCost*p.elder[seat])
	}
}

// aim returns the best seat to detonate, or 0 for none, and the days to go.
func (o *outlook) aim() (target int, cost float64) {
	cost = o.home
	for seat := range o.worth.All() {
		if rounded(o.blast[seat]) < rounded(cost) {
			target, cost = seat, o.blast[seat]
		}
	}
	return target, cost
}

// rounded drops the last digits, which differ between processors, so that they
// do not break ties.
func rounded(days float64) float64 { return math.Round(days*1e9) / 1e9 }
