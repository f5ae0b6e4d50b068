package rope

import (
	"cmp"
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
)

// Lengths, in cells.
const (
	thickness   = 0.28 // how far apart ropes like to lie
	clearance   = 0.36 // how far from a pin's centre rope likes to lie
	pinRadius   = 0.18 // and the nearest that it may come
	longestStep = 0.07 // of one bead in one sweep
	smallest    = 2.0  // the length at which a strand that holds nothing stops shrinking
	stride      = 0.25 // how far some bead moves before another moment is recorded
	stillness   = 0.01 // what a tight rope may still shrink by between checks
)

const (
	sweepsPerListing = 2
	listingsPerCheck = 4
	fewestBeads      = 9
	// Checks that one slack gets before another is tried, and before the rope counts as jammed.
	patience, jammed = 8, 40
	// mostTries bounds the work. Each try that jams is followed by one with another grip.
	mostTries = 12
)

// A Moment is the rope at one point of a pull.
type Moment struct {
	Rope      Rope
	Crossings int
}

// Pull tightens a board's rope round some pins until it has the crossings that are to be
// left. The rope never passes over a pin nor has more crossings than at first.
// The first moment is the rope as laid, and is the only one if no motion is found.
func Pull(b *board.Board, pinned loop.Set, left int) []Moment {
	r, pins := Lay(b), pinPoints(b, pinned)
	for try := range mostTries {
		p := puller{
			chain: newChain(r), pins: pins, firmness: 1 / float64(1+try), slipping: 1 / float64(1+try),
			tension: [...]float64{0.6, 0.3, 0.8, 0.45}[try%4], longestLink: [...]float64{0.42, 0.3, 0.36}[try%3],
		}
		if p.tighten(left) {
			return p.moments
		}
	}
	return []Moment{{r, len(r.Crossings())}}
}

// pinPoints returns the pins from left to right.
func pinPoints(b *board.Board, pinned loop.Set) (pins []Point) {
	for region := range pinned.All() {
		pins = append(pins, Pin(b.Regions[region]))
	}
	slices.SortStableFunc(pins, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
	return pins
}

type puller struct {
	*chain
	pins                 []Point // from left to right
	tension, longestLink float64
	// firmness is how hard ropes push each other apart, from 0 to 1. That can snag
	// them, so while there is slack it starts at slipping, and fades.
	firmness, slipping float64
	// leeway is how many lost crossings may come back for a while. A curl needs
	// some to close over a ring that has come free inside it.
	leeway int
	// loose marks the links of the slack that is being worked out, with a bit for
	// each of its two stretches.
	loose    []uint8
	moments  []Moment
	recorded []Point
}

// tighten reports whether the rope came to rest with so many crossings left.
func (p *puller) tighten(left int) bool {
	p.loose = make([]uint8, len(p.beads))
	p.record()
	drawn := p.moments[0].Crossings
	count, fewest, still := drawn, drawn, 0
	for stuck := 0; stuck < jammed && still < 2; stuck++ {
		before := p.total()
		p.advance()
		crossings := p.crossings()
		count = len(crossings)
		if count < fewest {
			stuck, fewest = 0, count
		}
		clear(p.loose)
		p.firmness, p.leeway = 1, 0
		if count > left {
			p.firmness = max(p.slipping-float64(stuck)/(2*patience), 0)
			p.loosen(p.findSlack(crossings, p.pins), stuck/patience)
			if stuck > patience {
				p.leeway = max(min(fewest+4, drawn)-count, 0)
			}
		} else if stuck > 2 && before-p.total() < stillness {
			still++
		}
	}
	p.record()
	return count == left
}

func (p *puller) advance() {
	for range listingsPerCheck {
		for range sweepsPerListing {
			p.sweep()
		}
		p.thin()
		p.listNearbyLinks()
		if farthest(p.beads, p.recorded) > stride {
			p.record()
		}
	}
}

func (p *puller) record() {
	p.moments = append(p.moments, Moment{p.rope(), len(p.crossings())})
	p.recorded = append(p.recorded[:0], p.beads...)
}

func (p *puller) total() (length float64) {
	for s := range p.live {
		length += p.length(s)
	}
	return length
}

func farthest(a, b []Point) float64 {
	most := 0.0
	for i := range a {
		step := a[i].minus(b[i])
		most = max(most, step.dot(step))
	}
	return math.Sqrt(most)
}

func (p *puller) loosen(choices []slack, attempt int) {
	if len(choices) == 0 {
		return
	}
	for side, s := range choices[attempt%len(choices)] {
		for link, n := s.first, 0; n < s.links; link, n = p.onward(link, s.backwards), n+1 {
			p.loose[link] |= 1 << side
		}
	}
}
