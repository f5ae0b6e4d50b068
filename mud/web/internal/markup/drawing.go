package markup

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	mostShapes = 2000
	mostPoints = 50_000
	// canvasSide is the longer side of every canvas, in the whole units that are sent.
	canvasSide = 2000
	// farthest bounds every number that is sent.
	farthest = 10 * canvasSide
)

// drawing writes shapes as SVG for the eye, and the picture's sentences for a
// screen reader, which gets nothing else of it but the shapes that have names.
func (p *pen) drawing(d text.Drawing) {
	c := canvas{pen: p, scale: canvasSide / max(d.Width, d.Height), buttons: map[string]bool{}}
	width, height := c.units(d.Width), c.units(d.Height)
	if !c.fits(d.Width) || !c.fits(d.Height) || c.scale < 0 || width < 1 || height < 1 || tooBig(d.Shapes) {
		p.picture(d.Picture)
		return
	}
	if p.viewer.ScreenReader {
		p.sentences(d.Picture.Spoken)
		if !slices.ContainsFunc(d.Shapes, func(s text.Shape) bool { return shapeCommand(s)+s.Choice != "" }) {
			return
		}
	}
	class := "drawing"
	if d.Height < 0.4*d.Width { // it leaves room above and below, even on a phone that is held sideways
		class += " low"
	}
	p.rawf(`<div class="picture"><svg class="%s" viewBox="0 0 %d %d" role="group" aria-label="Board">`, class, width, height)
	for _, shape := range d.Shapes {
		if c.canDraw(shape) {
			c.shape(shape)
		}
	}
	p.raw("</svg>")
	p.unseen(d.Picture)
	p.raw("</div>")
}

func tooBig(shapes []text.Shape) bool {
	points := 0
	for _, shape := range shapes {
		points += len(shape.Points)
		for _, moment := range shape.Via {
			points += max(len(moment), 1)
		}
	}
	return len(shapes) > mostShapes || points > mostPoints
}

func shapeCommand(s text.Shape) string { return command(text.Span{Command: s.Command, Role: s.Role}) }

type canvas struct {
	*pen
	scale   float64
	buttons map[string]bool // the commands that have a button already
}

// fits is false for a number that is not one.
func (c canvas) fits(length float64) bool { return math.Abs(length*c.scale) <= farthest }

func (c canvas) units(length float64) int { return int(math.Round(length * c.scale)) }

func (c canvas) canDraw(s text.Shape) bool {
	strays := func(points []text.Point) bool {
		return slices.ContainsFunc(points, func(p text.Point) bool { return !c.fits(p.X) || !c.fits(p.Y) })
	}
	return s.Kind <= text.Label && s.Size >= 0 && c.fits(s.Size) && len(s.Points)+len(s.Via) > 0 &&
		!strays(s.Points) && !slices.ContainsFunc(s.Via, strays)
}

func (c canvas) shape(s text.Shape) {
	classes := []string{[...]string{text.Path: "d-path", text.Area: "d-area", text.Disc: "d-disc", text.Label: "d-label"}[s.Kind]}
	for class := range strings.FieldsSeq(roleClass(s.Role)) {
		classes = append(classes, "d-"+class) // apart from the styles of running text
	}
	if s.Edged {
		classes = append(classes, "d-edged")
	}
	if s.Kind == text.Area && s.Role == text.Strong && s.Smooth && s.Edged {
		classes = append(classes, "d-card")
	}
	if s.Painted() {
		c.rawf(`<g%s color="%s"`, classAttribute(append(classes, "d-painted")...), s.Paint)
	} else {
		c.raw("<g" + classAttribute(classes...))
	}
	c.meaning(s)
	c.motion(s)
	if len(s.Points) == 0 {
		c.raw(` display="none"`)
	} else if s.Kind == text.Disc || s.Kind == text.Label {
		c.rawf(` transform="translate(%s)"`, c.list(s.Points[:1]))
	}
	c.raw(">")
	c.figure(s)
	c.raw("</g>")
}

// meaning writes the attributes that a click and a screen reader go by.
func (c canvas) meaning(s text.Shape) {
	switch click := shapeCommand(s); {
	case click != "" && !c.buttons[click]:
		c.buttons[click] = true
		c.rawf(` data-command="%s" role="button" tabindex="0" aria-label="%s"`, escape(click), escape(cmp.Or(s.Text, click)))
	case click != "":
		c.rawf(` data-command="%s" aria-hidden="true"`, escape(click))
	case s.Choice != "":
		c.rawf(` data-choice="%s" role="button" tabindex="0" aria-label="%s"`, escape(s.Choice), escape(cmp.Or(s.Text, s.Choice)))
	case s.Text != "" && s.Kind != text.Label:
		c.rawf(` role="img" aria-label="%s"`, escape(s.Text))
	default:
		c.raw(` aria-hidden="true"`)
	}
}

// motion writes what drawing.js needs to move a shape: its places, of which the
// last is where it rests.
func (c canvas) motion(s text.Shape) {
	if s.ID == "" && len(s.Via) == 0 {
		return
	}
	if s.ID != "" {
		c.rawf(` data-id="%s"`, escape(s.ID))
	}
	if s.Smooth {
		c.raw(` data-smooth=""`)
	}
	c.raw(` data-places="`)
	for _, moment := range s.Via {
		c.raw(c.list(moment) + ";")
	}
	c.raw(c.list(s.Points) + `"`)
}

func (c canvas) figure(s text.Shape) {
	size := c.units(s.Size)
	switch s.Kind {
	case text.Path:
		route := c.route(s)
		if s.Edged {
			c.rawf(`<path class="d-edge" stroke-width="%d" d="%s"/>`, size*3/2, route)
		}
		c.rawf(`<path class="d-body" stroke-width="%d" d="%s"/>`, size, route)
		if s.Flowing {
			c.rawf(`<path class="d-current" stroke-width="%d" d="%s"/>`, min(size*2/5, canvasSide/100), route)
		}
	case text.Area:
		c.rawf(`<path class="d-body" d="%s"/>`, c.route(s))
	case text.Disc:
		c.rawf(`<circle class="d-body" r="%d"/>`, size)
	case text.Label:
		c.rawf(`<text font-size="%d" dy="0.35em">%s</text>`, size, escape(s.Text))
	}
}

func (c canvas) list(points []text.Point) string {
	var b []byte
	for _, p := range points {
		b = fmt.Appendf(b, " %d %d", c.units(p.X), c.units(p.Y))
	}
	return strings.TrimPrefix(string(b), " ")
}

// route returns a shape's outline as SVG path data. Its twin is in drawing.js.
func (c canvas) route(s text.Shape) string {
	points, closed, end := s.Points, s.Kind == text.Area, ""
	if len(points) == 0 {
		return ""
	}
	if last := len(points) - 1; last > 1 && c.list(points[:1]) == c.list(points[last:]) {
		points, closed = points[:last], true
	}
	if closed {
		end = "Z"
	}
	n := len(points)
	if !s.Smooth || n < 3 {
		return "M" + c.list(points) + end
	}
	// after is the middle of the side after a corner, or the end of an open path.
	after := func(i int) text.Point {
		a, b := points[i], points[(i+1)%n]
		if !closed && i == n-2 {
			return b
		}
		return text.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}
	}
	curve, first, last := []text.Point{points[0]}, 1, n-2
	if closed {
		curve[0], first, last = after(n-1), 0, n-1
	}
	for i := first; i <= last; i++ {
		curve = append(curve, points[i], after(i))
	}
	return "M" + c.list(curve[:1]) + "Q" + c.list(curve[1:]) + end
}
