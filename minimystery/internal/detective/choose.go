package detective

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

const (
	maxCalls  = 4     // in one plan
	beamWidth = 3     // drafts kept at each length
	callCost  = 0.002 // in days: of two plans as good, the shorter wins
)

// A layout is all of a world that matters to the choice of one move.
type layout struct {
	gang         int32 // index into planner.gangs
	dead, deadly village.Seats
	weight       float64
}

// A planner searches for the plan that leaves the fewest days to go.
type planner struct {
	size    int
	gangs   []village.Seats // the possible sets of living murderers
	layouts []layout
	// By seat: the chance that a living innocent there is afraid, and that a
	// blast which misses there kills an elder.
	fear, elder [village.MaxSeats + 1]float64
}

// A draft is a plan under construction.
type draft struct {
	Plan
	cost    float64 // expected days to go, if the plan ends here
	settled float64 // the part of cost from runs that have stopped with their log
	nerve   float64 // the chance of not having been scared off
	called  village.Seats
	wiped   []float64 // by gang: wiped logs all look alike, so they are pooled
	onward  []layout  // those in which the mini reaches the last call
}

// Plan returns the detective's move.
func (b *Belief) Plan() Plan { return b.planWith(0) }

// planWith plays a numbered opening on the first day, and searches on the rest.
// The search cannot see that seats found safe will be worth much tomorrow.
func (b *Belief) planWith(opening int) Plan {
	if len(b.days) > 0 || b.rules.Open {
		return b.planner().search()
	}
	// Visit two neighbours and blow up the next. Opening 0 is in the middle, odd
	// ones are mirror images, and each later pair is a seat further out.
	size := b.rules.Size()
	first := (size/2-2-opening/2+2*(size-2))%(size-2) + 1
	seat := func(n int) int {
		if opening%2 == 1 {
			return size + 1 - first - n
		}
		return first + n
	}
	plan := Plan{Calls: []Call{{Seat: seat(0)}, {Seat: seat(1)}}}
	if b.stories[0].elders == 0 {
		plan.Target = seat(2)
	}
	return plan
}

// search makes a beam search over the seats to call at.
func (p *planner) search() Plan {
	beam := []draft{{nerve: 1, wiped: make([]float64, len(p.gangs)), onward: p.layouts}}
	best := draft{cost: math.Inf(1)}
	for len(beam) > 0 && len(beam[0].Calls) < maxCalls {
		var longer []draft
		for _, d := range beam {
			d.onward = slices.DeleteFunc(slices.Clone(d.onward), func(l layout) bool { return (l.dead|l.deadly)&d.called != 0 })
			for seat := range (village.UpTo(p.size) &^ d.called).All() {
				if len(d.onward) > 0 {
					longer = append(longer, p.extend(d, seat))
				}
			}
		}
		slices.SortStableFunc(longer, func(a, b draft) int { return cmp.Compare(a.cost, b.cost) })
		if len(longer) > 0 && longer[0].cost < best.cost {
			best = longer[0]
		}
		beam = beam[:0]
		for _, d := range longer {
			if len(beam) < beamWidth && !slices.ContainsFunc(beam, func(e draft) bool { return e.called == d.called }) {
				beam = append(beam, d)
			}
		}
	}
	return best.Plan
}

// extend adds a call to a draft.
func (p *planner) extend(d draft, seat int) draft {
	n, here := len(p.gangs), village.Seat(seat)
	weights := make([]float64, 3*n)
	wiped, dead, alive := weights[:n], weights[n:2*n], weights[2*n:]
	copy(wiped, d.wiped)
	var mayLive, mayDie bool
	for _, l := range d.onward {
		switch weight := l.weight * d.nerve; {
		case l.deadly&here != 0:
			wiped[l.gang] += weight
		case l.dead&here != 0:
			dead[l.gang] += weight
			mayDie = true
		default:
			alive[l.gang] += weight
			mayLive = true
		}
	}
	ifDead, ifAlive, fear := p.weigh(dead), p.weigh(alive), p.fear[seat]
	deadTarget, deadCost := p.aim(&ifDead)
	aliveTarget, aliveCost := p.aim(&ifAlive)
	if !mayLive {
		aliveTarget = deadTarget
	}
	d.Calls = append(slices.Clip(d.Calls), Call{Seat: seat, Look: mayDie && mayLive, Target: deadTarget})
	d.settled += deadCost + fear*ifAlive.all.daysToGo() + callCost
	d.cost = rounded(d.settled + (1-fear)*aliveCost + p.weigh(wiped).all.daysToGo())
	d.Target, d.nerve, d.called, d.wiped = aliveTarget, d.nerve*(1-fear), d.called|here, wiped
	return d
}

// planner boils the belief down. Fear and elders are averaged seat by seat,
// which the choice of a move can afford though inference cannot.
func (b *Belief) planner() *planner {
	p := &planner{size: b.rules.Size()}
	type key struct{ atLarge, dead, deadly, _ village.Seats }
	gangs, layouts := map[village.Seats]int32{}, map[key]int{}
	var total float64
	var harmless, miss [village.MaxSeats + 1]float64
	for _, s := range b.stories {
		weight := s.weight()
		total += weight
		k := key{atLarge: s.murderers &^ s.dead, dead: s.dead, deadly: (s.murderers | s.thieves) &^ s.dead}
		i, seen := layouts[k]
		if !seen {
			if _, seen := gangs[k.atLarge]; !seen {
				gangs[k.atLarge], p.gangs = int32(len(p.gangs)), append(p.gangs, k.atLarge)
			}
			i, layouts[k] = len(p.layouts), len(p.layouts)
			p.layouts = append(p.layouts, layout{gang: gangs[k.atLarge], dead: k.dead, deadly: k.deadly})
		}
		p.layouts[i].weight += weight
		add(&p.elder, s.elders&^s.dead, weight)
		add(&p.fear, s.afraid&^s.dead, weight)
		add(&p.fear, s.mayFear&^s.dead, weight*float64(s.afraidLeft)/float64(max(s.mayFear.Len(), 1)))
	}
	for i, l := range p.layouts {
		add(&harmless, village.UpTo(p.size)&^l.dead&^l.deadly, l.weight)
		add(&miss, village.UpTo(p.size)&^p.gangs[l.gang], l.weight)
		p.layouts[i].weight /= total
	}
	for seat := range p.fear {
		p.fear[seat] = min(1, p.fear[seat]/max(harmless[seat], math.SmallestNonzeroFloat64))
		p.elder[seat] /= max(miss[seat], math.SmallestNonzeroFloat64)
	}
	return p
}

func add(bySeat *[village.MaxSeats + 1]float64, seats village.Seats, weight float64) {
	for seat := range seats.All() {
		bySeat[seat] += weight
	}
}
