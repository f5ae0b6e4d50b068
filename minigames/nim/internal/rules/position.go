// Package rules holds Nim's positions and moves, and the search that solves them.
package rules

import (
	"math/bits"
	"slices"
	"strings"
)

// Limits of a position. A row of MaxSize is the longest that fits 40 columns.
const (
	MaxRows = 6
	MaxSize = 9
)

// Cap is the most that one move takes from a [Capped] heap.
const Cap = 3

// A Kind says what may be taken from a row.
type Kind string

// The kinds of row. Their first letters differ, and appear in the book.
const (
	Heap   Kind = "heap"   // any number of coins
	Capped Kind = "capped" // from one to Cap coins
	Pins   Kind = "pins"   // one pin, or two side by side
)

// A Row is a heap of coins or a line of pins, as dealt.
type Row struct {
	Kind Kind `json:"kind"`
	Size int  `json:"size"`
}

// A Level is an entry in the pack.
type Level struct {
	Group string `json:"group"`
	Label string `json:"label"`
	Par   int    `json:"par"`
	Rows  []Row  `json:"rows"`
}

// A Take removes Count items from a row, beginning at index First.
// A heap always loses its last coins.
type Take struct{ Row, First, Count int }

// Covers reports whether the move takes the given item of the given row.
func (t Take) Covers(row, item int) bool {
	return row == t.Row && item >= t.First && item < t.First+t.Count
}

func (t Take) mask() uint16 { return (1<<t.Count - 1) << t.First }

// A Position is the rows, and which of their items are left.
type Position struct {
	Rows []Row
	left [MaxRows]uint16
}

// Opening returns the position with nothing taken, or false if the rows are
// not ones that the game can be played with.
func Opening(rows []Row) (Position, bool) {
	if len(rows) == 0 || len(rows) > MaxRows {
		return Position{}, false
	}
	p := Position{Rows: rows}
	for i, row := range rows {
		if row.Size < 1 || row.Size > MaxSize || !slices.Contains([]Kind{Heap, Capped, Pins}, row.Kind) {
			return Position{}, false
		}
		p.left[i] = 1<<row.Size - 1
	}
	return p, true
}

// Has reports whether an item, counted from 0, is still in its row.
func (p Position) Has(row, item int) bool { return item >= 0 && p.left[row]>>item&1 == 1 }

// Left counts what remains in a row.
func (p Position) Left(row int) int { return bits.OnesCount16(p.left[row]) }

// Empty reports whether everything has been taken.
func (p Position) Empty() bool { return p.left == [MaxRows]uint16{} }

// Most is the largest number that the row's kind lets one move take.
func (k Kind) Most() int {
	switch k {
	case Capped:
		return Cap
	case Pins:
		return 2
	default:
		return MaxSize
	}
}

// Coins returns the move that takes count coins from a heap.
func (p Position) Coins(row, count int) Take { return Take{row, p.Left(row) - count, count} }

// Moves lists every legal move.
func (p Position) Moves() []Take {
	var moves []Take
	for i, row := range p.Rows {
		for count := 1; count <= min(row.Kind.Most(), p.Left(i)); count++ {
			if row.Kind != Pins {
				moves = append(moves, p.Coins(i, count))
				continue
			}
			for first := range row.Size {
				if t := (Take{i, first, count}); p.left[i]&t.mask() == t.mask() {
					moves = append(moves, t)
				}
			}
		}
	}
	return moves
}

// After returns the position that a legal move leads to.
func (p Position) After(t Take) Position {
	p.left[t.Row] &^= t.mask()
	return p
}

// Runs returns the lengths of a row's unbroken stretches. Each is a game of its own.
func (p Position) Runs(row int) []int {
	var runs []int
	for left := p.left[row]; left != 0; {
		left >>= bits.TrailingZeros16(left)
		run := bits.TrailingZeros16(^left)
		runs, left = append(runs, run), left>>run
	}
	return runs
}

// Key names the position by its sorted runs, such as "h3p1p4", so positions
// that differ only in layout share a key. The empty position is "-".
func (p Position) Key() string {
	if p.Empty() {
		return "-"
	}
	var parts []string
	for i, row := range p.Rows {
		for _, run := range p.Runs(i) {
			parts = append(parts, string([]byte{row.Kind[0], byte('0' + run)}))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}
