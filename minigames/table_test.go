package minigames_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// nimTable seats Alice, to move, and Bob at a level that lasts a few moves.
func nimTable(t *testing.T) (server *mudtest.Server, alice, bob *mudtest.Client) {
	server = mudtest.Start(t, minigames.Module(nim.New()), minigames.Module(whatevle.New()))
	alice, bob = server.Join("Alice", "east"), server.Join("Bob", "east")
	alice.Want("sit", "Which table? sit nim, sit whatevle")
	alice.Want("sit nim", "needs 1 more player")
	alice.Want("nim take A 1", "needs 1 more player")
	bob.Want("sit nim", "It is Alice's turn")
	alice.Want("nim level 3", "It is your turn")
	return server, alice, bob
}

func TestOpponentsAtATable(t *testing.T) {
	server, alice, bob := nimTable(t)
	carol, dave := server.Join("Carol", "east"), server.Join("Dave", "east")
	carol.Want("sit nim1", "Every seat is taken")
	lacks(t, carol.Want("watch nim", "It is Alice's turn"), "nim take")
	bob.Want("nim take A 1", "It is Alice's turn")
	alice.Want("nim take Z 1", "Z")
	alice.Want("nim undo", "not for tables")
	alice.Want("nim hint", "not for tables")
	alice.Want("nim take A 1", "It is Bob's turn")
	alice.Want("nim level 2", "has to end first")
	bob.Want("", "Alice plays: nim take A 1", "It is your turn")
	carol.Want("", "Alice plays: nim take A 1", "It is Bob's turn")
	lacks(t, dave.Want("", "Alice plays: nim take A 1"), "turn")

	over := ""
	for players, heap := []*mudtest.Client{bob, alice}, 'A'; over == ""; {
		switch reply := players[0].Do("nim take " + string(heap) + " 1"); {
		case strings.Contains(reply, "Result: won"):
			over = players[1].Want("nim board", "Result: lost")
		case strings.HasSuffix(reply, "'s turn.\n"):
			players[0], players[1] = players[1], players[0]
		case heap > 'H':
			t.Fatalf("the game never ended:\n%s", reply)
		default:
			heap++
		}
	}
	lacks(t, carol.Want("", "won at the nim table"), "Result:")
	dave.Want("", "won at the nim table")
	alice.Want("nim start", "It is Bob's turn")
	alice.Want("nim stats", "0 of")
	alice.Want("sit whatevle", "already at the nim table")
	alice.Do("nim giveup")
	alice.Want("sit whatevle", "gets up from the nim table", "Whatevle at a table")
}

func TestWalkingAwayKeepsTheSeatAndStandingForfeits(t *testing.T) {
	_, alice, bob := nimTable(t)
	alice.Do("nim take A 1")
	alice.Want("west", "Your seat at the nim table is kept for up to 10 minutes")
	lacks(t, bob.Want("nim take B 1", "Alice's seat at the nim table is kept", "It is Alice's turn"), "Result")
	alice.Want("nim take A 1", "in another room")
	alice.Want("sit", "The Card Room", "back in your seat", "It is your turn")
	alice.Do("west", "stand")
	bob.Want("", "Alice gets up", "Result: won by forfeit")
	alice.Want("nim start", "Nim level 1")
	bob.Want("nim start", "needs 1 more player")
	bob.Want("stand", "Bob gets up")
	bob.Want("stand", "not at a table")
}

func TestSeatOutlastsALinkAndARestartButNotForEver(t *testing.T) {
	server, alice, bob := nimTable(t)
	alice.Do("nim take A 1")
	board := bob.Do() + bob.Do("nim board")
	bob.Close()
	alice.Expect("Bob's seat at the nim table is kept for up to 10 minutes")
	server.Restart()
	bob = server.Join("Bob")
	if got := bob.Do("nim board"); !strings.HasSuffix(board, got) {
		t.Errorf("the table changed over a restart; before:\n%s\nafter:\n%s", board, got)
	}
	bob.Want("nim take B 1", "It is Alice's turn")
	server.SetTime(january(15, 12, 9))
	bob.Want("nim board", "It is Alice's turn")
	server.SetTime(january(15, 12, 10))
	bob.Want("look nim", "Alice has been away too long", "Result: won by forfeit")
	server.Join("Carol", "east").Want("sit nim", "Bob's turn")

	server.SetTime(january(15, 12, 20)) // Bob is there, but keeps Carol waiting
	bob.Want("nim take A 1", "waiting too long, and lost your seat")
}

func TestTwoMovesAtOnce(t *testing.T) {
	_, alice, bob := nimTable(t)
	alice.Send("nim take A 1", "nim take B 1")
	if got := alice.Do(); strings.Count(got, "Alice plays") != 1 {
		t.Errorf("Alice moved twice:\n%s", got)
	}
	lacks(t, bob.Do(), "take B 1")
}

func TestSharedBoardFromAWorldFile(t *testing.T) {
	world := filepath.Join(t.TempDir(), "world.toml")
	err := os.WriteFile(world, []byte(`start = "den"
rooms.den.name = "The Den"
things.bench = { room = "den", name = "a bench", behavior = "toy.table" }`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	g := newToy(t)
	g.puzzles = 2
	server := startWith(t, map[string]string{"world": world}, g.module())
	alice, bob, carol := server.Join("Alice"), server.Join("Bob"), server.Join("Carol")
	today := secretOf(alice, "toy start")
	alice.Do("toy do mine", "sit toy")
	bob.Want("sit bench", "Moves: []")
	lacks(t, carol.Want("watch", "Moves: []"), "Secret", "toy do")
	if alice.Do(); alice.Want("toy peek", "<") == today {
		t.Error("the table has today's puzzle")
	}

	alice.Send("toy do same")
	bob.Send("toy do same")
	alice.Do()
	bob.Do()
	carol.Want("", "Moves: [same same]")

	makeAdmin(t, server, "Carol")
	dave := server.Join("Dave")
	carol.Do("mute bob")
	alice.Do("toy note rude")
	lacks(t, dave.Want("", "Alice makes a note"), "rude")
	bob.Want("toy note psst", "nobody hears")
	bob.Want("toy do win", "Moves: [same same rude win]", "Result: won")
	alice.Want("", "Result: won")
	carol.Want("", "The game at a bench is won in 4 moves.")
	alice.Do("stand")
	alice.Want("toy board", "Moves: [mine]")
	wantStats(bob, 0, 0, 0, 0)

	bob.Do("toy start", "toy hint", "toy do left")
	bob.Want("toy hint", "Tier 1.")
	bob.Want("toy hint", "Tier 2.", "assisted")
	carol.Want("", "Bob asks for a hint at a bench. Tier 2.")
	bob.Do("stand")
	alice.Want("sit", "Moves: [left]")
	alice.Do("stand")
	g.rules = -1 // a version that cannot read that board
	server.Config.Modules = []mud.Module{g.module()}
	server.Restart()
	server.Join("Alice").Want("sit", "Moves: []")
}

func TestStallingGainsNoTime(t *testing.T) {
	server, _, bob := nimTable(t)
	server.SetTime(january(15, 12, 9))
	server.Join("Alice").Want("nim level 2", "It is your turn")
	server.SetTime(january(15, 12, 10))
	bob.Want("nim board", "Alice has kept the others waiting too long")
}

func TestDeletedAccountLeavesItsSeat(t *testing.T) {
	_, alice, bob := nimTable(t)
	alice.Send("nim take A 1", "deleteaccount", mudtest.Password)
	bob.Expect("Result: won by forfeit")
}
