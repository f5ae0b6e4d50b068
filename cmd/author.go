package cmd

import "github.com/parlor-mud/parlor/mud"

// authorCommands are the game author's.
func authorCommands() []subcommand {
	checkout := mud.Setting{Key: "checkout", Arg: "DIR", Help: "Parlor's source, if it is not found"}
	return []subcommand{
		{name: "new", args: "NAME.js", summary: "Start a game of your own, as one JavaScript file", bare: true, run: (*program).newScript},
		{name: "new", args: "NAME DIR", summary: "Start one as a Go module", bare: true, run: (*program).scaffold,
			flags: []mud.Setting{checkout}},
		{name: "dev", args: "GAME", summary: "Serve a .js file or a Go folder, and follow each save", run: (*program).dev,
			flags: []mud.Setting{checkout}},
		{name: "game build", args: "DIR", summary: "Make the Go game in DIR into one .wasm file", bare: true, run: (*program).buildGame,
			flags: []mud.Setting{{Key: "o", Arg: "FILE", Help: "The file to write, if not DIR's name with .wasm"}, checkout}},
		{name: "game check", args: "FILE", summary: "Test that a .js or .wasm file keeps the game contract", bare: true, run: (*program).checkGame},
	}
}
