package detective

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

const (
	maxCalls   = 4     // in one plan
	maxErrands = 6     // the same, where a tinkerer may be found
	beamWidth  = 3     // drafts kept at each length
	callCost   = 0.002 // in days: of two plans as good, the shorter wins
	// The search cannot see that a seat found safe on the first day will be worth
	// something on the next.
	firstCallWorth = 0.02
)

// Plan returns the detective's move, which is never that of an earlier day.
func (b *Belief) Plan() Plan {
	if len(b.days) == 0 {
		return b.openings()[0]
	}
	p := b.planner()
	best := p.search(nil)
	if !b.played(best.Plan) {
		return best.Plan
	}
	// It may be worth doing again, as when a bodyguard took the blast, and is
	// then as good from another starting seat.
	fresh := p.search(b.played)
	for seat := range (village.UpTo(p.size) &^ best.called).All() {
		d := p.extend(p.blank(), seat, false)
		for _, call := range best.Calls {
			d = p.goOn(d)
			if len(d.onward) > 0 {
				d = p.extend(d, call.Seat, best.looked.Has(call.Seat))
			}
		}
		if d.cost < fresh.cost && !b.played(d.Plan) {
			fresh = d
		}
	}
	if math.IsInf(fresh.cost, 1) {
		return best.Plan
	}
	return fresh.Plan
}

func (b *Belief) played(plan Plan) bool {
	return slices.ContainsFunc(b.days, func(day village.Day) bool {
		return day.Start == plan.Start() && day.Program.String() == plan.Program().String()
	})
}

// openings returns each detective's first move. The first is the usual one, odd
// ones are mirror images, and each later pair is a seat further down.
func (b *Belief) openings() (plans [parBots]Plan) {
	size := b.rules.Size()
	// Mini Mystery's visits two neighbours and blows up the next.
	usual, places := Plan{Calls: []Call{{Seat: size/2 - 1}, {Seat: size / 2}}}, size
	if b.stories[0].elders == 0 {
		usual.Target = size/2 + 1
	}
	searched := b.rules.Open || b.rules.Case != ""
	if searched {
		p := b.planner()
		if !b.rules.Open {
			p.callCost = -firstCallWorth
		}
		usual = p.search(nil).Plan
	} else {
		places -= 2 // so that the three stay together
	}
	// Ties go to low seats, but a seat in the middle has neighbours on both sides.
	middle := (size - usual.highest()) / 2
	for i := range plans {
		plans[i] = usual.moved(func(seat int) int {
			switch first := usual.Start(); {
			case b.rules.Open:
				return seat
			case searched:
				seat = (seat-1+middle-i/2+places)%places + 1
			default:
				seat += (first-1-i/2+2*places)%places + 1 - first
			}
			if i%2 == 1 {
				return size + 1 - seat
			}
			return seat
		})
	}
	return plans
}

// search makes a beam search over the seats to call at, for the best plan that
// is not barred.
func (p *planner) search(barred func(Plan) bool) draft {
	beam, best := []draft{p.blank()}, draft{cost: math.Inf(1)}
	longer := make([]draft, 0, beamWidth*p.size)
	for calls := 0; len(beam) > 0 && calls < p.calls; calls++ {
		longer = longer[:0]
		for _, d := range beam {
			if calls > 0 {
				d = p.goOn(d)
			}
			for seat := range (village.UpTo(p.size) &^ d.called).All() {
				if len(d.onward) == 0 {
					break
				}
				// A look takes steps, which on a fuse may be better spent on a visit.
				longer = append(longer, p.extend(d, seat, true))
				if p.Fuse > 0 {
					longer = append(longer, p.extend(d, seat, false))
				}
			}
		}
		ranked := make([]*draft, len(longer))
		for i := range longer {
			ranked[i] = &longer[i]
		}
		slices.SortStableFunc(ranked, func(a, b *draft) int { return cmp.Compare(a.cost, b.cost) })
		beam = beam[:0]
		for _, d := range ranked {
			if d.cost < best.cost && (barred == nil || !barred(d.Plan)) {
				best = *d
			}
			if len(beam) < beamWidth && !math.IsInf(d.cost, 1) &&
				!slices.ContainsFunc(beam, func(e draft) bool { return e.called == d.called }) {
				beam = append(beam, *d)
			}
		}
	}
	return best
}
