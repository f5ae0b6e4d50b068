// Package coins is a game: plan every weighing in advance, so that the results
// always show which coin is odd, and whether it is heavy or light.
package coins

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A puzzle has no secret: a plan must work whichever coin is odd.
type puzzle struct{ Coins, Weighings int }

// Each count of coins is a multiple of three, which solve relies on.
var levels = []puzzle{{3, 2}, {6, 3}, {9, 3}, {12, 3}, {24, 4}, {39, 4}}

type rules struct{}

// New returns the game.
func New() game.Game[puzzle] { return rules{} }

func (rules) Info() game.Info {
	info := game.Info{
		ID: "coins", Title: "Coins", Unit: "weighings",
		Blurb:  "Plan weighings that always find the odd coin.",
		Credit: "A traditional puzzle. The hints use Freeman Dyson's solution of 1946.",
		Rules: text.Doc{
			text.Linef("One coin is heavier or lighter than the rest. Arrange all the weighings, " +
				"with as many coins on the left as on the right, and then run them."),
			text.Linef("You win if the results always tell which coin is odd, and whether it is heavy or light."),
		},
		Verbs: []game.Verb{
			{Name: "weigh", Args: weighArgs, Help: "Arrange weighing N, as in 2 1-3 v 4 7 9", Example: "1 1 v 2"},
			{Name: "run", Help: "Try the plan on every odd coin"},
		},
		Abilities: game.Undo | game.Hints,
	}
	for _, p := range levels {
		info.Levels = append(info.Levels, game.Level{
			Group: text.Count(p.Weighings, "weighing"),
			Label: fmt.Sprintf("Among %d coins", p.Coins),
			Par:   p.Weighings,
		})
	}
	return info
}

func (rules) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	if deal.Level < 1 || deal.Level > len(levels) {
		return puzzle{}, fmt.Errorf("no level %d", deal.Level)
	}
	return levels[deal.Level-1], nil
}

func (rules) Start(_ context.Context, p puzzle) (game.Match, error) {
	return &match{puzzle: p, plan: newPlan(p)}, nil
}
