// Package hilo is a daily game for Parlor: find the number.
package hilo

import (
	"context"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// New returns the game. Its puzzle is an int, the secret; a struct would do too.
func New() game.Game[int] { return rules{} }

type rules struct{}

func (rules) Info() game.Info {
	return game.Info{
		ID: "hilo", Title: "Hilo", Blurb: "Find the number.", Daily: true, Hidden: true, Unit: "guesses",
		Rules: text.Doc{text.Linef("Find a number from 1 to 100 in 7 guesses. You hear if each is high or low.")},
		Verbs: []game.Verb{{Name: "guess", Args: "NUMBER", Help: "Try a number", Example: "50"}},
	}
}

func (rules) Deal(_ context.Context, deal game.Deal) (int, error) { return 1 + deal.Pick(100), nil }

func (rules) Start(_ context.Context, n int) (game.Match, error) { return &match{secret: n}, nil }

// A match is one attempt. The engine saves the moves, and replays them.
type match struct{ secret, last, tries int }

func (m *match) Play(_ context.Context, move game.Move) error {
	n, err := strconv.Atoi(move.Args)
	if err != nil || n < 1 || n > 100 {
		return text.Refusef("Guess a whole number from 1 to 100.")
	}
	m.last, m.tries = n, m.tries+1
	return nil
}

func (m *match) View(context.Context, int) (game.View, error) {
	view := game.View{
		Goal:  text.Linef("Find my number, from 1 to 100."),
		Board: text.Doc{text.Linef("Guesses used: %d of 7.", m.tries)},
		Next:  text.Line{text.Str("Type "), text.Usage("hilo guess", "NUMBER")},
		Score: m.tries, Summary: "after " + text.Count(m.tries, "guess"),
		Share: text.Doc{text.Linef("%d/7", m.tries)}, Reveal: text.Doc{text.Linef("Answer: %d", m.secret)},
	}
	switch {
	case m.last == m.secret:
		view.Outcome = game.Won
	case m.tries == 7:
		view.Outcome = game.Lost
	case m.last > m.secret:
		view.Status = text.Line{text.Near.Strf("%d is too high.", m.last)}
	case m.last > 0:
		view.Status = text.Line{text.Cool.Strf("%d is too low.", m.last)}
	}
	return view, nil
}
