package markup

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// widestTile is the last width that the style sheet has a class for.
const widestTile = 12

func isTile(span text.Span) bool { return span.Role.IsTile() }

func roleClass(role text.Role) string {
	words := [...]string{
		text.Title: "title", text.Strong: "strong", text.Faint: "faint", text.Good: "good", text.Near: "near",
		text.Bad: "bad", text.Cool: "cool", text.Name: "name", text.Code: "code", text.Quote: "quote",
		text.Tile: "tile", text.TileFaint: "tile t-faint", text.TileGood: "tile t-good",
		text.TileNear: "tile t-near", text.TileBad: "tile t-bad", text.TileCool: "tile t-cool",
	}
	if int(role) >= len(words) {
		return "tile"
	}
	return words[role]
}

// command returns what a click on the span sends. A player's words send nothing.
func command(span text.Span) string {
	if cleaned := text.Clean(span.Command); span.Role != text.Quote && strings.TrimSpace(cleaned) != "" {
		return cleaned
	}
	return ""
}

// shown returns the form of a span that this viewer sees. A tile needs no
// colour, since its shape tells its role.
func (p *pen) shown(span text.Span) string {
	if span.Plain != "" && (!p.viewer.Unicode || p.viewer.Colors == 0 && !isTile(span)) {
		return text.Clean(span.Plain)
	}
	return text.Clean(span.Text)
}

// spans writes running text.
func (p *pen) spans(line text.Line) {
	for _, span := range line {
		if p.viewer.ScreenReader && span.Spoken != "" {
			span.Text, span.Plain, span.Spoken = span.Spoken, "", ""
			if isTile(span) {
				span.Role = text.Normal
			}
		}
		class, content := p.face(span)
		spoken := span.Spoken
		if isTile(span) {
			spoken = cmp.Or(spoken, span.Plain)
		}
		switch {
		case content == "" && spoken == "":
		case command(span) != "":
			if trimmed := strings.TrimLeft(content, " "); !isTile(span) { // padding is no part of a link
				p.raw(content[:len(content)-len(trimmed)])
				content = trimmed
			}
			p.button(class, content, spoken, command(span))
		case span.Role == text.Name && mud.CouldBeName(content):
			p.rawf(`<button type="button" class="name" data-player-name="%s">%[1]s</button>`, content)
		case spoken != "":
			p.rawf(`<span%s aria-hidden="true">%s</span><span class="unseen">%s</span>`,
				classAttribute(class), content, escape(spoken))
		case span.Role == text.Quote:
			p.raw(`<bdi class="quote">` + content + "</bdi>")
		default:
			p.styled(class, content)
		}
	}
}

// face returns a span's classes and its content as HTML.
func (p *pen) face(span text.Span) (class, content string) {
	class, content = roleClass(span.Role), p.shown(span)
	if !isTile(span) {
		return class, escape(content)
	}
	width := p.width(span)
	if width > widestTile {
		spare := max(width-uniseg.StringWidth(content), 0)
		return class, strings.Repeat(" ", spare/2) + escape(content) + strings.Repeat(" ", spare-spare/2)
	}
	// A tile centres what it shows. A space keeps an empty one on the baseline.
	return fmt.Sprint(class, " w", width), escape(cmp.Or(strings.TrimSpace(content), " "))
}

func (p *pen) styled(class, content string) {
	if class == "" {
		p.raw(content)
	} else {
		p.raw(`<span class="` + class + `">` + content + "</span>")
	}
}

// button marks one that only fills the command box, so that it looks unlike one that acts.
func (p *pen) button(class, content, label, command string) {
	if strings.HasSuffix(command, " ") {
		class += " fills"
	}
	p.rawf(`<button type="button"%s data-command="%s"`, classAttribute(class), escape(command))
	if label != "" {
		p.rawf(` aria-label="%s"`, escape(label))
	}
	p.raw(">" + content + "</button>")
}
