// Package design invents Pinning's loops: the daily, and the levels of the pack.
package design

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
)

// A recipe says what kind of loop to look for.
type recipe struct {
	side      int // of the square that it fits in
	crossings int
	strands   int // 0 for any number
	// obvious is the most curls and lenses, and curls the most curls.
	obvious, curls int
	// hidden is how many more pins par takes than those: exactly none, or at least this many.
	hidden int
	// answers is the most ways to make par, or 0 for any number.
	answers int
	// trap asks that the greedy answer miss par.
	trap     bool
	symmetry symmetry
}

type symmetry int

const (
	lopsided symmetry = iota
	mirror
	diagonal
	halfTurn
)

// Fresh returns a daily or practice loop.
func Fresh(ctx context.Context, dice *rand.Rand) (*board.Board, error) {
	r := recipe{side: board.Size, crossings: 11 + dice.IntN(3), obvious: 3, curls: 1, hidden: 2, trap: true}
	return r.find(ctx, dice)
}

// find wanders among shadings, drawn towards tidy ones of the right size, until
// it meets one that plays as the recipe asks.
func (r recipe) find(ctx context.Context, dice *rand.Rand) (*board.Board, error) {
	const settling, roaming = 1500, 1500
	for ctx.Err() == nil {
		var shading board.Shading
		_, cost := r.judge(shading)
		for step := range settling + roaming {
			next := shading ^ r.patch(dice)
			faults, nextCost := r.judge(next)
			if nextCost > cost+tolerance(dice, 1+3*max(settling-step, 0)/settling) {
				continue
			}
			shading, cost = next, nextCost
			if faults == 0 && step >= settling && r.suits(shading) {
				return board.New(r.tidy(shading, dice))
			}
		}
	}
	return nil, ctx.Err()
}

// tidy takes out bends. Solving is slow, so it keeps to shadings with the same
// kinds of region, and asks only at the end whether the loop still suits.
func (r recipe) tidy(rough board.Shading, dice *rand.Rand) board.Shading {
	const tries = 3000
	neat, kinds := rough, regionsByCorners(rough)
	for range tries {
		if next := neat ^ r.patch(dice); next.Bends() <= neat.Bends() && regionsByCorners(next) == kinds {
			neat = next
		}
	}
	if r.suits(neat) {
		return neat
	}
	return rough
}

// regionsByCorners counts a shading's regions by their corners.
func regionsByCorners(s board.Shading) (regions [board.Size * board.Size * 4]uint8) {
	for _, region := range s.Regions(nil) {
		regions[s.Corners(region)]++
	}
	return regions
}

// tolerance is how much worse a step may be. It takes whole numbers alone, so
// that every machine deals alike.
func tolerance(dice *rand.Rand, heat int) (n int) {
	for dice.IntN(heat+1) != 0 {
		n++
	}
	return n
}

// patch returns a small rectangle to invert, with its image if there is a symmetry.
func (r recipe) patch(dice *rand.Rand) (cells board.Shading) {
	w, h := 1+dice.IntN(3), 1+dice.IntN(3)
	left, top := dice.IntN(r.side-w+1), dice.IntN(r.side-h+1)
	for y := top; y < top+h; y++ {
		for x := left; x < left+w; x++ {
			cells |= board.Cell(x, y)
			switch r.symmetry {
			case mirror:
				cells |= board.Cell(r.side-1-x, y)
			case diagonal:
				cells |= board.Cell(y, x)
			case halfTurn:
				cells |= board.Cell(r.side-1-x, r.side-1-y)
			case lopsided:
			}
		}
	}
	return cells
}

// judge counts what is wrong with a shading at a glance, and adds a cost for
// needless bends.
func (r recipe) judge(s board.Shading) (faults, cost int) {
	var room [board.Size * board.Size]board.Shading
	regions := s.Regions(room[:0])
	obvious, curls := 0, 0
	for _, region := range regions {
		corners := s.Corners(region)
		if corners <= board.Lens {
			obvious++
		}
		if corners <= board.Curl {
			curls++
		}
	}
	n := s.Crossings()
	pieces := max(len(regions)-n, 1)
	faults = 2*max(n-r.crossings, r.crossings-n) + 2*(pieces-1) + max(obvious-r.obvious, 0) + max(curls-r.curls, 0)
	return faults, 4*faults + s.Bends()
}

func (r recipe) suits(s board.Shading) bool {
	b, err := board.New(s)
	if err != nil || r.strands != 0 && len(b.Strands) != r.strands || b.Holds(b.Obvious()) != (r.hidden == 0) {
		return false
	}
	ideal := b.Ideal()
	return ideal.Par() >= b.Obvious().Len()+r.hidden &&
		(r.answers == 0 || len(ideal.Least()) <= r.answers) &&
		(!r.trap || Greedy(b, ideal).Len() > ideal.Par())
}

// Greedy returns the obvious answer: for as long as the rope slips, pin the
// region with the fewest corners among those that it slips across. So curls
// come first, and then lenses.
func Greedy(b *board.Board, ideal loop.Ideal) (pins loop.Set) {
	for !ideal.Holds(pins) {
		var loose loop.Set
		for _, need := range ideal.Unmet(pins) {
			loose |= need
		}
		pins |= loop.Only(slices.MinFunc(slices.Collect(loose.All()), func(p, q int) int {
			return b.Regions[p].Corners - b.Regions[q].Corners
		}))
	}
	return pins
}
