package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// ErrFull means that a table has no seat for someone. It is a refusal.
var ErrFull = fmt.Errorf("%w", text.Refusef("Every seat at that table is taken."))

// Sit leads a player to the table with a code: to their seat, to a free one, or else to
// watch. It accepts whatever they have been offered there.
func (ts *Tables) Sit(s *mud.Session, code seating.Code) error {
	return ts.with(code, func(t *table) error {
		t.tend()
		if t.now().Slow {
			return t.visit(s, true)
		}
		err := t.seat(s, nil)
		if errors.Is(err, ErrFull) {
			s.Send(text.Linef("Every seat is taken."))
			return t.visit(s, false)
		}
		return err
	})
}

// SitAt seats a player, who may be a stranger to those there, at a spot. A blank with no
// spot opens a private table.
func (ts *Tables) SitAt(s *mud.Session, blank seating.Seating) error {
	return ts.withNew(s, blank, func(t *table) error {
		t.tend()
		return t.seat(s, &blank)
	})
}

// seat gives a player a live seat. They keep any that they have until the new one is
// theirs. Blank is set if they came by the table's spot, and not by its code.
func (t *table) seat(s *mud.Session, blank *seating.Seating) error {
	ts, player := t.all, s.Player().Thing
	old, st := ts.seatOf(player), t.now()
	if old == t {
		return t.resume(s, true)
	}
	if old != nil && old.now().match().Playing(player) {
		return text.Refuse(text.Strf("You are already at %s, in mid-game. To go on, ", old.now().Name), text.Cmd("sit"),
			text.Str("; to lose it and leave, "), text.Example("stand"), text.Str("."))
	}
	if _, err := t.seatFor(st, player, blank != nil); err != nil {
		return err
	}
	room := st.Spot.Room
	if blank != nil && len(st.Sitters) == 0 {
		room = blank.Spot.Room
	}
	if err := cmp.Or(ts.stopWatchingOthers(s, t), ts.goTo(s, room)); err != nil {
		return err
	}
	err := t.change(player, func(d *draft) error { return d.sit(s, blank) })
	if old != nil && ts.seatOf(player) == t {
		return cmp.Or(old.free(stood, player), err)
	}
	return err
}

func ignoreGone(err error) error {
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}

// goTo takes a player to a table's room, if it has one.
func (ts *Tables) goTo(s *mud.Session, room mud.Thing) error {
	if ts.World.RoomName(room) == "" {
		return nil
	}
	return ts.World.Move(s, room)
}

// resume takes a player back to their live seat and, if asked, accepts an offer.
func (t *table) resume(s *mud.Session, accept bool) error {
	ts, st := t.all, t.now()
	if !ts.inRoom(s, st) { // walking in shows them the table
		err := ts.Where.Update(s.Player().Thing, func(at *whereabouts.State) { at.Sit(st.Game) })
		if err := cmp.Or(err, ts.goTo(s, st.Spot.Room)); err != nil || !accept || !st.Asks(s.Player().Thing) {
			return err
		}
	}
	missed := t.missedBy(s)
	return t.change(s.Player().Thing, func(d *draft) error {
		d.welcome(s, missed)
		d.arrive(s)
		if accept {
			d.accept(s.Player())
		}
		return d.proceed()
	})
}

// seatFor returns whose seat a newcomer is to take, or nobody's if one is free. Friends
// may sit during a game, and wait for the next. A stranger may not, but between games
// they take the place of someone who is not looking, so that those who are here can play.
func (t *table) seatFor(st *state, player mud.Thing, stranger bool) (mud.Thing, error) {
	g := t.all.Games.Find(st.Game)
	switch {
	case g == nil:
		return "", errAway
	case st.Seats(player):
		return "", nil
	case stranger && st.underWay() && st.sheet.Opposed():
		return "", ErrFull
	case len(st.People()) < seating.Capacity(g.Info):
		return "", nil
	case stranger && g.Info.Seats > 1:
		if who := t.makesWay(st, player); who != "" {
			return who, nil
		}
	}
	return "", ErrFull
}

// makesWay returns someone at a listed table who is not looking, and so must give up their
// seat for a player's sake, or "".
func (t *table) makesWay(st *state, player mud.Thing) mud.Thing {
	for _, who := range st.People() {
		if is := t.presenceOf(st, who.Thing); st.Listed() && who.Thing != player && is != looking && (is != dropped || !st.Known) {
			return who.Thing
		}
	}
	return ""
}

