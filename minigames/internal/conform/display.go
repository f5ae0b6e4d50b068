package conform

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	narrow        = 40
	wide          = 500
	maxShareLines = 12
)

// inspect returns what would look wrong in doc on some screen, or nil. A doc
// that may echo junk is excused its odd characters and long words.
func inspect(doc text.Doc, junk bool) *fault {
	for _, block := range doc {
		if drawing, ok := block.(text.Drawing); ok {
			if f := inspectDrawing(drawing); f != nil {
				return f
			}
			block = drawing.Picture
		}
		var lines []text.Line
		switch b := block.(type) {
		case text.Stage, text.Envelope, text.Buttons, text.Question:
			return &fault{rule: "a game must not draw a text.Stage, or any block that goes with one", detail: "there is one; the engine builds it from the View"}
		case text.Keypad, text.Form:
			if f := inspectControl(b); f != nil {
				return f
			}
		case text.Line:
			lines = []text.Line{b}
		case text.Table:
			lines = slices.Concat(b...)
		case text.Clip:
			if f := inspect(text.Doc(b), junk); f != nil {
				return f
			}
		case text.Edit:
			if f := inspect(b.Shown, junk); f != nil {
				return f
			}
		case text.Picture:
			if f := inspectPicture(b); f != nil {
				return f
			}
			lines = slices.Concat(b.Rows, b.Narrow, []text.Line{b.Legend})
			for _, sentence := range b.Spoken {
				lines = append(lines, text.Line{text.Str(sentence)})
			}
		}
		_, drawn := block.(text.Picture)
		for i := 0; i < len(lines) && !junk; i++ {
			if f := inspectLine(lines[i], !drawn); f != nil {
				return f
			}
		}
	}
	return nil
}

func inspectPicture(pic text.Picture) *fault {
	if !fits(text.Doc{text.Picture{Rows: pic.Rows}}) &&
		(len(pic.Narrow) == 0 || !fits(text.Doc{text.Picture{Rows: pic.Narrow}})) {
		return &fault{rule: "a picture must fit 40 columns, as Rows or as Narrow", detail: "this does not:\n" + text.Doc{pic}.String()}
	}
	if strings.TrimSpace(strings.Join(pic.Spoken, "")) == "" && !decoration(pic) {
		return &fault{rule: "a picture must have Spoken sentences for a screen reader", detail: "this has none:\n" + text.Doc{pic}.String()}
	}
	return nil
}

