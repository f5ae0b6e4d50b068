package rules

import (
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// Can reports whether a game has an ability. One that lists its moves has bots for free.
func Can(info game.Info, ability game.Ability) bool {
	if info.Abilities&game.Moves != 0 && info.Seats > 1 {
		info.Abilities |= game.Bots
	}
	return info.Abilities&ability != 0
}

// Declares reports whether a game has a verb of any of some kinds.
func Declares(info game.Info, kinds ...game.Kind) bool {
	return slices.ContainsFunc(info.Verbs, func(v game.Verb) bool { return slices.Contains(kinds, v.Kind) })
}

// TableOnly reports whether a game cannot be played alone.
func TableOnly(info game.Info) bool { return !info.Daily && len(info.Levels) == 0 }

// CountsTables reports whether a game's records count games at a table.
func CountsTables(info game.Info) bool { return info.MinSeats > 0 || TableOnly(info) }

// EngineVerbs says of each of the engine's verbs whether a game has it.
func EngineVerbs(info game.Info) map[string]bool {
	daily, levels := info.Daily, len(info.Levels) > 0
	return map[string]bool{
		"start": true, "board": true, "giveup": true, "boast": true, "share": true, "stats": true, "rules": true, "help": true,

		"practice":  daily,
		"archive":   daily,
		"levels":    levels,
		"level":     levels,
		"clear":     levels,
		"resume":    daily || levels,
		"top":       daily || CountsTables(info),
		"undo":      Can(info, game.Undo),
		"hint":      Can(info, game.Hints),
		"replay":    true,
		"options":   len(info.Options) > 0,
		"cancel":    info.Seats > 1,
		"solutions": Can(info, game.Solutions),
		"bot":       Can(info, game.Bots),
	}
}

// Native returns a compiled game's own match, or nil for a game file's.
func (m *Match) Native() game.Match {
	if own, ok := m.Asker.(interface{ native() game.Match }); ok {
		return own.native()
	}
	return nil
}

// Mismatch reports where a compiled game's Info and its match's methods disagree.
func (m *Match) Mismatch() error {
	info, match := m.game.Info, m.Native()
	if m.game.Sandboxed {
		return nil
	}
	solutions := Can(info, game.Solutions)
	for _, c := range []struct {
		claim, method         string
		declared, implemented bool
	}{
		{"the Hints ability", "Hinter", Can(info, game.Hints), is[game.Hinter](match)},
		{"the Replay ability", "Replayer", Can(info, game.Replay), is[game.Replayer](match)},
		{"the Solutions ability", "Solver", solutions, is[game.Solver](match) && solutions}, // a Solver may be for tests alone
		{"the Par ability", "Rater", Can(info, game.Par), is[game.Rater](match)},
		{"the Skill ability", "Judge", Can(info, game.Skill), is[game.Judge](match)},
		{"the Moves ability", "Lister", Can(info, game.Moves), is[game.Lister](match)},
		{"a Query or Review verb", "Answerer", Declares(info, game.Query, game.Review), is[game.Answerer](match)},
	} {
		if c.declared && !c.implemented {
			return fmt.Errorf("Info has %s, but %T is no game.%s", c.claim, match, c.method) //nolint:staticcheck // Info is a type's name
		}
		if c.implemented && !c.declared {
			return fmt.Errorf("%T is a game.%s, but Info lacks %s", match, c.method, c.claim)
		}
	}
	return nil
}

func is[T any](match game.Match) bool {
	_, ok := match.(T)
	return ok
}
