package detective

import (
	"math"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// mostPlanned is the most stories from which a move is chosen in Whodunit, whose large casts have many.
const mostPlanned = 3000

// A gang is where the living murderers sit, and which of them have a bodyguard.
type gang struct{ members, guarded village.Seats }

func gangOf(v *village.Village) gang { return gang{v.AtLarge(), v.AtLarge() & v.Guarded()} }

// A layout is all of a world that matters to the choice of one move.
type layout struct {
	gang         int32 // index into planner.gangs
	heard        int32 // numbers what witnesses and gossips have said on the way
	dead, deadly village.Seats
	village.Clues
	weight float64
}

// A planner searches for the plan that leaves the fewest days to go.
type planner struct {
	size, calls int // of the village, and the most in one plan
	village.Twists
	callCost float64
	gangs    []gang
	layouts  []layout
	// By seat: the chance that a living innocent there is afraid, and that a
	// blast which misses there kills an elder.
	fear, elder [village.MaxSeats + 1]float64

	piles piles // reused by each call
}

// planner boils the belief down. Fear and elders are averaged seat by seat,
// which the choice of a move can afford though inference cannot.
func (b *Belief) planner() *planner {
	p := &planner{size: b.rules.Size(), calls: maxCalls, callCost: callCost, Twists: b.rules.Twists}
	stories := b.stories
	if b.rules.Case != "" && len(b.days) > 0 { // each day has shuffled them, so the first are a fair sample
		stories = stories[:min(len(stories), mostPlanned)]
	}
	p.layouts = make([]layout, 0, len(stories))
	gangs, layouts := map[gang]int32{}, make(map[layout]int32, len(stories))
	var total float64
	var harmless, miss [village.MaxSeats + 1]float64
	for _, s := range stories {
		weight := s.weight()
		total += weight
		v := s.village(&b.rules)
		g, scene := gangOf(&v), v.Scene()
		number, seen := gangs[g]
		if !seen {
			number = int32(len(p.gangs))
			gangs[g], p.gangs = number, append(p.gangs, g)
		}
		l := layout{gang: number, dead: scene.Dead, deadly: scene.Deadly}
		if b.rules.Case != "" { // Mini Mystery's pars are those of a detective who does not plan for alarms
			l.Clues = scene.Clues
		}
		if l.Tinkering != 0 {
			p.calls = maxErrands
		}
		i, seen := layouts[l]
		if !seen {
			i = int32(len(p.layouts))
			layouts[l], p.layouts = i, append(p.layouts, l)
		}
		p.layouts[i].weight += weight
		add(&p.elder, s.elders&^s.dead, weight)
		add(&p.fear, s.afraid&^s.dead, weight)
		add(&p.fear, s.mayFear&^s.dead, weight*float64(s.afraidLeft)/float64(max(s.mayFear.Len(), 1)))
	}
	for i, l := range p.layouts {
		add(&harmless, village.UpTo(p.size)&^l.dead&^l.deadly&^l.Tinkering, l.weight)
		add(&miss, village.UpTo(p.size)&^p.gangs[l.gang].members, l.weight)
		p.layouts[i].weight /= total
	}
	for seat := range p.fear {
		p.fear[seat] = min(1, p.fear[seat]/max(harmless[seat], math.SmallestNonzeroFloat64))
		p.elder[seat] /= max(miss[seat], math.SmallestNonzeroFloat64)
	}
	return p
}

func add(bySeat *[village.MaxSeats + 1]float64, seats village.Seats, weight float64) {
	for ; seats != 0 && weight != 0; seats &= seats - 1 {
		bySeat[seats.First()] += weight
	}
}
