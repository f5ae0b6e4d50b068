package text

// A Drawing is a vector picture. A browser draws its shapes; everyone else gets
// its Picture, which must be enough to play by.
type Drawing struct {
	// Picture is the character form, and holds the sentences for a screen reader.
	Picture Picture
	// Width and Height are the canvas in the shapes' own units, from the top left.
	Width, Height float64
	// Shapes are drawn in order, so later ones cover earlier ones.
	Shapes []Shape
}

// A Shape is one part of a [Drawing].
type Shape struct {
	Kind   ShapeKind
	Points []Point
	// Size is the width of a line, the radius of a disc or the height of a label.
	Size float64
	// Role picks the colour from the viewer's palette.
	Role Role
	// Text is what a label shows, and what any other shape is called aloud.
	Text string
	// Command makes the shape a button, as [Span.Command] does.
	Command string
	// ID names the shape from one frame to the next, so that it is seen to move.
	ID string
}

// A ShapeKind says what a shape's points mean.
type ShapeKind uint8

// The kinds of shape.
const (
	Path  ShapeKind = iota // a line through the points
	Area                   // what the points enclose
	Disc                   // a disc round the first point
	Label                  // text centred on the first point
)

// A Point is a place on a drawing's canvas.
type Point struct{ X, Y float64 }

func (Drawing) block() {}
