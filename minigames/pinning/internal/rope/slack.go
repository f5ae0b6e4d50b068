package rope

import (
	"cmp"
	"slices"
)

// slack is where a rope can lose crossings: two stretches from one crossing to
// another with no pin between them, or one that returns to its own crossing
// round no pin. Other rope may run across it.
type slack [2]stretch

// A stretch is some links in a row.
type stretch struct {
	first, links int
	backwards    bool
}

// An arrival is a stretch that has come to a crossing.
type arrival struct {
	stretch
	crossing, side int
	// route lists the pins that it passed above, and which way, less any passes
	// that it took back. Stretches with equal routes have no pin between them.
	route string
}

// findSlack returns every slack, shortest first.
func (c *chain) findSlack(crossings []crossing, pins []Point) (found []slack) {
	visits := make([][]visit, len(c.beads))
	for n, x := range crossings {
		for side, link := range x.links {
			visits[link] = append(visits[link], visit{n, side, x.along[side]})
		}
	}
	for _, onLink := range visits {
		slices.SortFunc(onLink, func(a, b visit) int { return cmp.Compare(a.along, b.along) })
	}
	for n, x := range crossings {
		var walks [2][]arrival
		for side := range walks {
			for _, backwards := range [...]bool{false, true} {
				walks[side] = c.walk(walks[side], stretch{first: x.links[side], backwards: backwards}, x.along[side], visits, pins)
			}
		}
		for _, a := range walks[0] {
			if a.crossing == n && a.side == 1 && a.route == "" {
				found = append(found, slack{a.stretch})
			}
			for _, b := range walks[1] {
				if a.crossing >= n && a.crossing == b.crossing && a.side != b.side && a.route == b.route {
					found = append(found, slack{a.stretch, b.stretch})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b slack) int { return a[0].links + a[1].links - b[0].links - b[1].links })
	return found
}

// A visit is one of the two passes through a crossing.
type visit struct {
	crossing, side int
	along          float64
}

// walk goes once round a strand from part way along a link, and appends each arrival.
func (c *chain) walk(arrivals []arrival, s stretch, start float64, visits [][]visit, pins []Point) []arrival {
	var route []byte
	a, b := c.link(s.first)
	at := a.Towards(b, start)
	for link, lapped := s.first, false; !lapped; link = c.onward(link, s.backwards) {
		lapped = s.links > 0 && link == s.first
		s.links++
		a, b = c.link(link)
		order, end := slices.All(visits[link]), b
		if s.backwards {
			order, end = slices.Backward(visits[link]), a
		}
		for _, v := range order {
			if s.links > 1 || v.along != start && v.along < start == s.backwards {
				to := a.Towards(b, v.along)
				route, at = extend(route, at, to, pins), to
				arrivals = append(arrivals, arrival{s, v.crossing, v.side, string(route)})
			}
		}
		route, at = extend(route, at, end, pins), end
	}
	return arrivals
}

func (c *chain) onward(link int, backwards bool) int {
	if backwards {
		return c.prev[link]
	}
	return c.next[link]
}

// extend adds a straight step to a route. The pins are in order from left to right.
func extend(route []byte, from, to Point, pins []Point) []byte {
	for n := range pins {
		mark := 2 * n
		if to.X < from.X {
			n = len(pins) - 1 - n
			mark = 2*n + 1
		}
		pin := pins[n]
		if from.X < pin.X == (to.X < pin.X) || from.Towards(to, (pin.X-from.X)/(to.X-from.X)).Y > pin.Y {
			continue
		}
		if last := len(route) - 1; last >= 0 && route[last] == byte(mark^1) {
			route = route[:last]
		} else {
			route = append(route, byte(mark))
		}
	}
	return route
}
