package kit

import (
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// A unit is about a pixel on a phone. No canvas depends on how many cards there
// are, short of a very long row, so that a board keeps its size.
const (
	tableWidth    = 344
	labelHeight   = 14
	captionHeight = 16
	cardWidth     = 44
	cardHeight    = 60
	cardGap       = 4
	halo          = 3 // round a lit card
	handHeight    = 114
	leastAcross   = 7 // in a hand's first row, if it has more than one
	mostInRow     = 13
	// textStyle stops a phone from drawing a suit as an emoji.
	textStyle = "\ufe0e"
)

// handDrawing lays a hand out in rows that overlap, so that each card can be wide.
func (c Cards) handDrawing(pic text.Picture) text.Drawing {
	d, top := c.canvas(pic)
	d.Height += handHeight
	n, rows := len(c.Cards), 1+len(c.Cards)/60
	for _, most := range []int{leastAcross, 18, 30} {
		if n > most {
			rows++
		}
	}
	across := max((n+rows-1)/rows, min(n, leastAcross), 1)
	pitch := min(cardWidth+cardGap, (tableWidth-cardGap)/across)
	drop := (handHeight - cardHeight - 2*halo) / max(rows-1, 1)
	seen := cardHeight
	if rows > 1 {
		seen = drop - halo
	}
	for i, card := range c.Cards {
		place := box{(tableWidth-across*pitch+cardGap)/2 + i%across*pitch, top + halo + i/across*drop, pitch - cardGap, cardHeight}
		d.Shapes = append(d.Shapes, card.shapes(place, seen)...)
	}
	return d
}

// rowDrawing spreads the cards across the table, each over its caption.
func (c Cards) rowDrawing(pic text.Picture) text.Drawing {
	d, top := c.canvas(pic)
	across, widest, rowHeight := mostInRow, cardWidth+2*cardGap, cardHeight+cardGap
	if c.hasCaptions() {
		across, widest, rowHeight = 6, tableWidth/3, rowHeight+captionHeight
	}
	rows := max((len(c.Cards)+across-1)/across, 1)
	across = max((len(c.Cards)+rows-1)/rows, 1)
	pitch := min(widest, tableWidth/across)
	w := min(cardWidth, pitch-cardGap)
	d.Height += float64(rows*rowHeight + 2)
	for i, card := range c.Cards {
		middle := (tableWidth-across*pitch+pitch)/2 + i%across*pitch
		place := box{middle - w/2, top + halo + i/across*rowHeight, w, cardHeight}
		d.Shapes = append(d.Shapes, card.shapes(place, cardHeight)...)
		d.Shapes = append(d.Shapes, caption(card.Caption, pitch-cardGap, middle, place.y+place.h+2)...)
	}
	return d
}

// canvas returns a drawing of the label alone, and its height.
func (c Cards) canvas(pic text.Picture) (d text.Drawing, top int) {
	d = text.Drawing{Picture: pic, Width: tableWidth}
	if c.Label == "" {
		return d, 0
	}
	d.Height = labelHeight
	d.Shapes = []text.Shape{label(c.Label, text.Faint, 12, at(tableWidth/2, labelHeight/2))}
	return d, labelHeight
}

// caption shortens the first word, which is a name, rather than be too small to read.
func caption(s string, room, x, top int) []text.Shape {
	const largest, smallest = 13, 10
	if s == "" {
		return nil
	}
	if over := width(s) - room*3/2/smallest; over > 0 {
		name, rest := text.Cut(s)
		if width(name) > over+3 {
			s = strings.TrimSpace(clip(name, width(name)-over-1) + "… " + rest)
		}
	}
	return []text.Shape{label(s, text.Normal, fitted(s, largest, room), at(x, top+captionHeight/2))}
}

// shapes draws a card, of which only so much from the top may be seen.
func (c Card) shapes(place box, seen int) (shapes []text.Shape) {
	const radius = 5
	if c.Lit {
		glow := place.inset(-halo).rounded(text.TileNear, radius+halo)
		glow.Edged = false
		shapes = append(shapes, glow)
	}
	body := place.rounded(text.Strong, radius)
	if c.isLegal() {
		body.Text, body.Command = c.say(), c.Command
	}
	switch c.Name {
	case "":
		body.Role = text.TileFaint
		return append(shapes, body)
	case faceDown:
		back := place.inset(3)
		return append(shapes, body, back.area(text.TileCool), lattice(back))
	}
	return append(append(shapes, body), c.face().labels(place, seen)...)
}

// labels puts the rank over the suit, or beside it if there is no room.
func (f face) labels(place box, seen int) []text.Shape {
	const leastStacked = 36
	ink, x, room := text.Strong, place.x+place.w/2, place.w-4
	if f.suit.red {
		ink = text.Bad
	}
	if f.suit.sign == "" {
		return []text.Shape{label(f.rank.code, ink, fitted(f.rank.code, seen/2, room), at(x, place.y+seen/2))}
	}
	if seen < leastStacked {
		index := f.rank.code + f.suit.sign
		return []text.Shape{label(index+textStyle, ink, fitted(index, 16, room), at(x, place.y+10))}
	}
	return []text.Shape{
		label(f.rank.code, ink, fitted(f.rank.code, min(seen*9/20, 22), room), at(x, place.y+seen*11/40)),
		label(f.suit.sign+textStyle, ink, min(seen*3/5, 30, room+4), at(x, place.y+seen*3/4)),
	}
}

// lattice is the pattern on a card's back: the track of a ball that bounces
// about in it.
func lattice(b box) text.Shape {
	var points []text.Point
	for _, p := range [][2]int{
		{1, 0}, {6, 5}, {3, 8}, {0, 5}, {5, 0}, {6, 1}, {0, 7}, {1, 8},
		{6, 3}, {3, 0}, {0, 3}, {5, 8}, {6, 7}, {0, 1}, {1, 0},
	} {
		points = append(points, at(b.x+b.w*p[0]/6, b.y+b.h*p[1]/8))
	}
	return path(text.Tile, 1, points...)
}
