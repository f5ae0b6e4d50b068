package minigames_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestACodeLeadsToThosePeopleBeforeDuringAndAfter(t *testing.T) {
	server := mudtest.Start(t, duel{}.module())
	stranger, alice, bob := server.Join("Stranger", "sit duel"), server.Join("Alice"), server.Join("Bob", "up")
	code := codeOf(t, alice, "sit duel private")
	if again := codeOf(t, alice, "invite"); again != code {
		t.Fatalf("one table has the codes %s and %s", code, again)
	}
	lacks(t, stranger.Want("tables", "Stranger"), "Alice")
	bob.Want("sit "+strings.ToLower(code), "Bob sits down", "It is Alice's turn")
	alice.Do("drop a")
	carol := server.Join("Carol")
	carol.Want("sit http://parlor.example/"+code, "Every seat is taken.", "You watch", "Alice plays: duel drop a", "Dropped: [a]")
	carol.Want("duel drop b", "only watching")
	lacks(t, stranger.Do(), "Alice", "Bob")

	server.Restart()
	alice, bob = server.Join("Alice"), server.Join("Bob")
	bob.Want("drop win", "Result: won", "Next: rematch")
	lacks(t, alice.Want("rematch", "Waiting for Bob to accept."), "Dropped: []")
	bob.Want("rematch", "Alice offers a rematch", "Dropped: []", "It is your turn.")
	bob.Do("drop lose", "stand")
	alice.Do("stand")

	server.Restart()
	alice, bob = server.Join("Alice"), server.Join("Bob")
	server.Join("Dave").Want("watch "+code, "Dropped: [lose]", "Alice won")
	alice.Want("rematch", "waits for the others")
	bob.Want("sit "+code, "Alice offers you a rematch of Duel. To accept, sit "+code, "It is Alice's turn")
	bob.Want("matches", "Waiting for others sit "+code+" Duel with Alice (live) Finished watch "+code+"-2 Duel with Alice: lost",
		code+"-1 Duel with Alice: won")
	bob.Want("watch "+code+" 1", "Dropped: [a win]", "Result: won")
	bob.Want("replay", "Dropped: []", "1 of 3")
	bob.Want("replay next", "Dropped: [a] Alice plays: duel drop a")
	bob.Want("duel drop x", "That game is over.")
	lacks(t, alice.Want("drop a", "It is Bob's turn"), "went wrong")
	lacks(t, bob.Want("", "It is your turn in your game of Duel with Alice: sit "+code), "Dropped")
	bob.Want("sit", "Dropped: [a]")
	bob.Want("sit 2BCDFGHJ", "No table has that code")
	bob.Want("watch 2BCD", "A code is 8")
}

func TestAListedTablesCodeStaysWithItsPeople(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(nim.New()))
	alice := server.Join("Alice", "sit nim")
	code := codeOf(t, alice, "invite")
	alice.Do("stand")
	if other := codeOf(t, server.Join("Stranger", "sit nim"), "invite"); other == code {
		t.Fatal("a stranger has inherited the code")
	}
	lacks(t, server.Join("Bob").Want("sit "+code, "It needs 1 more player"), "Stranger")
	alice.Want("sit "+code, "It is Bob's turn")
}

func TestAnEmptyTableGoesInTheEnd(t *testing.T) {
	server := mudtest.Start(t, duel{}.module())
	alice, bob := server.Join("Alice"), server.Join("Bob")
	played := codeOf(t, alice, "sit duel private")
	bob.Do("sit "+played, "say hello")
	alice.Do("drop win", "stand")
	bob.Do("stand")
	unplayed := codeOf(t, alice, "sit duel private")
	alice.Do("stand")
	later(server, 31*24*time.Hour)
	alice.Want("sit "+unplayed, "No table has that code")
	alice.Want("sit "+played, "Result: won")
	alice.Want("rematch", "waits for the others")
	alice.Do("stand", "tidy finished")
	bob.Want("watch "+played+"-1", "Result: lost")
	bob.Do("stand", "tidy finished")
	later(server, 31*24*time.Hour)
	lacks(t, exported(t, server), "games.seating", "games.keeper", "games.talk", "games.due", "match/")
}

