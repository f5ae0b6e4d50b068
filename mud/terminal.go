package mud

import (
	"github.com/parlor-mud/parlor/mud/internal/render"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	defaultWidth = 80
	minWidth     = 20
	maxWidth     = 500
)

// A Terminal is what a viewer's screen can show. The zero value is printable
// ASCII at 80 columns.
type Terminal struct {
	Colors       int  // 0, 16, 256 or 1<<24
	Width        int  // in columns; 0 if unknown
	Unicode      bool // UTF-8 is shown correctly
	Contrast     bool // use the high-contrast palette
	ScreenReader bool // sentences in place of pictures
	Data         bool // the client program takes [text.Data]
	Forms        bool // the client has its own input fields and accessibility, as a browser does
	Stage        bool // the client keeps a [text.Stage] in place
}

// Draw appends doc to out as this terminal should get it: wrapped lines that
// end in CR LF, with no control character but its own colour codes.
func (t Terminal) Draw(out []byte, doc text.Doc) []byte {
	width := defaultWidth
	if t.Width > 0 {
		width = min(max(t.Width, minWidth), maxWidth)
	}
	return render.Draw(out, doc, render.Screen{
		Colors: t.Colors, Unicode: t.Unicode, Contrast: t.Contrast, Spoken: t.ScreenReader, Width: width,
	})
}
