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
	p.forms(forms, len(doc) > 1 || slices.ContainsFunc(forms, isLong))
	for _, block := range doc {
		switch b := block.(type) {
		case text.Keypad:
			p.keypad(b)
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

// isLong reports whether a form's choices take so much of a phone that it cannot stay open.
func isLong(form text.Form) bool {
	const oneRow = 30 // characters
	return slices.ContainsFunc(form.Fields, func(f text.Field) bool { return len(text.Line(f.Choices).String()) > oneRow })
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

// forms writes some forms, which may each be behind a tab.
func (p *pen) forms(forms []text.Form, tabbed bool) {
	if len(forms) == 0 {
		return
	}
	p.raw(`<div class="forms">`)
	for _, form := range forms {
		if len(form.Fields) > 0 {
			p.form(form)
		}
	}
	// The tabs come last and so lowest, where they stay still as forms open above them.
	if tabbed || len(forms[0].Fields) == 0 {
		p.raw(`<div class="tabs">`)
		for _, form := range forms {
			if label := escape(form.Label); len(form.Fields) == 0 {
				p.button("button", label, "", form.Command)
			} else {
				p.rawf(`<button type="button" class="button" data-tab="%s" aria-expanded="false">%[1]s</button>`, label)
			}
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}

func (p *pen) form(form text.Form) {
	label := escape(form.Label)
	p.rawf(`<div class="form" role="group" aria-label="%s" data-form="%[1]s" data-stem="%s">`, label, escape(form.Command))
	for _, field := range form.Fields {
		p.rawf(`<div class="field" role="toolbar" aria-label="%s" data-prefix="%s" data-least="%d" data-most="%d">`,
			escape(cmp.Or(field.Label, form.Label)), escape(field.Prefix), field.Least, max(field.Most, 1))
		p.styled("caption", escape(field.Label))
		if slices.ContainsFunc(field.Choices, func(choice text.Span) bool { return p.width(choice) > 2 }) {
			p.raw("<div>")
		} else {
			p.raw(`<div class="short">`)
		}
		for _, choice := range field.Choices {
			p.rawf(`<button type="button"%s data-choice="%s" aria-pressed="false" aria-label="%s">%s</button>`,
				classAttribute("choice", choiceClass(choice.Role)), escape(cmp.Or(choice.Command, choice.Text)),
				escape(cmp.Or(choice.Spoken, choice.Text)), escape(choice.Text))
		}
		p.raw("</div></div>")
	}
	p.rawf(`<button type="button" class="button primary send">%s</button></div>`, label)
}

// choiceClass gives a choice its role's ink. Its ground is kept for showing that it is chosen.
func choiceClass(role text.Role) string {
	return strings.TrimPrefix(strings.TrimPrefix(roleClass(role), "tile"), " t-")
}
