// Package flow is a puzzle of minimum cuts: close the cheapest set of pipes
// that stops all water between a source and a drain, then open the valve.
package flow

//go:generate go run ./internal/mkpack

import (
	"context"
	_ "embed" // for the pack and the poster
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/flow/internal/design"
	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id        = "flow"
	verbClose = "close"
	verbOpen  = "open"
	verbRun   = "run"
)

//go:embed levels.json
var pack []byte

//go:embed poster.svg
var poster string

// A puzzle holds its whole network, so a new pack or generator never alters an
// attempt that is already stored.
type puzzle struct {
	network.Network
	// Daily puzzles warn that there is only one run.
	Daily bool `json:"daily,omitempty"`
}

type flow struct{ levels []design.Level }

// New returns the game.
func New() game.Game[puzzle] {
	var f flow
	if err := json.Unmarshal(pack, &f.levels); err != nil {
		panic("flow: the embedded levels.json is damaged: " + err.Error())
	}
	return f
}

func (f flow) Info() game.Info {
	levels := make([]game.Level, len(f.levels))
	for i, l := range f.levels {
		levels[i] = game.Level{Group: l.Group, Label: l.Label, Par: l.Par}
	}
	return game.Info{
		ID:          id,
		Title:       "Flow",
		Blurb:       "Close the cheapest set of pipes that stops the water, then open the valve.",
		Credit:      "After the max-flow min-cut theorem of Ford and Fulkerson, and of Elias, Feinstein and Shannon (1956).",
		Rules:       rules(),
		Poster:      poster,
		Unit:        "coins",
		RulesNumber: 1,
		Verbs: []game.Verb{
			{Name: verbClose, Args: "PIPES", Help: "Close pipes, each named by its two ends", Example: design.ExamplePipe},
			{Name: verbOpen, Args: "PIPES", Help: "Open pipes again, or all, and get the coins back", Example: design.ExamplePipe},
			{Name: verbRun, Help: "Open the valve and watch the water spread"},
		},
		Daily:     true,
		Levels:    levels,
		Abilities: game.Undo | game.Hints | game.Replay | game.Solutions | game.Par,
	}
}

func rules() text.Doc {
	return text.Doc{
		text.Linef("Water pours from the source, S, along every open pipe. Keep it from the drain, T, for as few coins as you can."),
		text.Line{},
		text.Line{
			text.Str("The number on a pipe is what it costs to close, and its name is the letters at its ends: "),
			text.Example("flow close AB CD"), text.Str(" closes two. Changing your mind is free, with "),
			text.Example("flow open AB"), text.Str(" or "), text.Example("flow open all"), text.Str("."),
		},
		text.Line{},
		text.Linef("Water runs either way along a pipe, up as well as down, unless an arrow makes it one-way. " +
			"Where there are two sources or two drains, both count."),
		text.Line{},
		text.Line{
			text.Str("When you are ready, "), text.Example("flow run"),
			text.Str(" opens the valve. You win if the drain stays dry, and are perfect if no cheaper way exists. " +
				"A ranked daily has one run."),
		},
		text.Line{},
		text.Line{
			text.Strong.Str("The theorem. "),
			text.Str("Read each number as how much water the pipe can carry. All the water must pass through any set of " +
				"pipes that would stop it, so no such cut can cost less than the greatest flow. The surprise is that " +
				"some cut always costs exactly that much. That is par."),
		},
	}
}

func (f flow) Deal(ctx context.Context, deal game.Deal) (puzzle, error) {
	if deal.Level == 0 {
		n, err := design.Fresh(ctx, deal.Rand())
		return puzzle{Network: n, Daily: deal.Day > 0}, err
	}
	if deal.Level < 0 || deal.Level > len(f.levels) {
		return puzzle{}, text.Refusef("There is no level %d. They run from 1 to %d.", deal.Level, len(f.levels))
	}
	n := f.levels[deal.Level-1].Network
	return puzzle{Network: network.Network{Map: slices.Clone(n.Map), Pipes: slices.Clone(n.Pipes)}}, nil
}

func (flow) Start(_ context.Context, p puzzle) (game.Match, error) {
	if err := p.Check(); err != nil {
		return nil, fmt.Errorf("flow: %w", err)
	}
	return &match{puzzle: p}, nil
}
