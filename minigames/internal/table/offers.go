package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostFromOne is how many of one player's challenges may wait for another's answer.
const mostFromOne = 3

// Challenge opens a slow table, and asks others to it. Bots fill what seats the game still needs.
func (ts *Tables) Challenge(s *mud.Session, g *registry.Game, options string, others []mud.Player) error {
	var players []match.Player
	for _, p := range append(slices.Clip(others), s.Player()) { // whoever accepts is here to move first
		players = append(players, match.Player{Thing: p.Thing, Name: p.Name})
	}
	return ts.withNew(s, Private(g.Info.ID, options, true), func(t *table) error { return t.askSlow(s, players) })
}

// Rematch offers another game to the people of a finished one: at their own table, unless
// it has gone or others sit there. If they have offered one, it accepts.
func (ts *Tables) Rematch(s *mud.Session, id string, address seating.Address, m match.Match) error {
	player := s.Player().Thing
	ask := func(t *table) error { return t.askLive(s, m.Players) }
	if m.Slow {
		ask = func(t *table) error { return t.askSlow(s, m.Players) }
	}
	err := ts.with(address.Code, func(t *table) error {
		t.tend()
		switch st := t.now(); {
		case slices.ContainsFunc(st.People(), func(who seating.Sitter) bool { return m.Find(who.Thing) < 0 }):
			return ErrGone
		case st.underWay() || st.Asker != "" && (st.Seats(player) || !st.Slow):
			return ts.Sit(s, address.Code)
		}
		return ask(t)
	})
	if !errors.Is(err, ErrGone) {
		return err
	}
	return ts.withNew(s, Private(id, m.Options, m.Slow), ask)
}

// Private returns the blank of a table that only its code leads to.
func Private(id, options string, slow bool) seating.Seating {
	return seating.Seating{Game: id, Name: "the private " + id + " table", Options: options, Slow: slow, Known: true}
}

func (t *table) askSlow(s *mud.Session, players []match.Player) error {
	ts, asker := t.all, s.Player()
	if err := mud.Raise(ts.Host, behaviors.Speech{From: s, To: s}, nil); err != nil {
		return err
	}
	return t.change(asker.Thing, func(d *draft) error {
		switch {
		case d.game == nil:
			return errAway
		case len(d.Sitters) > 0:
			return text.Refuse(text.Str("A game has just been offered there. See "), text.Cmd("matches"), text.Str("."))
		}
		if err := ts.Host.View(func(tx *mud.Tx) error { return d.seatAll(tx, players) }); err != nil {
			return err
		}
		d.AddBots(max(seating.Quorum(d.game.Info)-len(d.Sitters), 0))
		d.Name, d.Known, d.Deadline = "table "+string(d.Code), true, ts.Store.Now().Add(ts.limits.SlowMove)
		d.Asker, d.Wanted = asker.Thing, len(d.People())
		d.tellOfOffer(s)
		return nil
	})
}

// seatAll seats the asker, and those who are asked if there is room for it among their games.
func (d *draft) seatAll(tx *mud.Tx, players []match.Player) error {
	ts := d.t.all
	for _, p := range players {
		who := seating.Sitter{Thing: p.Thing, Name: p.Name, Bot: p.Bot, Asked: !p.Bot && p.Thing != d.by}
		if account, stands, _ := tx.Current(mud.Player{Thing: p.Thing, Name: p.Name}); stands {
			who.Name = account.Name
		} else if !p.Bot {
			return text.Refusef("%s no longer has an account here.", p.Name)
		}
		who.Unheard = who.Asked && !ts.World.Reaches(tx, d.by, p.Thing)
		if err := d.mayAsk(tx, who); err != nil {
			return err
		}
		d.Sitters = append(d.Sitters, who)
	}
	return nil
}

// slowGames returns a player's slow tables: those that they have joined, and those they are asked to.
func (ts *Tables) slowGames(tx *mud.Tx, player mud.Thing) (joined, asked []seating.Seating, err error) {
	codes, err := ts.Store.Playing(tx, player)
	for _, code := range codes {
		if s, found, _ := ts.Store.Get(tx, code); s.Asks(player) { // a damaged one must not stop the rest
			asked = append(asked, s)
		} else if found {
			joined = append(joined, s)
		}
	}
	return joined, asked, err
}

func (d *draft) mayAsk(tx *mud.Tx, who seating.Sitter) error {
	if who.Bot {
		return nil
	}
	most := d.t.all.limits.SlowGames
	joined, asked, err := d.t.all.slowGames(tx, who.Thing)
	// These are counted on the asker's side, where being ignored makes no difference.
	fromAsker, _, failure := d.t.all.slowGames(tx, d.by)
	fromAsker = slices.DeleteFunc(fromAsker, func(s seating.Seating) bool { return s.Asker != d.by || !s.Asks(who.Thing) })
	switch err := errors.Join(err, failure); {
	case err != nil:
		return err
	case !who.Asked && len(joined) >= most:
		return text.Refuse(text.Strf("You have %s, which is the limit. See ", text.Count(most, "slow game")), text.Cmd("matches"), text.Str("."))
	case who.Asked && len(fromAsker) >= mostFromOne:
		return text.Refusef("%s has %d of your challenges to answer, which is the limit.", who.Name, mostFromOne)
	case who.Asked && len(asked) >= most:
		return text.Refusef("%s has %s to answer, which is the limit.", who.Name, text.Count(most, "challenge"))
	}
	return nil
}

func (d *draft) mayAccept(player mud.Thing) error {
	switch {
	case d.game == nil:
		return errAway
	case len(d.People()) > d.game.Info.Seats:
		return text.Refuse(text.Str("The game has changed, and no longer has a seat for everyone. Type "),
			text.Cmd("decline "+string(d.Code)), text.Str("."))
	}
	return d.t.all.Host.View(func(tx *mud.Tx) error { return d.mayAsk(tx, seating.Sitter{Thing: player}) })
}

