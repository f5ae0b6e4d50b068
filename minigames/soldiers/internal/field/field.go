// Package field holds the board of Conway's soldiers, and the searches that
// find the smallest army and the way on from a position.
package field

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Level is an entry in the pack.
type Level struct {
	Group string   `json:"group"`
	Label string   `json:"label"`
	Map   []string `json:"map"`
	// Plans each win with a different smallest army.
	Plans []Plan `json:"plans"`
}

// A Plan is a list of jumps that ends with one soldier, on a flag.
type Plan []Jump

// Needs returns where the soldiers must stand for the plan to be played.
func (p Plan) Needs() Set {
	var needs Set
	for i, jump := range slices.Backward(p) {
		if i == len(p)-1 {
			needs = needs.With(jump.To)
		}
		needs = needs.Flip(jump)
	}
	return needs
}

// A Field is a board.
type Field struct {
	Width, Height int
	Line          int // how many rows lie behind the line
	Open          Set // where a soldier can stand
	Camp          Set // the open cells behind the line
	Flags, Rocks  Set
}

// Parse reads a map, from its top row down: "." is open ground, "*" a flag,
// "#" a rock and " " nothing. One row of "-" is the line, and is not ground.
func Parse(rows []string) (Field, error) {
	f := Field{Line: -1}
	for _, row := range slices.Backward(rows) {
		if strings.HasPrefix(row, "-") {
			f.Line, f.Camp = f.Height, f.Open
			continue
		}
		if len(row) > MaxWidth || f.Height == MaxHeight {
			return Field{}, fmt.Errorf("a map is at most %d wide and %d high", MaxWidth, MaxHeight)
		}
		for column, mark := range []byte(row) {
			switch c := At(column, f.Height); mark {
			case '.':
				f.Open = f.Open.With(c)
			case '*':
				f.Open, f.Flags = f.Open.With(c), f.Flags.With(c)
			case '#':
				f.Rocks = f.Rocks.With(c)
			case ' ':
			default:
				return Field{}, fmt.Errorf("a map cannot hold %q", mark)
			}
		}
		f.Width, f.Height = max(f.Width, len(row)), f.Height+1
	}
	if f.Camp.Len() == 0 || f.Flags.Len() == 0 || f.Flags.Common(f.Camp).Len() > 0 {
		return Field{}, errors.New("a map needs ground behind the line, and its flags beyond it")
	}
	return f, nil
}

// Jumps lists the legal jumps for some soldiers.
func (f Field) Jumps(soldiers Set) []Jump {
	var jumps []Jump
	free := f.Open.Minus(soldiers)
	for from := range soldiers.All() {
		for _, step := range steps() {
			if soldiers.Has(from+step) && free.Has(from+2*step) {
				jumps = append(jumps, Jump{from, from + 2*step})
			}
		}
	}
	return jumps
}

// weights is Conway's argument in whole numbers. Cells weigh Fibonacci numbers
// that fall with each step from a flag, so no jump makes an army heavier, and
// one lighter than the flag's cell can never reach it.
type weights [MaxHeight * stride]int64

func (f Field) weigh(flag Cell) *weights {
	var rings []Set
	for ring, seen := (Set{}).With(flag), (Set{}); ring.Len() > 0; {
		rings, seen = append(rings, ring), seen.Union(ring)
		var next Set
		for c := range ring.All() {
			for _, step := range steps() {
				if f.Open.Has(c + step) {
					next = next.With(c + step)
				}
			}
		}
		ring = next.Minus(seen)
	}
	var w weights
	weight, following := int64(1), int64(1)
	for _, ring := range slices.Backward(rings) {
		for c := range ring.All() {
			w[c] = weight
		}
		weight, following = following, weight+following
	}
	return &w
}

func (w *weights) sum(s Set) (total int64) {
	for c := range s.All() {
		total += w[c]
	}
	return total
}

// waste is the weight that a jump throws away: none if it heads for the flag.
func (w *weights) waste(j Jump) int64 { return w[j.From] + w[j.Over()] - w[j.To] }
