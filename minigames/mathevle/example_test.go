package mathevle_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/mathevle"
)

// A host installs the game with minigames.Module(mathevle.New()). Its rules also
// run with no server at all.
func ExampleNew() {
	ctx, g := context.Background(), mathevle.New()
	puzzle, _ := g.Deal(ctx, game.Deal{Seats: 1})
	match, _ := g.Start(ctx, puzzle)
	if err := match.Play(ctx, game.Move{Verb: "guess", Args: "48-32=16"}); err != nil {
		fmt.Println(err)
	}
	view, _ := match.View(ctx, 0)
	fmt.Println(view.Status)
	// Output:
	// 5 guesses left.
}
