package minigames_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

var anyCode = regexp.MustCompile(`\b[2-9][0-9A-Z]{7}(-\d+)?\b`)

// Five players do anything at tables, all at once, while the clock jumps, links drop,
// a game comes and goes and the server restarts. ROUGH_SEEDS asks for more evenings.
func TestARoughEveningAtTheTables(t *testing.T) {
	commands := strings.Split("sit liars,sit liars,sit werewolf,sit nim,sit toy,sit,sit liars2,watch liars,watch nim,watch toy,stand,tables,"+
		"start,start,start,bot,bot 3,bot off,board,giveup,west,east,look nim,share,stats,top,invite Paaaaaa,"+
		"liars bid 2 3,liars bid 5 5,liars bid 9 6,liars call,liars call,nim take A 1,nim take B 1,nim level 2,"+
		"toy do a,toy do win,toy hint,toy note n,"+
		"invite,rematch,rematch,cancel,liars cancel,matches,challenge Paaaaab liars,challenge Paaaaaa nim,decline,"+
		"say hi,sit nim private,replay,CODE,CODE,CODE,"+
		"werewolf sleep,werewolf ready,werewolf vote Bot1,werewolf kill Bot2,werewolf howl hello", ",")
	seeds, _ := strconv.Atoi(os.Getenv("ROUGH_SEEDS"))
	for seed := range uint64(max(seeds, 2)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			var shelf rules.Shelf
			dice := rand.New(rand.NewPCG(seed, 1))
			server := mudtest.Start(t, shelved(&shelf), newToy(t).module(), minigames.Module(nim.New()), minigames.Module(werewolf.New()))
			putLiars(t, shelf)
			clients := make([]*mudtest.Client, 5)
			codes := []string{"2BCDFGHJ"}
			command := func() string {
				lately := codes[max(len(codes)-1-dice.IntN(6), 0)]
				return strings.Replace(commands[dice.IntN(len(commands))], "CODE", []string{"sit ", "sit ", "watch "}[dice.IntN(3)]+lately, 1)
			}
			for step := range 150 {
				for i := range clients {
					if clients[i] == nil && (step == 0 || dice.IntN(4) == 0) {
						clients[i] = server.Join(playerName(i))
					}
					if clients[i] != nil {
						clients[i].Send(command(), command())
					}
				}
				switch i, event := dice.IntN(len(clients)), dice.IntN(100); {
				case event < 1:
					later(server, 2*day)
				case event < 15:
					later(server, time.Duration(dice.IntN(400))*time.Second)
				case event < 19 && clients[i] != nil:
					clients[i].Close()
					clients[i] = nil
				case event < 21:
					shelf.Remove("liars")
				case event < 35:
					putLiars(t, shelf)
				case event < 36:
					server.Restart()
					putLiars(t, shelf)
					clear(clients)
				}
				for _, c := range clients {
					if c != nil {
						seen := c.Do()
						lacks(t, seen, "went wrong")
						codes = append(codes, anyCode.FindAllString(seen, -1)...)
					}
				}
			}
			lacks(t, server.Log(), "level=ERROR")
		})
	}
}
