package mathevle

import (
	"context"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/grid"
	"github.com/parlor-mud/parlor/mud/text"
)

type match struct {
	grid.Grid
	reordered string // the winning guess, if it was the answer in another order
}

func (m *match) Play(_ context.Context, move game.Move) error {
	guess := strings.Map(tidy, move.Args)
	if err := check(guess); err != nil {
		return err
	}
	if guess != m.Answer && canonical(guess) == canonical(m.Answer) {
		m.reordered, guess = guess, m.Answer
	}
	m.Add(guess)
	return nil
}

func (m *match) View(context.Context, int) (game.View, error) {
	v := m.Show()
	if m.reordered != "" {
		v.Report = text.Doc{text.Linef("%s is the answer in another order, so it counts.", m.reordered)}
	}
	return v, nil
}

// tidy drops spaces, and reads the other usual ways to write an operator.
func tidy(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return -1
	case r == 'x', r == 'X', r == '×':
		return '*'
	case r == '÷':
		return '/'
	case r == '−':
		return '-'
	}
	return r
}

// check refuses all but a true equation of the right length with a number on the right.
func check(equation string) error {
	refuse := func(format string, args ...any) error { return text.Refusef(format+" That cost no guess.", args...) }
	switch {
	case equation == "":
		return text.Refuse(text.Str("Guess an equation, as in "), text.Example(id+" "+grid.Verb+" "+example), text.Str("."))
	case strings.Trim(equation, digits+operators+"=") != "":
		return refuse("Use only the digits and + - * / =.")
	case len(equation) != length:
		return refuse("A guess has eight characters, counting the =, and that has %d.", len(equation))
	case strings.Count(equation, "=") != 1:
		return refuse("An equation needs exactly one =, as in %s.", example)
	}
	left, right, _ := strings.Cut(equation, "=")
	steps, result := parse(left), parse(right)
	switch value := evaluate(steps); {
	case len(result) != 1:
		return refuse("Put just a number on the right of the =, as in %s.", example)
	case steps == nil:
		return refuse("A number is missing on the left of the =.")
	case value.den == 0:
		return refuse("%s divides by zero, so it has no value.", left)
	case value.num != result[0].n*value.den:
		return refuse("%s is %s, not %s.", left, value, right)
	}
	return nil
}
