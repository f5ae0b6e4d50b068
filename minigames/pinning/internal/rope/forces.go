package rope

import "math"

// sweep moves each bead a little.
func (p *puller) sweep() {
	for s, live := range p.live {
		tense := p.length(s) > smallest*max(p.firmness, 0.4)
		for _, i := range live {
			step := p.forceOn(i, tense)
			if far := step.length(); far > longestStep {
				step = step.times(longestStep / far)
			}
			if to := p.beads[i].plus(step); p.allows(i, to) {
				p.beads[i] = to
			}
		}
	}
}

// forceOn adds up the forces on a bead: tension, and the push of pins and other rope.
func (p *puller) forceOn(i int, tense bool) Point {
	bead, before, after := p.beads[i], p.beads[p.prev[i]], p.beads[p.next[i]]
	tangent := after.minus(before).unit()
	normal := Point{-tangent.Y, tangent.X}
	step := before.Towards(after, 0.5).minus(bead).times(p.tension)
	if !tense {
		step = tangent.times(step.dot(tangent))
	}
	var push Point
	if mine := p.loose[i] | p.loose[p.prev[i]]; mine != 0 {
		if p.loose[i]&p.loose[p.prev[i]] != 0 {
			push = p.across(i, mine)
		}
	} else {
		push = p.repulsion(i).times(p.firmness)
	}
	for _, pin := range p.pins {
		if gap := bead.minus(pin); gap.dot(gap) > 1 {
			continue
		}
		for _, end := range [...]Point{before, after} {
			if towards := pin.from(bead, end); towards.dot(towards) < clearance*clearance {
				push = push.minus(towards.unit().times((clearance - towards.length()) * 0.7))
			}
		}
	}
	// A push along the rope would only bunch the beads.
	return step.plus(normal.times(push.dot(normal)))
}

// repulsion pushes a bead away from rope that is too close.
func (p *puller) repulsion(i int) (push Point) {
	for _, j := range p.near[i] {
		a, b := p.link(j)
		away := p.beads[i].from(a, b)
		if away.dot(away) < thickness*thickness && !p.adjoins(i, j) && p.loose[j] == 0 {
			push = push.plus(away.unit().times((thickness - away.length()) * min(b.minus(a).length()/thickness, 1) * 0.4))
		}
	}
	return push
}

// adjoins reports whether link j is close to bead i along the rope itself.
func (p *puller) adjoins(i, j int) bool {
	const links = 3
	for ahead, behind, n := i, p.prev[i], 0; n < links; ahead, behind, n = p.next[ahead], p.prev[behind], n+1 {
		if j == ahead || j == behind {
			return true
		}
	}
	return false
}

// across draws a bead of a slack to its other stretch, and over it.
func (p *puller) across(i int, mine uint8) (push Point) {
	nearest := math.Inf(1)
	for _, j := range p.near[i] {
		if p.loose[j]&^mine == 0 {
			continue
		}
		if away := p.beads[i].from(p.link(j)); away.dot(away) < nearest {
			nearest, push = away.dot(away), away.unit().times(-2*longestStep)
		}
	}
	return push
}

// allows reports whether a bead can move without touching a pin or adding a
// crossing, other than out of the leeway.
func (p *puller) allows(i int, to Point) bool {
	bead, before, after := p.beads[i], p.beads[p.prev[i]], p.beads[p.next[i]]
	for _, pin := range p.pins {
		if gap := to.minus(pin); gap.dot(gap) > 1 {
			continue
		}
		if a, b := pin.from(before, to), pin.from(to, after); a.dot(a) < pinRadius*pinRadius || b.dot(b) < pinRadius*pinRadius {
			return false
		}
	}
	gained := 0
	for _, j := range p.near[i] {
		a, b := p.link(j)
		if j != p.prev[p.prev[i]] {
			gained += count(cross(a, b, before, to)) - count(cross(a, b, before, bead))
		}
		if j != p.next[i] {
			gained += count(cross(a, b, to, after)) - count(cross(a, b, bead, after))
		}
	}
	if gained > p.leeway {
		return false
	}
	p.leeway -= max(gained, 0)
	return true
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// thin drops beads that have crowded together, as they would jam.
func (p *puller) thin() {
	spare := make([]bool, len(p.beads))
	for _, live := range p.live {
		kept := len(live)
		for _, i := range live {
			before, after := p.beads[p.prev[i]], p.beads[p.next[i]]
			middle := before.Towards(after, 0.5)
			crowded := after.minus(before).length() < p.longestLink && middle.minus(p.beads[i]).length() < longestStep
			if crowded && kept > fewestBeads && !spare[p.prev[i]] && !spare[p.next[i]] && p.allows(i, middle) {
				p.beads[i], spare[i], kept = middle, true, kept-1
			}
		}
	}
	p.drop(spare)
}
