package table

import (
	"errors"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A chair is the [place.Place] of someone who sits at a table, or visits it.
type chair struct {
	place.Visitor
	t      *table
	missed recall
}

// Place returns the visitor's place at a table of their game, or nil if they have none.
func (ts *Tables) Place(v place.Visitor) (place.Place, error) {
	player, id := v.Player().Thing, v.Game.Info.ID
	address, visiting := ts.Where.Of(v.Session).Visits[id]
	if !visiting {
		if t := ts.seatOf(player); t != nil && t.now().Game == id {
			t.tend()
			if t.now().Seats(player) {
				return chair{v, t, lastReport}, nil
			}
		}
		return nil, nil
	}
	var ch chair
	err := ts.withAddress(player, address, func(t *table) error {
		ch = chair{v, t, t.missedBy(v.Session)}
		// Even a refusal puts them here, or the "stand" that it suggests would forfeit another game.
		if err := ts.Where.Arrive(v.Session, id); err != nil || t.now().past {
			return err
		}
		ts.follow(player, t)
		t.tend()
		return nil
	})
	if errors.Is(err, ErrGone) {
		return nil, ts.EndVisit(v.Session, id, "The table that you were at has gone.")
	} else if err != nil {
		return nil, err
	}
	return ch, nil
}

func (ch chair) Policy() place.Policy {
	return place.Policy{Table: true, Opposed: ch.Game.Info.Seats > 1, Watching: !ch.t.now().Seats(ch.Player().Thing)}
}

func (ch chair) Awaits() bool {
	st := ch.t.now()
	return st.underWay() && st.sheet.Due(st.seatFor(ch.Player().Thing)) && ch.t.all.inRoom(ch.Session, st)
}

// check refuses a click that was drawn on another position.
func (st *state) check(v place.Visitor) error {
	if !st.underWay() && v.Check(st.gatheringPosition) == nil { // which may be shown in place of a game's ending
		return nil
	}
	return v.Check(func() string { return st.position(st.seatFor(v.Player().Thing)) })
}

// admit refuses anyone but a sitter, or a player in the game that has ended there.
func (ch chair) admit(st *state) error {
	player := ch.Player().Thing
	switch seated := st.Seats(player); {
	case !seated && st.match().Over() && st.seatFor(player) != game.Spectator:
	case !seated && (st.Slow || st.past):
		return text.Refuse(text.Str("You are only watching this game. To stop, "), text.Cmd("stand"), text.Str("."))
	case !seated:
		return text.Refuse(text.Strf("You are only watching %s. To play there, ", st.Name), text.Cmd("sit "+st.Word()),
			text.Str("; to stop watching, "), text.Cmd("stand"), text.Str("."))
	case !ch.t.all.inRoom(ch.Session, st):
		return text.Refuse(text.Strf("Your seat is at %s, in another room. To go back, ", st.Name), text.Cmd("sit"),
			text.Str("; to give it up, "), text.Example("stand"), text.Str("."))
	}
	return st.check(ch.Visitor)
}

// admitToGame is admit, for what needs a game of the player's own.
func (ch chair) admitToGame(d *draft) error {
	player := ch.Player().Thing
	switch err := ch.admit(d.before); {
	case err != nil:
		return err
	case d.game == nil:
		return errAway
	case d.sheet == nil:
		return text.Refusal(d.gatheringFor(viewpoint{seated: true, asked: d.Asks(player)}).Gathering(false))
	case d.seatFor(player) == game.Spectator:
		return text.Refusef("You are not in this game, and can only watch.")
	}
	return nil
}

func (ch chair) Look() (place.Sight, error) {
	d := ch.t.draft(ch.Player().Thing)
	if err := ch.admitToGame(d); err != nil {
		return place.Sight{}, err
	}
	return ch.sight(d)
}

func (ch chair) Review() (place.Sight, error) {
	d := ch.t.draft(ch.Player().Thing)
	if !d.match().Over() || d.game == nil {
		return ch.Look()
	}
	if err := d.check(ch.Visitor); err != nil {
		return place.Sight{}, err
	}
	return ch.sight(d)
}

func (ch chair) sight(d *draft) (place.Sight, error) {
	if err := ch.t.all.Where.Arrive(ch.Session, d.Game); err != nil {
		return place.Sight{}, err
	}
	ch.t.mu.Lock()
	scene := ch.t.scene(&d.state, d.viewpointOf(ch.Session))
	ch.t.mu.Unlock()
	scene.View = rules.View{}
	scene.Match, _ = scene.Without(ch.t.all.ignoredBy(ch.Session))
	return place.Sight{Scene: scene, State: d.sheet.State()}, nil
}

func (ch chair) Show() error {
	return ch.t.change(ch.Player().Thing, func(d *draft) error {
		d.welcome(ch.Session, ch.missed)
		d.arrive(ch.Session)
		if !ch.t.all.inRoom(ch.Session, d.before) || !d.Seats(d.by) {
			return nil
		}
		return d.proceed()
	})
}

// Open deals a new game at a live seat.
func (ch chair) Open(blank match.Match, _ bool) error {
	return ch.seated(func(d *draft) error { return d.start(ch.Session, blank.Level) })
}

// seated is a change that only someone in their live seat may make.
func (ch chair) seated(edit func(*draft) error) error {
	return ch.t.change(ch.Player().Thing, func(d *draft) error {
		switch err := ch.admit(d.before); {
		case err != nil:
			return err
		case d.game == nil:
			return errAway
		case d.Slow || !d.Seats(d.by):
			return text.Refusef("That is only for your seat at a live table.")
		}
		d.arrive(ch.Session)
		return edit(d)
	})
}

func (ch chair) Change(act match.Act, telling screen.Telling) error {
	if act.Verb != nil && act.Verb.Kind == game.Note { // the player's own words, so whatever guards speech guards it
		if err := mud.Raise(ch.t.all.Host, behaviors.Speech{From: ch.Session, Words: act.Moves[0].Args, Circle: true}, nil); err != nil {
			return err
		}
	}
	return ch.t.change(ch.Player().Thing, func(d *draft) error {
		if act.Cancel && d.Asker != "" && d.Seats(d.by) {
			return d.decline(d.by)
		}
		if err := ch.admitToGame(d); err != nil {
			return err
		}
		if err := place.Confirm(ch.Session, d.match(), act); err != nil {
			return err
		}
		d.arrive(ch.Session)
		return d.act(ch.Player(), act, telling)
	})
}

func (d *draft) act(player mud.Player, act match.Act, telling screen.Telling) error {
	stops := act.Resign || act.Cancel
	if !stops && (d.game != d.before.game || d.views == nil) { // who is due may be out of date
		if err := d.look(); err != nil {
			return err
		}
		d.views = d.change.Views
	}
	switch err := d.change.Do(player.Thing, act); {
	case errors.Is(err, match.ErrOut) && act.Resign:
		return text.Refuse(text.Str("You are out of this game already. To leave, "), text.Cmd("stand"), text.Str("."))
	case errors.Is(err, match.ErrOut):
		return text.Refusef("You are out of this game, and can only watch.")
	case errors.Is(err, match.ErrNotDue):
		seat := d.seatFor(player.Thing)
		if awaited := (screen.Scene{Match: d.match(), Seat: seat, View: d.views[seat]}).Awaited(); awaited != nil {
			return text.Refusal{awaited}
		}
		return text.Refusef("It is not your turn.")
	case err != nil:
		return err
	}
	if !stops {
		d.telling, d.redraw = telling, true
	}
	if telling.Remark != "" {
		d.remark(player.Name, telling.Remark)
	}
	d.moved = act.Verb != nil && act.Verb.Kind == game.Turn
	return nil
}

// AddBots seats bots at a place or, with a count of 0, sends them away.
func AddBots(at place.Place, id string, count int) error {
	ch, atTable := at.(chair)
	if !atTable {
		return text.Refuse(text.Str("Bots play at a table. First type "), text.Cmd("sit "+id), text.Str("."))
	}
	return ch.seated(func(d *draft) error { return d.addBots(count) })
}

// Choose changes the options at a place, by words such as "wild=off".
func Choose(at place.Place, id string, words []string) error {
	ch, atTable := at.(chair)
	if !atTable {
		return text.Refuse(text.Str("Options are for tables. First type "), text.Cmd("sit "+id), text.Str("."))
	}
	return ch.seated(func(d *draft) error { return d.choose(ch.Player(), words) })
}
