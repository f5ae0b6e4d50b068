package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// mostMissed is how many turns in a row a slow game's own timeout plays for someone.
const mostMissed = 1

// Join adds someone to those round a shared board, or brings back one who is out of a game.
func (c *Change) Join(player mud.Player) {
	switch i := c.Find(player.Thing); {
	case c.Over():
	case i >= 0:
		c.Players[i].Gone = false
	case !c.Opposed():
		c.Players = append(c.Players, Player{Thing: player.Thing, Name: player.Name})
	}
}

// Leave takes people out of the match, and their votes with them. A game of turns
// in which nobody has moved is called off.
func (c *Change) Leave(players ...mud.Thing) {
	var seats []int
	for _, player := range players {
		switch i := c.Find(player); {
		case c.Over() || i < 0 || !c.Players[i].Present():
		case !c.Opposed():
			c.Players = slices.Delete(c.Players, i, i+1)
		default:
			seats = append(seats, i)
		}
	}
	switch {
	case seats == nil:
	case !c.Moved() && !c.Terms.Party:
		c.callOff("as nobody had moved")
	default:
		c.abandon(seats)
	}
}

// TimeUp ends a turn that has run out. A game that times its phases says what that
// costs; in any other, those who were due have left.
func (c *Change) TimeUp() {
	if err := c.see(); err != nil {
		c.breakOff(fmt.Errorf("a timeout: %w", err))
		return
	}
	phase, timed := c.Turn.Phase, c.Turn.Limit > 0
	var absent []mud.Thing
	for _, seat := range c.Turn.Due {
		if p := &c.Players[seat]; c.Slow && p.Present() {
			p.Missed++
			if !timed || p.Missed > mostMissed {
				absent, c.News = append(absent, p.Thing), append(c.News, News{Event: TooSlow, Who: *p})
			}
		}
	}
	c.Leave(absent...)
	if timed && !c.Over() && c.Turn.Phase == phase {
		if err := c.timeOut(); err != nil {
			c.breakOff(fmt.Errorf("a timeout: %w", err))
		}
	}
	c.playBots()
	c.Extend()
}

// giveUp resigns a seat or, once more than half of those there agree, a shared board.
// It needs nothing of the game's code, whose failure costs only the last board.
func (c *Change) giveUp(player mud.Thing) error {
	if i := c.Find(player); i >= 0 {
		who := c.Players[i]
		if who.Out {
			return ErrOut
		}
		if !c.Opposed() {
			c.Players[i].Stops = true
			if more := len(c.Players)/2 + 1 - c.votes(); more > 0 {
				c.News = append(c.News, News{WouldGiveUp, who, more})
				return nil
			}
		}
		c.News = append(c.News, News{Event: GivesUp, Who: who})
		if c.Opposed() {
			c.Players[i].Missed = 0
			c.abandon([]int{i})
			return nil
		}
	}
	err := c.end([]Result{{Outcome: game.Lost, GaveUp: true}})
	if errors.Is(err, persist.ErrNewer) {
		return err
	}
	c.Results[0].Score = c.Views[0].Score
	return nil
}

// cancel notes a wish to end the game uncounted, which takes every person in it.
func (c *Change) cancel(player mud.Thing) {
	i := c.Find(player)
	c.Players[i].Stops = true
	c.News = append(c.News, News{WouldCancel, c.Players[i], c.present() - c.votes()})
	c.cancelIfAgreed()
}

func (c *Change) cancelIfAgreed() {
	if !c.Over() && c.votes() == c.present() {
		c.callOff("by agreement")
	}
}

func (c Company) present() int { return c.count(Player.Present) }

func (c Company) votes() int { return c.count(func(p Player) bool { return p.Present() && p.Stops }) }

// abandon deals with seats whose players have stopped playing. If any person plays
// on, a bot takes each over, or else a party game is told. Otherwise they forfeit,
// unless all whom they began with have gone before them.
func (c *Change) abandon(seats []int) {
	last := c.present() == len(seats)
	if last && c.People() > 1 {
		c.callOff("as everyone had left")
		return
	}
	err := c.see() // first, since it brings the terms up to date
	// One who was playing a single opponent would rather have the win than a bot.
	headToHead := c.Seats() == 2 && (c.Slow || !c.Terms.Party)
	inherited := !last && c.Terms.Bots && !headToHead
	// While the game is away a bot can still take a seat, and moves when it is back.
	if err != nil && (!errors.Is(err, errAway) || !inherited) {
		c.breakOff(err)
		return
	}
	for i, seat := range seats {
		switch {
		case c.Over():
			return
		case !last && c.Players[seat].Out:
			c.Players[seat].Gone, c.Players[seat].Stops = true, false
		case inherited:
			c.Players[seat].Left, c.Players[seat].Heir = true, true
			c.News = append(c.News, News{Event: TakenOver, Who: c.Players[seat]})
		case !last && c.Terms.Party && !headToHead && c.knockOut(seat):
		default:
			c.forfeit(seats[i:])
		}
	}
	c.cancelIfAgreed()
	if c.Game != nil && !c.Over() && c.see() == nil { // the leavers are spectators now
		c.playBots()
	}
}

// knockOut reports whether a party game can go on without a seat.
func (c *Change) knockOut(seat int) bool {
	c.Players[seat].Left = true
	err := c.play(Played{Move: game.Move{Seat: seat, Verb: game.Leave}})
	c.Players[seat].Left = err == nil
	return err == nil
}

// forfeit ends the game. Whoever had left it, or was out of it, loses too.
func (c *Change) forfeit(seats []int) {
	results := make([]Result, c.Seats())
	for seat, p := range c.Players {
		results[seat] = Result{Outcome: game.Won, GaveUp: true, Summary: "by forfeit"}
		if slices.Contains(seats, seat) || p.Out || p.Left && !p.Heir {
			results[seat] = p.defeat()
		}
	}
	_ = c.end(results)
}

// breakOff ends a game that is stuck through no fault of a player's.
func (c *Change) breakOff(cause error) {
	if c.Game != nil {
		c.Game.Log.Error("calling off a table's game", "match", c.ID, "error", cause.Error())
	}
	c.callOff("as the game could not go on")
}

func (c *Change) callOff(why string) {
	_ = c.end(slices.Repeat([]Result{{Outcome: game.Drawn, GaveUp: true, Void: true, Summary: why}}, c.Seats()))
}

// end gives results that no move brought about. They stand even if the last board
// cannot be drawn, which is the error.
func (c *Change) end(results []Result) error {
	c.Results, c.Turn, c.Views = results, Turn{}, nil
	err := c.see()
	if err != nil && c.Game != nil {
		c.Game.Log.Warn("drawing the end of a game", "error", err.Error())
	}
	return err
}
