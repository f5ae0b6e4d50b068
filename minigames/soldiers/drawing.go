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
	half      = 0.48 // of a cell's side, which leaves a gap between cells
	radius    = 0.34
	smallType = 0.34
)

// Controls makes the match a [game.Controller]. The board does all the rest.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	caption := func(words string) text.Line { return text.Line{text.Faint.Str(words)} }
	regroup := text.Line{{Text: "Regroup", Command: "soldiers regroup"}}
	switch stuck := len(m.Jumps(m.now)) == 0; {
	case len(m.jumps) == 0 && stuck:
		return text.Doc{caption("Tap below the line to place a soldier.")}, nil
	case len(m.jumps) == 0:
		return text.Doc{caption("Tap a square to place, or an arrow to jump.")}, nil
	case stuck:
		return text.Doc{caption("Tap Regroup to get your army back."), regroup}, nil
	}
	return text.Doc{caption("Tap an arrow to jump there."), regroup}, nil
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
	d.Shapes = slices.Concat(d.Shapes, m.arrows(legal), m.troops(), m.forks(legal))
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
		if m.click(jump.To, legal) == "" {
			shapes = append(shapes, jumpButton(jump, m.wedge(jump.To, jump.From, 0, half, half)))
		}
		shapes = append(shapes, text.Shape{Kind: text.Area, Points: m.wedge(jump.To, jump.From, 0.16, 0.4, 0.17), Role: text.TileCool})
	}
	return shapes
}

// forks gives a soldier that can jump several ways an arrow for each, so that a tap says which.
func (m *match) forks(legal []field.Jump) (shapes []text.Shape) {
	for _, jump := range legal {
		if m.click(jump.From, legal) != "" {
			continue
		}
		// The button is a kite, so that it points the right way when it is lit.
		outer := m.wedge(jump.From, jump.To, 0.5, 0.3, 0.3)
		kite := []text.Point{m.at(jump.From, 0, 0), outer[1], outer[0], outer[2]}
		arrow := text.Shape{Kind: text.Area, Points: m.wedge(jump.From, jump.To, 0.3, 0.13, 0.11), Role: text.Tile}
		shapes = append(shapes, jumpButton(jump, kite), arrow)
	}
	return shapes
}

func jumpButton(jump field.Jump, outline []text.Point) text.Shape {
	return text.Shape{Kind: text.Area, Points: outline, Command: jumpCommand(jump), Text: "jump " + jump.String()}
}

// wedge returns a triangle in a cell, whose tip and base are so far towards another that is a jump away.
func (m *match) wedge(c, towards field.Cell, tip, base, width float64) []text.Point {
	x, y := float64(towards.Column()-c.Column())/2, float64(c.Row()-towards.Row())/2
	return m.outline(c, tip*x, tip*y, base*x-width*y, base*y-width*x, base*x+width*y, base*y+width*x)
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
