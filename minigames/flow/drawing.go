package flow

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

// Sizes in a drawing, in which neighbours in a row are 1 apart.
const (
	rowHeight      = 1.28
	sideMargin     = 0.3
	topMargin      = 0.42
	junctionRadius = 0.19
	tankRadius     = 0.24
	plugRadius     = 0.19
	costSize       = 0.27
)

// pipeWidth is how wide a pipe is drawn: its cost is also what it can carry.
func pipeWidth(p network.Pipe) float64 { return 0.045 + 0.019*float64(p.Cost) }

func centre(c network.Cell) text.Point {
	return text.Point{X: sideMargin + float64(c.Column), Y: topMargin + rowHeight*float64(c.Row)}
}

// A course is where a pipe lies, from one end to the other.
type course struct{ from, to text.Point }

// at returns the point a fraction of the way along, and some way to the left.
func (c course) at(along, aside float64) text.Point {
	dx, dy := c.to.X-c.from.X, c.to.Y-c.from.Y
	return text.Point{X: c.from.X + along*dx + aside*dy/rowHeight, Y: c.from.Y + along*dy - aside*dx}
}

func (c course) reversed() course { return course{c.to, c.from} }

// drawing shows the scene as shapes, with the water as the animation brings it.
func (s scene) drawing(spoken []string, t spreadAnimation) text.Drawing {
	d := text.Drawing{Picture: s.picture(spoken), Height: centre(network.Cell{Row: len(s.Map) - 1}).Y + topMargin}
	var under, water, over []text.Shape
	for a, b := range s.Neighbours() {
		i, c := s.Find(s.At(a), s.At(b)), course{centre(a), centre(b)}
		if i < 0 {
			continue
		}
		under, over = append(under, s.pipe(i, c)...), append(over, s.pipeLabels(i, c, s.At(a))...)
		if inlet, ok := t.inlet(s.Pipes[i]); ok {
			if inlet != s.At(a) {
				c = c.reversed()
			}
			water = append(water, s.water(i, c, t.levels(inlet, s.closed.Has(i)))...)
		}
	}
	for r, marks := range s.Map {
		for c := range len(marks) {
			cell := network.Cell{Row: r, Column: c}
			d.Width = max(d.Width, centre(cell).X+sideMargin)
			over = append(over, s.place(cell, t)...)
		}
	}
	d.Shapes = slices.Concat(under, water, over)
	return d
}

// pipe draws an empty pipe. Its button is a diamond, so that a tap anywhere
// goes to the nearest.
func (s scene) pipe(i int, c course) []text.Shape {
	p := s.Pipes[i]
	shapes := []text.Shape{{Points: []text.Point{c.from, c.to}, Size: pipeWidth(p), Role: text.TileFaint, Edged: true}}
	if !s.placing {
		return shapes
	}
	name, half := "Pipe "+p.Name+", "+coins(p.Cost), 0.5
	if p.OneWay {
		name += ", one way"
	}
	if s.closed.Has(i) {
		name += ", closed"
	}
	if c.from.Y == c.to.Y {
		half *= rowHeight
	}
	diamond := []text.Point{c.from, c.at(0.5, half), c.to, c.at(0.5, -half)}
	return append(shapes, text.Shape{Kind: text.Area, Points: diamond, ID: p.Name, Text: name, Command: s.click(i)})
}

// pipeLabels draws a pipe's cost, beside it or on its plug, and its arrow.
func (s scene) pipeLabels(i int, c course, first byte) (shapes []text.Shape) {
	p := s.Pipes[i]
	cost := text.Shape{
		Kind: text.Label, Points: []text.Point{c.at(0.5, max(pipeWidth(p)*0.75, 0.08)+0.13)}, Size: costSize,
		Text: strconv.Itoa(p.Cost), ID: "cost " + p.Name,
	}
	if p.Name[0] != first {
		c = c.reversed()
	}
	arrowAt := 0.5
	if s.closed.Has(i) {
		cost.Points[0], cost.Role, arrowAt = c.at(0.5, 0), text.TileNear, 0.73
		plug := rounded(cost.Points[0], cost.Points[0], plugRadius*0.85)
		shapes = append(shapes, text.Shape{
			Kind: text.Area, Points: plug, Role: text.TileNear, Smooth: true, Edged: true, ID: "plug " + p.Name,
		})
	}
	if p.OneWay {
		head := []text.Point{c.at(arrowAt+0.1, 0), c.at(arrowAt-0.07, 0.11), c.at(arrowAt-0.07, -0.11)}
		shapes = append(shapes, text.Shape{Kind: text.Area, Points: head, Role: text.TileNear, Edged: true, ID: "arrow " + p.Name})
	}
	return append(shapes, cost)
}

func (s scene) water(i int, c course, levels []float64) []text.Shape {
	if slices.Max(levels) == 0 {
		return nil
	}
	places := make([][]text.Point, len(levels))
	for moment, level := range levels {
		if level > 0 {
			places[moment] = []text.Point{c.from, c.at(level, 0)}
		}
	}
	last := len(places) - 1
	shape := text.Shape{
		Points: places[last], Via: places[:last], Size: pipeWidth(s.Pipes[i]), Role: text.TileCool, Flowing: !s.closed.Has(i),
	}
	if s.leak.Has(i) {
		shape.Role = text.TileBad
	}
	return []text.Shape{shape}
}

// place draws a junction, or a whole tank from its top cell. A wet one lies over
// the dry one, from when the water arrives.
func (s scene) place(cell network.Cell, t spreadAnimation) []text.Shape {
	mark := s.At(cell)
	if mark == network.Gap || s.At(network.Cell{Row: cell.Row - 1, Column: cell.Column}) == mark {
		return nil
	}
	bottom := cell
	for s.At(network.Cell{Row: bottom.Row + 1, Column: cell.Column}) == mark {
		bottom.Row++
	}
	middle := []text.Point{course{centre(cell), centre(bottom)}.at(0.5, 0)}
	body := text.Shape{Kind: text.Disc, Points: middle, Size: junctionRadius, Edged: true}
	name := text.Shape{Kind: text.Label, Points: middle, Size: junctionRadius * 1.15, Text: string(mark)}
	if mark == network.Source || mark == network.Drain {
		body = text.Shape{Kind: text.Area, Points: rounded(centre(cell), centre(bottom), tankRadius), Smooth: true, Edged: true}
		name.Size = tankRadius * 1.5
	}
	body.Role, name.Role = placeTile(mark, false).Role, placeTile(mark, false).Role
	shapes := []text.Shape{body, name}
	if s.wet.Has(mark) {
		body.Role, name.Role = placeTile(mark, true).Role, placeTile(mark, true).Role
		body.Via = make([][]text.Point, t.wait(mark))
		name.Via = body.Via
		shapes = append(shapes, body, name)
	}
	return shapes
}

// rounded returns the points of a box round a top and a bottom, to be drawn smooth.
func rounded(top, bottom text.Point, radius float64) []text.Point {
	left, right, up, down := top.X-radius, top.X+radius, top.Y-radius, bottom.Y+radius
	return []text.Point{
		{X: left, Y: top.Y}, {X: left, Y: up}, {X: top.X, Y: up}, {X: right, Y: up}, {X: right, Y: top.Y},
		{X: right, Y: bottom.Y}, {X: right, Y: down}, {X: top.X, Y: down}, {X: left, Y: down}, {X: left, Y: bottom.Y},
	}
}
