// Package loop is the mathematics of Pinning: loops on a sphere, and which sets
// of pins keep all their crossings. It knows nothing of where a loop is drawn.
package loop

import (
	"errors"
	"fmt"
)

// MaxCrossings bounds a diagram, since [Diagram.Ideal] visits every set of regions.
const MaxCrossings = 22

// A dart is one end of an arc, and the way out of a crossing along it. Crossing
// c has darts 4c to 4c+3, in order round it.
type dart = int

func turned(d dart, quarters int) dart { return d&^3 | (d+quarters)&3 }

// A Diagram is one or more closed strands that cross and form one piece.
type Diagram struct {
	mate    []dart   // the other end of each dart's arc
	region  []int    // the region that each dart goes round
	borders [][]dart // the darts round each region, in order
	strands [][]dart
}

// New builds a diagram from its planar diagram (PD) code: for each crossing, the
// labels of its four arcs in order round it.
func New[Label comparable](code [][4]Label) (*Diagram, error) {
	if len(code) < 1 || len(code) > MaxCrossings {
		return nil, fmt.Errorf("the loop has %d crossings, not 1 to %d", len(code), MaxCrossings)
	}
	ends := make(map[Label][]dart, 2*len(code))
	for d := range 4 * len(code) {
		ends[code[d/4][d%4]] = append(ends[code[d/4][d%4]], d)
	}
	g := &Diagram{mate: make([]dart, 4*len(code)), region: make([]int, 4*len(code))}
	for d := range g.mate {
		label := code[d/4][d%4]
		pair := ends[label]
		if len(pair) != 2 {
			return nil, fmt.Errorf("arc %v should have two ends, and has %d", label, len(pair))
		}
		g.mate[d] = pair[0] + pair[1] - d
	}
	if !g.connected() {
		return nil, errors.New("the loop is in separate pieces")
	}
	g.trace()
	if len(g.borders) != len(code)+2 {
		return nil, errors.New("the loop cannot be drawn flat: check the order of the arcs at each crossing")
	}
	return g, nil
}

func (g *Diagram) connected() bool {
	reached, queue := Only(0), []int{0}
	for i := 0; i < len(queue); i++ {
		for _, far := range g.mate[4*queue[i]:][:4] {
			if !reached.Has(far / 4) {
				reached, queue = reached|Only(far/4), append(queue, far/4)
			}
		}
	}
	return len(queue) == g.Crossings()
}

// trace finds the regions, by turning at each crossing, and the strands, by going straight on.
func (g *Diagram) trace() {
	bordered, walked := make([]bool, len(g.mate)), make([]bool, len(g.mate))
	for first := range g.mate {
		var border, strand []dart
		for d := first; !bordered[d]; d = g.round(d) {
			bordered[d], g.region[d], border = true, len(g.borders), append(border, d)
		}
		for d := first; !walked[d]; d = turned(g.mate[d], 2) {
			walked[d], walked[g.mate[d]], strand = true, true, append(strand, d)
		}
		if border != nil {
			g.borders = append(g.borders, border)
		}
		if strand != nil {
			g.strands = append(g.strands, strand)
		}
	}
}

// round returns the dart that follows d round its region.
func (g *Diagram) round(d dart) dart { return turned(g.mate[d], 1) }

// Crossings counts the crossings as drawn.
func (g *Diagram) Crossings() int { return len(g.mate) / 4 }

// Regions counts the regions, the outer one included.
func (g *Diagram) Regions() int { return len(g.borders) }

// RegionAt returns the region in the corner of a crossing between the arc in
// one place of its code, from 0 to 3, and the arc before.
func (g *Diagram) RegionAt(crossing, place int) int { return g.region[4*crossing+place] }
