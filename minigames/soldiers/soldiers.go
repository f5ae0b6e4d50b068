// Package soldiers is Conway's soldiers: place an army behind a line, then jump
// one soldier over another until one reaches a flag.
package soldiers

//go:generate go run ./internal/genpack

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

var (
	//go:embed levels.json
	levelsJSON []byte
	//go:embed poster.svg
	poster string
)

type soldiers struct{ levels []field.Level }

type puzzle struct {
	// Map is the board, as [field.Parse] reads it.
	Map []string `json:"map"`
}

// New returns the game.
func New() game.Game[puzzle] {
	var g soldiers
	if err := json.Unmarshal(levelsJSON, &g.levels); err != nil {
		panic(fmt.Errorf("soldiers: embedded levels.json: %w", err))
	}
	return g
}

func (g soldiers) Info() game.Info {
	info := game.Info{
		ID:     "soldiers",
		Title:  "Conway's Soldiers",
		Blurb:  "Leapfrog to the flag with the smallest army you can.",
		Credit: "The puzzle and the proof are John Conway's. The smallest armies on open ground are sequence A014225 in the OEIS.",
		Rules:  rulesText(),
		Poster: poster,
		Unit:   "soldiers",
		Verbs: []game.Verb{
			{Name: "place", Args: "CELLS", Example: "c1 c2", Help: "Put soldiers behind the line; b1-d2 is a whole block"},
			{Name: "remove", Args: "CELLS", Example: "c1", Help: "Take soldiers off again, before the first jump"},
			{Name: "jump", Args: "FROM-TO ...", Example: "c1-c3", Help: "Jump over a neighbour; give as many jumps as you like"},
			{Name: "regroup", Help: "Take back every jump, and keep your army as you placed it"},
		},
		RulesNumber: 1,
		Abilities:   game.Undo | game.Hints | game.Solutions,
	}
	for _, level := range g.levels {
		info.Levels = append(info.Levels, game.Level{Group: level.Group, Label: level.Label, Par: level.Plans[0].Needs().Len()})
	}
	return info
}

func (g soldiers) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	if deal.Level < 1 || deal.Level > len(g.levels) {
		return puzzle{}, fmt.Errorf("soldiers has no level %d", deal.Level)
	}
	return puzzle{Map: g.levels[deal.Level-1].Map}, nil
}

func (g soldiers) Start(_ context.Context, p puzzle) (game.Match, error) {
	f, err := field.Parse(p.Map)
	if err != nil {
		return nil, err
	}
	m := &match{Field: f}
	if i := slices.IndexFunc(g.levels, func(l field.Level) bool { return slices.Equal(l.Map, p.Map) }); i >= 0 {
		m.shipped = g.levels[i].Plans
	}
	return m, nil
}

func rulesText() text.Doc {
	return text.Doc{
		text.Linef("Place an army behind the line, then get one soldier to a flag. " +
			"A soldier moves only by jumping over a neighbour to the empty cell beyond: up, down, left or right. " +
			"The neighbour leaves the field. No one can stand on a rock or jump one."),
		text.Table{
			{{text.Example("soldiers place c2 c3")}, text.Linef("Two soldiers.")},
			{{text.Example("soldiers place a1-e2")}, text.Linef("A whole block, by its corners.")},
			{
				{text.Example("soldiers jump c2-c4")},
				text.Linef("One jump. \"c2 up\" works too, and so does \"c2\" if it has only one way to go."),
			},
			{{text.Example("soldiers jump c2-c4 e3-c3-c5")}, text.Linef("Several jumps in one go.")},
			{{text.Example("soldiers regroup")}, text.Linef("Back to your army as you placed it, to change it or try again.")},
		},
		text.Linef("Your score is the size of your army, and par is the smallest that can do it. Undo is free."),
		text.Line{},
		text.Line{text.Title.Str("Why there is no fifth row")},
		text.Linef("Going 1, 2, 3 and 4 rows past the line takes 2, 4, 8 and 20 soldiers. No army, however large, goes 5."),
		text.Linef("Give the flag a weight of 1, and multiply by x = 0.618... for each step away from it. " +
			"This is the number for which x + x*x = 1, so a jump towards the flag keeps the army's weight the same, " +
			"and any other jump loses some."),
		text.Linef("With the flag five rows out, all the endless cells behind the line add up to exactly 1. " +
			"A real army leaves some of them empty, so it weighs less than 1, and can never become a soldier on the flag."),
	}
}
