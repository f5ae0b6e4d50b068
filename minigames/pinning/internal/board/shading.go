package board

import (
	"fmt"
	"math/bits"
	"strings"
)

// Size is the most cells along each side of a board.
const Size = 7

// stride leaves a spare column, so that a bit can also stand for the node at
// the top left of its cell, and nodes run from 0 to Size.
const stride = Size + 1

const everyCell Shading = 0x007f7f7f7f7f7f7f

// A Shading is a set of cells. Any shading is a drawing of loops: the rope runs
// between shaded and plain cells, and crosses itself where four form a chequer.
type Shading uint64

// Cell returns the shading of one cell.
func Cell(x, y int) Shading { return 1 << (y*stride + x) }

// Has reports whether a cell is in the set. None off the board is.
func (s Shading) Has(x, y int) bool {
	return x >= 0 && x < Size && y >= 0 && y < Size && s&Cell(x, y) != 0
}

// Len counts the cells.
func (s Shading) Len() int { return bits.OnesCount64(uint64(s)) }

func parseShading(rows []string) (Shading, error) {
	var s Shading
	for y, row := range rows {
		if y >= Size || len(row) > Size || strings.Trim(row, "#.") != "" {
			return 0, fmt.Errorf("row %d does not belong in a board of %d by %[2]d marks, each # or a dot", y+1, Size)
		}
		for x, mark := range row {
			if mark == '#' {
				s |= Cell(x, y)
			}
		}
	}
	return s, nil
}

func (s Shading) rows() []string {
	width, height := s.extent()
	rows := make([]string, height)
	for y := range rows {
		row := []byte(strings.Repeat(".", width))
		for x := range row {
			if s.Has(x, y) {
				row[x] = '#'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

func (s Shading) extent() (width, height int) {
	var columns uint8
	for ; s != 0; s >>= stride {
		columns, height = columns|uint8(s), height+1
	}
	return bits.Len8(columns), height
}

// trimmed moves the shading as far up and left as it will go.
func (s Shading) trimmed() Shading {
	const topRow, leftColumn = 0xff, 0x0101010101010101
	for s != 0 && s&topRow == 0 {
		s >>= stride
	}
	for s != 0 && s&leftColumn == 0 {
		s >>= 1
	}
	return s
}

// crossings returns the nodes at which the rope crosses.
func (s Shading) crossings() Shading { return (s ^ s<<1) & (s ^ s<<stride) &^ (s ^ s<<(stride+1)) }

// Crossings counts the rope's crossings.
func (s Shading) Crossings() int { return s.crossings().Len() }

// Bends counts the rope's turns.
func (s Shading) Bends() int { return (s ^ s<<1 ^ s<<stride ^ s<<(stride+1)).Len() }

// Corners counts the corners that a region of the shading has at crossings.
func (s Shading) Corners(region Shading) (n int) {
	for _, shift := range [...]int{0, 1, stride, stride + 1} {
		n += (s.crossings() & (region << shift)).Len()
	}
	return n
}

// Regions appends the cells of each region that the rope encloses, in reading order.
func (s Shading) Regions(regions []Shading) []Shading {
	const rim = everyCell &^ 0x00003e3e3e3e3e00
	plain := everyCell &^ s
	for rest := everyCell &^ flood(rim&plain, plain); rest != 0; {
		first, alike := rest&-rest, plain
		if s&first != 0 {
			alike = s
		}
		region := flood(first, alike)
		regions, rest = append(regions, region), rest&^region
	}
	return regions
}

func flood(from, within Shading) Shading {
	for before := Shading(0); from != before; {
		before = from
		from |= (from<<1 | from>>1 | from<<stride | from>>stride) & within
	}
	return from
}
