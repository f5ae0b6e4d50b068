package field

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"
)

// Limits of a field. MaxWidth is the most that fits 40 columns.
const (
	MaxWidth  = 11
	MaxHeight = 10
	// stride leaves an unused column, so that no jump wraps round an edge.
	stride = MaxWidth + 1
)

// A Cell is a square, named as in chess: a1 is at the bottom left.
type Cell int

// At returns the cell in a column and row, both counted from 0.
func At(column, row int) Cell { return Cell(row*stride + column) }

// Column counts from 0 at the left.
func (c Cell) Column() int { return int(c) % stride }

// Row counts from 0 at the bottom.
func (c Cell) Row() int { return int(c) / stride }

func (c Cell) String() string { return string(rune('a'+c.Column())) + strconv.Itoa(c.Row()+1) }

// ParseCell reads a lower-case name such as "c4", within the limits of a field.
func ParseCell(name string) (Cell, bool) {
	if name == "" || name[0] < 'a' || name[0] >= 'a'+MaxWidth {
		return 0, false
	}
	row, err := strconv.Atoi(name[1:])
	return At(int(name[0]-'a'), row-1), err == nil && row >= 1 && row <= MaxHeight
}

// The steps from a cell to its neighbours.
const (
	Up    Cell = stride
	Down  Cell = -stride
	Left  Cell = -1
	Right Cell = 1
)

func steps() [4]Cell { return [...]Cell{Up, Right, Left, Down} }

// A Jump takes a soldier over a neighbour, who leaves the field.
type Jump struct{ From, To Cell }

// Over is the cell that is jumped.
func (j Jump) Over() Cell { return (j.From + j.To) / 2 }

// Straight reports whether the jump goes two cells along a row or column.
func (j Jump) Straight() bool {
	across, up := j.To.Column()-j.From.Column(), j.To.Row()-j.From.Row()
	return across*across+up*up == 4
}

func (j Jump) String() string { return j.From.String() + "-" + j.To.String() }

// MarshalText writes the jump as "c3-c5".
func (j Jump) MarshalText() ([]byte, error) { return []byte(j.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (j *Jump) UnmarshalText(b []byte) error {
	first, second, _ := strings.Cut(string(b), "-")
	from, fromOK := ParseCell(first)
	to, toOK := ParseCell(second)
	*j = (Jump{from, to})
	if !fromOK || !toOK || !j.Straight() {
		return fmt.Errorf("%q is not a jump", b)
	}
	return nil
}

// A Set is some cells. The zero value is empty.
type Set [2]uint64

// Has reports whether c, which may lie beyond any edge, is in the set.
func (s Set) Has(c Cell) bool { return c >= 0 && c < 128 && s[c>>6]>>(c&63)&1 == 1 }

// With returns the set with c in it.
func (s Set) With(c Cell) Set {
	s[c>>6] |= 1 << (c & 63)
	return s
}

// Union returns the cells that are in either set.
func (s Set) Union(t Set) Set { return Set{s[0] | t[0], s[1] | t[1]} }

// Minus returns the cells of s that are not in t.
func (s Set) Minus(t Set) Set { return Set{s[0] &^ t[0], s[1] &^ t[1]} }

// Common returns the cells that are in both sets.
func (s Set) Common(t Set) Set { return Set{s[0] & t[0], s[1] & t[1]} }

// Within reports whether every cell of s is in t.
func (s Set) Within(t Set) bool { return s.Minus(t) == Set{} }

// Len counts the cells.
func (s Set) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// Flip makes a legal jump, or takes one back.
func (s Set) Flip(j Jump) Set {
	for _, c := range [...]Cell{j.From, j.Over(), j.To} {
		s[c>>6] ^= 1 << (c & 63)
	}
	return s
}

// All yields the cells, row by row from the bottom left.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
