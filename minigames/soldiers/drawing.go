package soldiers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

// On the canvas a cell is one unit square. The gutter holds the cells' names.
const (
	gutter    = 0.5
	half      = 0.46 // of a cell's side, which leaves a gap between cells
	radius    = 0.34
	smallType = 0.34
)

// Controls makes the match a [game.Controller]. The board does all the rest.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	if len(m.jumps) == 0 {
		return text.Doc{text.Line{text.Faint.Str("Tap below the line to place, and an arrow to jump.")}}, nil
	}
	return text.Doc{text.Line{{Text: "Regroup", Command: "soldiers regroup"}}}, nil
}

func (m *match) drawing(legal []field.Jump) text.Drawing {
	d := text.Drawing{Picture: m.picture(), Width: float64(m.Width) + 2*gutter, Height: float64(m.Height) + gutter}
	for row := range m.Height {
		d.Shapes = append(d.Shapes, label(strconv.Itoa(row+1), m.at(field.At(0, row), -0.75, 0), smallType, text.Faint))
		for column := range m.Width {
			d.Shapes = append(d.Shapes, m.ground(field.At(column, row), legal)...)
		}
	}
	for column := range m.Width {
		d.Shapes = append(d.Shapes, label(string(rune('a'+column)), m.at(field.At(column, 0), 0, 0.75), smallType, text.Faint))
	}
	y := float64(m.Height - m.Line)
	d.Shapes = append(d.Shapes, text.Shape{
		Kind: text.Path, Points: []text.Point{{X: gutter, Y: y}, {X: d.Width - gutter, Y: y}}, Size: 0.09, Role: text.Title,
	})
	d.Shapes = slices.Concat(d.Shapes, m.arrows(legal), m.troops())
	return d
}

// at returns a point that is so far right of and below a cell's centre.
func (m *match) at(c field.Cell, right, down float64) text.Point {
	return text.Point{X: gutter + float64(c.Column()) + 0.5 + right, Y: float64(m.Height-c.Row()) - 0.5 + down}
}

// outline returns the points that are at pairs of offsets from a cell's centre.
func (m *match) outline(c field.Cell, offsets ...float64) (points []text.Point) {
	for pair := range slices.Chunk(offsets, 2) {
		points = append(points, m.at(c, pair[0], pair[1]))
	}
	return points
}

func label(words string, at text.Point, size float64, role text.Role) text.Shape {
	return text.Shape{Kind: text.Label, Text: words, Points: []text.Point{at}, Size: size, Role: role}
}

// ground draws a cell, and whatever is on it but a soldier.
func (m *match) ground(c field.Cell, legal []field.Jump) []text.Shape {
	if m.Rocks.Has(c) {
		return []text.Shape{{Kind: text.Area, Role: text.Strong, Edged: true,
			Points: m.outline(c, -0.42, 0.36, -0.34, -0.1, -0.08, -0.38, 0.24, -0.28, 0.42, 0.1, 0.36, 0.36)}}
	}
	if !m.Open.Has(c) {
		return nil
	}
	square := text.Shape{
		Kind: text.Area, Points: m.outline(c, -half, -half, half, -half, half, half, -half, half),
		Role: text.TileFaint, Command: m.click(c, legal),
	}
	if square.Command != "" {
		square.Text = c.String() + ": " + strings.TrimPrefix(square.Command, "soldiers ")
	}
	if m.Camp.Has(c) {
		square.Role = text.Tile
	}
	if !m.Flags.Has(c) {
		return []text.Shape{square}
	}
	return []text.Shape{
		square,
		{Kind: text.Area, Points: m.outline(c, -0.16, -0.32, 0.3, -0.14, -0.16, 0.04), Role: text.TileNear, Edged: true},
		{Kind: text.Path, Points: m.outline(c, -0.16, -0.32, -0.16, 0.32), Size: 0.05},
	}
}

// arrows marks where each jump lands, at the side that it comes from. Where
// several land on one cell, each has its own part of the cell to be tapped on.
func (m *match) arrows(legal []field.Jump) (shapes []text.Shape) {
	for _, jump := range legal {
		if len(m.jumps) == 0 && m.Camp.Has(jump.To) { // a tap there places a soldier
			continue
		}
		x, y := float64(jump.From.Column()-jump.To.Column())/2, float64(jump.To.Row()-jump.From.Row())/2
		wedge := func(tip, base, width float64) []text.Point {
			return m.outline(jump.To, tip*x, tip*y, base*x-width*y, base*y-width*x, base*x+width*y, base*y+width*x)
		}
		if m.click(jump.To, legal) == "" {
			shapes = append(shapes, text.Shape{
				Kind: text.Area, Points: wedge(0, half, half), Command: jumpCommand(jump), Text: "jump " + jump.String(),
			})
		}
		shapes = append(shapes, text.Shape{Kind: text.Area, Points: wedge(0.16, 0.4, 0.17), Role: text.TileCool})
	}
	return shapes
}

// troops draws the soldiers. Each is known by where it was placed, so that it is seen to jump.
func (m *match) troops() (shapes []text.Shape) {
	names := map[field.Cell]string{}
	name := func(c field.Cell) string { return cmp.Or(names[c], fmt.Sprint("from ", c)) }
	for _, jump := range m.jumps {
		names[jump.To] = name(jump.From)
	}
	if m.won() {
		for c := range m.army.Minus(m.now).All() {
			shapes = append(shapes, text.Shape{Kind: text.Disc, Points: m.outline(c, 0, 0), Size: radius / 4, Role: text.TileCool})
		}
	}
	for c := range m.now.All() {
		soldier := text.Shape{Kind: text.Disc, Points: m.outline(c, 0, 0), Size: radius, Role: text.TileCool, Edged: true, ID: name(c)}
		if !m.Flags.Has(c) {
			shapes = append(shapes, soldier)
			continue
		}
		soldier.Role = text.TileGood
		shapes = append(shapes, soldier, label("★", m.at(c, 0, 0), 0.45, text.TileGood))
	}
	return shapes
}
