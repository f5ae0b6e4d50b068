package game

import "math/rand/v2"

// A Deal asks for a puzzle: a level, a day's, or one for practice.
type Deal struct {
	// Level counts from 1. It is 0 for a daily or practice puzzle.
	Level int
	// Seats is how many players oppose each other. With 1, the game plays any
	// opponent itself.
	Seats int
	// Seed is the source of all chance. A day's seed depends only on the game,
	// the date and the server's secret.
	Seed [32]byte
	// Day counts days since 1970 for a daily puzzle, and is otherwise 0.
	Day int
	// Series is a seed that all of a game's daily puzzles share.
	Series [32]byte
}

// Rand returns a new generator at the start of the deal's random sequence.
func (d Deal) Rand() *rand.Rand { return rand.New(rand.NewChaCha8(d.Seed)) }

// Pick chooses one of n things, from 0 to n-1. Daily puzzles go round a secret
// order, so none repeats until all n are used; other deals choose at random.
// It takes time in proportion to n.
func (d Deal) Pick(n int) int {
	if d.Day <= 0 {
		return d.Rand().IntN(n)
	}
	return rand.New(rand.NewChaCha8(d.Series)).Perm(n)[d.Day%n]
}
