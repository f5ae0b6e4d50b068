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
	tiled := p.onBoard && len(pic.Tiles) > 0
	if p.viewer.ScreenReader {
		p.sentences(pic.Spoken)
		if !anySpan(pic.Rows, isClickable) && !tiled {
			return
		}
	}
	p.raw(`<div class="picture">`)
	columns := p.columns(pic.Rows)
	switch {
	case tiled:
		p.tiles(pic.Tiles)
	case len(pic.Narrow) == 0 || columns <= phoneColumns:
		p.rows("", pic.Rows)
	case p.viewer.Width > 0 && columns > p.viewer.Width:
		p.rows("", pic.Narrow)
	default: // the script shows the one that fits
		p.rows("wide", pic.Rows)
		p.rows("narrow", pic.Narrow)
	}
	if len(pic.Legend) > 0 && !p.onBoard {
		p.legend(pic.Legend)
	}
	p.unseen(pic)
	p.raw("</div>")
}

// unseen gives a picture's sentences to a screen reader that has not made itself known.
func (p *pen) unseen(pic text.Picture) {
	if !p.viewer.ScreenReader && len(pic.Spoken) > 0 {
		p.raw(`<div class="unseen">`)
		p.sentences(pic.Spoken)
		p.raw("</div>")
	}
}

// legend keeps each tile on one line with the words after it.
func (p *pen) legend(line text.Line) {
	if slices.ContainsFunc(line, isClickable) {
		p.raw(`<p class="legend">`)
	} else {
		p.raw(`<p class="legend" aria-hidden="true">`)
	}
	for len(line) > 0 {
		if len(line) > 1 && isTile(line[0]) {
			p.raw(`<span class="key">`)
			p.spans(line[:2])
			p.raw("</span>")
			line = line[2:]
		} else {
			p.spans(line[:1])
			line = line[1:]
		}
	}
	p.raw("</p>")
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
	seen := map[string]bool{}
	for _, row := range rows {
		p.raw("<div>")
		for len(row) > 0 {
			click, n := command(row[0]), 1
			for n < len(row) && command(row[n]) == click {
				n++
			}
			if click != "" {
				p.cell(row[:n], seen[click])
				seen[click] = true
			} else {
				p.marks(row[:n], clickable)
			}
			row = row[n:]
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}

// cell writes neighbours that share a command as one button. Where that command
// has a button already, as a tall piece does, this one is for the pointer alone.
func (p *pen) cell(spans text.Line, repeated bool) {
	click := command(spans[0])
	p.rawf(`<button type="button" data-command="%s"`, escape(click))
	switch spoken := spans[0].Spoken; {
	case repeated:
		p.raw(` tabindex="-1" aria-hidden="true">`)
	case spoken != "":
		p.rawf(` aria-label="%s: %s">`, escape(spoken), escape(click))
	default:
		p.rawf(` aria-label="%s">`, escape(click))
	}
	p.marks(spans, true)
	p.raw("</button>")
}

func (p *pen) marks(spans text.Line, hide bool) {
	if hide {
		p.raw(`<span aria-hidden="true">`)
		defer p.raw("</span>")
	}
	for _, span := range spans {
		if isTile(span) {
			p.styled(p.face(span))
		} else {
			p.styled(roleClass(span.Role), gridded(p.shown(span)))
		}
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
		case cluster >= "\u2500" && cluster <= "\u259f" && !strings.Contains("─━═", cluster):
			// Lines and blocks stretch to meet the next row.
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
