package match

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Refusals that a screen puts into words.
var (
	ErrMoved  = errors.New("the position is no longer the one that was meant")
	ErrOver   = errors.New("the game is over")
	ErrOut    = errors.New("the player is out of the game")
	ErrNotDue = errors.New("it is not the player's turn")
)

// An Act is what a player does to a match.
type Act struct {
	// Verb is set if Moves is one move of the player's own.
	Verb  *game.Verb
	Moves []game.Move
	// Edit, if set, changes the match before any moves.
	Edit           func(*Live) error
	Resign, Cancel bool

	// Reopens allows it on a match that is over.
	Reopens bool
	// Basis, if set, is the [Live.State] from which the act was worked out.
	Basis string
}

// Do applies the act of someone who has a seat.
func (c *Change) Do(player mud.Thing, act Act) error {
	switch {
	case c.Over() && !act.Reopens:
		return ErrOver
	case act.Basis != "" && act.Basis != c.State():
		return ErrMoved
	case act.Resign:
		return c.giveUp(player)
	case act.Cancel:
		c.cancel(player)
		return nil
	case act.Verb != nil:
		return c.move(player, *act.Verb, act.Moves[0])
	}
	if err := act.Edit(c.Live); err != nil {
		return err
	}
	moves := slices.Clone(act.Moves)
	for i := range moves {
		moves[i].Seat = c.SeatOf(player)
	}
	err := c.see(moves...)
	if err == nil && c.Over() {
		return errors.New("a hint's moves ended the match")
	}
	return err
}

func (c *Change) move(player mud.Thing, verb game.Verb, move game.Move) error {
	move.Seat = c.SeatOf(player)
	played, i := Played{Verb: verb, Move: move}, c.Find(player)
	if i >= 0 {
		played.By = c.Players[i]
	}
	switch {
	case played.By.Out:
		return ErrOut
	case !c.Due(move.Seat) && !verb.Anytime:
		return ErrNotDue
	case verb.Kind == game.Note && c.Opposed() && c.moves >= c.limits.Moves/2:
		return text.Refusef("This game is so long that there is room only for moves.")
	}
	if rules.Judges(c.Game.Info, verb) {
		var err error
		played.Move, err = consult(c.Live, c.By, func(ctx context.Context, position *rules.Match) (game.Move, error) {
			return position.Resolve(ctx, move)
		})
		if err != nil {
			return err
		}
	}
	if err := c.play(played); err != nil {
		return err
	}
	if verb.Kind == game.Turn {
		c.Hints = 0
		c.playOn(i)
	} else if i >= 0 {
		c.Notes = append(c.Notes, Note{len(c.Rounds) - 1, player})
	}
	c.playBots()
	return nil
}

// playOn withdraws a mover's vote to stop. On a shared board the move was everyone's.
func (c *Change) playOn(mover int) {
	for i := range c.Players {
		if i == mover || !c.Opposed() {
			c.Players[i].Stops, c.Players[i].Missed = false, 0
		}
	}
}
