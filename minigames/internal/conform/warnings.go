package conform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
)

// The stock host's commands and aliases, less drop, get and give, which a game has on
// the player's turn. A verb wins over a mere prefix of one. A test in cmd/parlor
// holds these to the real commands.
const (
	playerWords = `
		afk challenge chat d decline deleteaccount down e east emote exits finger flow follow four games hearts help i ignore
		inventory invite key keys l lasertag league liars look matches mathevle members motd mystery n ne nim north northeast
		northwest nw password pinning quit recent rematch reply s say se set sit soldiers south southeast southwest stand sw
		tables tell tidy time today u unfollow unignore up w watch werewolf west whatevle who whodunit`
	adminWords = `
		admit announce ban bans create describe destroy dig forgive gamefiles goto kick link mute rename revert rooms strike
		unban unlink unmute`
)

// clashes names each verb that, typed by itself, would not reach the game. One that
// replaces a verb of the engine's gets that verb's shortcut, and so needs no warning.
func clashes(info game.Info) (warnings []string) {
	for _, v := range info.Verbs {
		var taker, who string
		switch {
		case v.Name == info.ID:
			taker, who = "the game's own command", "players"
		case slices.Contains(strings.Fields(playerWords), v.Name):
			taker, who = "one of Parlor's commands", "players"
		case slices.Contains(strings.Fields(adminWords), v.Name):
			taker, who = "one of Parlor's commands for admins", "admins"
		default:
			continue
		}
		warnings = append(warnings, fmt.Sprintf("the verb %q is also %s, so %s must type %q", v.Name, taker, who, info.ID+" "+v.Name))
	}
	return warnings
}
