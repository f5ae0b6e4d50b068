package markup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// forms puts each form behind a tab, unless it is short and the only control, or
// is the first and is filled in on the board.
func (p *pen) forms(forms []text.Form, several bool) {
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
	if several || len(forms[0].Fields) == 0 || isLong(forms[0]) || len(forms[0].Also) > 0 {
		p.raw(`<div class="tabs">`)
		for i, form := range forms {
			p.tab(form, i == 0 && slices.ContainsFunc(form.Fields, isOnBoard))
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}

func isOnBoard(field text.Field) bool { return field.OnBoard }

// isLong reports whether a form's choices take so much of a phone that it cannot stay open.
func isLong(form text.Form) bool {
	const oneRow = 30 // characters
	return slices.ContainsFunc(form.Fields, func(f text.Field) bool { return !f.OnBoard && len(text.Line(f.Choices).String()) > oneRow })
}

func (p *pen) tab(form text.Form, staysOpen bool) {
	label := escape(form.Label)
	if len(form.Fields) == 0 {
		p.button("button", label, "", form.Command)
		return
	}
	if !staysOpen {
		p.rawf(`<button type="button" class="button" data-tab="%s" aria-expanded="false">%[1]s</button>`, label)
	}
	for _, also := range form.Also {
		if stem := command(also); stem != "" {
			p.rawf(`<button type="button" class="button also" data-of="%s" data-stem="%s">%s</button>`, label, escape(stem), escape(also.Text))
		}
	}
}

func (p *pen) form(form text.Form) {
	label, class := escape(form.Label), "form"
	if slices.ContainsFunc(form.Fields, isOnBoard) {
		class += " on-board"
	}
	p.rawf(`<div class="%s" role="group" aria-label="%s" data-form="%[2]s" data-stem="%s">`, class, label, escape(form.Command))
	for _, field := range form.Fields {
		if field.OnBoard {
			p.slot(field)
			continue
		}
		p.rawf(`<div class="field" role="toolbar" aria-label="%s"`, escape(cmp.Or(field.Label, form.Label)))
		p.fieldHead(field)
		if slices.ContainsFunc(field.Choices, func(choice text.Span) bool { return p.width(choice) > 2 }) {
			p.raw("<div>")
		} else {
			p.raw(`<div class="short">`)
		}
		for _, choice := range field.Choices {
			p.rawf(`<button type="button"%s data-choice="%s" aria-pressed="false" aria-label="%s">%s</button>`,
				classAttribute("choice", choiceClass(choice.Role)), choiceValue(choice),
				escape(cmp.Or(choice.Spoken, choice.Text)), escape(choice.Text))
		}
		p.raw("</div></div>")
	}
	p.rawf(`<button type="button" class="button primary send">%s</button></div>`, label)
}

// fieldHead ends a field's opening tag, and writes its caption.
func (p *pen) fieldHead(field text.Field) {
	p.rawf(` data-prefix="%s" data-least="%d" data-most="%d">`, escape(field.Prefix), field.Least, max(field.Most, 1))
	p.styled("caption", escape(field.Label))
}

// slot writes a field that is filled in on the board: a button that shows what has been chosen.
func (p *pen) slot(field text.Field) {
	var offered []string
	for _, choice := range field.Choices {
		offered = append(offered, choiceValue(choice))
	}
	p.rawf(`<button type="button" class="field slot" aria-pressed="false" data-offered="%s"`, strings.Join(offered, "&#10;"))
	p.fieldHead(field)
	p.raw(`<output aria-live="off"></output></button>`)
}

func choiceValue(choice text.Span) string { return escape(cmp.Or(choice.Command, choice.Text)) }

// choiceClass gives a choice its role's ink. Its ground is kept for showing that it is chosen.
func choiceClass(role text.Role) string {
	return strings.TrimPrefix(strings.TrimPrefix(roleClass(role), "tile"), " t-")
}
