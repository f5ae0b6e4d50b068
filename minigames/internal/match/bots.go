package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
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

// playBots moves for each bot that is due, until only people are. One that thinks is left
// for [Change.Think], so that what went before it can be shown first.
func (c *Change) playBots() {
	for c.BotDue() && !c.Game.Thinks {
		c.Think()
	}
}

// Think makes one move for a bot that is due, after [Change.Look].
func (c *Change) Think() {
	if seat := c.dueBot(); seat >= 0 {
		if err := c.playFor(seat); err != nil {
			c.breakOff(fmt.Errorf("a bot's move: %w", err))
		}
	}
}

// playFor makes the move that a bot would in a seat.
func (c *Change) playFor(seat int) error {
	if !c.Terms.Bots {
		return errors.New("this version of the game has no bot")
	}
	facts, verbs, seed := c.Views[seat].Party.Facts, c.Game.Info.Verbs, c.Game.RandomSeed()
	move, err := consult(c.Live, c.By, func(ctx context.Context, position *rules.Match) (game.Move, error) {
		return position.Choose(ctx, seat, facts, seed)
	})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == move.Verb && v.Kind == game.Turn })
	if i < 0 {
		return fmt.Errorf("%q is not one of the game's turns", move.Verb)
	}
	return c.play(Played{By: c.Players[seat], Verb: verbs[i], Move: move})
}

// timeOut ends a timed phase as its game says or, if that lists its moves and has no
// other idea, by moving for those who are due.
func (c *Change) timeOut() error {
	const mostMoves = 100 // a phase need not end, and then its clock starts again
	phase := c.Turn.Phase
	err := c.play(Played{Move: game.Move{Seat: game.Spectator, Verb: game.Timeout}})
	if _, refused := errors.AsType[text.Refusal](err); !refused || !rules.Can(c.Game.Info, game.Moves) {
		return err
	}
	for _, seat := range c.Turn.Due {
		c.News = append(c.News, News{Event: PlayedFor, Who: c.Players[seat]})
	}
	for n := 0; n < mostMoves && len(c.Turn.Due) > 0 && c.Turn.Phase == phase; n++ {
		if err := c.playFor(c.Turn.Due[n%len(c.Turn.Due)]); err != nil {
			return err
		}
	}
	return nil
}