func (d *draft) sit(s *mud.Session, blank *seating.Seating) error {
	player := s.Player()
	taken, err := d.t.seatFor(d.before, player.Thing, blank != nil)
	if err != nil || blank != nil && blank.Spot.Key != d.Spot.Key { // it has just closed
		return cmp.Or(err, ErrFull)
	}
	if blank != nil && len(d.Sitters) == 0 {
		d.Name, d.Spot = blank.Name, blank.Spot
		if d.Options != blank.Options {
			d.Options = blank.Options
			d.clear()
		}
	}
	if taken != "" {
		d.vacate(displaced, taken)
	}
	d.welcome(s, everything)
	d.relocate(player.Thing, player.Name, func(at *whereabouts.State) { at.Sit(d.Game) })
	if d.Seats(player.Thing) { // a second seat of theirs, which a crash had left to lapse
		d.writes = append(d.writes, func(tx *mud.Tx) error {
			tx.After(func() { d.t.all.reseat(player.Thing, d.t) })
			return nil
		})
		return nil
	}
	d.Sitters = append(d.Sitters, seating.Sitter{Thing: player.Thing, Name: player.Name})
	d.remark(player.Name, " sits down at ")
	if d.underWay() {
		d.change.Join(player)
	}
	for _, who := range d.People() {
		if !d.underWay() && d.t.presenceOf(&d.state, who.Thing) == busy && who.Thing != player.Thing {
			d.inform(who.Thing, who.Name, append(screen.Remark(player.Name, " sits down at ", d.Name), text.Str(" To play, "), text.Cmd("sit"), text.Str(".")))
		}
	}
	// A shared board that a changed game cannot replay would block the table for good.
	if !d.underWay() || !d.sheet.Opposed() && match.Unplayable(d.look()) {
		d.Trim(seating.Capacity(d.game.Info))
		d.clear()
	}
	return d.proceed()
}

func (ts *Tables) reseat(player mud.Thing, t *table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.seats[player] = t
}

// addBots seats some bots or, with a count of 0, sends them all away.
func (d *draft) addBots(count int) error {
	if who := d.t.makesWay(d.before, d.by); who != "" && count > 0 && !d.underWay() && len(d.Sitters) >= seating.Capacity(d.game.Info) {
		d.vacate(displaced, who)
	}
	free := seating.Capacity(d.game.Info) - len(d.Sitters)
	switch {
	case d.underWay():
		return d.refuseUnderWay()
	case count == 0 && len(d.People()) == len(d.Sitters):
		return text.Refusef("There are no bots at this table.")
	case count > 0 && free <= 0:
		return d.game.Refuse("Every seat is taken.", "start")
	case count > max(free, 0):
		return text.Refusef("There is room for only %s.", text.Count(free, "more bot"))
	case count == 0:
		d.Sitters = d.People()
		d.news = append(d.news, text.Linef("The bots get up from %s.", d.Name))
	case count == 1:
		d.remark(d.AddBots(1)[0], " sits down at ")
	default:
		d.remark(text.List(d.AddBots(count), "and"), " sit down at ")
	}
	d.clear()
	return d.proceed()
}

// A parting is how someone comes to leave their seat.
type parting int

const (
	stood parting = iota
	walkedOff
	banned
	displaced
	awayTooLong
	stalledTooLong
)

// words returns what the others are told and, for someone who did not ask to stand, what
// they are. Their next move might be meant for the table, so it is refused in those words.
func (how parting) words() (remark, why string) {
	switch how {
	case walkedOff:
		return " gets up from ", "You have left your seat at %s."
	case banned:
		return " gets up from ", "You lost your seat at %s."
	case displaced:
		return " is not here, and makes way at ", "Someone who was ready to play has taken your seat at %s."
	case awayTooLong:
		return " has been away too long, and loses the seat at ", "You were away too long, and lost your seat at %s."
	case stalledTooLong:
		return " has kept the others waiting too long, and loses the seat at ", "You kept the others waiting too long, and lost your seat at %s."
	}
	return " gets up from ", ""
}

// vacate frees seats. A game against others that nobody has moved in goes with them.
func (d *draft) vacate(how parting, players ...mud.Thing) {
	remark, why := how.words()
	why = strings.ReplaceAll(why, "%s", d.Name)
	offered := d.Asker != ""
	for _, who := range d.Those(func(who seating.Sitter) bool { return slices.Contains(players, who.Thing) }) {
		d.remark(who.Name, remark)
		d.Remove(who.Thing)
		if s := d.t.all.session(who.Thing); s != nil && !d.Slow {
			d.leavers = append(d.leavers, s)
		}
		if why != "" && d.t.all.seatOf(who.Thing) == d.t {
			news := text.Linef("%s", why)
			if how != banned && how != walkedOff {
				news = append(news, text.Str(" To go back, "), text.Cmd("sit "+string(d.Code)), text.Str("."))
			}
			d.inform(who.Thing, who.Name, news)
			d.relocate(who.Thing, who.Name, func(at *whereabouts.State) { at.Bar(d.Game, why) })
		}
	}
	d.redraw = d.redraw || d.sheet == nil || offered
	if d.underWay() {
		d.change.Leave(players...)
		if d.sheet.Result(0).Void && !d.sheet.Moved() && !d.Slow && !d.sheet.Terms.Party {
			d.clear()
		}
	}
}

// free is vacate, as a change of its own.
func (t *table) free(how parting, player mud.Thing) error {
	err := t.change(player, func(d *draft) error {
		d.vacate(how, player)
		return nil
	})
	t.tend() // someone who was waiting may now have a game
	return ignoreGone(err)
}
