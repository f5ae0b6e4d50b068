package game

import (
	"encoding/binary"
	"math/rand/v2"
	"strings"
)

// ArchiveDays is how far back a player can open past days' puzzles.
const ArchiveDays = 1000

// A Deal asks for a puzzle: a level, a day's, or one for practice or a table.
type Deal struct {
	// Level is one of the game's, from 1. It is 0 for a daily or practice puzzle,
	// which only a game with Info.Daily is asked for, and in a game only for tables.
	Level int
	// Seats is how many players oppose each other. With 1, the game plays any
	// opponent itself.
	Seats int
	// Seed is the source of all chance. A day's seed depends only on the game,
	// the date and the server's secret.
	Seed [32]byte
	// Day counts days since 1970 for a daily puzzle, and is otherwise 0. It lets a
	// game make some weekdays harder.
	Day int
	// Series is a seed that all of a game's daily puzzles share, for [Deal.Pick].
	Series [32]byte

	// Options has the choice made for each of [Info.Options]: "wild=off dice=5".
	Options string
}

// Option returns the choice that was made for one of [Info.Options].
func (d Deal) Option(name string) string {
	for chosen := range strings.FieldsSeq(d.Options) {
		if choice, found := strings.CutPrefix(chosen, name+"="); found {
			return choice
		}
	}
	return ""
}

// Rand returns a new generator at the start of the deal's random sequence.
func (d Deal) Rand() *rand.Rand { return rand.New(rand.NewChaCha8(d.Seed)) }

// Pick chooses one of n things, from 0 to n-1. Daily puzzles go round a secret
// order, so none repeats until the round is over; other deals choose at random.
// It takes time in proportion to n.
//
// A list no longer than [ArchiveDays] is reshuffled for each round, or the
// archive would show today's answer on a known date.
func (d Deal) Pick(n int) int {
	if d.Day <= 0 {
		return d.Rand().IntN(n)
	}
	if n <= ArchiveDays {
		binary.BigEndian.PutUint32(d.Series[:], uint32(d.Day/n))
	}
	return rand.New(rand.NewChaCha8(d.Series)).Perm(n)[d.Day%n]
}
