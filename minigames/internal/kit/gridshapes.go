package kit

import (
	"cmp"
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	side = 40 // of a cell
	rim  = 6  // round the cells
	band = 20 // for the names of rows or columns
)

// A board is a grid laid out on a canvas.
type board struct {
	Grid
	field          box // all the cells
	numbers, moves bool
}

func (g Grid) drawing(pic text.Picture) text.Drawing {
	b := board{g, box{rim, rim, side * g.columns(), side * g.rows()}, g.showsNumbers(), g.showsMoves()}
	below := rim
	switch g.Naming {
	case byColumn:
		b.field.y += band
	case bySquare:
		b.field.x = band
		below = band
	}
	shapes := b.ground()
	for i := range g.Cells {
		shapes = append(shapes, b.cell(i)...)
	}
	whole := box{0, 0, b.field.w + 2*b.field.x, b.field.y + b.field.h + below}
	keys, height := b.keys(whole)
	return text.Drawing{
		Picture: pic, Width: float64(whole.w), Height: float64(whole.h + height), Shapes: slices.Concat(shapes, keys, b.targets()),
	}
}

// keys draws the legend under the board, and returns its height.
func (b board) keys(above box) (shapes []text.Shape, height int) {
	across := max(min(len(b.Legend), above.w/(2*side)), 1)
	pitch := above.w / across
	for i, key := range b.Legend {
		swatch := box{i % across * pitch, above.h + i/across*band, band, band}
		means, room := clip(key.Means, screenWidth), pitch-band
		size := fitted(means, 12, room)
		middle := at(swatch.x+band+size*width(means)/3, swatch.y+band/2)
		shapes = append(shapes, tileShape(key.Color, swatch), label(means, text.Faint, size, middle))
	}
	return shapes, (len(b.Legend) + across - 1) / across * band
}

func (b board) square(i int) box {
	return box{b.field.x + side*(i%b.columns()), b.field.y + side*(i/b.columns()), side, side}
}

// ground returns what lies under the cells: a frame, a chequerboard or ruled lines.
func (b board) ground() (shapes []text.Shape) {
	f := b.field
	switch b.Naming {
	case byColumn:
		shapes = append(shapes, f.inset(1-rim).rounded(text.TileCool, 10))
		for x := range b.columns() {
			shapes = append(shapes, label(b.columnName(x), text.Faint, 15, at(f.x+side*x+side/2, band/2+1)))
		}
	case bySquare:
		for x := range b.columns() {
			shapes = append(shapes, label(b.columnName(x), text.Faint, 15, at(f.x+side*x+side/2, f.y+f.h+band/2)))
		}
		for y := range b.rows() {
			shapes = append(shapes, label(b.rowName(y), text.Faint, 15, at(band/2-1, f.y+side*y+side/2)))
		}
		light := f.area(text.Tile)
		light.Edged = true
		shapes = append(shapes, light, b.darkSquares())
	default:
		for x := f.x + side; x < f.x+f.w; x += side {
			shapes = append(shapes, path(text.Faint, 1, at(x, f.y), at(x, f.y+f.h)))
		}
		for y := f.y + side; y < f.y+f.h; y += side {
			shapes = append(shapes, path(text.Faint, 1, at(f.x, y), at(f.x+f.w, y)))
		}
	}
	return shapes
}

// darkSquares is one area. It goes round every other column one way and every
// other row the opposite way, so that where they cross is outside it.
func (b board) darkSquares() text.Shape {
	f := b.field
	bottom, right := f.y+f.h, f.x+f.w
	var points []text.Point
	for x := f.x; x < right; x += 2 * side {
		points = append(points, at(x, bottom), at(x, f.y), at(x+side, f.y), at(x+side, bottom))
	}
	points = append(points, at(f.x, bottom))
	for y := bottom - side; y > f.y; y -= 2 * side {
		points = append(points, at(f.x, y), at(right, y), at(right, y-side), at(f.x, y-side))
	}
	return text.Shape{Kind: text.Area, Role: text.Title, Points: points}
}

