// Package mystery presents the village's rules to the engine as two games, Mini
// Mystery and Whodunit: their verbs, screens and levels.
//
// Mini Mystery's levels are in levels.json, and Whodunit's levels and cases in
// whodunit.json. A stored puzzle holds its own cast, coins and rules, so changing
// either file never changes an attempt. A saved name is replaced by its program, and
// a list of seats by its plain form, before a move is recorded.
//
// After changing a case, run BenchmarkYear, which fails unless a year of them is
// varied and fair.
package mystery

import (
	"context"
	_ "embed" // for the poster
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

//go:embed poster.svg
var poster string

const mystery command = "mystery"

// Game is Mini Mystery.
type Game struct{}

// A Puzzle is a dealt village with its coins and rules. It is stored for ever.
type Puzzle struct {
	village.Puzzle
	// Level only chooses the lesson that is shown. It has no bearing on play.
	Level int `json:"level,omitempty"`
}

// Info implements [game.Game].
func (Game) Info() game.Info {
	info := mystery.info(levels())
	info.Title, info.Poster = "Mini Mystery", poster
	info.Blurb = "Program tiny robots to find two murderers before the village falls silent."
	info.Credit = "A game by NotAYoutuberYT: github.com/NotAYoutuberYT/board-game"
	return info
}

// info is what the two games have in common.
func (c command) info(pack []level) game.Info {
	info := game.Info{
		ID:          string(c),
		Rules:       c.rulesPage(),
		Unit:        "days",
		Ties:        []string{"innocents blown up", "survivors"},
		RulesNumber: 1,
		Verbs:       verbs(),
		Daily:       true,
		Hidden:      true,
		Abilities:   game.Undo | game.Hints | game.Replay | game.Par | game.Skill,
	}
	for _, l := range pack {
		info.Levels = append(info.Levels, game.Level{ID: l.ID, Group: l.Group, Label: l.Label, Par: l.Par})
	}
	return info
}

func verbs() []game.Verb {
	const trial = "NNSNMANNSAMN 1 set 2 visit post register"
	return []game.Verb{
		{Name: "scan", Args: "SEATS [detonate SEAT]", Help: "Send a ready-made mini", Example: "5-6 detonate 4"},
		{
			Name: "submit", Args: "SEAT [PROGRAM]", Help: "Send a mini that you programmed", Example: "1 set 3 detonate",
			Body: true, Words: 1,
		},
		{Name: "again", Args: "[SEAT]", Help: "Send yesterday's mini once more"},
		{Name: "note", Args: "SEATS [TEXT]", Help: "Mark the board; no text rubs it out", Example: "3 suspect", Kind: game.Note},
		{Name: "draft", Args: "[SEATS] [detonate SEAT]", Help: "Show a scan as a program, to change", Example: "5-6 detonate 4", Kind: game.Query},
		{Name: "log", Args: "[DAY]", Help: "An earlier day's program and report", Kind: game.Query},
		{Name: "briefing", Help: "The cast and rules of this village", Kind: game.Query},
		{Name: "review", Help: "Your skill and luck, day by day", Kind: game.Review},
		{
			Name: "check", Args: "[PROGRAM]", Help: "Format a program and look for slips", Example: "visit post flare",
			Kind: game.Tool, InPlay: true, Body: true,
		},
		{
			Name: "test", Args: "VILLAGE SEAT [PROGRAM]", Help: "Try a program on your own village", Example: trial,
			Kind: game.Tool, InPlay: true, Body: true, Words: 2,
		},
		{
			Name: "trace", Args: "VILLAGE SEAT [PROGRAM]", Help: "Test it step by step", Example: trial,
			Kind: game.Tool, InPlay: true, Body: true, Words: 2,
		},
		{
			Name: "step", Args: "N VILLAGE SEAT [PROGRAM]", Help: "Picture it after N steps", Example: "2 " + trial,
			Kind: game.Tool, InPlay: true, Body: true, Words: 3,
		},
	}
}

// Deal implements [game.Game].
func (Game) Deal(_ context.Context, deal game.Deal) (Puzzle, error) {
	rules := village.Rules{Cast: village.DailyCast}
	if deal.Level != 0 {
		l, ok := levelNumbered(deal.Level)
		if !ok {
			return Puzzle{}, fmt.Errorf("there is no level %d", deal.Level)
		}
		rules = l.Rules
	}
	return Puzzle{village.Deal(rules, deal.Rand()), deal.Level}, nil
}

// Answer implements [game.Answerer], for the verbs that need no game.
func (Game) Answer(_ context.Context, question game.Move) (text.Doc, error) {
	return testBench{command: mystery}.answer(question)
}

// Start implements [game.Game].
func (Game) Start(_ context.Context, puzzle Puzzle) (game.Match, error) {
	level, _ := levelNumbered(puzzle.Level)
	return mystery.start(puzzle.Puzzle, level)
}
