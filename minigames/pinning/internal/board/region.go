package board

import (
	"math"
	"math/bits"
)

// The corners of the two kinds of region that have names.
const (
	Curl = 1
	Lens = 2
)

// A Region is a place for a pin.
type Region struct {
	Cells Shading
	// Corners counts the crossings on the way round it.
	Corners int

	inDiagram int
}

// Spot returns where the region's pin goes, in half cells: clear of the rope,
// and as near its middle as can be.
func (r Region) Spot() (x, y int) {
	n, sumX, sumY := r.Cells.Len(), 0, 0
	for cell := range Size * stride {
		if r.Cells>>cell&1 != 0 {
			sumX, sumY = sumX+2*(cell%stride)+1, sumY+2*(cell/stride)+1
		}
	}
	nearest := math.MaxInt
	for v := 1; v < 2*Size; v++ {
		for u := 1; u < 2*Size; u++ {
			touched := Cell((u-1)/2, (v-1)/2) | Cell(u/2, (v-1)/2) | Cell((u-1)/2, v/2) | Cell(u/2, v/2)
			if dx, dy := n*u-sumX, n*v-sumY; touched&^r.Cells == 0 && dx*dx+dy*dy < nearest {
				x, y, nearest = u, v, dx*dx+dy*dy
			}
		}
	}
	return x, y
}

// A Step is one cell's length of a region's border.
type Step struct {
	From Node
	// Beyond is the region on the other side, or [Outside].
	Beyond int
}

// Border goes once round a region, anticlockwise.
func (b *Board) Border(region int) []Step {
	cells := b.Regions[region].Cells
	first := bits.TrailingZeros64(uint64(cells))
	start := Node{first % stride, first / stride}
	var steps []Step
	for at, way := start, South; at != start || steps == nil; {
		steps = append(steps, Step{From: at, Beyond: b.RegionAt(at.cellLeftOf((way + 1) % 4))})
		at = at.Next(way)
		for way = (way + 3) % 4; !b.Runs(at, way); {
			way = (way + 1) % 4
		}
	}
	return steps
}
