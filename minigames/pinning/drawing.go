package pinning

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/rope"
	"github.com/parlor-mud/parlor/mud/text"
)

// Sizes in a drawing, in cells.
const (
	margin     = 0.35
	leastSide  = 5 // so that a small loop is not blown up
	ropeWidth  = 0.125
	pinRadius  = 0.25
	letterSize = 0.36
)

// A canvas is a drawing with the board in its middle.
type canvas struct {
	text.Drawing
	*match
	left, top float64
}

func (m *match) canvas(picture text.Picture) *canvas {
	width, height := float64(max(m.Width, leastSide))+2*margin, float64(max(m.Height, leastSide))+2*margin
	return &canvas{
		Drawing: text.Drawing{Picture: picture, Width: width, Height: height},
		match:   m, left: (width - float64(m.Width)) / 2, top: (height - float64(m.Height)) / 2,
	}
}

func (c *canvas) add(shapes ...text.Shape) { c.Shapes = append(c.Shapes, shapes...) }

func (c *canvas) place(points ...rope.Point) []text.Point {
	placed := make([]text.Point, len(points))
	for i, p := range points {
		placed[i] = text.Point{X: c.left + p.X, Y: c.top + p.Y}
	}
	return placed
}

// slackDrawing shows the board while pins are being placed.
func (m *match) slackDrawing() text.Drawing {
	c := m.canvas(m.grid(0, m.spokenLoop()))
	for region := range m.Regions {
		area := c.area(region, text.Faint)
		area.ID, area.Text, area.Command = letter(region), m.called(region), command(verbPin, letter(region))
		if m.pins.Has(region) {
			area.Role = text.Near
		}
		c.add(area)
	}
	c.rope([]rope.Moment{{Rope: rope.Lay(m.Board)}})
	for region := range m.Regions {
		if m.pins.Has(region) {
			c.pin(region)
		} else {
			c.add(c.label(region, text.Faint))
		}
	}
	return c.Drawing
}

// pulledDrawing shows the rope going from one moment of a pull to another, over
// a trace of where it lay.
func (m *match) pulledDrawing(p pull, picture text.Picture, from, to int) text.Drawing {
	c := m.canvas(picture)
	for region := range p.slipped.All() {
		c.add(c.area(region, text.Bad))
	}
	for _, strand := range p.moments[0].Rope {
		c.add(text.Shape{Points: append(c.place(strand...), c.place(strand[0])...), Size: ropeWidth / 10, Role: text.Faint, Smooth: true})
	}
	c.rope(p.moments[from : to+1])
	for region := range p.slipped.All() {
		label := c.label(region, text.Bad)
		label.Edged = true
		c.add(label)
	}
	for region := range m.pins.All() {
		c.pin(region)
	}
	return c.Drawing
}

func (c *canvas) area(region int, role text.Role) text.Shape {
	var outline []rope.Point
	for _, step := range c.Border(region) {
		corner := rope.Point{X: float64(step.From.X), Y: float64(step.From.Y)}
		outline = append(outline, corner)
		if slices.Contains(c.Crossings, step.From) { // twice, to keep it sharp
			outline = append(outline, corner)
		}
	}
	return text.Shape{Kind: text.Area, Points: c.place(outline...), Role: role, Smooth: true}
}

func (c *canvas) label(region int, role text.Role) text.Shape {
	return text.Shape{Kind: text.Label, Points: c.place(rope.Pin(c.Regions[region])), Size: letterSize, Role: role, Text: letter(region)}
}

func (c *canvas) pin(region int) {
	label := c.label(region, text.TileBad)
	label.Size *= 0.85
	c.add(text.Shape{
		Kind: text.Disc, ID: "pin " + letter(region), Points: label.Points, Size: pinRadius, Role: text.TileBad, Edged: true,
	}, label)
}

// rope draws the rope through some moments. It goes in pieces too short to cross
// themselves, so that at each crossing one lies over the other.
func (c *canvas) rope(moments []rope.Moment) {
	// A strand starts on a crossing, where a seam would show.
	const seam, beadsInPiece = 2, 6
	for s, strand := range moments[0].Rope {
		role := [...]text.Role{text.TileNear, text.TileCool, text.TileGood, text.Tile}[s%4]
		for first := 0; first < len(strand); first += beadsInPiece {
			places := make([][]text.Point, len(moments))
			for n, at := range moments {
				places[n] = c.place(piece(at.Rope[s], seam+first, min(beadsInPiece, len(strand)-first))...)
			}
			last := len(places) - 1
			c.add(text.Shape{Points: places[last], Via: places[:last], Size: ropeWidth, Role: role, Smooth: true, Edged: true})
		}
	}
}

// piece returns n beads of a strand, with just over half a link at each end, so
// that no gap shows between pieces.
func piece(strand []rope.Point, first, n int) []rope.Point {
	beads := make([]rope.Point, n+2)
	for i := range beads {
		beads[i] = strand[(first-1+i)%len(strand)]
	}
	beads[0], beads[n+1] = beads[1].Towards(beads[0], 0.507), beads[n].Towards(beads[n+1], 0.507)
	return beads
}
