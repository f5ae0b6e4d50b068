package mystery

import (
	"math"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// The canvas is in units of about a pixel on a phone.
const (
	canvasWidth = 360
	skyHeight   = 40 // above the first roofs, for the two headlines
	houseHeight = 54
	roadWidth   = 14
	rowHeight   = houseHeight + roadWidth + 3
)

// Colours that both games use.
const (
	cream    = "#f4e9c1"
	amber    = "#f2c14e"
	blood    = "#ff5252"
	salmon   = "#ff9585"
	leaf     = "#8ee6a0"
	teal     = "#4fc7c0"
	frost    = "#9fe3dd"
	pitch    = "#0e1022"
	twilight = "#b9bde0"
)

// A palette is the colours of one game's poster.
type palette struct{ sky, ground, tar, wall, roof, darkWall, darkRoof string }

func (c command) palette() palette {
	if c == whodunit {
		return palette{"#2a1424", "#3d2038", "#160a13", "#6b3f66", "#35707a", "#301a2e", "#2b2b3a"}
	}
	return palette{"#161a33", "#262b52", pitch, "#434a7d", "#9c4f43", "#1b1e3c", "#3a3358"}
}

// A street is where a village's houses stand.
type street struct {
	palette
	height, houseWidth float64
	// doors are the middle of the foot of each house, from seat 1.
	doors []text.Point
	road  []text.Point
	home  text.Point // where minis wait
	round bool
}

func (c command) street(v village.Village) street {
	s := street{palette: c.palette(), round: v.Round}
	if v.Round {
		s.layRing(v.Size)
	} else {
		s.layRows(v.Size)
	}
	return s
}

// layRows bends a long street back on itself, so that neighbours stay next to each other.
func (s *street) layRows(size int) {
	const left, widest = 24, 56
	right, across := canvasWidth-4.0, size
	if size > narrowSeats {
		right, across = canvasWidth-roadWidth-4, (size+1)/2
	}
	step := min((right-left)/float64(across), widest)
	s.houseWidth, s.height = min(step-5, 46), skyHeight+rowHeight
	for i := range size {
		door := text.Point{X: left + step*(float64(i)+0.5), Y: skyHeight + houseHeight}
		if i >= across {
			door = text.Point{X: s.doors[2*across-1-i].X, Y: door.Y + rowHeight}
		}
		s.doors = append(s.doors, door)
	}
	y := s.kerb(1).Y
	s.home, s.road = text.Point{X: 12, Y: y}, []text.Point{{X: 8, Y: y}, {X: canvasWidth - 8, Y: y}}
	if size > across {
		bend, lower := canvasWidth-roadWidth/2-2.0, y+rowHeight
		s.road = []text.Point{{X: 8, Y: y}, {X: bend, Y: y}, {X: bend, Y: lower}, {X: s.doors[size-1].X - s.houseWidth/2, Y: lower}}
		s.height += rowHeight
	}
}

// layRing goes clockwise from a house at the left, with two bowed rows and a house at the right.
func (s *street) layRing(size int) {
	const middle, reach, bow = skyHeight + houseHeight + 44, 112, 12
	upper := (size - 1) / 2
	s.houseWidth, s.height = min(2*reach/float64(upper-1)-5, 42), middle+44+roadWidth+2
	row := func(count int, side float64) {
		for i := range count {
			along := side * (1 - 2*float64(i)/float64(count-1))
			s.doors = append(s.doors, text.Point{X: canvasWidth/2 + reach*along, Y: middle + side*(44-bow*along*along)})
		}
	}
	s.doors = []text.Point{{X: 25, Y: middle}}
	row(upper, -1)
	s.doors = append(s.doors, text.Point{X: canvasWidth - 25, Y: middle})
	row(size-2-upper, 1)
	for seat := range size + 1 {
		s.road = append(s.road, s.kerb(seat%size+1))
	}
	s.home = text.Point{X: 16, Y: s.height - 10}
}

// kerb is where a caller at a seat stands.
func (s street) kerb(seat int) text.Point {
	return text.Point{X: s.doors[seat-1].X, Y: s.doors[seat-1].Y + roadWidth/2}
}

// window is the middle of a house's.
func (s street) window(seat int) text.Point {
	return text.Point{X: s.doors[seat-1].X, Y: s.doors[seat-1].Y - 24}
}

// scenery is all that lies behind the houses.
func (s street) scenery() []text.Shape {
	shapes := []text.Shape{
		box(0, 0, canvasWidth, s.height, s.sky),
		box(0, skyHeight+houseHeight/2, canvasWidth, s.height, s.ground),
		disc(text.Point{X: 344, Y: 14}, 13, cream+"14"),
		disc(text.Point{X: 344, Y: 14}, 8, cream),
		{Kind: text.Path, Points: s.road, Size: roadWidth, Paint: s.tar, Smooth: s.round},
	}
	for _, star := range []text.Point{{X: 10, Y: 9}, {X: 27, Y: 21}, {X: 7, Y: 44}, {X: 322, Y: 6}, {X: 353, Y: 42}} {
		shapes = append(shapes, disc(star, 0.9, twilight))
	}
	if s.round {
		table := text.Shape{Kind: text.Area, Paint: "#8a5433", Smooth: true}
		for i := range 12 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 6)
			table.Points = append(table.Points, text.Point{X: canvasWidth/2 + 74*cos, Y: s.doors[0].Y - 20 + 10*sin})
		}
		shapes = append(shapes, table)
	}
	return shapes
}

// drawing returns shapes on the street's canvas, with the picture that stands for them.
func (s street) drawing(picture text.Picture, shapes []text.Shape) text.Drawing {
	return text.Drawing{Picture: picture, Width: canvasWidth, Height: s.height, Shapes: shapes}
}

func box(left, top, right, bottom float64, paint string) text.Shape {
	return text.Shape{Kind: text.Area, Paint: paint, Points: []text.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}}
}

func disc(centre text.Point, radius float64, paint string) text.Shape {
	return text.Shape{Kind: text.Disc, Points: []text.Point{centre}, Size: radius, Paint: paint}
}

func label(centre text.Point, size float64, paint, words string) text.Shape {
	return text.Shape{Kind: text.Label, Points: []text.Point{centre}, Size: size, Paint: paint, Text: words}
}

// figure returns a path or an area through pairs of x and y, measured from a point.
func figure(kind text.ShapeKind, from text.Point, size float64, paint string, xy ...float64) text.Shape {
	shape := text.Shape{Kind: kind, Size: size, Paint: paint, Points: make([]text.Point, len(xy)/2)}
	for i := range shape.Points {
		shape.Points[i] = offset(from, xy[2*i], xy[2*i+1])
	}
	return shape
}

func offset(p text.Point, x, y float64) text.Point { return text.Point{X: p.X + x, Y: p.Y + y} }

// fitted is the largest size, up to most, at which some words are no wider than width.
func fitted(words string, width, most float64) float64 {
	return min(most, width/(0.62*float64(len(words))))
}

// standing is the upper headline, which says how the case stands.
func standing(words string) text.Shape {
	return label(text.Point{X: canvasWidth / 2, Y: 11}, fitted(words, 300, 12.5), cream, words)
}

// headline is a part of the lower one, centred at x, which says what has just happened.
func headline(x float64, paint, words string) text.Shape {
	return label(text.Point{X: x, Y: 29}, fitted(words, 2*min(x, canvasWidth-x), 14), paint, words)
}
