package table

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
)

// playBots moves for each bot that is due, until only people are.
func (t *table) playBots(c *change) {
	for seat := t.dueBot(); seat >= 0; seat = t.dueBot() {
		if err := t.playBot(c, seat); err != nil {
			t.callOff(c, fmt.Errorf("a bot's move: %w", err))
		}
	}
}

// dueBot returns the first seat in which a bot may move, or -1.
func (t *table) dueBot() int {
	for seat, side := range t.Sides {
		if side.Bot && t.underWay() && t.due(seat) {
			return seat
		}
	}
	return -1
}

func (t *table) playBot(c *change, seat int) error {
	code, facts := t.game.Code, t.views[seat].Party.Facts
	if !t.game.Can(game.Bots) {
		return errors.New("this version of the game has no bot")
	}
	q := rules.Request{Op: rules.OpChoose, Seat: seat, Facts: facts, Dice: new(run.RandomSeed())}
	reply, err := run.Light(code, t.caller(c.by), func(ctx context.Context) (rules.Reply, error) { return code.Ask(ctx, q) })
	if err != nil {
		return err
	}
	move := reply.Move
	move.Seat = seat
	i := slices.IndexFunc(code.Info.Verbs, func(v game.Verb) bool { return v.Name == move.Verb && v.Kind == game.Turn })
	if i < 0 {
		return fmt.Errorf("%q is not one of the game's turns", move.Verb)
	}
	return t.play(c, move, t.announcement(t.Sides[seat].Name, code.Info.Verbs[i], move))
}
