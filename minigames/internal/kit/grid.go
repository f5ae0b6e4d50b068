package kit

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	mostColumns = 26
	longestText = 16
)

// A Naming is how players name a cell: "numbers" (from 1, row by row), "columns"
// (by its column, from 1), "chess" (a1 is bottom left), or "" if they do not.
type Naming string

const (
	byNumber Naming = "numbers"
	byColumn Naming = "columns"
	bySquare Naming = "chess"
)

// Known reports whether it is one of the three that name cells.
func (n Naming) Known() bool { return n == byNumber || n == byColumn || n == bySquare }

// A Grid is a board of square cells.
type Grid struct {
	Cells   []Cell // row by row, from the top left
	Columns int    // 1 to 26
	Naming  Naming
	Legend  []Key // what the tiles' colours mean
}

// A Key says what tiles of one colour mean.
type Key struct {
	Color Color
	Means string
}

// A Cell is one square of a [Grid].
type Cell struct {
	Text    string // "" for an empty cell; usually one character, or a short number or word
	Color   Color
	Piece   bool   // a counter, told apart by its Text; otherwise a tile, whose colour is its meaning
	Spoken  string // what a screen reader says instead of the text and the colour
	Lit     bool   // the last move, or a winning line
	Command string // set only if tapping it is a legal move now
}

func (c Cell) isPiece() bool { return c.Piece && c.Text != "" }

// isEmpty is false for a coloured tile with no text.
func (c Cell) isEmpty() bool { return c.Text == "" && (c.Piece || !c.Color.Known()) }

func (c Cell) isTile() bool { return !c.isPiece() && !c.isEmpty() }

func (c Cell) isLegal() bool { return c.Command != "" }

// NameOf returns what players call cell i: "5", "3" (its column), "b2", or "".
func (g Grid) NameOf(i int) string {
	if i < 0 || i >= len(g.Cells) {
		return ""
	}
	switch g.Naming {
	case byNumber:
		return strconv.Itoa(i + 1)
	case byColumn:
		return g.columnName(i % g.columns())
	case bySquare:
		return g.columnName(i%g.columns()) + g.rowName(i/g.columns())
	}
	return ""
}

// Draw returns the grid in every form. One that is only tiles, with no names and
// nothing to tap, is a [text.Picture] that a [text.Keypad] can type into.
func (g Grid) Draw() text.Block {
	if len(g.Cells) == 0 {
		return text.Picture{}
	}
	g = g.tidied()
	pic := g.picture()
	if g.Naming == "" && !slices.ContainsFunc(g.Cells, func(c Cell) bool { return c.isPiece() || c.isLegal() }) {
		pic.Tiles = g.tiles()
		return pic
	}
	return g.drawing(pic)
}

// Picture returns the grid as a terminal shows it.
func (g Grid) Picture() text.Picture {
	if len(g.Cells) == 0 {
		return text.Picture{}
	}
	return g.tidied().picture()
}

// tidied returns a copy that holds nothing that cannot be drawn.
func (g Grid) tidied() Grid {
	if !g.Naming.Known() {
		g.Naming = ""
	}
	g.Cells = slices.Clone(g.Cells)
	for i := range g.Cells {
		g.Cells[i].Text = clip(g.Cells[i].Text, longestText)
		g.Cells[i].Spoken = text.Clean(g.Cells[i].Spoken)
	}
	return g
}

func (g Grid) columns() int { return min(max(g.Columns, 1), mostColumns) }

func (g Grid) rows() int { return (len(g.Cells) + g.columns() - 1) / g.columns() }

// row returns the cells of a row, of which the last may be short.
func (g Grid) row(y int) []Cell { return g.Cells[y*g.columns() : min((y+1)*g.columns(), len(g.Cells))] }

func (g Grid) columnName(x int) string {
	if g.Naming == bySquare {
		return string(rune('a' + x))
	}
	return strconv.Itoa(x + 1)
}

func (g Grid) rowName(y int) string {
	if g.Naming == bySquare {
		return strconv.Itoa(g.rows() - y)
	}
	return strconv.Itoa(y + 1)
}

// showsNumbers reports whether empty cells show their names. Among cells that
// hold numbers, they would be taken for more of them.
func (g Grid) showsNumbers() bool {
	return g.Naming == byNumber && !slices.ContainsFunc(g.Cells, func(c Cell) bool {
		_, err := strconv.Atoi(c.Text)
		return err == nil
	})
}

// showsMoves reports whether the empty cells that may be played are marked,
// which is news only if some may not be.
func (g Grid) showsMoves() bool {
	return g.Naming != byColumn && slices.ContainsFunc(g.Cells, func(c Cell) bool { return c.isEmpty() && !c.isLegal() })
}

func (g Grid) tiles() []text.Line {
	rows := make([]text.Line, g.rows())
	for y := range rows {
		for _, c := range g.row(y) {
			tile := text.Tile
			if c.isTile() {
				tile = c.Color.look().tile
			}
			rows[y] = append(rows[y], tile.Str(c.Text))
		}
	}
	return rows
}
