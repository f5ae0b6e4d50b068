package table

import (
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A chair is the [place.Place] of someone who sits at a table, or watches it.
type chair struct {
	place.Visitor
	t        *table
	watching bool
}

// Place returns the visitor's place at a table of their game, or nil.
func (ts *Tables) Place(v place.Visitor) place.Place {
	switch seated, watched := ts.tablesOf(v.Player().Thing); {
	case seated != nil && seated.gameID == v.Game.Info.ID:
		return chair{v, seated, false}
	case watched != nil && watched.gameID == v.Game.Info.ID:
		return chair{v, watched, true}
	}
	return nil
}

func (ch chair) Policy() place.Policy {
	return place.Policy{Table: true, Opposed: ch.Game.Info.Seats > 1, Watching: ch.watching}
}

// seated is with, for what only someone in their seat may do.
func (ch chair) seated(fn func(seat int) error) error {
	t, player := ch.t, ch.Player().Thing
	return t.with(func() error {
		switch v := t.visits[player]; {
		case ch.watching:
			return text.Refuse(text.Strf("You are only watching %s. To play there, ", t.name()), text.Cmd("sit "+t.summary.Load().id),
				text.Str("; to stop watching, "), text.Cmd("stand"), text.Str("."))
		case v == nil:
			return text.Refuse(text.Str("You no longer have a seat. Type "), text.Cmd("sit "+t.gameID), text.Str("."))
		case !v.here:
			return text.Refuse(text.Strf("Your seat is at %s, in another room. To go back, ", t.name()), text.Cmd("sit"),
				text.Str("; to give it up, "), text.Example("stand"), text.Str("."))
		}
		if err := t.all.where.Arrive(ch.Session, t.gameID); err != nil {
			return err
		}
		seat := t.seatOf(player)
		if err := ch.Check(func() string { return t.state(seat) }); err != nil {
			return err
		}
		return fn(seat)
	})
}

// inGame is seated, for what needs a game of the player's own.
func (ch chair) inGame(fn func(seat int) error) error {
	return ch.seated(func(seat int) error {
		switch {
		case ch.t.sheet == nil:
			return text.Refusal(ch.t.gathering(false, true))
		case seat == game.Spectator:
			return text.Refusef("You are not in this game, and can only watch.")
		}
		return fn(seat)
	})
}

func (ch chair) Look() (sight place.Sight, err error) {
	err = ch.inGame(func(seat int) error {
		sight = place.Sight{Scene: ch.t.scene(seat, ch.Terminal().Stage), State: ch.t.sheet.State()}
		sight.View = rules.View{}
		return nil
	})
	return sight, err
}

func (ch chair) Show() error {
	t := ch.t
	return t.with(func() error {
		if ch.watching || t.visits[ch.Player().Thing] != nil { // or it would lift the bar that a lapsed seat leaves
			if err := t.all.where.Arrive(ch.Session, t.gameID); err != nil {
				return err
			}
		}
		return t.show(ch.Session)
	})
}

// Open deals a new game, on a level if one is given. A game that has begun is only shown.
func (ch chair) Open(blank match.Match, _ bool) error {
	t, player := ch.t, ch.Player()
	return ch.seated(func(int) error {
		going := t.underWay() && !unplayable(t.see(player.Thing))
		switch {
		case going && blank.Level == 0:
			return t.show(ch.Session)
		case going && len(t.sheet.Rounds) > 0:
			return t.game.Refuse("This game has to end first.", "board")
		case t.opposed() && t.lacking() > 0:
			ch.Send(t.gathering(t.staged(ch.Session), true)...)
			return nil
		}
		return t.change(player.Thing, func(c *change) error {
			c.news = append(c.news, t.remark(player.Name, " sets up a new game at "))
			return t.deal(c, blank.Level)
		})
	})
}

func (ch chair) Change(act place.Act) error {
	return ch.inGame(func(int) error {
		if ch.t.sheet.Over() {
			return place.ErrOver
		}
		return ch.t.act(ch.Session, act)
	})
}

// AddBots seats bots at a visitor's table or, with a count of 0, sends them away.
func (ts *Tables) AddBots(v place.Visitor, count int) error {
	ch, atTable := ts.Place(v).(chair)
	if !atTable {
		return text.Refuse(text.Str("Bots play at a table. First type "), text.Cmd("sit "+v.Game.Info.ID), text.Str("."))
	}
	if ch.Clicked && ch.Position == place.Position(v.Game, gatheringState(ch.t.key, ch.t.summary.Load().names)) {
		ch.Clicked = false // after a game, the gathering is shown in place of its ending
	}
	return ch.seated(func(int) error { return ch.t.addBots(v.Player().Thing, count) })
}
