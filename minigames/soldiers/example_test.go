package soldiers_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers"
)

// A host installs the game with minigames.Module(soldiers.New()). Its rules also
// run with no server at all.
func ExampleNew() {
	ctx, g := context.Background(), soldiers.New()
	puzzle, _ := g.Deal(ctx, game.Deal{Level: 2, Seats: 1})
	match, _ := g.Start(ctx, puzzle)
	if err := match.Play(ctx, game.Move{Verb: "place", Args: "c2 c3-e3"}); err != nil {
		fmt.Println(err)
	}
	view, _ := match.View(ctx, 0)
	fmt.Println(view.Report)
	// Output:
	// Placed c3 to e3 and c2.
}
