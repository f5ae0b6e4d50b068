package nim

import (
	"context"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// On the canvas, pieces stand one unit apart.
const (
	fewestColumns = 7 // so that a caption fits, and a short row is not huge
	rowHeight     = 1.75
	pairHeight    = 0.55 // under a row of pins, for the links that take two
	radius        = 0.42
)

// Controls makes the match a [game.Controller]. It says how to tap the board.
func (m *match) Controls(context.Context, int) (doc text.Doc, err error) {
	pins := func(row rules.Row) bool { return row.Kind == rules.Pins }
	if slices.ContainsFunc(m.now.Rows, func(row rules.Row) bool { return !pins(row) }) {
		doc = append(doc, text.Line{text.Faint.Str("Tap a coin to take as many as it shows.")})
	}
	if slices.ContainsFunc(m.now.Rows, pins) {
		doc = append(doc, text.Line{text.Faint.Str("Tap a pin, or the link under a pair.")})
	}
	return doc, nil
}

func (m *match) drawing() text.Drawing {
	d := text.Drawing{Picture: m.board(), Width: fewestColumns}
	for _, row := range m.now.Rows {
		d.Width = max(d.Width, float64(row.Size))
	}
	for r, row := range m.now.Rows {
		d.Shapes = append(d.Shapes, text.Shape{
			Kind: text.Label, Text: rowName(r) + ": " + caption(m.now, r), Size: 0.4, Role: text.Faint,
			Points: []text.Point{{X: d.Width / 2, Y: d.Height + 0.35}},
		})
		for i := range row.Size {
			centre := text.Point{X: (d.Width-float64(row.Size))/2 + float64(i) + 0.5, Y: d.Height + 1.15}
			d.Shapes = append(d.Shapes, m.piece(r, i, centre)...)
		}
		d.Height += rowHeight
		if row.Kind == rules.Pins {
			d.Height += pairHeight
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
	disc.Role = text.Tile
	if legal {
		disc.Role, disc.Command, disc.Text = text.TileNear, takeCommand(p, take), "Take "+describe(p, take)
	}
	if p.Rows[row].Kind != rules.Pins {
		if !legal {
			return []text.Shape{disc}
		}
		face.Role, face.Text = text.TileNear, strconv.Itoa(take.Count)
		return []text.Shape{disc, face}
	}
	disc.Role, face.Role, face.Text = text.TileCool, text.TileCool, strconv.Itoa(i+1)
	if !p.Has(row, i-1) {
		return []text.Shape{disc, face}
	}
	pair := rules.Take{Row: row, First: i - 1, Count: 2}
	x, top, bottom := centre.X, centre.Y+radius+0.03, centre.Y+radius+pairHeight+0.1
	return []text.Shape{
		{
			Kind: text.Area, Points: []text.Point{{X: x - 1, Y: top}, {X: x, Y: top}, {X: x, Y: bottom}, {X: x - 1, Y: bottom}},
			Command: takeCommand(p, pair), Text: "Take " + describe(p, pair),
		},
		{
			Kind: text.Path, Points: []text.Point{{X: x - 0.87, Y: top + 0.06}, {X: x - 0.5, Y: bottom}, {X: x - 0.13, Y: top + 0.06}},
			Smooth: true, Size: 0.11, Role: text.Cool,
		},
		disc, face,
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
