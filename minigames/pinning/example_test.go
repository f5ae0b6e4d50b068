package pinning_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/pinning"
)

// A host installs the game with minigames.Module(pinning.New()). Here the first
// level is pulled with one of its curls left bare.
func ExampleNew() {
	g := pinning.New()
	clover, _ := g.Deal(context.Background(), game.Deal{Level: 1, Seats: 1})
	match, _ := g.Start(context.Background(), clover)
	for _, move := range []game.Move{{Verb: "pin", Args: "A B"}, {Verb: "pull"}} {
		_ = match.Play(context.Background(), move)
	}
	view, _ := match.View(context.Background(), 0)
	fmt.Println(view.Status)
	// Output:
	// It slips at the curl D, which needs a pin, and loses 3 crossings.
}
