package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

var errFull = errors.New("the table has no free seat")

// sit seats a player, and begins a game if that is all that it waited for.
func (t *table) sit(s *mud.Session, room mud.Thing) error {
	player := s.Player()
	if t.visits[player.Thing] != nil { // a second seat of theirs, which had been left to lapse
		t.all.index(player.Thing, t, true)
		return errors.Join(t.attend(player, s, true), t.all.where.Arrive(s, t.gameID), t.show(s))
	}
	if !t.joinable() || len(t.Sitters) > 0 && t.summary.Load().room != room {
		return errFull
	}
	err := t.change(player.Thing, func(c *change) error {
		if len(t.Sitters) >= t.capacity() {
			bot := slices.IndexFunc(t.Sitters, func(s sitter) bool { return s.Bot })
			t.Sitters = slices.Delete(t.Sitters, bot, bot+1)
		}
		who := sitter{Thing: player.Thing, Name: player.Name}
		t.Sitters, t.visits[who.Thing], t.views = append(t.Sitters, who), &visit{session: s, here: true}, nil
		if t.summary.Load().fixture == "" {
			t.Room = room
		}
		t.note(c, who, func(st *whereabouts.State) { st.Arrive(t.gameID) })
		c.news = append(c.news, t.remark(player.Name, " sits down at "))
		return t.gather(c)
	})
	if err != nil {
		return err
	}
	t.all.index(player.Thing, t, true)
	return nil
}

// gather follows a change of sitters between games. A party waits to be started.
func (t *table) gather(c *change) error {
	switch {
	case t.opposed() && (t.party() || t.lacking() > 0):
		t.sheet, t.views, c.redraw = nil, nil, true
		return nil
	case t.opposed(), !t.underWay():
		return t.deal(c, 0)
	}
	// A shared board that a changed game cannot replay would block the table for good.
	err := t.see(c.by)
	if unplayable(err) {
		return t.deal(c, 0)
	}
	c.newcomer = true
	return err
}

// addBots seats some bots or, with a count of 0, sends them all away.
func (t *table) addBots(player mud.Thing, count int) error {
	free := t.capacity() - len(t.Sitters)
	switch {
	case t.underWay():
		return t.game.Refuse("This game has to end first.", "board")
	case count == 0 && len(people(t.Sitters)) == len(t.Sitters):
		return text.Refusef("There are no bots at this table.")
	case count > 0 && free <= 0:
		return t.game.Refuse("Every seat is taken.", "start")
	case count > free:
		return text.Refusef("There is room for only %s.", text.Count(free, "more bot"))
	}
	return t.change(player, func(c *change) error {
		if count == 0 {
			t.Sitters = people(t.Sitters)
			c.news = append(c.news, text.Linef("The bots get up from %s.", t.name()))
			return t.gather(c)
		}
		var names []string
		for n := 1; len(names) < count; n++ {
			if name := "Bot" + strconv.Itoa(n); !slices.ContainsFunc(t.Sitters, func(s sitter) bool { return strings.EqualFold(s.Name, name) }) {
				names, t.Sitters = append(names, name), append(t.Sitters, sitter{Name: name, Bot: true})
			}
		}
		did := " sits down at "
		if count > 1 {
			did = " sit down at "
		}
		c.news = append(c.news, t.remark(text.List(names, "and"), did))
		return t.gather(c)
	})
}

// A parting is how someone comes to leave their seat.
type parting struct {
	remark string // for the others: " gets up from "
	// why is for someone who did not ask to stand, with %s for the table. Their
	// next move might be meant for it, so it is refused in these words.
	why string
}

func stood() parting { return parting{remark: " gets up from "} }

// vacate frees seats. A game against others is called off if nobody has moved; a
// shared board stays for whoever comes next.
func (t *table) vacate(how parting, players ...mud.Thing) error {
	return t.change(players[0], func(c *change) error {
		var seats []int
		for _, player := range players {
			i := indexOf(t.Sitters, player)
			if i < 0 {
				continue // the seat has just lapsed
			}
			if seat := t.seatOf(player); seat != game.Spectator {
				seats = append(seats, seat)
			}
			t.part(c, t.Sitters[i], how)
			t.Sitters = slices.Delete(t.Sitters, i, i+1)
		}
		switch {
		case !t.opposed() || t.underWay() && len(seats) == 0:
		case t.underWay() && (len(t.sheet.Rounds) > 0 || t.party()):
			t.abandon(c, seats)
		case t.underWay() || t.sheet == nil:
			t.sheet, t.views, t.Sides, c.redraw = nil, nil, nil, true
		}
		return nil
	})
}

func (t *table) part(c *change, who sitter, how parting) {
	c.news = append(c.news, t.remark(who.Name, how.remark))
	if v := t.visits[who.Thing]; v.session != nil {
		c.leavers = append(c.leavers, v.session)
	}
	if how.why == "" {
		return
	}
	why := strings.ReplaceAll(how.why, "%s", t.name())
	t.inform(c, who, why)
	t.note(c, who, func(st *whereabouts.State) { st.Bar(t.gameID, why) })
}

// playing reports whether leaving would cost a player a game against others.
func (t *table) playing(player mud.Thing) bool {
	seat := t.seatOf(player)
	return t.opposed() && t.underWay() && seat != game.Spectator && (!t.party() || !t.views[seat].Out)
}

// attend notes where a sitter is: in the room, elsewhere, or with a nil session
// logged out. It says so if the seat is being kept for them.
func (t *table) attend(player mud.Player, s *mud.Session, here bool) error {
	v := t.visits[player.Thing]
	if v == nil {
		return nil
	}
	wasHere := v.here
	v.session, v.here = s, here
	if here {
		t.views = nil // they may have another kind of screen
	} else if wasHere {
		t.setAlarm()
		kept := " seat at " + t.name() + " is kept for up to " + inWords(v.away.left(t.all.host.Now(), t.all.patience)) + "."
		mud.Broadcast(append(t.audience(), t.bystanders()...), text.Line{text.Faint.Str(player.Name + "'s" + kept)})
		if s != nil {
			s.Send(text.Line{text.Str("Your" + kept + " To go back, "), text.Cmd("sit"), text.Str("; to give it up, "), text.Example("stand"), text.Str(".")})
		}
	}
	return t.rename(player)
}

// rename follows a guest who has taken a name.
func (t *table) rename(player mud.Player) error {
	i := indexOf(t.Sitters, player.Thing)
	if t.Sitters[i].Name == player.Name {
		return nil
	}
	return t.change(player.Thing, func(*change) error {
		if t.Sitters[i].Name = player.Name; indexOf(t.Sides, player.Thing) >= 0 {
			t.Sides[indexOf(t.Sides, player.Thing)].Name = player.Name
		}
		return nil
	})
}
