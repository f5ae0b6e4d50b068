package gametest_test

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

// coin is a game of one move: call the toss.
type coin struct{ example, mark string }

func (c coin) Info() game.Info {
	return game.Info{ID: "coin", Title: "Coin", Daily: true, Hidden: true,
		Verbs: []game.Verb{{Name: "call", Args: "SIDE", Help: "Call the toss", Example: c.example}}}
}

func (coin) Deal(_ context.Context, d game.Deal) (string, error) {
	return []string{"heads", "tails"}[d.Pick(2)], nil
}

func (c coin) Start(_ context.Context, side string) (game.Match, error) {
	return &toss{side: side, mark: c.mark}, nil
}

type toss struct {
	side, mark string
	outcome    game.Outcome
}

func (t *toss) Play(_ context.Context, m game.Move) error {
	switch m.Args {
	case t.side:
		t.outcome = game.Won
	case "heads", "tails":
		t.outcome = game.Lost
	default:
		return text.Refusef("Call heads or tails.")
	}
	return nil
}

func (t *toss) View(context.Context, int) (game.View, error) {
	return game.View{Board: text.Doc{text.Line{text.Str(t.mark)}}, Outcome: t.outcome}, nil
}

// This game draws its coin as an emoji, which many terminals cannot show.
func ExampleCheck() {
	t := &recorder{} // in a test, this is its *testing.T
	gametest.Check(t, coin{example: "heads", mark: "🪙"})
	fmt.Print(t.failures)
	// Output:
	// gametest: every span must have a plain form
	//   in the view of seat 0, "🪙" needs a Plain of printable ASCII
	//   deal: day 20000
	//   puzzle: "heads"
}
