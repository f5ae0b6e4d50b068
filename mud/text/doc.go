// Package text is output as data. A [Doc] says what to show and what each
// part means; the server draws it for each viewer, in colour, in plain ASCII,
// for a screen reader or as HTML.
//
// Nothing in a string is ever parsed as markup, and control characters
// (newlines too) are never drawn, so text from a player is safe in any span.
package text

import (
	"fmt"
	"strings"
)

// A Doc is one message: blocks, from top to bottom.
type Doc []Block

// A Block is a [Line], [Table], [Picture], [Drawing], [Slider], [Clip], [Keypad],
// [Form], [Stage] or [Data], or one that is for Parlor's own use: [Editor], [Edit],
// [Envelope], [Buttons] and [Question]. Later releases may add kinds, so code that
// draws should skip unknown ones.
type Block interface{ block() }

// A Line is a paragraph, wrapped to the viewer's width. Spaces at its start
// indent all of it. An empty Line is a blank one.
type Line []Span

// A Table is rows of cells in aligned columns. The last column wraps; on a
// narrow screen the cells stack, and a screen reader gets one row a line.
type Table [][]Line

// A Picture is a board or other drawing in fixed-width characters.
type Picture struct {
	// Rows are drawn as they are, if they fit.
	Rows []Line
	// Narrow replaces Rows on a screen too narrow for them. One of the two
	// must fit in 40 columns.
	Narrow []Line
	// Legend explains the marks, under the drawing.
	Legend Line
	// Spoken replaces drawing and legend for a screen reader: sentences, one
	// a line, that are enough to play by. Pure decoration leaves it empty.
	Spoken []string
	// Tiles, if set, is what a [Stage] shows in place of the rows and the legend:
	// a grid of squares, one for each span. A [Keypad] types into the first row
	// that has no text.
	Tiles []Line
}

// A Slider picks a number from 1 to Max. A browser draws a control that sends
// Command followed by the number; a terminal shows "Label Value of Max".
type Slider struct {
	Label      string
	Value, Max int
	Command    string
}

// A Clip is text meant to be copied elsewhere. A browser adds a copy button.
type Clip Doc

// Data is a JSON message for the client program and is never shown. Telnet
// carries it as GMCP, under a dotted Name such as "Room.Info".
type Data struct {
	Name string
	JSON []byte
}

func (Line) block()    {}
func (Table) block()   {}
func (Picture) block() {}
func (Slider) block()  {}
func (Clip) block()    {}
func (Data) block()    {}

// Linef returns a Line of ordinary text, formatted as by [fmt.Sprintf].
func Linef(format string, args ...any) Line { return Line{Strf(format, args...)} }

// String returns the line's plain form, unwrapped.
func (l Line) String() string {
	var b strings.Builder
	for _, s := range l {
		if s.Plain != "" {
			b.WriteString(s.Plain)
		} else {
			b.WriteString(s.Text)
		}
	}
	return b.String()
}

// String returns the plain form, unwrapped and unaligned, for logs and tests.
func (d Doc) String() string {
	var lines []string
	for _, b := range d {
		switch b := b.(type) {
		case Line:
			lines = append(lines, b.String())
		case Table:
			for _, row := range b {
				cells := make([]string, len(row))
				for i, cell := range row {
					cells[i] = cell.String()
				}
				lines = append(lines, strings.Join(cells, "  "))
			}
		case Picture:
			for _, row := range b.Rows {
				lines = append(lines, row.String())
			}
			if len(b.Legend) > 0 {
				lines = append(lines, b.Legend.String())
			}
		case Drawing:
			lines = append(lines, Doc{b.Picture}.String())
		case Slider:
			lines = append(lines, fmt.Sprintf("%s %d of %d", b.Label, b.Value, b.Max))
		case Clip:
			lines = append(lines, Doc(b).String())
		}
	}
	return strings.Join(lines, "\n")
}
