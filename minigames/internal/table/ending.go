package table

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const calledOff = "as the game could not go on"

// callOff ends a game that is stuck through no fault of a player's. It counts for nobody.
func (t *table) callOff(c *change, cause error) {
	t.game.Code.Log.Error("calling off a table's game", "table", t.summary.Load().id, "error", cause.Error())
	t.sheet.Results = slices.Repeat([]match.Result{{Outcome: game.Drawn, GaveUp: true, Summary: calledOff}}, t.sheet.Seats())
	t.conclude(c)
}

// conclude shows the ending of a game that no move ended. It is shown even if the
// game's code is failing.
func (t *table) conclude(c *change) {
	t.views, c.redraw = nil, true
	c.telling.Parts |= screen.Prospect
	if err := t.see(c.by); err != nil {
		t.game.Code.Log.Error("drawing a table's ending", "error", err.Error())
	}
}

// giveUp resigns a seat or, once more than half of those seated agree, a shared board.
func (t *table) giveUp(player mud.Player) error {
	if seat := t.seatOf(player.Thing); t.party() && t.see(player.Thing) == nil && t.views[seat].Out {
		return text.Refuse(text.Str("You are out of this game already. To leave, "), text.Cmd("stand"), text.Str("."))
	}
	return t.change(player.Thing, func(c *change) error {
		if t.opposed() {
			c.news = append(c.news, t.remark(player.Name, " gives up at "))
			t.abandon(c, []int{t.seatOf(player.Thing)})
			return nil
		}
		t.quitters = slices.DeleteFunc(t.quitters, func(other mud.Thing) bool { return other == player.Thing || t.visits[other] == nil })
		t.quitters = append(t.quitters, player.Thing)
		if more := len(t.Sitters)/2 + 1 - len(t.quitters); more > 0 {
			c.news = append(c.news, append(t.remark(player.Name, " would give up at "),
				text.Strf(" It takes %d more to type ", more), text.Example(t.gameID+" giveup"), text.Str(" before the next move.")))
			return nil
		}
		c.news = append(c.news, t.remark(player.Name, " gives up at "))
		t.sheet.Resign(0)
		t.conclude(c)
		return nil
	})
}

// abandon deals with seats whose players have stopped playing. If any person plays
// on, a bot takes each over, or else a party game is told. Otherwise they forfeit.
func (t *table) abandon(c *change, seats []int) {
	playsOn := slices.ContainsFunc(t.Sitters, func(s sitter) bool {
		seat := indexOf(t.Sides, s.Thing)
		return seat >= 0 && !slices.Contains(seats, seat)
	})
	// While the game is away a bot can still take a seat, and moves when it is back.
	away, failure := t.all.games.Find(t.gameID) == nil, error(nil)
	if !away {
		failure = t.see(c.by)
	} else if !t.game.Can(game.Bots) {
		failure = errors.New("a player left while the game was away")
	}
	if failure != nil && t.party() {
		t.callOff(c, failure)
		return
	}
	playsOn = playsOn && failure == nil
	for i, seat := range seats {
		side := t.Sides[seat]
		switch {
		case !t.underWay():
			return
		case playsOn && t.party() && t.views[seat].Out:
			continue // their game is counted when it ends
		case playsOn && t.game.Can(game.Bots):
			t.Sides[seat] = sitter{Name: side.Name, Bot: true, Heir: true}
			c.news = append(c.news, text.Linef("A bot takes over %s's seat.", side.Name))
		case playsOn && t.party() && t.play(c, game.Move{Seat: seat, Verb: game.Leave}, nil) == nil:
			t.Sides[seat].Thing = ""
		default:
			t.forfeit(c, seats[i:])
			return
		}
		t.count(c, side, false)
		if v := t.visits[side.Thing]; v != nil && v.session != nil {
			c.quitters = append(c.quitters, v.session)
		}
	}
	if t.views = nil; !away && t.see(c.by) == nil {
		c.redraw = true
		c.telling.Parts |= screen.AfterMove
		t.playBots(c)
	}
}

// forfeit ends the game. Whoever had left it, or was out of it, loses too.
func (t *table) forfeit(c *change, seats []int) {
	for seat, side := range t.Sides {
		if v := t.visits[side.Thing]; v != nil && v.session != nil && indexOf(t.Sitters, side.Thing) < 0 {
			c.quitters = append(c.quitters, v.session)
		}
		if !side.Bot && indexOf(t.Sitters, side.Thing) < 0 || t.party() && t.views != nil && t.views[seat].Out {
			seats = append(slices.Clip(seats), seat)
		}
	}
	t.sheet.Resign(seats...)
	t.conclude(c)
}
