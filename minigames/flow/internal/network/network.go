// Package network is the mathematics of flow: pipes on a grid, how water
// spreads through them, the maximum flow and every minimum cut.
package network

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Marks on a network's map. Every other capital letter is a junction.
const (
	Source = 'S'
	Drain  = 'T'
	Gap    = ' '
)

// MaxCost keeps every cost to one digit on the board.
const MaxCost = 9

const maxPipes = 64 // the bits of a Set

// A Network is pipes between neighbouring cells of a grid.
type Network struct {
	// Map has a letter for each cell. All cells marked Source are one place,
	// and so are all those marked Drain.
	Map   []string `json:"map"`
	Pipes []Pipe   `json:"pipes"`
}

// A Pipe joins two places. Its cost to close is also how much it can carry.
type Pipe struct {
	// Name is the letters at its ends. A one-way pipe runs from first to second.
	Name   string `json:"name"`
	Cost   int    `json:"cost"`
	OneWay bool   `json:"oneWay,omitempty"`
}

// Exit returns where water comes out if it enters the pipe at from. Water never
// leaves the drain, and has no need to return to the source.
func (p Pipe) Exit(from byte) (to byte, ok bool) {
	switch {
	case from == p.Name[0]:
		to = p.Name[1]
	case from == p.Name[1] && !p.OneWay:
		to = p.Name[0]
	default:
		return 0, false
	}
	return to, from != Drain && to != Source
}

// Find returns the index of the pipe between two places, in either order, or -1.
func (n Network) Find(a, b byte) int {
	return slices.IndexFunc(n.Pipes, func(p Pipe) bool {
		return p.Name[0] == a && p.Name[1] == b || p.Name[0] == b && p.Name[1] == a
	})
}

// A Cell is a position on the map.
type Cell struct{ Row, Column int }

// At returns the mark in a cell, which is Gap off the map.
func (n Network) At(c Cell) byte {
	if c.Row < 0 || c.Row >= len(n.Map) || c.Column < 0 || c.Column >= len(n.Map[c.Row]) {
		return Gap
	}
	return n.Map[c.Row][c.Column]
}

// Neighbours yields each pair of cells that a pipe could join, in reading order.
func (n Network) Neighbours() iter.Seq2[Cell, Cell] {
	return func(yield func(Cell, Cell) bool) {
		for r, row := range n.Map {
			for c := range len(row) {
				here := Cell{r, c}
				for _, next := range [...]Cell{{r, c + 1}, {r + 1, c}} {
					a, b := n.At(here), n.At(next)
					if a != Gap && b != Gap && a != b && !yield(here, next) {
						return
					}
				}
			}
		}
	}
}

// Check says why a network cannot be played. The other methods need it to pass.
func (n Network) Check() error {
	if len(n.Pipes) > maxPipes {
		return fmt.Errorf("the network has %d pipes, and the most is %d", len(n.Pipes), maxPipes)
	}
	for _, p := range n.Pipes {
		if len(p.Name) != 2 || !isPlace(p.Name[0]) || !isPlace(p.Name[1]) {
			return fmt.Errorf("pipe %q is not named by two capital letters", p.Name)
		}
		if p.Cost < 1 || p.Cost > MaxCost {
			return fmt.Errorf("pipe %s costs %d, not 1 to %d", p.Name, p.Cost, MaxCost)
		}
	}
	var drawn [maxPipes]int
	for a, b := range n.Neighbours() {
		if i := n.Find(n.At(a), n.At(b)); i >= 0 {
			drawn[i]++
		}
	}
	for i, p := range n.Pipes {
		if drawn[i] != 1 {
			return fmt.Errorf("pipe %s has %d places on the map, not one", p.Name, drawn[i])
		}
	}
	if !n.Pour(0).Leaks() {
		return errors.New("no pipes lead from the source to the drain")
	}
	return nil
}

func isPlace(mark byte) bool { return 'A' <= mark && mark <= 'Z' }

// A Set holds pipes by their index in a network.
type Set uint64

// Only returns the set of one pipe.
func Only(pipe int) Set { return 1 << pipe }

// Has reports whether the pipe is in the set.
func (s Set) Has(pipe int) bool { return s&Only(pipe) != 0 }

// Len counts the pipes in the set.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the pipes in the set, in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// Cost adds up what it costs to close the pipes.
func (n Network) Cost(s Set) (total int) {
	for i := range s.All() {
		total += n.Pipes[i].Cost
	}
	return total
}

// Names lists the names of the pipes.
func (n Network) Names(s Set) (names []string) {
	for i := range s.All() {
		names = append(names, n.Pipes[i].Name)
	}
	return names
}

// Places is a set of junctions, which may include the source and the drain.
type Places uint32

// Place returns the set of one place.
func Place(letter byte) Places { return 1 << (letter - 'A') }

// Has reports whether the place is in the set.
func (p Places) Has(letter byte) bool { return p&Place(letter) != 0 }

// All yields the letters in the set, in alphabetical order.
func (p Places) All() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i := range Set(p).All() {
			if !yield('A' + byte(i)) {
				return
			}
		}
	}
}

// Places returns every place that has a pipe.
func (n Network) Places() (all Places) {
	for _, p := range n.Pipes {
		all |= Place(p.Name[0]) | Place(p.Name[1])
	}
	return all
}

// Leaving returns the pipes by which water could leave a set of places.
func (n Network) Leaving(side Places) (out Set) {
	for i, p := range n.Pipes {
		for _, from := range [...]byte{p.Name[0], p.Name[1]} {
			if to, ok := p.Exit(from); ok && side.Has(from) && !side.Has(to) {
				out |= Only(i)
			}
		}
	}
	return out
}
