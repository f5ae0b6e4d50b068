// Package render draws a text.Doc as bytes for one kind of terminal.
package render

import (
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// A Screen is what drawing needs to know of a viewer.
type Screen struct {
	Colors   int // 0, 16, 256 or more
	Unicode  bool
	Contrast bool
	Spoken   bool
	Width    int
}

// Draw appends doc to out, as lines that end in CR LF and fit the screen. Only a
// command that stands alone, to be pasted, may be wider.
func Draw(out []byte, doc text.Doc, screen Screen) []byte {
	if screen.Spoken {
		screen.Colors = 0
	}
	p := pen{out: out, Screen: screen, palette: paletteFor(screen)}
	p.doc(doc)
	return p.out
}

// A pen writes to one screen.
type pen struct {
	Screen
	palette *palette
	out     []byte
	inked   text.Role // the role whose colour is switched on
}

// A run is a span in the form that this viewer gets.
type run struct {
	text  string
	role  text.Role
	width int
}

func (p *pen) doc(doc text.Doc) {
	for _, block := range doc {
		switch b := block.(type) {
		case text.Line:
			p.paragraph(b)
		case text.Table:
			p.table(b)
		case text.Picture:
			p.picture(b)
		case text.Drawing:
			p.picture(b.Picture)
		case text.Slider:
			p.paragraph(text.Line{text.Faint.Str(text.Doc{b}.String())})
		case text.Clip:
			p.doc(text.Doc(b))
		}
	}
}

// runs appends each span of a line in the form that suits the screen.
func (p *pen) runs(runs []run, line text.Line) []run {
	for _, span := range line {
		s := span.Text
		switch {
		case p.Spoken && span.Spoken != "":
			s = span.Spoken
		case span.Plain != "" && (p.Colors == 0 || !p.Unicode || span.Role.IsTile()):
			s = span.Plain
		}
		width := len(s)
		if !isPrintableASCII(s) {
			s = text.Clean(s)
			if !p.Unicode {
				s = foldToASCII(s)
			}
			width = widthOf(s)
		}
		if s != "" {
			runs = append(runs, run{s, span.Role, width})
		}
	}
	return runs
}

func (p *pen) paragraph(line text.Line) {
	var few [16]run
	runs := p.runs(few[:0], line)
	if totalWidth(runs) <= p.Width || isForPasting(line) {
		p.line(runs)
		return
	}
	indent := 0
	if first := runs[0]; !first.role.IsTile() {
		indent = min(len(first.text)-len(strings.TrimLeft(first.text, " ")), p.Width/2)
	}
	hang := indent
	for _, r := range runs {
		if r.role == text.Quote {
			hang = indent + 2
		}
	}
	p.spaces(indent)
	p.wrap(runs, indent, hang)
}

// isForPasting reports whether a line is a whole command with at most a short
// label. It is left to the terminal to fold, so that it is copied as one line.
func isForPasting(line text.Line) bool {
	const widestLabel = 9
	if len(line) == 0 || len(line) > 2 || len(line) == 2 && widthOf(line[0].Text) > widestLabel {
		return false
	}
	last := line[len(line)-1]
	return last.Role == text.Code && last.Command != "" && last.Text == strings.TrimSuffix(last.Command, " ")
}

func (p *pen) picture(pic text.Picture) {
	if p.Spoken {
		for _, sentence := range pic.Spoken {
			p.paragraph(text.Line{text.Str(sentence)})
		}
		return
	}
	rows, widest := p.rows(pic.Rows)
	if widest > p.Width && len(pic.Narrow) > 0 {
		rows, _ = p.rows(pic.Narrow)
	}
	for _, row := range rows {
		if totalWidth(row) <= p.Width {
			p.line(row)
		} else {
			p.wrap(row, 0, 2)
		}
	}
	if len(pic.Legend) > 0 {
		p.paragraph(pic.Legend)
	}
}

func (p *pen) rows(lines []text.Line) (rows [][]run, widest int) {
	spans := 0
	for _, line := range lines {
		spans += len(line)
	}
	all := make([]run, 0, spans) // one allocation for them all
	rows = make([][]run, len(lines))
	for i, line := range lines {
		start := len(all)
		all = p.runs(all, line)
		rows[i] = all[start:len(all):len(all)]
		widest = max(widest, totalWidth(rows[i]))
	}
	return rows, widest
}

func (p *pen) line(runs []run) {
	p.writeAll(runs)
	p.endLine()
}

func (p *pen) writeAll(runs []run) {
	for _, r := range runs {
		p.write(r.text, r.role)
	}
}

func (p *pen) write(s string, role text.Role) {
	p.ink(role)
	p.out = append(p.out, s...)
}

func (p *pen) spaces(n int) {
	if n > 0 {
		p.write(strings.Repeat(" ", n), text.Normal)
	}
}

// endLine resets the colour first, so that it never runs into later text.
func (p *pen) endLine() {
	p.ink(text.Normal)
	p.out = append(p.out, '\r', '\n')
}

func (p *pen) ink(role text.Role) {
	if role == p.inked {
		return
	}
	if p.palette[p.inked] != "" {
		p.out = append(p.out, reset...)
	}
	p.out, p.inked = append(p.out, p.palette[role]...), role
}

func totalWidth(runs []run) (width int) {
	for _, r := range runs {
		width += r.width
	}
	return width
}