func inspectDrawing(d text.Drawing) *fault {
	const rule = "a drawing must have a canvas, whole shapes and a Picture for terminals"
	const ruleSeen = "every shape of a drawing must be visible"
	finite := func(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
	if !finite(d.Width) || !finite(d.Height) || d.Width <= 0 || d.Height <= 0 {
		return &fault{rule: rule, detail: fmt.Sprintf("the canvas is %v by %v", d.Width, d.Height)}
	}
	if len(d.Picture.Rows) == 0 {
		return &fault{rule: rule, detail: "its Picture has no Rows"}
	}
	for i, s := range d.Shapes {
		least, known := map[text.ShapeKind]int{text.Path: 2, text.Area: 3, text.Disc: 1, text.Label: 1}[s.Kind]
		switch {
		case !known || len(s.Points) < least && (len(s.Points) > 0 || len(s.Via) == 0): // one that moves may end hidden
			return &fault{rule: rule, detail: fmt.Sprintf("shape %d, of kind %d, has %s", i, s.Kind, text.Count(len(s.Points), "point"))}
		case !finite(s.Size) || slices.ContainsFunc(s.Points, func(p text.Point) bool { return !finite(p.X) || !finite(p.Y) }):
			return &fault{rule: rule, detail: fmt.Sprintf("shape %d has a number that is not finite", i)}
		case s.Paint != "" && !s.Painted():
			return &fault{rule: rule, detail: fmt.Sprintf("the Paint of shape %d is %.20q, and not like \"#f2c14e\"", i, s.Paint)}
		case s.Command+s.Choice != "" && s.Text == "":
			return &fault{rule: "a shape that can be clicked must have Text for a screen reader",
				detail: fmt.Sprintf("shape %d, which sends %q, has none", i, s.Command+s.Choice)}
		case s.Kind != text.Area && s.Size <= 0:
			return &fault{rule: ruleSeen,
				detail: fmt.Sprintf("shape %d has no Size, which is a path's width, a disc's radius or a label's height", i)}
		case s.ID == "" && len(s.Via) == 0 && offCanvas(s, d): // one that moves may leave
			return &fault{rule: ruleSeen, detail: fmt.Sprintf("shape %d, at %v, is off the canvas of %v by %v", i, s.Points[0], d.Width, d.Height)}
		}
	}
	return nil
}

// offCanvas reports whether a shape lies wholly beyond one edge.
func offCanvas(s text.Shape, d text.Drawing) bool {
	var left, right, above, below int
	for _, p := range s.Points {
		if p.X < -s.Size {
			left++
		} else if p.X > d.Width+s.Size {
			right++
		}
		if p.Y < -s.Size {
			above++
		} else if p.Y > d.Height+s.Size {
			below++
		}
	}
	return max(left, right, above, below) == len(s.Points)
}

func decoration(pic text.Picture) bool {
	return len(pic.Legend) == 0 && !slices.ContainsFunc(slices.Concat(pic.Rows...), func(s text.Span) bool {
		return s.Role != text.Faint && strings.TrimSpace(s.Text) != ""
	})
}

func inspectLine(line text.Line, wraps bool) *fault {
	var own text.Line
	for _, span := range line {
		if span.Role == text.Quote {
			own = append(own, text.Str(" "))
			continue
		}
		own = append(own, span)
		if strings.ContainsFunc(span.Text+span.Spoken, func(r rune) bool { return r < ' ' }) {
			return &fault{rule: "a span must hold no newline, tab or escape code",
				detail: fmt.Sprintf("%q does; use separate Lines, and roles for colour", span.Text)}
		}
		if !hasPlainForm(span) {
			return &fault{rule: "every span must have a plain form", detail: fmt.Sprintf("%q needs a Plain of printable ASCII", span.Text)}
		}
	}
	for word := range strings.FieldsSeq(own.String()) {
		if wraps && len(word) > narrow && !strings.Contains(word, "://") && !fits(text.Doc{text.Linef("%s", word)}) {
			return &fault{rule: "a line must wrap to 40 columns between words", detail: fmt.Sprintf("%q would be cut", word)}
		}
	}
	return nil
}

func hasPlainForm(span text.Span) bool {
	if span.Plain != "" {
		return printable(span.Plain)
	}
	// A game may be in any alphabet. It is signs that need words of their own.
	span.Text = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return 'a'
		}
		return r
	}, span.Text)
	if printable(span.Text) {
		return true
	}
	drawn := mud.Terminal{}.Draw(nil, text.Doc{text.Line{span}})
	return bytes.Count(drawn, []byte("?")) == strings.Count(span.Text, "?")
}

func printable(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' })
}

func inspectShare(share text.Doc) *fault {
	if lines := strings.Count(share.String(), "\n") + 1; lines > maxShareLines || !fits(share) {
		return &fault{
			rule:   fmt.Sprintf("Share must be at most %d lines of 40 columns", maxShareLines),
			detail: "it is:\n" + share.String(),
		}
	}
	return nil
}

// fits reports whether doc looks the same on a narrow screen as on a wide one,
// in both its plain and its rich form.
func fits(doc text.Doc) bool {
	for _, onNarrow := range []mud.Terminal{{Width: narrow}, {Width: narrow, Colors: 256, Unicode: true}} {
		onWide := onNarrow
		onWide.Width = wide
		if !bytes.Equal(onNarrow.Draw(nil, doc), onWide.Draw(nil, doc)) {
			return false
		}
	}
	return true
}