func TestOnlyThoseWhoAreLookingAreDealtIn(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(liars.New()), newToy(t).module())
	alice, bob := server.Join("Alice", "sit liars", "toy start"), server.Join("Bob", "sit liars", "liars bot")
	lacks(t, bob.Want("liars start", "10 dice"), "Alice [")
	alice.Want("", "A game has begun at the liars table without you")
	bob.Do("liars bid 1 2", "liars giveup")
	alice.Want("liars stats", "Against people: 0 wins in 0 games Against bots: 0 wins in 0 games")
	alice.Do("sit")
	bob.Want("liars start", "15 dice")
}

func TestThoseWhoAreHerePlayEachOther(t *testing.T) {
	server := mudtest.Start(t, duel{}.module())
	quit(server.Join("Alice", "sit duel"))
	bob := server.Join("Bob")
	lacks(t, bob.Want("sit duel", "Alice is away"), "Dropped")
	server.Join("Carol").Want("sit duel", "Alice is not here, and makes way", "It is Bob's turn")
	_, told := logIn(server, "Alice")
	has(t, told, "has taken your seat")
}

func TestAShortAbsenceKeepsAPlace(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(liars.New()), duel{}.module())
	for _, id := range []string{"duel", "liars"} {
		host, friend := server.Join("Host"+id, "sit "+id), server.Join("Friend"+id)
		code := codeOf(t, host, "invite")
		friend.Do("east")
		host.Close()
		friend.Expect("is kept")
		later(server, time.Minute)
		friend.Want("sit "+code, "has stepped out for a moment")
		if id == "duel" {
			lacks(t, server.Join("Stranger").Do("sit duel"), "Dropped")
		} else {
			friend.Want("liars start", "10 dice")
		}
		_, told := logIn(server, "Host"+id)
		has(t, told, "It is your turn.")
	}
}

func fourLiars(t *testing.T) []*mudtest.Client {
	server := mudtest.Start(t, minigames.Module(liars.New()))
	var four []*mudtest.Client
	for i := range 4 {
		four = append(four, server.Join(playerName(i), "sit liars"))
	}
	four[0].Do("liars start", "liars bid 1 2")
	return four
}

func TestCancellingTakesEveryPerson(t *testing.T) {
	four := fourLiars(t)
	four[1].Want("liars cancel", "It takes 3 more")
	four[1].Do("liars bid 2 2") // and so plays on
	for i, more := range []string{"3 more", "2 more", "1 more"} {
		four[(i+2)%4].Want("liars cancel", more)
	}
	four[1].Want("liars cancel", "Result: drawn by agreement (not counted)")
	for _, c := range four {
		c.Want("liars stats", "Against people: 0 wins in 0 games")
		c.Want("matches", "called off")
	}
}

func TestTheLastOneLeftTakesNoLoss(t *testing.T) {
	four := fourLiars(t)
	for _, i := range []int{0, 3, 2} {
		four[i].Want("stand", "Result: lost")
		four[i].Want("liars stats", "Against people: 0 wins in 1 game")
	}
	four[1].Want("stand", "not counted")
	four[1].Want("liars stats", "Against people: 0 wins in 0 games")
	four[0].Want("matches", ": lost")
}

func TestAVoteLapsesWhenItsVoterStands(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("sit toy")
	bob := server.Join("Bob", "sit toy")
	alice.Do("toy giveup", "stand", "sit toy")
	lacks(t, bob.Want("toy giveup", "It takes 1 more"), "Result")
}

