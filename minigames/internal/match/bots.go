package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
)

// BotDue reports whether the match is waiting for a bot, as when its game was away.
func (m Match) BotDue() bool { return m.dueBot() >= 0 }

// dueBot returns the first seat in which a bot may move, or -1.
func (m Match) dueBot() int {
	for seat, p := range m.Players {
		if (p.Bot || p.Heir) && m.Due(seat) {
			return seat
		}
	}
	return -1
}

// playBots moves for each bot that is due, until only people are.
func (c *Change) playBots() {
	for seat := c.dueBot(); seat >= 0; seat = c.dueBot() {
		if err := c.playBot(seat); err != nil {
			c.breakOff(fmt.Errorf("a bot's move: %w", err))
		}
	}
}

func (c *Change) playBot(seat int) error {
	g := c.Game
	if !c.Terms.Bots {
		return errors.New("this version of the game has no bot")
	}
	q := rules.Request{Op: rules.OpChoose, Seat: seat, Facts: c.Views[seat].Party.Facts, Dice: new(run.RandomSeed())}
	reply, err := run.Light(g, c.By, func(ctx context.Context) (rules.Reply, error) { return g.Ask(ctx, q) })
	if err != nil {
		return err
	}
	move := reply.Move
	move.Seat = seat
	i := slices.IndexFunc(g.Info.Verbs, func(v game.Verb) bool { return v.Name == move.Verb && v.Kind == game.Turn })
	if i < 0 {
		return fmt.Errorf("%q is not one of the game's turns", move.Verb)
	}
	return c.play(Played{By: c.Players[seat], Verb: g.Info.Verbs[i], Move: move})
}
