// Parlor is a small MUD of daily puzzles. This file is the list of its modules:
// add a line to install one, or remove a line and its import to do without.
package main

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/cmd"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/mud/web"

	"example.com/hilo"
)

func main() {
	cmd.Main(
		telnet.Module(),
		web.Module(),
		behaviors.Module(),
		minimystery.Module(),
		minigames.Module(whatevle.New()),
		minigames.Module(mathevle.New()),
		minigames.Module(flow.New()),
		minigames.Module(soldiers.New()),
		minigames.Module(nim.New()),
		minigames.Module(hilo.New()),
	)
}
