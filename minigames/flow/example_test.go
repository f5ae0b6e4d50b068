package flow_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/game"
)

// A host installs the game with minigames.Module(flow.New()). Its rules also
// run with no server at all.
func ExampleNew() {
	ctx, g := context.Background(), flow.New()
	puzzle, _ := g.Deal(ctx, game.Deal{Level: 15, Seats: 1})
	match, _ := g.Start(ctx, puzzle)
	if err := match.Play(ctx, game.Move{Verb: "close", Args: "AB"}); err != nil {
		fmt.Println(err)
	}
	view, _ := match.View(ctx, 0)
	fmt.Println(view.Report)
	// Output:
	// Closed AB for 1 coin.
}