func TestAMatchNeedsNoRoom(t *testing.T) {
	world := filepath.Join(t.TempDir(), "world.toml")
	write := func(more string) {
		if err := os.WriteFile(world, []byte("start = \"den\"\nrooms.den.name = \"The Den\"\n"+more), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(`rooms.den.exits.east = "cardroom"
rooms.cardroom = { name = "The Card Room", exits = { west = "den" } }
things.bench = { room = "cardroom", name = "a bench", behavior = "duel.table" }`)
	server := startWith(t, map[string]string{"world": world}, duel{}.module())
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	alice.Do("drop a")
	write("")
	if err := server.MUD().Reload(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []*mudtest.Client{bob, alice, bob} {
		later(server, 9*time.Minute)
		lacks(t, c.Want("drop b", "Dropped: [a b"), "too long", "is kept")
	}
}

func TestAMatchNeedsNoGameLoaded(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf))
	putLiars(t, shelf)
	server.Join("Alice", "sit liars")
	server.Join("Bob", "sit liars")
	server.Join("Carol", "sit liars", "liars start")
	server.Restart()
	later(server, time.Hour)
	alice, told := logIn(server, "Alice")
	has(t, told, "You still have your seat", "taken away for now")
	deleteAccount(alice)
	bob := server.Join("Bob")
	putLiars(t, shelf)
	bob.Want("", "Alice bids", "It is your turn.")
}

func TestAGameHasDropOnlyOnItsTurnAndNeverSay(t *testing.T) {
	server := mudtest.Start(t, duel{}.module())
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	bob.Want("drop a", "carrying nothing")
	alice.Want("say win", `You say, "win"`)
	alice.Want("drop a", "Dropped: [a]")
	alice.Want("drop b", "carrying nothing")
}

func TestNobodyElseWaitsForAGamesCode(t *testing.T) {
	g := duel{make(chan struct{}), make(chan struct{})}
	server := startWith(t, map[string]string{"limits.game_time": "1h"}, g.module())
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	alice.Do("drop a")
	bob.Send("drop slowly")
	<-g.begun
	alice.Want("say hurry up", "You say")
	server.Join("Carol").Want("watch duel", "Dropped: [a]", "hurry up")
	alice.Want("duel giveup", "Result: lost")
	g.finish <- struct{}{}
	lacks(t, bob.Want("", "Result: won by forfeit", "That game is over."), "slowly")
}

func TestTheAdviceToStandNeverCostsAnotherGame(t *testing.T) {
	server := mudtest.Start(t, duel{}.module(), newToy(t).module())
	code := codeOf(t, server.Join("Carol"), "sit toy private")
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	alice.Do("watch "+code, "duel drop a")
	alice.Want("toy do a", "to stop watching, stand")
	lacks(t, alice.Want("stand", "You stop watching"), "Result")
	bob.Want("drop b", "It is Alice's turn")
}

func TestRematchesCountAsInvitations(t *testing.T) {
	server := startWith(t, map[string]string{"trusted": ""}, duel{}.module())
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	alice.Do("drop win")
	bob.Do("stand")
	for range 12 {
		alice.Do("rematch", "duel cancel")
	}
	alice.Want("rematch", "too many invitations")
}

func TestOneWhoClosesTheirTabAfterAGameIsNotDealtIntoTheNext(t *testing.T) {
	server := mudtest.Start(t, duel{}.module())
	alice, bob := server.Join("Alice", "sit duel"), server.Join("Bob", "sit duel")
	alice.Do("drop win")
	alice.Close()
	bob.Expect("is kept")
	bob.Do("duel start", "drop a")
	later(server, time.Hour)
	server.Join("Alice").Want("duel stats", "Against people: 1 win in 1 game")
}

func TestCodesCannotBeTriedOneAfterAnother(t *testing.T) {
	server := startWith(t, map[string]string{"trusted": "", "limits.command_burst": "1000"}, duel{}.module())
	code, guesser := codeOf(t, server.Join("Alice"), "sit duel private"), server.Join("Bob")
	guesser.Do(slices.Repeat([]string{"sit 2BCDFGHJ", "watch 2BCDFGHJ", "decline 2BCDFGHJ"}, 10)...)
	guesser.Want("sit "+code, "too many wrong codes")
	guesser.Want("sit "+code+",", "too many wrong codes")
	later(server, time.Hour)
	guesser.Want("sit "+code, "Bob sits down")
}

func TestASitterWhoIsBusyIsCalledButNotShownTheTable(t *testing.T) {
	server := mudtest.Start(t, duel{}.module(), newToy(t).module())
	alice, bob := server.Join("Alice", "sit duel", "toy start"), server.Join("Bob")
	bob.Want("sit duel", "Alice is busy with another game.")
	bob.Do("say ready?")
	lacks(t, alice.Want("", "Bob sits down at the duel table. To play, sit.", "ready?"), "Next:")
	alice.Want("sit", "Duel at a table (Alice v Bob)", "It is your turn.")
}
