package kit

import "github.com/parlor-mud/parlor/mud/text"

// A box is a rectangle on a canvas. Its numbers are whole, and so short in JSON.
type box struct{ x, y, w, h int }

func at(x, y int) text.Point { return text.Point{X: float64(x), Y: float64(y)} }

func (b box) inset(n int) box { return box{b.x + n, b.y + n, b.w - 2*n, b.h - 2*n} }

func (b box) centre() text.Point { return at(b.x+b.w/2, b.y+b.h/2) }

func (b box) union(o box) box {
	x, y := min(b.x, o.x), min(b.y, o.y)
	return box{x, y, max(b.x+b.w, o.x+o.w) - x, max(b.y+b.h, o.y+o.h) - y}
}

func (b box) area(role text.Role) text.Shape {
	right, bottom := b.x+b.w, b.y+b.h
	return text.Shape{Kind: text.Area, Role: role, Points: []text.Point{at(b.x, b.y), at(right, b.y), at(right, bottom), at(b.x, bottom)}}
}

// rounded returns an outlined area whose corners have this radius.
func (b box) rounded(role text.Role, radius int) text.Shape {
	left, top, right, bottom, d := b.x, b.y, b.x+b.w, b.y+b.h, 2*radius
	return text.Shape{Kind: text.Area, Role: role, Smooth: true, Edged: true, Points: []text.Point{
		at(left, top+d), at(left, top), at(left+d, top),
		at(right-d, top), at(right, top), at(right, top+d),
		at(right, bottom-d), at(right, bottom), at(right-d, bottom),
		at(left+d, bottom), at(left, bottom), at(left, bottom-d),
	}}
}

// outline returns a line round the box.
func (b box) outline(role text.Role, thickness int) text.Shape {
	corners := b.area(role).Points
	return path(role, thickness, append(corners, corners[0])...)
}

func path(role text.Role, thickness int, points ...text.Point) text.Shape {
	return text.Shape{Kind: text.Path, Role: role, Size: float64(thickness), Points: points}
}

func disc(role text.Role, radius int, centre text.Point) text.Shape {
	return text.Shape{Kind: text.Disc, Role: role, Size: float64(radius), Points: []text.Point{centre}}
}

func label(s string, role text.Role, height int, centre text.Point) text.Shape {
	return text.Shape{Kind: text.Label, Text: s, Role: role, Size: float64(height), Points: []text.Point{centre}}
}

// fitted returns the height, up to most, at which a label fits in room. A bold
// letter is about two thirds as wide as it is high.
func fitted(s string, most, room int) int { return max(1, min(most, room*3/2/max(width(s), 1))) }
