package behaviors_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
)

func TestANumberPicksOneOfSeveral(t *testing.T) {
	server, alice, _ := withFile(t, flat)
	bob := server.Join("Bob")
	const several = "one of 2. To say which, add a number: 2.painting"
	for _, step := range [][]string{
		{"create a painting"}, {"create a painting"},
		{"describe painting = A ship.", "Do you mean 1.painting (a painting) or 2.painting (a painting)?"},
		{"rename painting = a daub", "Do you mean"}, {"destroy painting", "Do you mean"},
		{"describe 1.painting = A ship."}, {"describe 2.painting = A horse."},
		{"look painting", "A ship.", several}, {"look the painting", several}, {"look the 2.painting", "A horse."},
		{"look at 2.PAINT", "A horse. You can get 2.painting."},
		{"look 3.painting", "There are 2 of those: 1.painting to 2.painting."}, {"get 0.painting", "There are 2"},
		{"take 99999999999999999999.painting", "There are 2"}, {"look 2.statue", "nothing like that"},
		{"get painting", "You pick up", several}, {"look paint", "You can drop"},
		{"get 2.painting", "You have that already"}, {"drop 2.painting", "only one"},
		{"get painting"}, {"drop painting", "You put down", several}, {"get painting"},
		{"drop 2. painting", "You put down"}, {"look 1.painting", "A horse. You can get"}, {"drop painting"},
		{"take 2.painting", "You pick up"}, {"get painting"}, {"give 2.painting to bob", "You give"},
	} {
		got := alice.Want(step[0], step[1:]...)
		if strings.Contains(step[0], "2.") {
			lacks(t, got, "add a number")
		}
	}
	bob.Want("look painting", "A horse.")
	bob.Do("drop painting")
	alice.Do("drop painting", "rename 2.painting = a painting of a horse", "rename 1.painting = a painting of a ship")
	alice.Want("destroy 2.painting", "You destroy a painting of a horse")
	alice.Do("create a 3.5 inch disk")
	alice.Want("get 3.5 inch", "You pick up a 3.5 inch disk")
}

func TestDestroyAndRevertDoNotGuess(t *testing.T) {
	_, alice, _ := withFile(t, flat+ball+"[things.den]\nroom = 'hall'\nname = 'a model'\n")
	alice.Want("destroy den", "destroy thing den or destroy room den")
	alice.Do("describe model = Tiny.", "north", "describe Snug.", "create a ball")
	alice.Want("destroy ball", "destroy thing ball-2 or destroy thing ball")
	alice.Want("destroy thing ball", "You destroy a ball")
	alice.Want("revert den", "revert thing den or revert room den")
	alice.Do("revert here")
	alice.Want("look", "The Den You see: a ball")
	alice.Do("south")
	alice.Want("look model", "Tiny.")
	alice.Do("revert 1.model")
	alice.Want("look model", "It is a model.")
}

func TestANumberPicksATable(t *testing.T) {
	_, alice, _ := withFile(t, flat, minigames.Module(nim.New()))
	alice.Do("create a low bench = nim.table", "create a tall bench = nim.table")
	alice.Want("sit 2.bench", "a tall bench")
	alice.Do("stand")
	alice.Want("watch 1.bench", "You watch a low bench")
}
