// Package pinning is a puzzle of loops: put the fewest pins among the turns of a
// rope so that, pulled tight, it loses none of its crossings.
package pinning

//go:generate go run ./internal/mkpack

import (
	"context"
	_ "embed" // for the pack and the poster
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/design"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id        = "pinning"
	verbPin   = "pin"
	verbUnpin = "unpin"
	verbPull  = "pull"
)

//go:embed levels.json
var pack []byte

//go:embed poster.svg
var poster string

// A puzzle holds its whole loop, so a new pack or generator never alters an
// attempt that is already stored.
type puzzle struct {
	Shading []string `json:"shading"`
	Lesson  string   `json:"lesson,omitempty"`
	// Daily puzzles warn that there is only one pull.
	Daily bool `json:"daily,omitempty"`
}

type pinning struct{ levels []design.Level }

// New returns the game.
func New() game.Game[puzzle] {
	var g pinning
	if err := json.Unmarshal(pack, &g.levels); err != nil {
		panic("pinning: the embedded levels.json is damaged: " + err.Error())
	}
	return g
}

func (g pinning) Info() game.Info {
	info := game.Info{
		ID:          id,
		Title:       "Pinning",
		Blurb:       "Hold every crossing of a tangled rope with the fewest pins, then pull it tight.",
		Credit:      `After "The pinning ideal of a multiloop" by Christopher-Lloyd Simon and Ben Stucky (2024).`,
		Rules:       rules(),
		Poster:      poster,
		Unit:        "pins",
		RulesNumber: 1,
		Verbs: []game.Verb{
			{Name: verbPin, Args: "REGIONS", Help: "Put a pin in each region named, or take it out", Example: "A C"},
			{Name: verbUnpin, Args: "REGIONS", Help: "Take pins out"},
			{Name: verbPull, Help: "Pull the rope tight, and see if the pins hold"},
		},
		Daily:     true,
		Abilities: game.Undo | game.Hints | game.Replay | game.Solutions | game.Par,
	}
	for _, l := range g.levels {
		info.Levels = append(info.Levels, game.Level{ID: l.ID, Group: l.Group, Label: l.Label, Par: l.Par})
	}
	return info
}

func rules() text.Doc {
	return text.Doc{
		text.Linef("A loop of rope lies on a table and crosses itself. It goes straight on at each crossing, " +
			"and can slide over itself freely, but never over a pin."),
		text.Line{},
		text.Line{
			text.Str("Each region that it encloses has a letter. "), text.Example(command(verbPin, "A C")),
			text.Str(" puts pins in two of them, and the same again takes them out. Then "), text.Example(command(verbPull, "")),
			text.Str(" pulls the rope tight. You win if no crossing comes out, and are perfect if no fewer pins would do. " +
				"A ranked daily has one pull."),
		},
		text.Line{},
		text.Line{
			text.Str("A "), text.Strong.Str("curl"), text.Str(" is a region with one crossing on its edge, and a "),
			text.Strong.Str("lens"),
			text.Str(" is one with two. Each needs a pin. So does a curl or lens that is hidden by other rope lying across it, " +
				"but there any of its regions will do, and one pin may serve several."),
		},
		text.Line{},
		text.Line{
			text.Strong.Str("The theorem. "),
			text.Str("It is quick to check whether some pins hold. But Simon and Stucky showed that finding the fewest " +
				"is NP-complete: no quick way is known. That number is par."),
		},
	}
}

func (g pinning) Deal(ctx context.Context, deal game.Deal) (puzzle, error) {
	if deal.Level < 0 || deal.Level > len(g.levels) {
		return puzzle{}, text.Refusef("Pinning has levels 1 to %d.", len(g.levels))
	}
	if deal.Level > 0 {
		level := g.levels[deal.Level-1]
		return puzzle{Shading: slices.Clone(level.Shading), Lesson: level.Lesson}, nil
	}
	b, err := design.Fresh(ctx, deal.Rand())
	if err != nil {
		return puzzle{}, err
	}
	return puzzle{Shading: b.Rows(), Daily: deal.Day > 0}, nil
}

func (pinning) Start(_ context.Context, p puzzle) (game.Match, error) {
	b, err := board.Parse(p.Shading)
	if err != nil {
		return nil, fmt.Errorf("pinning: %w", err)
	}
	return &match{puzzle: p, Board: b}, nil
}
