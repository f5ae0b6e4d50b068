// Parlor is a small MUD of daily puzzles. This file is the list of its modules:
// add a line to install one, or remove a line and its import to do without.
package main

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/cmd"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/mud/web"
)

func main() {
	cmd.Main(
		telnet.Module(),
		web.Module(),
		behaviors.Module(),
	)
}
