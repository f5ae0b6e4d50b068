package coins

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

var run = game.Move{Verb: "run"}

// solve returns the moves that arrange a winning plan, by Dyson's method.
//
// A coin's column is a number in base three. Using only numbers whose first
// change of digit is 0 to 1, 1 to 2 or 2 to 0 keeps out every mirror image.
// Each comes with its two rotations, so that the pans stay equal.
func solve(p puzzle) (moves []game.Move) {
	weighings := newPlan(p)
	for coin, number := 0, 1; coin < p.Coins; number++ {
		digits := make([]int, p.Weighings)
		for i, n := p.Weighings-1, number; n > 0; i, n = i-1, n/3 {
			digits[i] = n % 3
		}
		if first := slices.IndexFunc(digits, func(d int) bool { return d != 0 }); digits[first] != 1 {
			continue
		}
		for turn := range 3 {
			for i, d := range digits {
				weighings[i][coin] = left + side((d+turn)%3)
			}
			coin++
		}
	}
	for i, w := range weighings {
		args := fmt.Sprintf("%d %s v %s", i+1, strings.Join(w.pan(left), " "), strings.Join(w.pan(right), " "))
		moves = append(moves, game.Move{Verb: "weigh", Args: args})
	}
	return moves
}

func (m *match) Solutions(context.Context) ([][]game.Move, error) {
	return [][]game.Move{append(solve(m.puzzle), run)}, nil
}

func (m *match) Hint(_ context.Context, tier int) (game.Hint, error) {
	if tier == 1 {
		return game.Hint{Text: text.Doc{text.Linef("Follow one coin through the weighings. It needs a pattern of its own, " +
			"which is not another coin's with left and right swapped.")}}, nil
	}
	if _, _, found := m.plan.clash(); !found && m.plan.unready() < 0 {
		return game.Hint{Text: text.Doc{text.Linef("Your plan works.")}, Try: run}, nil
	}
	if tier == 2 {
		return game.Hint{Text: text.Doc{text.Linef("It can be done with %s in each pan, every time.",
			text.Count(m.Coins/3, "coin"))}}, nil
	}
	return game.Hint{Text: text.Doc{text.Linef("Here is a plan that works.")}, Play: solve(m.puzzle), Try: run}, nil
}
