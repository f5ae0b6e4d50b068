// Package grid is the board of a guessing game: six tries at a secret string of
// ASCII, each marked character by character.
package grid

import (
	"context"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// Tries is how many guesses a player has.
const Tries = 6

// Verb is the name of the verb that makes a guess.
const Verb = "guess"

// A Mark says how one character of a guess relates to the answer.
type Mark uint8

// The marks, from the least news to the best.
const (
	untried Mark = iota
	Absent
	Elsewhere
	InPlace
)

// A Row is a guess and its marks.
type Row struct {
	Guess string
	Marks []Mark
}

// A Style is what sets one guessing game's board apart from another's.
type Style struct {
	Command string   // the game's ID
	Args    string   // what follows the verb: "WORD"
	Goal    string   // a sentence
	Keys    []string // the keyboard's rows, which hold every character in play
}

// A Grid is the guesses made at one answer. A game's match embeds it, and adds
// a Play that decides which guesses are allowed.
type Grid struct {
	Style  Style
	Answer string
	Rows   []Row
}

// Add records a guess, which must be as long as the answer.
func (g *Grid) Add(guess string) {
	g.Rows = append(g.Rows, Row{guess, mark(g.Answer, guess)})
}

// Solutions makes the match a [game.Solver].
func (g *Grid) Solutions(context.Context) ([][]game.Move, error) {
	return [][]game.Move{{{Verb: Verb, Args: g.Answer}}}, nil
}

// mark lets each character of the answer vouch for one character of the guess:
// the one in its place if there is one, or else the leftmost.
func mark(answer, guess string) []Mark {
	marks := slices.Repeat([]Mark{Absent}, len(guess))
	var spare [256]int
	for i := range marks {
		if guess[i] == answer[i] {
			marks[i] = InPlace
		} else {
			spare[answer[i]]++
		}
	}
	for i := range marks {
		if marks[i] == Absent && spare[guess[i]] > 0 {
			marks[i] = Elsewhere
			spare[guess[i]]--
		}
	}
	return marks
}

func (g *Grid) outcome() game.Outcome {
	switch n := len(g.Rows); {
	case n > 0 && g.Rows[n-1].Guess == g.Answer:
		return game.Won
	case n >= Tries:
		return game.Lost
	}
	return game.Playing
}

// A keyboard has the best mark that each character has had.
type keyboard [256]Mark

func (g *Grid) known() (best keyboard) {
	for _, row := range g.Rows {
		for i, m := range row.Marks {
			best[row.Guess[i]] = max(best[row.Guess[i]], m)
		}
	}
	return best
}
