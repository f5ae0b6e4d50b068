// Package board lays loops on a grid, where they are easy to draw in characters,
// and works out from the drawing the diagram that the solver needs.
package board

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
)

// A Node is a corner of the grid's cells, counted from the top left.
type Node struct{ X, Y int }

// The ways to leave a node, clockwise.
const (
	East = iota
	South
	West
	North
)

// Next returns the node one step away.
func (n Node) Next(way int) Node {
	return Node{n.X + [...]int{East: 1, West: -1, North: 0}[way], n.Y + [...]int{South: 1, North: -1}[way]}
}

// cellLeftOf returns the cell on the left of one who leaves the node this way.
func (n Node) cellLeftOf(way int) (x, y int) {
	return n.X - [...]int{West: 1, North: 1}[way], n.Y - [...]int{East: 1, North: 1}[way]
}

// Outside stands for the region round a board. It always counts as pinned,
// since rope cannot pass through infinity.
const Outside = -1

// A Board is a loop on a table.
type Board struct {
	// Width and Height are in cells.
	Width, Height int
	// Regions are those that the rope encloses, in reading order.
	Regions []Region
	// Crossings are in reading order.
	Crossings []Node
	// Strands hold the nodes that each closed piece of rope goes through.
	Strands [][]Node

	shading Shading
	diagram *loop.Diagram
	outside int // as the diagram numbers it
}

// Parse makes a board from the rows of a shading: "#" for shaded and "." for plain.
func Parse(rows []string) (*Board, error) {
	s, err := parseShading(rows)
	if err != nil {
		return nil, err
	}
	return New(s)
}

// New traces the rope round a shading. It must cross itself and be in one piece.
func New(s Shading) (*Board, error) {
	s = s.trimmed()
	b := &Board{shading: s}
	b.Width, b.Height = s.extent()
	for y := range b.Height {
		for x := range b.Width {
			if s.crossings().Has(x, y) {
				b.Crossings = append(b.Crossings, Node{x, y})
			}
		}
	}
	regions := s.Regions(nil)
	if len(regions) != len(b.Crossings)+1 {
		return nil, errors.New("the rope is not in one piece")
	}
	for _, cells := range regions {
		b.Regions = append(b.Regions, Region{Cells: cells, Corners: s.Corners(cells)})
	}
	code := b.trace()
	var err error
	b.diagram, err = loop.New(code)
	if err != nil {
		return nil, err
	}
	for c, node := range b.Crossings {
		for way := range 4 {
			if r := b.RegionAt(node.cellLeftOf(way)); r == Outside {
				b.outside = b.diagram.RegionAt(c, way)
			} else {
				b.Regions[r].inDiagram = b.diagram.RegionAt(c, way)
			}
		}
	}
	return b, nil
}

// trace follows each strand, and returns the PD code.
func (b *Board) trace() [][4]int {
	code, arc := make([][4]int, len(b.Crossings)), 0
	for first := range 4 * len(code) {
		var strand []Node
		for c, way := first/4, first%4; code[c][way] == 0; {
			arc++
			code[c][way] = arc
			for at := b.Crossings[c]; ; {
				strand, at = append(strand, at), at.Next(way)
				c = slices.Index(b.Crossings, at)
				if c >= 0 {
					break
				}
				for way = (way + 3) % 4; !b.Runs(at, way); {
					way = (way + 1) % 4
				}
			}
			code[c][(way+2)%4] = arc
		}
		if strand != nil {
			b.Strands = append(b.Strands, strand)
		}
	}
	return code
}

// Runs reports whether rope leaves a node this way.
func (b *Board) Runs(from Node, way int) bool {
	return b.shading.Has(from.cellLeftOf(way)) != b.shading.Has(from.cellLeftOf((way+1)%4))
}

// RegionAt returns the region that has a cell, or [Outside].
func (b *Board) RegionAt(x, y int) int {
	return slices.IndexFunc(b.Regions, func(r Region) bool { return r.Cells.Has(x, y) })
}

// Rows writes the board as [Parse] reads it.
func (b *Board) Rows() []string { return b.shading.rows() }

// Bends counts the rope's turns.
func (b *Board) Bends() int { return b.shading.Bends() }

// Taut returns how many crossings are left when the rope is pulled tight.
func (b *Board) Taut(pins loop.Set) int {
	punctures := loop.Only(b.outside)
	for r := range pins.All() {
		punctures |= loop.Only(b.Regions[r].inDiagram)
	}
	return b.diagram.Taut(punctures)
}

// Holds reports whether the pins keep every crossing.
func (b *Board) Holds(pins loop.Set) bool { return b.Taut(pins) == len(b.Crossings) }

// Ideal finds every set of pins that holds.
func (b *Board) Ideal() loop.Ideal { return loop.FindIdeal(len(b.Regions), b.Holds) }

// Obvious returns the curls and lenses, each of which plainly needs a pin.
func (b *Board) Obvious() (regions loop.Set) {
	for i, r := range b.Regions {
		if r.Corners <= Lens {
			regions |= loop.Only(i)
		}
	}
	return regions
}
