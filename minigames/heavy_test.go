package minigames_test

import (
	"runtime"
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

// startPausing returns a server whose toy waits in each review and hint.
func startPausing(t *testing.T) (*mudtest.Server, toy) {
	g := newToy(t)
	g.begun, g.finish = make(chan struct{}), make(chan struct{})
	return startWith(t, map[string]string{"limits.game_time": "1h"}, g.module()), g
}

// crowded returns a server on which every turn at slow work is held by a review.
func crowded(t *testing.T) (server *mudtest.Server, finishOne func()) {
	server, g := startPausing(t)
	turns := max(1, runtime.GOMAXPROCS(0)/2)
	for i := range turns {
		server.Join(playerName(i), "toy level 1", "toy do win").Send("toy review")
		<-g.begun
	}
	return server, func() { g.finish <- struct{}{} }
}

func TestAWinIsStoredBeforeItsPar(t *testing.T) {
	server, finishOne := crowded(t)
	server.SetTime(january(15, 23, 0))
	alice := server.Join("Alice", "toy start", "toy do a")
	server.SetTime(january(16, 0, 59))
	lacks(t, alice.Want("toy do win", "Result: won", "Par will follow"), "unranked")
	server.SetTime(january(16, 1, 30))
	alice.Want("toy top yesterday", "1. Alice won in 2 moves")
	finishOne()
	alice.Expect("Par for Toy 2027-01-15 is 3. Yours was perfect.")
	alice.Want("toy stats", "Won: 1", "over par -1 # 1")
	alice.Want("toy top week", "1 win, total -1")
	alice.Want("toy board", "(par 3, perfect)")
}

func TestATableIsFreeWhileAHintWaits(t *testing.T) {
	server, g := startPausing(t)
	alice, bob := server.Join("Alice", "sit toy"), server.Join("Bob", "sit toy")
	alice.Send("toy hint")
	<-g.begun
	bob.Want("toy do a", "Moves: [a]")
	alice.Expect("Moves: [a]")
	g.finish <- struct{}{}
	lacks(t, alice.Expect("That was for an earlier position, so nothing was done."), "Tier")
	lacks(t, bob.Want("toy board", "Moves: [a]"), "Tier", "hint at")

	alice.Send("toy hint")
	<-g.begun
	g.finish <- struct{}{}
	alice.Expect("Tier 1.") // so the stale one was not counted
}
