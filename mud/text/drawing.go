package text

import "strings"

// A Drawing is a vector picture. A browser draws its shapes; everyone else gets
// its Picture, which must be enough to play by.
//
// A browser leaves out a shape with a number that is not finite or is far off
// the canvas. It shows the Picture instead of a drawing that has no canvas, more
// than 2,000 shapes or more than 50,000 points.
type Drawing struct {
	// Picture is the character form, and holds the sentences for a screen reader.
	Picture Picture
	// Width and Height are the canvas in the shapes' own units, from the top left.
	// It is scaled to fit the screen.
	Width, Height float64
	// Shapes are drawn in order, so later ones cover earlier ones.
	Shapes []Shape
}

// A Shape is one part of a [Drawing].
type Shape struct {
	Kind   ShapeKind
	Points []Point
	// Size is the width of a path, the radius of a disc or the height of a label.
	Size float64
	// Role picks the colour from the viewer's palette. A tile's role gives the
	// tile's colour, and gives a label the ink to be read on it. An area in any
	// other role is only tinted, and a Normal one is clear. A Strong one that is
	// Smooth and Edged is a white card, which stops clicks and bears the next two labels.
	Role Role
	// Paint, as "#rrggbb" or "#rrggbbaa", is a colour for scenery that is the same for
	// every viewer. It fills an area, and wins over Role.
	Paint string
	// Text is what a label shows, and what any other shape is called aloud.
	Text string
	// Command makes the shape a button, as [Span.Command] does. Shapes with the
	// same command are one button. Clicks pass through a shape that has none.
	Command string
	// Choice makes a tap on the shape choose that word, in a [Field] that is OnBoard.
	Choice string

	// Smooth rounds each corner of a path or area, from the middle of one side to
	// the middle of the next.
	Smooth bool
	// Edged outlines the shape, so that a path is seen to lie over earlier ones.
	Edged bool
	// Flowing shows a current along a path, from its first point to its last.
	Flowing bool

	// ID names the shape from one drawing to the next, so that it glides to its
	// new place if it has as many points as before.
	ID string
	// Via is where the shape is at each tenth of a second before it comes to rest
	// at Points. It is hidden while it has no points. A viewer who wants no
	// motion sees only Points.
	Via [][]Point
}

// Painted reports whether the shape's Paint is a colour.
func (s Shape) Painted() bool {
	digits, ok := strings.CutPrefix(s.Paint, "#")
	return ok && (len(digits) == 6 || len(digits) == 8) && strings.Trim(digits, "0123456789abcdefABCDEF") == ""
}

// A ShapeKind says what a shape's points mean.
type ShapeKind uint8

// The kinds of shape.
const (
	Path  ShapeKind = iota // a line through the points; a loop if the last is the first
	Area                   // what the points enclose
	Disc                   // a disc round the first point
	Label                  // text centred on the first point
)

// A Point is a place on a drawing's canvas.
type Point struct{ X, Y float64 }

func (Drawing) block() {}
