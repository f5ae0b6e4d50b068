package mystery

import (
	"context"
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// Par implements [game.Rater].
func (m *match) Par(ctx context.Context) (int, error) {
	return detective.Par(ctx, m.rules, func() detective.Sender { return senderTo(m.truth.Restarted()) })
}

func senderTo(c *village.Case) detective.Sender {
	return func(program lang.Program, start int) (village.Day, village.Ending) {
		day := c.Send(program, start)
		return day, c.Ending
	}
}

// Solutions implements [game.Solver]. It peeks, so it proves only that a puzzle
// can be won, and is never shown to a player.
func (m *match) Solutions(context.Context) ([][]game.Move, error) {
	c := m.truth.Restarted()
	var moves []game.Move
	for c.Ending == village.Unsolved {
		scene := c.Now.Scene()
		start := (village.UpTo(scene.Size) &^ scene.Afraid &^ scene.Deadly).First()
		program := lang.Program{{Op: lang.Set, Number: uint8(c.Now.AtLarge().First())}, {Op: lang.Detonate}}
		c.Send(program, start)
		moves = append(moves, game.Move{Verb: "submit", Args: strconv.Itoa(start), Body: program.String()})
	}
	if c.Ending != village.Solved {
		return nil, fmt.Errorf("the village %s cannot be saved", c.Opening)
	}
	return [][]game.Move{moves}, nil
}
