package minigames_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func putLiars(t *testing.T, shelf rules.Shelf) { putGame(t, shelf, liars.New()) }

func TestAPartyIsNotDealtToSomeoneAway(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(liars.New()))
	alice, bob := server.Join("Alice", "sit liars"), server.Join("Bob", "sit liars")
	alice.Close()
	bob.Expect("Alice's seat")
	server.SetTime(january(15, 12, 5))
	bob.Want("liars start", "Alice is away. It needs 1 more player.")
	bob.Do("liars bot")
	lacks(t, bob.Want("liars start", "10 dice"), "Alice")
	alice, told := arrive(server, "Alice")
	has(t, told, "A game has begun at the liars table without you", "You have a seat for the next game.")
	alice.Want("liars call", "can only watch")
	bob.Do("liars bid 1 2")
	bob.Want("stand", "Result: lost")
	bob.Want("liars stats", "Against people: 0 wins in 0 games Against bots: 0 wins in 1 game")
	alice.Want("liars stats", "Against people: 0 wins in 0 games Against bots: 0 wins in 0 games")
}

func TestASecretMoveGoesUnnoticedAfterARestart(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(werewolf.New()))
	join := func(commands ...string) (clients []*mudtest.Client) {
		for i := range 5 {
			clients = append(clients, server.Join(playerName(i), commands...))
		}
		return clients
	}
	join("sit werewolf")[0].Want("werewolf start", "Night 1")
	server.Restart()
	clients := append(join(), server.Join("Watcher", "watch werewolf"))
	howls := 0
	for _, howler := range clients[:5] {
		for _, c := range clients {
			c.Do()
		}
		howls += strings.Count(howler.Do("werewolf howl hello"), "You howl")
		for _, c := range clients {
			if got := c.Do(); got != "" {
				t.Fatalf("a howl was noticed:\n%s", got)
			}
		}
	}
	if howls != 1 {
		t.Errorf("%d howls were accepted, and there is one wolf", howls)
	}
}

func TestAPartyOutlastsALeaverWhileItsGameIsAway(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf))
	putLiars(t, shelf)
	alice, bob := server.Join("Alice", "sit liars"), server.Join("Bob", "sit liars")
	bob.Want("liars start", "It is Alice's turn")
	shelf.Remove("liars")
	alice.Want("stand", "A bot takes over")
	lacks(t, bob.Do(), "Result")
	putLiars(t, shelf)
	bob.Want("", "Alice bids", "It is your turn")
}

func TestNobodyHasTwoSeatsAtOneTable(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf), newToy(t).module())
	putLiars(t, shelf)
	server.Join("Alice", "sit liars")
	server.Restart()
	alice := server.Join("Alice", "sit toy")
	putLiars(t, shelf)
	alice.Want("sit liars", "At the liars table: Alice. It needs 1 more player.", "gets up from the toy table")
}

func TestALeaverIsNotCreditedWithTheirBotsWin(t *testing.T) {
	server := mudtest.Start(t, minigames.Season(), minigames.Module(liars.New()))
	alice, bob := server.Join("Alice", "sit liars"), server.Join("Bob", "sit liars")
	bob.Do("liars start")
	alice.Do("liars bid 1 2")
	bob.Do("liars bid 2 2")
	alice.Want("stand", "A bot takes over")
	for seen := ""; !strings.Contains(seen, "Result: "); { // Bob makes the highest bid that he can, and so loses
		seen = ""
		for dice := 10; dice > 0 && !strings.Contains(seen, "You bid"); dice-- {
			seen = bob.Do(fmt.Sprint("liars bid ", dice, " 6"))
		}
		if !strings.Contains(seen, "You bid") {
			seen = bob.Do("liars call")
		}
	}
	alice.Want("finger Bob", "at tables: 0 won")
}
