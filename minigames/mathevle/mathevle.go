// Package mathevle is a daily number game: find an equation of eight characters
// in six guesses.
package mathevle

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/grid"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id        = "mathevle"
	length    = 8
	digits    = "1234567890"
	operators = "+-*/"
	example   = "48-32=16"
)

//go:embed poster.svg
var poster string

// New returns the game.
func New() game.Game[puzzle] { return mathevle{} }

type mathevle struct{}

type puzzle struct {
	Answer string `json:"answer"`
}

func (mathevle) Info() game.Info {
	return game.Info{
		ID:     id,
		Title:  "Mathevle",
		Blurb:  "Find the eight-character equation in six guesses.",
		Credit: "After Richard Mann's Nerdle, itself after Josh Wardle's Wordle.",
		Rules: text.Doc{
			text.Linef("Find the equation in six guesses. It has eight characters, from 0 to 9 and + - * / =. " +
				"Each guess is marked character by character. If the answer is 52-34=18:"),
			text.Line{}, grid.Sample("52-34=18", example), text.Line{},
			text.Linef("The minus, 3, equals and 1 are in place. The 4, 8 and 2 belong elsewhere, and 6 is absent. " +
				"A character is marked only as often as the answer has it."),
			text.Line{},
			text.Linef("A guess must be true, with just a number on the right. One that is not costs nothing. " +
				"Multiplying and dividing come before adding and subtracting, and fractions are exact: 3/2*8=12."),
			text.Line{},
			text.Linef("The answer has a whole number of 0 or more on the right, and no leading zero, lone zero or sign on the left. " +
				"Its terms or factors in another order win too: 20+10=30 for 10+20=30."),
		},
		Poster:      poster,
		Unit:        "guesses",
		RulesNumber: 1,
		Verbs:       []game.Verb{{Name: grid.Verb, Args: "EQUATION", Help: "Guess a true equation of eight characters", Example: example}},
		Daily:       true,
		Hidden:      true,
	}
}

func (mathevle) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	all := answers()
	return puzzle{all[deal.Pick(len(all))]}, nil
}

func (mathevle) Start(_ context.Context, p puzzle) (game.Match, error) {
	if check(p.Answer) != nil {
		return nil, fmt.Errorf("the stored answer %q is not a true equation of eight characters", p.Answer)
	}
	return &match{Grid: grid.Grid{Answer: p.Answer, Style: grid.Style{
		Command: id,
		Args:    "EQUATION",
		Goal:    "Find the equation in six guesses. Each guess is a true one of eight characters, such as " + example + ".",
		Keys:    []string{digits, operators + "="},
	}}}, nil
}
