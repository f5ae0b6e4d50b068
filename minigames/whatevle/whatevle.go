// Package whatevle is a daily word game: find five letters in six guesses.
package whatevle

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/grid"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id       = "whatevle"
	hardVerb = "hard"
)

//go:embed poster.svg
var poster string

// New returns the game.
func New() game.Game[puzzle] { return whatevle{} }

type whatevle struct{}

// A puzzle holds the word itself, so that it outlives a change to the lists.
type puzzle struct {
	Answer string `json:"answer"`
}

func (whatevle) Info() game.Info {
	return game.Info{
		ID:    id,
		Title: "Whatevle",
		Blurb: "Find the five-letter word in six guesses.",
		Credit: "After Josh Wardle's Wordle. Words from SCOWL, copyright 2000-2011 Kevin Atkinson, which includes " +
			"the UK Advanced Cryptics Dictionary, copyright (c) J Ross Beresford 1993-1999, all rights reserved.",
		Rules: text.Doc{
			text.Linef("Find the five-letter word in six guesses. Each guess is marked letter by letter. If the word is CRANE:"),
			text.Line{}, grid.Sample("crane", "eerie"), text.Line{},
			text.Linef("The last E is in place, R belongs elsewhere, and I is absent. " +
				"So are the first two Es, because CRANE has only one."),
			text.Line{},
			text.Linef("The keyboard shows the best news of each letter, and rubs out those that are absent. " +
				"A word that is not in the list costs no guess. The answer is a common word in American spelling, " +
				"and never a plain plural or past tense."),
			text.Line{},
			text.Line{
				text.Str("For a stiffer game, type "), text.Example(id + " " + hardVerb),
				text.Str(" before your first guess. Letters in place must then stay there, and every letter found must be used."),
			},
		},
		Poster:      poster,
		Unit:        "guesses",
		RulesNumber: 1,
		Verbs: []game.Verb{
			{Name: grid.Verb, Args: "WORD", Help: "Guess a five-letter word", Example: "crane"},
			{Name: hardVerb, Args: "[off]", Help: "Make every guess use the clues so far"},
		},
		Daily:  true,
		Hidden: true,
	}
}

func (whatevle) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	return puzzle{answers.at(deal.Pick(answers.len()))}, nil
}

func (whatevle) Start(_ context.Context, p puzzle) (game.Match, error) {
	if len(p.Answer) != wordLength || !lettersOnly(p.Answer) {
		return nil, fmt.Errorf("the stored answer %q is not five letters", p.Answer)
	}
	return &match{Grid: grid.Grid{Answer: p.Answer, Style: grid.Style{
		Command: id,
		Args:    "WORD",
		Goal:    "Find the five-letter word in six guesses.",
		Keys:    []string{"qwertyuiop", "asdfghjkl", "zxcvbnm"},
	}}}, nil
}
