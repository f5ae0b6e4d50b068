package soldiers

import (
	"context"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
)

// plans returns a way to win for each smallest army.
func (m *match) plans(ctx context.Context) ([]field.Plan, error) {
	if m.shipped != nil {
		return m.shipped, nil
	}
	return m.Smallest(ctx, m.Camp.Len())
}

// Solutions returns one perfect game for each shape of army, since the same
// shape moved along the line shows nothing new.
func (m *match) Solutions(ctx context.Context) ([][]game.Move, error) {
	plans, err := m.plans(ctx)
	if err != nil {
		return nil, err
	}
	var solutions [][]game.Move
	shown := map[field.Set]bool{}
	for _, plan := range plans {
		army := plan.Needs()
		if shown[flushLeft(army)] {
			continue
		}
		shown[flushLeft(army)] = true
		var jumps []string
		for _, jump := range plan {
			jumps = append(jumps, jump.String())
		}
		solutions = append(solutions, []game.Move{
			{Verb: "place", Args: typeCells(army)},
			{Verb: "jump", Args: strings.Join(jumps, " ")},
		})
	}
	return solutions, nil
}

func flushLeft(army field.Set) (moved field.Set) {
	gap := field.MaxWidth
	for c := range army.All() {
		gap = min(gap, c.Column())
	}
	for c := range army.All() {
		moved = moved.With(field.At(c.Column()-gap, c.Row()))
	}
	return moved
}
