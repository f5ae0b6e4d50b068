// Package markup draws a text.Doc as HTML for the style sheet in mud/web. All
// HTML that reaches a player's page comes from here, with every string cleaned
// and escaped, and with no script, style or address in it.
package markup

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	deepestIndent = 8
	// phoneColumns is the width that every screen is designed for.
	phoneColumns = 40
	// narrowestColumn is the least room in which a wrapped cell reads well.
	narrowestColumn = 24
	// tableMargin allows for running text being larger than a board's.
	tableMargin = 4
)

// Draw returns doc as HTML, for a viewer with these settings.
func Draw(doc text.Doc, viewer mud.Terminal) string {
	p := pen{viewer: viewer}
	p.doc(doc)
	return p.out.String()
}

type pen struct {
	viewer mud.Terminal
	// onBoard says that the pen is drawing a stage's board, which has tiles but no legends.
	onBoard bool
	out     strings.Builder
}

func (p *pen) raw(s string) { p.out.WriteString(s) }

func (p *pen) rawf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

func escape(s string) string { return html.EscapeString(text.Clean(s)) }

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
			p.drawing(b)
		case text.Slider:
			p.slider(b)
		case text.Clip:
			p.clip(text.Doc(b))
		case text.Buttons:
			if len(b) > 0 {
				p.raw(`<div class="choices">`)
				p.choices(b)
				p.raw("</div>")
			}
		}
	}
}

func (p *pen) paragraph(line text.Line) {
	if strings.TrimSpace(line.String()) == "" && !slices.ContainsFunc(line, isTile) {
		p.raw(`<p class="gap"></p>`)
		return
	}
	var classes []string
	if first := line[0]; !isTile(first) && first.Plain == "" {
		first.Text = strings.TrimLeft(first.Text, " ")
		if indent := len(line[0].Text) - len(first.Text); indent > 0 {
			classes = append(classes, fmt.Sprint("in", min((indent+1)/2*2, deepestIndent)))
			line = append(text.Line{first}, line[1:]...)
		}
	}
	if slices.ContainsFunc(line, func(s text.Span) bool { return s.Role == text.Quote }) {
		classes = append(classes, "said")
	}
	if line[0].Role == text.Title {
		classes = append(classes, "heading")
	}
	p.raw("<p" + classAttribute(classes...) + ">")
	p.spans(line)
	p.raw("</p>")
}

func (p *pen) table(table text.Table) {
	var widths []int
	for _, row := range table {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], p.lineWidth(cell))
		}
	}
	if len(widths) == 0 {
		return
	}
	needed := min(widths[len(widths)-1], narrowestColumn)
	for _, width := range widths[:len(widths)-1] {
		needed += width + 2
	}
	if needed > phoneColumns-tableMargin {
		p.raw(`<table class="stacks">`)
	} else {
		p.raw("<table>")
	}
	for _, row := range table {
		p.raw("<tr>")
		for _, cell := range row {
			p.raw("<td>")
			p.spans(cell)
			p.raw("</td>")
		}
		p.raw("</tr>")
	}
	p.raw("</table>")
}

func (p *pen) choices(buttons text.Buttons) {
	for _, span := range buttons {
		class, label := "button", escape(span.Text)
		if span.Role == text.Good {
			class += " primary"
		}
		switch command := command(span); {
		case command == "":
			p.rawf(`<button type="button" class="%s" disabled>%s</button>`, class, label)
		case strings.HasSuffix(command, " "):
			p.rawf(`<button type="button" class="%s" data-opening="%s" data-heading="%s">%s</button>`, class, escape(command), escape(span.Spoken), label)
		case span.Role == text.Strong:
			p.rawf(`<button type="button" class="%s" data-command="%s" aria-current="true">%s</button>`, class, escape(command), label)
		default:
			p.button(class, label, span.Spoken, command)
		}
	}
}

func (p *pen) slider(s text.Slider) {
	label := escape(s.Label)
	p.rawf(`<div class="slider"><input type="range" min="1" max="%d" value="%d" aria-label="%s" data-prefix="%s">`+
		`<span class="count">%s %d of %d</span></div>`, s.Max, s.Value, label, escape(s.Command), label, s.Value, s.Max)
}

func (p *pen) clip(doc text.Doc) {
	p.raw(`<div class="clip"><div>`)
	p.doc(doc)
	p.rawf(`</div><button type="button" class="button" data-copy="%s">Copy</button></div>`,
		html.EscapeString(strings.Join(p.copied(doc), "\n")))
}

// copied returns a Doc's lines as they should be pasted elsewhere, which is
// without colour or shape: there a tile's Plain form has to tell its role.
func (p *pen) copied(doc text.Doc) (lines []string) {
	flatten := func(line text.Line) string {
		var b strings.Builder
		for _, span := range line {
			if isTile(span) && span.Plain != "" {
				b.WriteString(text.Clean(span.Plain))
			} else {
				b.WriteString(p.shown(span))
			}
		}
		return b.String()
	}
	for _, block := range doc {
		switch b := block.(type) {
		case text.Line:
			lines = append(lines, flatten(b))
		case text.Table:
			for _, row := range b {
				cells := make([]string, len(row))
				for i, cell := range row {
					cells[i] = flatten(cell)
				}
				lines = append(lines, strings.Join(cells, "  "))
			}
		case text.Picture:
			for _, row := range b.Rows {
				lines = append(lines, flatten(row))
			}
			if len(b.Legend) > 0 {
				lines = append(lines, flatten(b.Legend))
			}
		case text.Drawing:
			lines = append(lines, p.copied(text.Doc{b.Picture})...)
		case text.Clip:
			lines = append(lines, p.copied(text.Doc(b))...)
		}
	}
	return lines
}

func (p *pen) lineWidth(line text.Line) (width int) {
	for _, span := range line {
		width += p.width(span)
	}
	return width
}

// width is a span's columns. A tile is as wide as on a terminal, whatever it shows.
func (p *pen) width(span text.Span) int {
	if isTile(span) && span.Plain != "" {
		return uniseg.StringWidth(text.Clean(span.Plain))
	}
	return uniseg.StringWidth(p.shown(span))
}

func classAttribute(classes ...string) string {
	if joined := strings.TrimSpace(strings.Join(classes, " ")); joined != "" {
		return ` class="` + joined + `"`
	}
	return ""
}
