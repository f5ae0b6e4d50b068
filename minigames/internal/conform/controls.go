package conform

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// controls returns what a seat that is due could tap.
func (a *attempt) controls(seat int) (text.Doc, error) {
	if a.Sandboxed { // whose view may bring them, and is then held to the same
		_, _ = ask(a.match, rules.Request{Op: rules.OpView, Seat: seat, Controls: true})
	}
	reply, err := ask(a.match, rules.Request{Op: rules.OpControls, Seat: seat})
	doc := reply.Doc
	if err != nil {
		return nil, a.fail("Controls must work for a seat that may move", "seat %d: %v", seat, err)
	}
	if err := a.inspect(fmt.Sprintf("the controls of seat %d", seat), doc); err != nil || len(doc) == 0 {
		return nil, err
	}
	return doc, a.unchanged("Controls must not change the match", "Controls")
}

// inspectControl returns what would keep a keypad or form from being sent, or nil.
func inspectControl(block text.Block) *fault {
	broken := func(format string, args ...any) *fault {
		return &fault{rule: "a keypad or form must be able to send a command", detail: fmt.Sprintf(format, args...)}
	}
	var command string
	switch b := block.(type) {
	case text.Keypad:
		command = b.Command
		if b.Length < 1 || len(b.Rows) == 0 {
			return broken("the keypad for %q needs a Length and some Rows", command)
		}
	case text.Form:
		command = b.Command
		if b.Label == "" {
			return broken("the form for %q has no Label", command)
		}
		for _, field := range b.Fields {
			if field.Least > min(max(field.Most, 1), len(field.Choices)) {
				return broken("the field %q of %q needs %d of %s, and takes at most %d",
					field.Label, command, field.Least, text.Count(len(field.Choices), "choice"), max(field.Most, 1))
			}
		}
	}
	if strings.TrimSpace(command) == "" {
		return broken("a %T has no Command", block)
	}
	return nil
}

// taps returns the whole commands in a doc, and a few ways to fill in each form.
func taps(doc text.Doc, dice *rand.Rand) (all []string) {
	const fillings = 3
	for _, command := range links.Commands(doc) {
		if !strings.HasSuffix(command, " ") {
			all = append(all, command)
		}
	}
	for _, block := range doc {
		if form, ok := block.(text.Form); ok {
			for range fillings {
				all = append(all, fill(form, dice))
			}
		}
	}
	return all
}

func fill(form text.Form, dice *rand.Rand) string {
	words := []string{form.Command}
	for _, field := range form.Fields {
		var chosen []string
		for _, i := range dice.Perm(len(field.Choices))[:min(max(field.Least, 1), len(field.Choices))] {
			chosen = append(chosen, cmp.Or(field.Choices[i].Command, field.Choices[i].Text))
		}
		if len(chosen) > 0 {
			words = append(words, strings.TrimSpace(field.Prefix+" "+strings.Join(chosen, ",")))
		}
	}
	return strings.Join(words, " ")
}
