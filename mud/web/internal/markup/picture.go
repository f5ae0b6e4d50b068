package markup

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud/text"
)

// picture writes a drawing for the eye and its sentences for a screen reader,
// which gets nothing else of it but the cells that can be clicked.
func (p *pen) picture(pic text.Picture) {
	if p.viewer.ScreenReader {
		p.sentences(pic.Spoken)
		if !anySpan(pic.Rows, isClickable) {
			return
		}
	}
	p.raw(`<div class="picture">`)
	columns := p.columns(pic.Rows)
	switch {
	case len(pic.Narrow) == 0 || columns <= phoneColumns:
		p.rows("", pic.Rows)
	case p.viewer.Width > 0 && columns > p.viewer.Width:
		p.rows("", pic.Narrow)
	default: // the script shows the one that fits
		p.rows("wide", pic.Rows)
		p.rows("narrow", pic.Narrow)
	}
	if len(pic.Legend) > 0 {
		p.raw(`<p class="legend"`)
		if !anySpan([]text.Line{pic.Legend}, isClickable) {
			p.raw(` aria-hidden="true"`)
		}
		p.raw(">")
		p.spans(pic.Legend)
		p.raw("</p>")
	}
	if !p.viewer.ScreenReader && len(pic.Spoken) > 0 {
		p.raw(`<div class="unseen">`)
		p.sentences(pic.Spoken)
		p.raw("</div>")
	}
	p.raw("</div>")
}

func (p *pen) sentences(sentences []string) {
	for _, sentence := range sentences {
		p.raw("<p>" + escape(sentence) + "</p>")
	}
}

func (p *pen) rows(form string, rows []text.Line) {
	clickable, tiled := anySpan(rows, isClickable), ""
	if anySpan(rows, isTile) {
		tiled = "tiled"
	}
	p.rawf(`<div%s data-columns="%d"`, classAttribute("rows", form, tiled), p.columns(rows))
	if clickable {
		p.raw(` role="toolbar" aria-label="Board">`)
	} else {
		p.raw(` aria-hidden="true">`)
	}
	for _, row := range rows {
		p.raw("<div>")
		for _, span := range row {
			p.cell(span, clickable)
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}

func (p *pen) cell(span text.Span, amongButtons bool) {
	class, content := p.face(span)
	if !isTile(span) {
		content = gridded(p.shown(span))
	}
	switch {
	case content == "":
	case isClickable(span):
		label := command(span)
		if span.Spoken != "" {
			label = span.Spoken + ": " + label
		}
		p.button(class, content, label, command(span))
	case amongButtons && (class != "" || strings.TrimSpace(content) != ""):
		p.rawf(`<span%s aria-hidden="true">%s</span>`, classAttribute(class), content)
	default:
		p.styled(class, content)
	}
}

// gridded returns s as HTML in which each character takes the columns that it
// would on a terminal, though a browser may find it in a font of another width.
func gridded(s string) string {
	var b strings.Builder
	for state := -1; s != ""; {
		var cluster string
		var width int
		cluster, s, width, state = uniseg.FirstGraphemeClusterInString(s, state)
		switch {
		case len(cluster) == 1:
			b.WriteString(escape(cluster))
		case width > 1:
			b.WriteString(`<i class="w2">` + escape(cluster) + "</i>")
		case cluster >= "\u2500" && cluster <= "\u259f": // lines and blocks stretch to meet the next row
			b.WriteString(`<i class="box">` + escape(cluster) + "</i>")
		case width == 1:
			b.WriteString("<i>" + escape(cluster) + "</i>")
		}
	}
	return b.String()
}

func (p *pen) columns(rows []text.Line) (widest int) {
	for _, row := range rows {
		widest = max(widest, p.lineWidth(row))
	}
	return widest
}

func isClickable(span text.Span) bool { return command(span) != "" }

func anySpan(rows []text.Line, is func(text.Span) bool) bool {
	return slices.ContainsFunc(rows, func(row text.Line) bool { return slices.ContainsFunc(row, is) })
}
