package cmd

import "github.com/parlor-mud/parlor/mud"

// authorCommands are the game author's.
func authorCommands() []subcommand {
	return []subcommand{
		{name: "new", args: "NAME DIR", summary: "Start a game of your own, as a Go module", bare: true, run: (*program).scaffold,
			flags: []mud.Setting{{Key: "checkout", Arg: "DIR", Help: "Parlor's source, if it is not found"}}},
	}
}
