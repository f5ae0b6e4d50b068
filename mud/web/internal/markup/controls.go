package markup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// controls writes a game's ways to move: any captions that lead them, and then
// its forms, under one row of tabs.
func (p *pen) controls(doc text.Doc) {
	for len(doc) > 0 && isCaption(doc[0]) {
		p.doc(doc[:1])
		doc = doc[1:]
	}
	var forms []text.Form
	for _, block := range doc {
		if form, ok := block.(text.Form); ok {
			forms = append(forms, form)
		}
	}
	p.forms(forms, len(doc) > 1)
	for _, block := range doc {
		switch b := block.(type) {
		case text.Keypad:
			p.keypad(b)
		case text.Editor:
			p.editor(b)
		case text.Line:
			if isCaption(b) {
				p.paragraph(b)
				continue
			}
			p.raw(`<div class="offers">`)
			p.buttons(b, len(b) == 1)
			p.raw("</div>")
		default:
			p.doc(text.Doc{block})
		}
	}
}

func isCaption(block text.Block) bool {
	line, ok := block.(text.Line)
	return ok && !slices.ContainsFunc(line, isClickable)
}

// buttons writes each command as a button, and any words between them as labels.
// A risky one is primary too if it is the game's main move.
func (p *pen) buttons(spans []text.Span, mainMove bool) {
	for _, span := range spans {
		shown, class := escape(strings.TrimSpace(span.Text)), "button"
		risky := span.Role == text.Bad
		if span.Role == text.Good || span.Role == text.Strong || risky && mainMove {
			class += " primary"
		}
		switch {
		case isClickable(span) && risky:
			p.rawf(`<button type="button" class="%s risky" data-command="%s" aria-label="%s" data-cost="%s">%s</button>`,
				class, escape(command(span)), cmp.Or(escape(span.Spoken), shown), escape(span.Plain), shown)
		case isClickable(span):
			p.button(class, shown, span.Spoken, command(span))
		case strings.Trim(shown, ",.") != "":
			p.styled("caption", shown)
		}
	}
}

func (p *pen) keypad(pad text.Keypad) {
	p.rawf(`<div class="keypad" role="toolbar" aria-label="Keys" data-stem="%s" data-length="%d">`, escape(pad.Command), pad.Length)
	p.raw(`<output class="word" aria-live="off"></output>`)
	for i, row := range pad.Rows {
		last := i == len(pad.Rows)-1
		p.raw("<div>")
		if last {
			p.raw(`<button type="button" class="enter" data-key="Enter">Enter</button>`)
		}
		for _, key := range row {
			p.rawf(`<button type="button"%s data-key="%s" aria-label="%s">%[2]s</button>`,
				classAttribute(roleClass(key.Role)), escape(key.Text), escape(cmp.Or(key.Spoken, key.Text)))
		}
		if last {
			p.raw(`<button type="button" class="erase" data-key="Backspace" aria-label="Erase"></button>`)
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}
