// Parlor is a small MUD of daily puzzles. This file is the list of its modules:
// add a line to install one, or remove a line and its import to do without.
package main

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/cmd"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/lasertag"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/pinning"
	"github.com/parlor-mud/parlor/minigames/scripts"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/ssh"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/mud/web"
)

func main() {
	cmd.Main(
		telnet.Module(),
		ssh.Module(),
		web.Module(),
		behaviors.Module(),
		club.Module(),
		minigames.Season(),
		minimystery.Module(),
		minimystery.Whodunit(),
		minigames.Module(whatevle.New()),
		minigames.Module(mathevle.New()),
		minigames.Module(flow.New()),
		minigames.Module(pinning.New()),
		minigames.Module(soldiers.New()),
		minigames.Module(nim.New()),
		minigames.Module(liars.New()),
		minigames.Module(werewolf.New()),
		lasertag.Module(),
		dropin.Module(),
		scripts.Module(),
	)
}