// tellOfOffer reaches those who are logged in. The rest find it among what waits at login.
func (d *draft) tellOfOffer(s *mud.Session) {
	ts, title := d.t.all, screen.WithOptions(d.game.Info.Title, d.Options)
	what := " challenges you to a slow game of " + title + ". "
	if d.Dealt > 0 {
		what = " offers you a rematch of " + title + ". "
	}
	reply := append(text.Doc{text.Linef("You challenge %s to a slow game of %s, with %s for each move.",
		text.List(seating.Names(d.Undecided()), "and"), title, screen.Length(ts.limits.SlowMove))}, screen.Code(d.Code, ts.Link(s, d.Code))...)
	d.writes = append(d.writes, func(tx *mud.Tx) error {
		tx.Send(s, reply...)
		for _, who := range d.Undecided() {
			if to := ts.session(who.Thing); to != nil && !who.Unheard && !d.hears(who.Thing) {
				tx.Send(to, d.envelope(text.News), append(text.Line{text.Name.Str(s.Player().Name), text.Str(what)}, screen.Answer(d.Code)...))
			}
		}
		return nil
	})
	d.redraw = true
	if ts.seatOf(d.by) == nil || d.hears(d.by) { // or it would take them from a live game
		if !d.hears(d.by) {
			d.welcome(s, lastReport)
		}
		d.visit(s)
	}
}

// askLive offers a rematch to those at the table, and calls back those who have left it.
func (t *table) askLive(s *mud.Session, players []match.Player) error {
	asker := s.Player()
	if !slices.Contains(t.audience(t.now()), s) || !t.now().Seats(asker.Thing) {
		dealt := t.now().Dealt
		if err := t.seat(s, nil); err != nil || t.now().Dealt != dealt { // the other was sitting there, waiting
			return err
		}
	}
	return t.change(asker.Thing, func(d *draft) error {
		switch {
		case d.game == nil:
			return errAway
		case d.underWay() || !d.Seats(asker.Thing):
			return text.Refusef("The table has just changed, so nothing was offered.")
		case d.Asker != "":
			d.accept(asker)
			return d.proceed()
		}
		d.arrive(s)
		d.Asker, d.redraw = asker.Thing, true
		bots := 0
		for _, p := range players {
			if p.Bot {
				bots++
				continue
			}
			d.Wanted++
			if i := d.Find(p.Thing); i >= 0 {
				d.Sitters[i].Asked = p.Thing != asker.Thing
			}
			d.callBack(p)
		}
		d.AddBots(max(bots-len(d.Sitters)+len(d.People()), 0))
		return d.proceed()
	})
}

func (d *draft) callBack(p match.Player) {
	if p.Thing == d.by || d.hears(p.Thing) {
		return
	}
	reaches := false
	_ = d.t.all.Host.View(func(tx *mud.Tx) error { // it cannot fail
		reaches = d.t.all.World.Reaches(tx, d.by, p.Thing)
		return nil
	})
	if reaches {
		d.Known = true
		d.inform(p.Thing, p.Name, text.Line{
			text.Name.Str(d.AskerName()), text.Strf(" offers you a rematch of %s. To accept, ", d.game.Info.Title), text.Cmd("sit " + string(d.Code)), text.Str("."),
		})
	}
}

// accept says yes to an offer, if the player has one.
func (d *draft) accept(player mud.Player) {
	if i := d.Find(player.Thing); i >= 0 && d.Sitters[i].Asked {
		d.Sitters[i].Asked, d.Sitters[i].Unheard, d.redraw = false, false, true
		d.remark(player.Name, " accepts the game at ")
	}
}

// Decline says no to an offer, or takes one back.
func (ts *Tables) Decline(s *mud.Session, code seating.Code) error {
	return ts.with(code, func(t *table) error {
		t.tend()
		return t.change(s.Player().Thing, func(d *draft) error {
			action := "Decline"
			if d.by == d.Asker {
				action = "Withdraw"
			}
			return cmp.Or(d.decline(d.by), s.Confirm(action, "That ends the offer, for everyone who was asked."))
		})
	})
}

func (d *draft) decline(player mud.Thing) error {
	switch {
	case d.match().Playing(player):
		return text.Refuse(text.Str("That game has begun. To open it, "), text.Cmd("sit "+string(d.Code)),
			text.Str("; then, to call it off, "), text.Example(d.Game+" cancel"), text.Str("."))
	case d.Asker == "" || !d.Seats(player):
		return text.Refusef("You have no challenge to answer there.")
	case player == d.Asker:
		d.endOffer(player, "is withdrawn")
	default:
		d.endOffer(player, "is declined by "+d.Sitters[d.Find(player)].Name)
	}
	return nil
}

// endOffer tells everyone who knows of an offer that it has come to nothing.
func (d *draft) endOffer(by mud.Thing, how string) {
	asked := seating.Names(d.Those(func(who seating.Sitter) bool { return !who.Bot && who.Thing != d.Asker }))
	if asked == nil {
		asked = []string{"the others"}
	}
	news := text.Linef("%s's offer to %s of a game of %s %s.", d.AskerName(), text.List(asked, "and"), d.t.all.Title(d.Game), how)
	for _, who := range d.People() {
		switch {
		case d.hears(who.Thing) || who.Unheard:
		case !who.Asked || who.Thing == by || d.t.all.session(who.Thing) != nil: // or they may never have heard of it
			d.inform(who.Thing, who.Name, news)
		}
	}
	d.news, d.redraw = append(d.news, news), true
	d.Withdraw()
	if d.Slow {
		d.Sitters = nil
	}
}
