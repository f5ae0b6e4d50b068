package minigames_test

import (
	"runtime"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// crowded returns a server on which every turn at slow work is held by a review.
func crowded(t *testing.T) (server *mudtest.Server, finishOne func()) {
	g := newToy(t)
	g.begun, g.finish = make(chan struct{}), make(chan struct{})
	server = mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{g.module()}, Settings: map[string]string{"limits.game_time": "1h"}})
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
	server, finishOne := crowded(t)
	alice, bob := server.Join("Alice", "sit toy"), server.Join("Bob", "sit toy")
	alice.Send("toy hint")
	bob.Want("toy do a", "Moves: [a]")
	bob.Want("toy board", "Moves: [a]")
	finishOne()
	lacks(t, alice.Want("", "Moves: [a]"), "Tier 2")
}
