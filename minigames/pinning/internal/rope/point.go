package rope

import "math"

// A Point is a place on the table, in cells.
type Point struct{ X, Y float64 }

// The conversions stop a processor from fusing a product with a sum, so that
// every machine shows the same pull.

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{float64(p.X * k), float64(p.Y * k)} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }

// Towards returns the point a fraction of the way to q.
func (p Point) Towards(q Point, fraction float64) Point { return p.plus(q.minus(p).times(fraction)) }

// tiny keeps a division by a length finite.
const tiny = 1e-12

func (p Point) unit() Point { return p.times(1 / (p.length() + tiny)) }

// side is positive on one side of the line from a to b, and negative on the other.
func side(a, b, p Point) float64 { return Point{a.Y - b.Y, b.X - a.X}.dot(p.minus(a)) }

// cross reports whether the link from a to b crosses the one from c to d.
func cross(a, b, c, d Point) bool {
	// Rounding can make links in one straight line seem to straddle each other.
	return straddles(a, b, c, d) && straddles(c, d, a, b) &&
		max(a.X, b.X) >= min(c.X, d.X) && max(c.X, d.X) >= min(a.X, b.X) &&
		max(a.Y, b.Y) >= min(c.Y, d.Y) && max(c.Y, d.Y) >= min(a.Y, b.Y)
}

func straddles(a, b, c, d Point) bool { return (side(a, b, c) > 0) != (side(a, b, d) > 0) }

// meeting returns how far along the link from a to b it meets the line through c and d.
func meeting(a, b, c, d Point) float64 { return side(c, d, a) / (side(c, d, a) - side(c, d, b)) }

// from returns the step to p from the nearest point of the link from a to b.
func (p Point) from(a, b Point) Point {
	link, step := b.minus(a), p.minus(a)
	switch along, whole := step.dot(link), link.dot(link); {
	case along <= 0:
		return step
	case along >= whole:
		return p.minus(b)
	default:
		return step.minus(link.times(along / whole))
	}
}
