package minigames_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestAMoveMeantForATableNeverReachesTheDaily(t *testing.T) {
	server, alice := startToy(t)
	bob := server.Join("Bob", "sit toy")
	alice.Do("toy start", "toy do mine", "watch toy")
	for _, command := range []string{"toy do win", "do win", "toy giveup", "toy hint", "toy undo", "toy clear"} {
		alice.Want(command, "only watching the toy table")
	}
	alice, told := arrive(server, "Alice")
	has(t, told, "still watching the toy table")
	alice.Want("toy do win", "only watching")

	alice.Close()
	bob.Expect("Alice goes home")
	bob.Do("stand")
	alice, told = arrive(server, "Alice")
	has(t, told, "watch at the toy table ended while you were away")
	alice.Want("toy do win", "ended while you were away", "toy start")

	alice.Do("sit toy", "west")
	alice.Want("toy giveup", "You have left your seat at the toy table")

	alice.Do("sit toy")
	bob.Do("sit toy")
	alice.Close()
	bob.Expect("Alice's seat")
	server.SetTime(january(15, 12, 10))
	server.Restart()
	alice, told = arrive(server, "Alice")
	has(t, told, "You were away too long, and lost your seat at the toy table.")
	alice.Want("toy giveup", "away too long")
	alice, told = arrive(server, "Alice")
	lacks(t, told, "too long")
	alice.Want("toy start", "Moves: [mine]")
	alice.Want("toy do more", "Moves: [mine more]")

	alice.Do("sit toy", "stand")
	alice.Want("giveup", "Did you mean toy giveup?")
	wantStats(alice, 0, 0, 0, 0)
}

func TestGivingUpASharedBoardTakesMoreThanHalf(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("sit toy")
	bob := server.Join("Bob", "sit toy")
	for range 2 {
		lacks(t, alice.Want("toy giveup", "It takes 1 more"), "Result")
	}
	bob.Want("toy do a", "Alice would give up")
	lacks(t, bob.Want("toy giveup", "It takes 1 more"), "Result")
	carol := server.Join("Carol", "sit toy")
	carol.Want("toy giveup", "Result: lost by giving up")
	alice.Want("", "Result: lost by giving up")
}

func TestAwayAndStallingAreSeparateClocks(t *testing.T) {
	server, alice, bob := nimTable(t)
	alice.Do("nim take A 1")
	server.SetTime(january(15, 12, 9))
	bob.Close() // whose turn it is
	alice.Expect("Bob's seat at the nim table is kept for up to 10 minutes")
	server.SetTime(january(15, 12, 18))
	bob = server.Join("Bob")
	bob.Want("nim take B 1", "It is Alice's turn")

	bob.Close()
	alice.Expect("Bob's seat at the nim table is kept for up to 10 minutes")
	server.SetTime(january(15, 12, 27))
	alice.Want("nim take A 1", "It is Bob's turn")
	server.SetTime(january(15, 12, 28))
	alice.Want("", "Bob has been away too long", "Result: won by forfeit")
}

func TestAGameThatEndedMeanwhileIsMentioned(t *testing.T) {
	server, alice, bob := nimTable(t)
	alice.Do("nim take A 1")
	alice.Close()
	bob.Expect("Alice's seat")
	bob.Do("nim giveup")
	_, told := arrive(server, "Alice")
	has(t, told, "Your game at the nim table ended while you were away: won by forfeit.", "Result: won by forfeit")
}

func TestAFullTableChangesNothing(t *testing.T) {
	server, alice, _ := nimTable(t)
	carol := server.Join("Carol", "sit whatevle", "guess bakes") // a plural is never the answer
	carol.Want("sit the nim table", "Every seat is taken", "watch nim1")
	carol.Want("whatevle board", "at a table", "5 guesses left")
	alice.Want("nim board", "It is your turn")
}

func TestTablesOpenAsTheyAreNeeded(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(nim.New()))
	alice, bob := server.Join("Alice"), server.Join("Bob")
	alice.Want("tables", "Nobody is at a table", "sit nim")
	alice.Want("invite bob", "First take a seat")
	alice.Do("sit nim")
	bob.Do("sit nim")
	carol, dave := server.Join("Carol"), server.Join("Dave", "up")
	carol.Want("sit nim", "Carol sits down at nim table 2")
	dave.Want("tables", "sit nim2 Carol (waiting) watch nim1 Alice and Bob (playing)")
	carol.Want("invite nobody", "Nobody of that name")
	carol.Want("invite DAVE", "You invite Dave")
	dave.Want("sit nim 2", "Carol invites you to nim table 2. To go there, sit", "The Card Room", "It is Carol's turn")
	carol.Do("nim take A 1")
	lacks(t, alice.Do(), "Carol plays")
	server.Restart()
	server.Join("Dave").Want("nim board", "It is your turn")
}

func TestAShortVerbNeverGuessesBetweenATableAndADaily(t *testing.T) {
	server := mudtest.Start(t, newToy(t).module(), minigames.Module(nim.New()))
	alice := server.Join("Alice", "toy start", "sit toy", "stand", "toy level 1", "do a")
	alice.Want("clear", "If you mean it, type toy clear.")
	alice.Do("toy start", "sit nim", "toy board")
	alice.Want("giveup", "toy giveup or, for your table, nim giveup")
	alice.Want("do mine", "Moves: [mine]")

	alice.Do("stand")
	server.Join("Bob", "sit toy")
	for _, elsewhere := range []string{"sit nim", "watch nim"} {
		alice.Do("watch toy")
		alice.Want(elsewhere, "You stop watching the toy table")
		alice.Want("toy do theirs", "You stopped watching")
		alice.Do("stand")
	}
	alice.Want("toy level 1", "Moves: [a]")
}
