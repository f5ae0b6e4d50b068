// Host serves Coins.
package main

import (
	"example.com/coins"

	"github.com/parlor-mud/parlor/cmd"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/mud/web"
)

func main() {
	cmd.Main(
		telnet.Module(),
		web.Module(),
		minigames.Module(coins.New()),
	)
}
