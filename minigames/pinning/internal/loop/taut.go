package loop

import "slices"

// Taut returns the fewest crossings that the loop can be left with, if it may
// move anywhere but over the pinned regions. The pins hold it if that is all of them.
//
// With each unpinned region opened into a neighbour, the arcs that remain are a
// skeleton of the punctured sphere. Each strand has one shortest path in it, and
// two passes through a crossing must cross if their ends interleave far away.
func (g *Diagram) Taut(pins Set) int {
	if pins == 0 {
		return 0
	}
	doors := g.doors(pins)
	var passes [MaxCrossings][]pass
	crossings, longest := 0, 0
	for _, strand := range g.strands {
		path := g.shortest(strand, doors)
		if len(path) == 0 {
			continue
		}
		crossings += repetitions(path) - 1
		longest = max(longest, len(path))
		back := make([]dart, len(path))
		for i, d := range path {
			back[len(path)-1-i] = g.mate[d]
		}
		for i, d := range path {
			passes[d/4] = append(passes[d/4], pass{ahead: ray{path, i}, behind: ray{back, len(path) - i}})
		}
	}
	twice := 0
	for _, here := range passes[:g.Crossings()] {
		for _, u := range here {
			for _, v := range here {
				if g.crosses(u, v, 2*longest) {
					twice++
				}
			}
		}
	}
	return crossings + twice/2
}

// doors grows a forest from the pinned regions, and marks for each other region
// the dart on its border through which it was reached.
func (g *Diagram) doors(pins Set) []bool {
	doors := make([]bool, len(g.mate))
	queue := slices.AppendSeq(make([]int, 0, g.Regions()), pins.All())
	for i, reached := 0, pins; i < len(queue); i++ {
		for _, d := range g.borders[queue[i]] {
			if beyond := g.region[g.mate[d]]; !reached.Has(beyond) {
				doors[g.mate[d]], reached, queue = true, reached|Only(beyond), append(queue, beyond)
			}
		}
	}
	return doors
}

// shortest rewrites a strand so that it uses no door and never doubles back.
func (g *Diagram) shortest(strand []dart, doors []bool) []dart {
	path := make([]dart, 0, len(g.mate))
	var follow func(dart)
	follow = func(d dart) {
		switch back := g.mate[d]; {
		case doors[d]:
			border := g.borders[g.region[d]]
			at := slices.Index(border, d)
			for i := len(border) - 1; i > 0; i-- {
				follow(g.mate[border[(at+i)%len(border)]])
			}
		case doors[back]:
			for e := g.round(back); e != back; e = g.round(e) {
				follow(e)
			}
		case len(path) > 0 && path[len(path)-1] == back:
			path = path[:len(path)-1]
		default:
			path = append(path, d)
		}
	}
	for _, d := range strand {
		follow(d)
	}
	for len(path) > 1 && path[0] == g.mate[path[len(path)-1]] {
		path = path[1 : len(path)-1]
	}
	return path
}

// repetitions returns how many times a closed path repeats itself.
func repetitions(path []dart) int {
	period := 1
	for len(path)%period != 0 || !slices.Equal(path[period:], path[:len(path)-period]) {
		period++
	}
	return len(path) / period
}

// A ray goes round a closed path for ever.
type ray struct {
	path  []dart
	start int
}

func (r ray) at(step int) dart { return r.path[(r.start+step)%len(r.path)] }

// A pass is one visit of a strand to a crossing.
type pass struct{ behind, ahead ray }

// crosses reports whether the ends of u lie on either side of v. Passes that run
// together for a while count only where u joins v.
func (g *Diagram) crosses(u, v pass, far int) bool {
	if from := u.behind.at(0); from == v.behind.at(0) || from == v.ahead.at(0) {
		return false
	}
	between := func(r ray) bool { return g.before(r, v.behind, far) != g.before(r, v.ahead, far) }
	return between(u.behind) != between(u.ahead)
}

// before orders two rays from one crossing by the way that they turn where they part.
func (g *Diagram) before(a, b ray, far int) bool {
	from := 0
	for step := range far {
		x, y := a.at(step), b.at(step)
		if x != y {
			return (x-from)&3 < (y-from)&3
		}
		from = g.mate[x]
	}
	return false
}
