package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// The most stories that a move, and then its night, are tried out on.
const (
	mostTried  = 5000
	mostAtDusk = 1500
)

// A forecast sorts stories by the report that each would lead to. It keeps them
// in order of arrival, so that its sums always come out the same.
type forecast struct {
	index map[digest]int // into piles, by report and gang
	piles []pile
	// Sums of weights: of all, and of those with a murderer killed or a log wiped.
	weight, hit, wiped float64
}

type pile struct {
	report       digest
	gang         gang
	weight, harm float64 // harm is in days, times weight
}

// add takes in a village as a report would leave it, and the days that any harm
// to the innocent counts for.
func (f *forecast) add(report digest, v *village.Village, weight, harm float64) {
	if weight == 0 {
		return
	}
	if f.index == nil {
		f.index = map[digest]int{}
	}
	g := gangOf(v)
	key := report.with(int(g.members)).with(int(g.guarded))
	i, seen := f.index[key]
	if !seen {
		i = len(f.piles)
		f.index[key], f.piles = i, append(f.piles, pile{report: report, gang: g})
	}
	f.piles[i].weight += weight
	f.piles[i].harm += weight * harm
	f.weight += weight
}

// spread returns the days to go after each report, and which of them came.
func (f *forecast) spread(came digest) spread {
	index := map[digest]int{}
	var tallies []tally
	var s spread
	for _, p := range f.piles {
		i, seen := index[p.report]
		if !seen {
			i = len(tallies)
			index[p.report], tallies, s.outcomes = i, append(tallies, tally{}), append(s.outcomes, outcome{})
		}
		tallies[i] = tallies[i].plus(p.gang.tally(p.weight / f.weight))
		s.outcomes[i].days += p.harm / f.weight
	}
	for i, t := range tallies {
		days := s.outcomes[i].days + t.daysToGo()
		s.outcomes[i], s.mean = outcome{t.weight, days / t.weight}, s.mean+days
	}
	s.came = s.mean // if a sample missed it
	if i, seen := index[came]; seen {
		s.came = s.outcomes[i].days
	}
	return s
}

// A trial is a move tried out on some stories.
type trial struct {
	forecast
	tried []story // all, unless they were too many or the steps ran out
	dusk  []story // the first parts of them that give the day's own report
	steps int
}

// try runs a day's program in as many of the stories as its steps allow.
func try(rules *village.Rules, stories []story, day village.Day, came digest, steps int) (t trial) {
	routes := router{day: day, known: map[routeKey]route{}}
	keep := func(s story, e end) {
		v, weight, harm := s.village(rules), s.weight(), 0.0
		blasted := v.Blast(e.target)
		switch {
		case e.fate == village.Murdered:
			t.wiped += weight
		case blasted&v.Murderers != 0:
			t.hit += weight
		case blasted&v.Elders != 0:
			harm = elderCost
		case blasted != 0:
			harm = missCost
		}
		r := miniReport(rules, e, blasted&v.Murderers != 0, blasted, v.Ending(blasted))
		t.add(r, &v, weight, harm)
		s.dead = v.Dead
		if r == came && weight > 0 && len(t.dusk) < mostAtDusk {
			t.dusk = append(t.dusk, s)
		}
	}
	t.tried = stories[:min(len(stories), mostTried)]
	for i, s := range t.tried {
		scene := s.village(rules).Scene()
		r, known := routes.recall(scene)
		if !known && routes.steps > steps {
			t.tried = stories[:i]
			break
		}
		if !known {
			r = routes.run(scene)
		}
		walk(s, r, scene, false, keep)
	}
	t.steps = routes.steps
	return t
}

// daysToGo estimates how long a case will last, from the morning.
func daysToGo(rules *village.Rules, stories []story) float64 {
	var f forecast
	for _, s := range stories {
		v := s.village(rules)
		f.add(0, &v, s.weight(), 0)
	}
	return f.spread(0).mean
}

// tonight returns what a day's night may have told.
func tonight(rules *village.Rules, dusk []story, day village.Day) spread {
	var f forecast
	n := night{keep: func(s story, victims village.Seats) {
		v := s.village(rules)
		f.add(nightReport(rules, victims.Len(), victims), &v, s.weight(), 0)
	}}
	n.fall(rules, dusk)
	return f.spread(nightReport(rules, day.Died, day.Victims))
}
