// Package minitest holds what the tests of Mini Mystery's packages share: the
// worked cases, random programs and play, and a meter.
package minitest

import (
	_ "embed" // for the worked cases
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

//go:embed testdata/mini-vectors.json
var vectorsJSON []byte

// Cases are worked cases of the rules.
type Cases struct {
	Runs []struct {
		Program, Village string
		Start            int
		Log              []string
		Fate, After      string
	}
	Nights []struct{ Village, Coins, After string }
	Errors []struct {
		Program string
		Line    int
	}
}

// Vectors returns the worked cases.
func Vectors(t testing.TB) (cases Cases) {
	t.Helper()
	if err := json.Unmarshal(vectorsJSON, &cases); err != nil || len(cases.Runs)*len(cases.Nights)*len(cases.Errors) == 0 {
		t.Fatalf("the worked cases are incomplete: %v", err)
	}
	return cases
}

// Parse returns a program that must be valid.
func Parse(t testing.TB, source string) lang.Program {
	t.Helper()
	program, err := lang.Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return program
}

// Dice returns a generator that is the same for the same seed.
func Dice(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// PlayAtRandom blows up the seats in a random order, each from another that it
// has already blown up, or at first from a random one.
func PlayAtRandom(c *village.Case, seed int) {
	size := c.Now.Size
	order := Dice(-1 - seed).Perm(size)
	for start, next := order[size-1]+1, 0; c.Ending == village.Unsolved; next = (next + 1) % size {
		if c.Send(lang.Program{{Op: lang.Set, Number: uint8(order[next] + 1)}, {Op: lang.Detonate}}, start).Fate == village.Detonated {
			start = order[next] + 1
		} else {
			start = order[(next+size-2)%size] + 1
		}
	}
}

// Program returns a random program. Most of its visits and blasts are aimed at
// real seats, so that its mini lives long enough to be interesting.
func Program(dice *rand.Rand, seats int) lang.Program { return block(dice, seats, 3+dice.IntN(8), 3) }

func block(dice *rand.Rand, seats, length, depth int) (program lang.Program) {
	for range length {
		in := lang.Instruction{Op: lang.Op(dice.IntN(int(lang.IfEq) + 1))}
		switch {
		case in.Op.HasBlock() && depth == 0, dice.IntN(4) == 0:
			in.Op = lang.Visit
		case in.Op.HasBlock():
			in.Body = block(dice, seats, dice.IntN(4), depth-1)
		}
		number := uint8(1 + dice.IntN(seats))
		if dice.IntN(20) == 0 {
			number = uint8(250 + dice.IntN(10))
		}
		if in.Op.HasNumber() {
			in.Number = number
		} else if (in.Op == lang.Visit || in.Op == lang.Detonate) && dice.IntN(8) > 0 {
			program = append(program, lang.Instruction{Op: lang.Set, Number: number})
		}
		program = append(program, in)
	}
	return program
}
