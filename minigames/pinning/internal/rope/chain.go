package rope

import "slices"

// A chain is a rope in motion. Link i joins bead i to the next of its strand.
// As the rope shortens, beads drop out of the chain and only ride on its links.
type chain struct {
	beads      []Point
	next, prev []int
	starts     []int   // each strand's first bead, and then the number of beads
	live       [][]int // each strand's beads that have not dropped out
	near       [][]int // the links that each bead could soon touch
	spans      []span
}

// A span is a circle round a link.
type span struct {
	link   int
	middle Point
	radius float64
}

func newChain(r Rope) *chain {
	c := &chain{beads: slices.Concat(r...), starts: []int{0}, live: make([][]int, len(r))}
	for s, strand := range r {
		first, n := len(c.next), len(strand)
		for i := range n {
			c.next, c.prev = append(c.next, first+(i+1)%n), append(c.prev, first+(i+n-1)%n)
			c.live[s] = append(c.live[s], first+i)
		}
		c.starts = append(c.starts, first+n)
	}
	c.near = make([][]int, len(c.beads))
	c.listNearbyLinks()
	return c
}

// rope returns every bead, with those that have dropped out spread along their links.
func (c *chain) rope() Rope {
	r := make(Rope, len(c.live))
	for s, live := range c.live {
		first, n := c.starts[s], c.starts[s+1]-c.starts[s]
		r[s] = make([]Point, n)
		for _, i := range live {
			a, b := c.link(i)
			riders := (c.next[i] - i + n) % n
			for k := range riders {
				r[s][(i-first+k)%n] = a.Towards(b, float64(k)/float64(riders))
			}
		}
	}
	return r
}

func (c *chain) link(i int) (a, b Point) { return c.beads[i], c.beads[c.next[i]] }

func (c *chain) drop(spare []bool) {
	for s, live := range c.live {
		for _, i := range live {
			if spare[i] {
				c.next[c.prev[i]], c.prev[c.next[i]], c.near[i] = c.next[i], c.prev[i], nil
			}
		}
		c.live[s] = slices.DeleteFunc(live, func(i int) bool { return spare[i] })
	}
}

func (c *chain) length(strand int) (sum float64) {
	for _, i := range c.live[strand] {
		a, b := c.link(i)
		sum += b.minus(a).length()
	}
	return sum
}

// listNearbyLinks lists the links near each bead, for the next few sweeps.
func (c *chain) listNearbyLinks() {
	const drift = 2 * (sweepsPerListing + 1) * longestStep
	c.spans = c.spans[:0]
	for _, live := range c.live {
		for _, j := range live {
			a, b := c.link(j)
			c.spans = append(c.spans, span{j, a.Towards(b, 0.5), b.minus(a).length() / 2})
		}
	}
	for _, own := range c.spans {
		i, bead := own.link, c.beads[own.link]
		reach := max(2*own.radius, bead.minus(c.beads[c.prev[i]]).length(), thickness) + drift
		near := c.near[i][:0]
		for _, s := range c.spans {
			if gap, most := bead.minus(s.middle), reach+s.radius; gap.dot(gap) < most*most && s.link != i && s.link != c.prev[i] {
				near = append(near, s.link)
			}
		}
		c.near[i] = near
	}
}

// A crossing is where two links meet.
type crossing struct {
	at    Point
	links [2]int
	along [2]float64 // how far along each link
}

func (c *chain) crossings() (found []crossing) {
	for i, near := range c.near {
		a, b := c.link(i)
		for _, j := range near {
			if p, q := c.link(j); j > i && j != c.next[i] && cross(a, b, p, q) {
				along := [2]float64{meeting(a, b, p, q), meeting(p, q, a, b)}
				found = append(found, crossing{a.Towards(b, along[0]), [2]int{i, j}, along})
			}
		}
	}
	return found
}
