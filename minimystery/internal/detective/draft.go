package detective

import (
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// A draft is a plan under construction.
type draft struct {
	Plan
	cost           float64 // expected days to go, if the plan ends here
	settled        float64 // the part of cost from runs that have stopped with their log
	nerve          float64 // the chance of not having been scared off
	called, looked village.Seats
	wiped          []float64 // by gang: wiped logs all look alike, so they are pooled
	onward         []layout  // those in which the mini reaches the last call
	hearings       int       // how many values of heard they have
}

// A find is what a call turns up that the player will be told of.
type find int

const (
	nothing   find                         = iota
	body                                   // if the call looks
	pointer                                // and those after it, one for each seat that a tinkerer can point at
	something = pointer + village.MaxSeats // and those after it, for an alarm or gossip
	finds     = something + 16
)

func (l *layout) findAt(seat int, look bool) find {
	switch here := village.Seat(seat); {
	case look && l.dead&here != 0:
		return body
	case l.Tinkering&here != 0:
		return pointer + find(l.Pointer(seat)-1)
	case (l.Alarmed|l.Gossiping)&here != 0:
		said, _ := l.Says(seat)
		return something + find(said-village.Alarm)
	}
	return nothing
}

// piles sorts layouts by what was heard on the way to a call and found there.
type piles struct {
	index   []int32 // by heard and find: a pile's number, from 1
	finds   []find  // by pile
	weights []float64
}

func (p *piles) reset(hearings int) {
	p.index = append(p.index[:0], make([]int32, hearings*int(finds))...)
	p.finds, p.weights = p.finds[:0], p.weights[:0]
}

// of returns the number of a pile, from 0, and starts it if need be.
func (p *piles) of(heard int32, f find, gangs int) int {
	number := &p.index[int(heard)*int(finds)+int(f)]
	if *number == 0 {
		p.finds, p.weights = append(p.finds, f), append(p.weights, make([]float64, gangs)...)
		*number = int32(len(p.finds))
	}
	return int(*number - 1)
}

func (p *planner) blank() draft {
	return draft{Plan: Plan{Lean: p.Fuse > 0 || p.Room > 0}, nerve: 1, wiped: make([]float64, len(p.gangs)), onward: p.layouts, hearings: 1}
}

// goOn leaves in a draft the layouts in which the mini gets past its last call.
func (p *planner) goOn(d draft) draft {
	onward := make([]layout, 0, len(d.onward))
	p.piles.reset(d.hearings)
	for _, l := range d.onward {
		if (l.deadly|l.Tinkering)&d.called|l.dead&d.looked == 0 {
			l.heard = int32(p.piles.of(l.heard, l.findAt(d.Calls[len(d.Calls)-1].Seat, false), 0))
			onward = append(onward, l)
		}
	}
	d.onward, d.hearings = onward, len(p.piles.finds)
	return d
}

// extend adds a call to a draft. If that outlasts the fuse, its cost is infinite.
func (p *planner) extend(d draft, seat int, look bool) draft {
	n, here := len(p.gangs), village.Seat(seat)
	wiped := slices.Clone(d.wiped)
	p.piles.reset(d.hearings)
	p.sort(d.onward, seat, look, d.nerve, wiped)
	var ifDead, ifAlive, ifWiped outlook
	var mayLive, mayDie, mayPoint bool
	for pile, f := range p.piles.finds {
		switch byGang := p.piles.weights[pile*n:][:n]; {
		case f == body:
			p.foresee(&ifDead, byGang, village.UpTo(p.size))
			mayDie = true
		case f >= pointer && f < something:
			var ifPointed outlook
			target := int(f-pointer) + 1
			p.foresee(&ifPointed, byGang, village.Seat(target))
			d.settled, mayPoint = d.settled+ifPointed.blast[target], true
		default:
			p.foresee(&ifAlive, byGang, village.UpTo(p.size))
			mayLive = true
		}
	}
	p.foresee(&ifWiped, wiped, 0)
	deadTarget, deadCost := ifDead.aim()
	aliveTarget, aliveCost := ifAlive.aim()
	switch {
	case mayLive:
	case mayPoint && !mayDie:
		aliveTarget, mayPoint = Pointed, false
	default:
		aliveTarget = deadTarget
	}
	fear := p.fear[seat]
	d.Calls = append(slices.Clip(d.Calls), Call{Seat: seat, Follow: mayPoint, Look: mayDie && mayLive, Target: deadTarget})
	d.settled += deadCost + fear*ifAlive.home + p.callCost
	d.cost = rounded(d.settled + (1-fear)*aliveCost + ifWiped.home)
	d.Target, d.nerve, d.called, d.wiped = aliveTarget, d.nerve*(1-fear), d.called|here, wiped
	if look {
		d.looked |= here
	}
	if p.Fuse > 0 && mostSteps(d.Program(), 0) > int(p.Fuse) {
		d.cost = math.Inf(1)
	}
	return d
}

// sort adds each layout's weight to the pile of what a call would find there, or to wiped.
func (p *planner) sort(layouts []layout, seat int, look bool, nerve float64, wiped []float64) {
	n, here := len(p.gangs), village.Seat(seat)
	for i := range layouts {
		if l := &layouts[i]; l.deadly&here != 0 {
			wiped[l.gang] += l.weight * nerve
		} else {
			pile := p.piles.of(l.heard, l.findAt(seat, look), n)
			p.piles.weights[pile*n+int(l.gang)] += l.weight * nerve
		}
	}
}
