package mystery

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A film is a drawing of a street in which things happen, at ticks of a tenth of a second.
type film struct {
	street
	now    int
	houses []text.Shape
	above  []text.Shape // whatever passes in front of them
}

// film begins with a village's houses as they are at first.
func (s street) film(at []facade) *film {
	f := &film{street: s, houses: append(make([]text.Shape, 0, 12*len(at)+16), s.scenery()...)}
	for i, facade := range at {
		f.houses = append(f.houses, s.house(i+1, facade)...)
	}
	return f
}

// fromNow hides some shapes until the present tick.
func (f *film) fromNow(shapes ...text.Shape) []text.Shape {
	for i := range shapes {
		shapes[i].Via = make([][]text.Point, f.now)
	}
	return shapes
}

// change has a house show something else from now on.
func (f *film) change(seat int, to facade) {
	f.houses = append(f.houses, f.fromNow(f.house(seat, to)...)...)
}

// add puts shapes in front, from now on.
func (f *film) add(shapes ...text.Shape) { f.above = append(f.above, f.fromNow(shapes...)...) }

// flash puts shapes in front for some ticks, from now.
func (f *film) flash(ticks int, shapes ...text.Shape) {
	for _, shape := range f.fromNow(shapes...) {
		shape.Via, shape.Points = append(shape.Via, slices.Repeat([][]text.Point{shape.Points}, ticks)...), nil
		f.above = append(f.above, shape)
	}
}

// move has a figure follow a track, a point to a tick from now. Then it is gone.
func (f *film) move(draw func(text.Point) []text.Shape, track []text.Point) {
	parts := f.fromNow(draw(track[len(track)-1])...)
	for _, at := range track {
		for i, part := range draw(at) {
			parts[i].Via, parts[i].Points = append(parts[i].Via, part.Points), nil
		}
	}
	f.above = append(f.above, parts...)
}

// onward lengthens a track by a walk to a point and a wait there.
func onward(track []text.Point, to text.Point, walk, wait int) []text.Point {
	from := track[len(track)-1]
	for tick := 1; tick <= walk+wait; tick++ {
		part := min(float64(tick)/float64(walk), 1)
		track = append(track, offset(from, (to.X-from.X)*part, (to.Y-from.Y)*part))
	}
	return track
}

// An outing is as much of a mini's day as is to be shown.
type outing struct {
	route  []int
	fate   village.Fate // or "" if it is not known
	target int          // or 0 if it is not known
}

// send shows a mini's day, and calls reached as it comes to each seat.
func (f *film) send(o outing, reached func(seat int)) {
	walk := max(1, 5-len(o.route)/3) // so that a long route does not drag
	start, track := f.now, []text.Point{f.home}
	for _, seat := range o.route {
		track = onward(track, f.kerb(seat), walk, (walk+1)/2)
		f.now = start + len(track) - 2
		reached(seat)
	}
	last := track[len(track)-1]
	if o.fate == village.Finished {
		track = onward(track, f.home, 5, 0)
	}
	f.now = start
	f.move(robot, track)
	f.now += len(track)
	switch {
	case o.fate == village.Detonated && o.target != 0:
		f.burst(f.window(o.target), 34)
	case o.fate == village.Detonated:
		f.flash(3, box(0, 0, canvasWidth, f.height, amber+"99"))
		f.now += 3
	case o.fate == village.Finished:
		f.add(robot(f.home)...)
	case o.fate != "":
		f.burst(offset(last, 0, -4), 12)
	}
}

func (f *film) burst(at text.Point, radius float64) {
	for _, size := range []float64{0.3, 0.65, 1, 0.9} {
		f.flash(1, disc(at, radius*size, blood+"cc"), disc(at, radius*size*0.7, amber), disc(at, radius*size*0.35, "#ffffff"))
		f.now++
	}
}

// dusk darkens the street for some ticks, from now.
func (f *film) dusk(ticks int, paint string) { f.flash(ticks, box(0, 0, canvasWidth, f.height, paint)) }

// nightfall passes a night in which nothing can be seen.
func (f *film) nightfall(number int) {
	const ticks = 10
	f.now += 5
	for fade := range 3 {
		f.dusk(ticks-2*fade, "#02030a80")
		f.now++
	}
	f.flash(ticks-4, label(text.Point{X: canvasWidth / 2, Y: f.height / 2}, 24, cream, "Night "+strconv.Itoa(number)))
	f.now += ticks - 5
}

// drawing returns the film. Its name tells it from the one before, so that it is played though it looks the same.
func (f *film) drawing(name string, picture text.Picture) text.Drawing {
	shapes := append(f.houses, f.above...) //nolint:gocritic // the film is done with
	shapes[0].ID = name
	return f.street.drawing(picture, shapes)
}
