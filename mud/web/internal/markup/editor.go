package markup

import (
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// An Edit is a [text.Edit] as program.js takes it.
type Edit struct {
	Text   string `json:"text,omitempty"`
	Choice string `json:"choice,omitempty"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	HTML   string `json:"html,omitempty"`
}

// DrawEdit draws what an edit shows, for a viewer with these settings.
func DrawEdit(e text.Edit, viewer mud.Terminal) *Edit {
	return &Edit{Text: strings.Join(e.Lines, "\n"), Choice: e.Choice, From: e.From, To: e.To, HTML: Draw(e.Shown, viewer)}
}

// editor writes the parts that program.js puts round its box.
func (p *pen) editor(e text.Editor) {
	p.raw(`<template class="editor"><div class="tools">`)
	if len(e.Field.Choices) > 0 {
		p.rawf(`<label>%s <select data-prefix="%s">`, escape(e.Field.Label), escape(e.Field.Prefix))
		for _, choice := range e.Field.Choices {
			p.rawf(`<option value="%s">%s</option>`, choiceValue(choice), escape(choice.Text))
		}
		p.raw("</select></label>")
	}
	for _, tool := range e.Tools {
		if isClickable(tool) {
			p.rawf(`<button type="button" class="button" data-command="%s" data-heading="%s">%s</button>`,
				escape(command(tool)), escape(tool.Spoken), escape(tool.Text))
		}
	}
	p.raw(`</div><div class="words">`)
	for _, row := range e.Keys {
		p.raw("<div>")
		for _, key := range row {
			p.rawf(`<button type="button" data-word="%s">%[1]s</button>`, escape(key))
		}
		p.raw("</div>")
	}
	p.raw(`</div><div class="actions">`)
	for _, action := range e.Actions {
		if isClickable(action) {
			p.rawf(`<button type="button" class="button" data-stem="%s">%s</button>`, escape(command(action)), escape(action.Text))
		}
	}
	p.raw("</div></template>")
}