func (b board) cell(i int) (shapes []text.Shape) {
	c, square := b.Cells[i], b.square(i)
	l, centre := c.Color.look(), square.centre()
	if c.Lit {
		shapes = append(shapes, b.glow(c, square))
	}
	switch {
	case c.isTile():
		shapes = append(shapes, tileShape(c.Color, square))
		if c.Text != "" {
			shapes = append(shapes, label(c.Text, l.tile, fitted(c.Text, 20, side-12), centre))
		}
	case c.isPiece() && b.Naming != byColumn && b.Naming != bySquare: // as if pencilled in
		shapes = append(shapes, label(c.Text, l.ink, fitted(c.Text, 30, side-8), centre))
	case c.isPiece():
		shapes = append(shapes, counter(c, centre)...)
	case b.Naming == byColumn:
		shapes = append(shapes, disc(text.TileFaint, 16, centre))
	case b.numbers:
		shapes = append(shapes, label(b.NameOf(i), text.Faint, 10, centre))
	case b.moves && c.isLegal():
		shapes = append(shapes, disc(text.TileGood, 5, centre))
	}
	return shapes
}

// glow lies under a lit cell, in whatever stands out from the ground.
func (b board) glow(c Cell, square box) text.Shape {
	switch {
	case !c.isTile() && b.Naming == byColumn:
		return disc(text.Tile, side/2, square.centre())
	case !c.isTile() && b.Naming == bySquare:
		return square.area(text.TileNear)
	}
	return square.inset(2).outline(text.Normal, 2)
}

func counter(c Cell, centre text.Point) []text.Shape {
	paint := c.Color.look().tile
	ink := paint
	if paint == text.TileFaint { // which would look like a hole
		paint, ink = text.Faint, text.TileCool
	}
	body := disc(paint, 16, centre)
	body.Edged = true
	return []text.Shape{body, label(c.Text, ink, fitted(c.Text, 20, side-12), centre)}
}

// tileShape is round if it is yellow, as in a [text.Picture].
func tileShape(c Color, square box) text.Shape {
	role := c.look().tile
	shape := square.inset(4).area(role)
	if role == text.TileNear {
		shape = disc(role, square.w/2-4, square.centre())
	}
	shape.Edged = true
	return shape
}

// targets returns clear areas to tap: one for each command whose cells make a
// rectangle, and otherwise one for each cell.
func (b board) targets() (shapes []text.Shape) {
	var commands []string
	cells := map[string][]int{}
	for i, c := range b.Cells {
		if c.isLegal() && cells[c.Command] == nil {
			commands = append(commands, c.Command)
		}
		cells[c.Command] = append(cells[c.Command], i)
	}
	for _, command := range commands {
		first := cells[command][0]
		name := b.place(first) + ", " + b.say(b.Cells[first])
		if b.Naming == byColumn {
			name = "column " + b.NameOf(first)
		}
		for _, target := range b.cover(cells[command]) {
			shape := target.area(text.Normal)
			shape.Text, shape.Command = name, command
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// cover returns the boxes to tap for cells that share a command.
func (b board) cover(cells []int) (boxes []box) {
	whole := b.square(cells[0])
	for _, i := range cells {
		boxes = append(boxes, b.square(i))
		whole = whole.union(b.square(i))
	}
	switch {
	case b.Naming == byColumn && whole.w == side && b.ownsColumn(cells[0]):
		return []box{{whole.x, 0, side, b.field.y + b.field.h}}
	case whole.w*whole.h == len(cells)*side*side:
		return []box{whole}
	}
	return boxes
}

// ownsColumn reports whether a cell's command is the only one in its column.
func (b board) ownsColumn(i int) bool {
	own := b.Cells[i].Command
	var commands []string
	for j := i % b.columns(); j < len(b.Cells); j += b.columns() {
		commands = append(commands, cmp.Or(b.Cells[j].Command, own))
	}
	return len(slices.Compact(commands)) == 1
}
