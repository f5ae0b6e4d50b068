package nim_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/nim"
)

// A host installs the game with minigames.Module(nim.New()). Its rules also
// run with no server at all.
func ExampleNew() {
	ctx, g := context.Background(), nim.New()
	puzzle, _ := g.Deal(ctx, game.Deal{Level: 19, Seats: 1})
	match, _ := g.Start(ctx, puzzle)
	if err := match.Play(ctx, game.Move{Verb: "take", Args: "B 1"}); err != nil {
		fmt.Println(err)
	}
	view, _ := match.View(ctx, 0)
	fmt.Println(view.Report)
	// Output:
	// You took pin 1 from B. Your opponent took 1 coin from A.
}
