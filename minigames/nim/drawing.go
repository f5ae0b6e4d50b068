package nim

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// On the canvas, each piece and each link has a unit square to be tapped on.
const (
	fewestColumns = 7   // so that a caption fits, and a short row is not huge
	gutter        = 0.5 // holds the rows' names
	captionHeight = 0.45
	rowGap        = 0.1
	radius        = 0.44
)

// Controls makes the match a [game.Controller]. It says how to tap the board.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	var advice []string
	pins := func(row rules.Row) bool { return row.Kind == rules.Pins }
	if slices.ContainsFunc(m.now.Rows, func(row rules.Row) bool { return !pins(row) }) {
		advice = append(advice, "Tap a coin to take as many as it shows.")
	}
	if slices.ContainsFunc(m.now.Rows, pins) {
		advice = append(advice, "Tap a pin, or the link under a pair.")
	}
	return text.Doc{text.Line{text.Faint.Str(strings.Join(advice, " "))}}, nil
}

// drawing captions only a row whose pieces do not show how many it has, since height is scarce.
func (m *match) drawing() text.Drawing {
	columns := 0
	for _, row := range m.now.Rows {
		columns = max(columns, row.Size)
	}
	d := text.Drawing{Picture: m.board(), Width: gutter + float64(max(columns, fewestColumns))}
	left := d.Width/2 + (gutter-float64(columns))/2
	label := func(words string, size, x, y float64) {
		d.Shapes = append(d.Shapes, text.Shape{Kind: text.Label, Text: words, Size: size, Role: text.Faint, Points: []text.Point{{X: x, Y: y}}})
	}
	for r, row := range m.now.Rows {
		if row.Kind == rules.Capped {
			label(caption(m.now, r), 0.34, left+float64(row.Size)/2, d.Height+captionHeight/2)
			d.Height += captionHeight
		}
		label(rowName(r), 0.42, left-gutter/2, d.Height+0.5)
		for i := range row.Size {
			d.Shapes = append(d.Shapes, m.piece(r, i, text.Point{X: left + float64(i) + 0.5, Y: d.Height + 0.5})...)
		}
		d.Height++
		if row.Kind == rules.Pins {
			d.Height++ // for the links, which leave a gap of their own
		} else {
			d.Height += rowGap
		}
	}
	return d
}

// piece draws one place in a row, with the link to the pin on its left.
func (m *match) piece(row, i int, centre text.Point) []text.Shape {
	disc := text.Shape{Kind: text.Disc, Points: []text.Point{centre}, Size: radius, Edged: true}
	face := text.Shape{Kind: text.Label, Points: disc.Points, Size: 0.45}
	p := m.now
	switch {
	case m.outlined().Covers(row, i):
		disc.Role, face.Role, face.Text = text.TileFaint, text.Bad, "×"
		return []text.Shape{disc, face}
	case !p.Has(row, i):
		disc.Role, disc.Size, disc.Edged = text.Faint, 0.05, false
		return []text.Shape{disc}
	}
	take, legal := takeAt(p, row, i)
	if !legal {
		disc.Role = text.Tile
		return []text.Shape{disc}
	}
	if p.Rows[row].Kind != rules.Pins {
		disc.Role, face.Role, face.Text = text.TileNear, text.TileNear, strconv.Itoa(take.Count)
		return []text.Shape{target(p, take, centre), disc, face}
	}
	disc.Role, face.Role, face.Text = text.TileCool, text.TileCool, strconv.Itoa(i+1)
	pin := []text.Shape{target(p, take, centre), disc, face}
	if !p.Has(row, i-1) {
		return pin
	}
	x, top := centre.X, centre.Y+radius+0.1
	return append([]text.Shape{
		target(p, rules.Take{Row: row, First: i - 1, Count: 2}, text.Point{X: x - 0.5, Y: centre.Y + 1}),
		{
			Kind: text.Path, Points: []text.Point{{X: x - 0.87, Y: top}, {X: x - 0.5, Y: top + 1.1}, {X: x - 0.13, Y: top}},
			Smooth: true, Size: 0.11, Role: text.Cool,
		},
	}, pin...)
}

// target is the unseen square that is tapped to make a move.
func target(p rules.Position, take rules.Take, centre text.Point) text.Shape {
	left, right, top, bottom := centre.X-0.5, centre.X+0.5, centre.Y-0.5, centre.Y+0.5
	return text.Shape{
		Kind: text.Area, Points: []text.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}},
		Command: takeCommand(p, take), Text: "Take " + describe(p, take),
	}
}

// takeAt returns the move for a tap on a piece: a pin takes itself, and a coin
// itself and those to its right.
func takeAt(p rules.Position, row, i int) (take rules.Take, legal bool) {
	kind := p.Rows[row].Kind
	if kind == rules.Pins {
		return rules.Take{Row: row, First: i, Count: 1}, true
	}
	count := p.Left(row) - i
	return p.Coins(row, count), count <= kind.Most()
}
