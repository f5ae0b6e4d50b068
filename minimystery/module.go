// Package minimystery is Mini Mystery, a daily murder mystery that is solved by
// programming tiny robots. The game is NotAYoutuberYT's; docs/mini-mystery.md
// gives its rules. [Whodunit] is a second daily, with a different case each day;
// see docs/whodunit.md.
//
// It is also the example of a game that needs more than the game contract: it
// registers a behavior of its own, for each player's saved programs.
package minimystery

import (
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minimystery/internal/mystery"
	"github.com/parlor-mud/parlor/mud"
)

const savedProgramsLimit = "limits.saved_programs"

// Module returns the module that installs Mini Mystery, as the command "mystery".
func Module() mud.Module {
	return mud.Module{
		Name: "mystery", Title: "Mini Mystery", Stock: true, Needs: []mud.Module{minigames.Engine()},
		Settings: []mud.Setting{
			{Key: savedProgramsLimit, Default: "50", Arg: "N", Help: "Mini Mystery programs that one player may save"},
		},
		Setup: func(h *mud.Host) error {
			l := library{host: h, shelves: mud.NewBehavior[shelf](h, "programs"), limit: h.Number(savedProgramsLimit)}
			mud.Provide(h, l)
			mud.Guard(h, explainStray)
			mud.Guard(h, catchProgram)
			return minigames.Install(h, mystery.Game{}, l.extras(h))
		},
	}
}

// Whodunit returns the module that installs the second game, as the command
// "whodunit". It brings [Module] with it, and shares its saved programs.
func Whodunit() mud.Module {
	return mud.Module{
		Name: "whodunit", Title: "Whodunit", Stock: true, Needs: []mud.Module{minigames.Engine(), Module()},
		Setup: func(h *mud.Host) error {
			l, err := mud.Need[library](h)
			if err != nil {
				return err
			}
			return minigames.Install(h, mystery.Whodunit{}, l.extras(h))
		},
	}
}
