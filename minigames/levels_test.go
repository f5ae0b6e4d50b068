package minigames_test

import (
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestLevelsRememberAndClear(t *testing.T) {
	server, alice := startToy(t)
	for _, bad := range []string{"0", "3", "", "x", "99999999999999999999"} {
		alice.Want("toy level "+bad, "no such level")
	}
	alice.Want("toy level 1", "Toy level 1: One (par 2)")
	alice.Want("toy undo", "nothing to undo")
	alice.Do("toy do a", "toy level 2", "toy do z")
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("toy board", "level 2", "Moves: [z]")
	alice.Want("toy level 1", "Moves: [a]")
	alice.Do("toy do b")
	lacks(t, alice.Want("toy do win", "Result: won in 3 moves (par 2)"), "perfect")
	alice.Want("toy levels", "Easy 1. One par 2, best 3 Hard 2. Two par varies")
	alice.Want("toy solutions", "after a perfect result")
	lacks(t, alice.Want("toy undo", "Moves: [a b]"), "Result", "assisted")
	alice.Do("toy undo")
	alice.Want("toy do win", "perfect")
	alice.Want("toy clear", "Moves: []")
	alice.Do("toy do a", "toy do a", "toy do win")
	alice.Want("toy levels", "1 of 2 won, 1 perfect", "best 2, perfect")
}

func TestHintsEscalateAndMark(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("toy level 1")
	alice.Want("toy hint", "Tier 1.")
	alice.Do("toy do a")
	alice.Want("toy hint", "Tier 1.")
	lacks(t, alice.Do("toy board"), "assisted")
	alice.Do("toy note n")
	alice.Want("toy hint", "Tier 2.", "assisted")
	alice.Want("toy hint", "Tier 3.", "Moves: [a n x y]", "Try: toy do win")
	alice.Want("toy undo", "Moves: [a n]")

	server.Restart()
	alice = server.Join("Alice")
	alice.Want("toy clear", "assisted", "Moves: []")
	lacks(t, alice.Want("toy do win", "Result: won", "assisted"), "perfect")
	alice.Want("toy boast", "Alice boasts", "assisted")
	lacks(t, alice.Want("toy levels", "won assisted"), "best")
	lacks(t, alice.Do("toy clear"), "assisted")
	alice.Want("toy do win", "perfect")
}

func TestHiddenLevels(t *testing.T) {
	g := newToy(t)
	g.hidden = true
	alice := mudtest.Start(t, g.module()).Join("Alice")
	first := secretOf(alice, "toy level 2")
	if secretOf(alice, "toy level 2") != first || secretOf(alice, "toy clear") == first {
		t.Error("a hidden level must stay until it is cleared, and then be dealt anew")
	}
	lacks(t, alice.Do("toy board"), "par")
	alice.Want("toy giveup", "Secret", "par 3")
	alice.Want("toy undo", "assisted")
	alice.Want("toy do win", "Result: won in 1 move (assisted, par 3)")
}

func TestSolutionsStepRoundToThePlayersOwn(t *testing.T) {
	_, alice := startToy(t)
	alice.Do("toy level 1", "toy do b", "toy do win")
	alice.Want("toy solutions", "1 of 3", "[a win]")
	alice.Want("toy solutions", "2 of 3", "[c win]")
	alice.Want("toy board", "[b win]")
	alice.Want("toy solutions", "3 of 3: your own", "[b win]")
}

func TestReplay(t *testing.T) {
	_, alice := startToy(t)
	alice.Do("toy level 1", "toy do a", "toy do b")
	alice.Want("toy replay", "until the game is over")
	alice.Do("toy do win")
	for _, step := range [][2]string{
		{"", "Saw a. Frame 1 of 3"}, {"back", "Saw a."}, {"next", "Saw b."}, {"end", "Saw win."}, {"next", "Saw win."},
		{"back", "Saw b."}, {"1", "Saw a."}, {"4", "from 1 to 3"}, {"0", "from 1 to 3"},
	} {
		alice.Want("toy replay "+step[0], step[1])
	}
	alice.Do("set screenreader on")
	alice.Want("toy replay", "Saw win.")
}
