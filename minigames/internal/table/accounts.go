package table

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
)

// followAccounts keeps the tables in step with accounts that are named, banned or deleted.
func (ts *Tables) followAccounts() {
	h := ts.Host
	mud.On(h, func(e mud.Naming) {
		e.Tx.After(func() {
			h.At(h.Now(), func() { ts.log("renaming a player at a table", ts.replace(e.Player.Thing, e.Player)) })
		})
	})
	mud.On(h, func(e mud.Succeeding) { ts.log("moving a guest's seats", ts.succeed(e.Guest, e.Member)) })
	mud.On(h, func(e behaviors.Banned) {
		if t := ts.seatOf(e.Player.Thing); t != nil {
			ts.log("freeing a seat", t.free(banned, e.Player.Thing))
		}
	})
	mud.Guard(h, func(e ledger.Erasing) error {
		if err := ts.eachOf(e.Player, func(t *table) error { return t.abandon(e.Player) }); err != nil {
			return err
		}
		return h.Update(func(tx *mud.Tx) error { return ts.Store.Forget(tx, e.Player) })
	})
}

// finishRenaming does for a player's slow games what a crash may have cut short.
func (ts *Tables) finishRenaming(player mud.Player) error {
	var joined, asked []seating.Seating
	err := ts.Host.View(func(tx *mud.Tx) (err error) {
		joined, asked, err = ts.slowGames(tx, player.Thing)
		return err
	})
	misnamed := func(s seating.Seating) bool { return !slices.Contains(seating.Names(s.Sitters), player.Name) }
	if slices.ContainsFunc(slices.Concat(joined, asked), misnamed) {
		return ts.replace(player.Thing, player)
	}
	return err
}

// eachOf visits a player's live table and their slow ones.
func (ts *Tables) eachOf(player mud.Thing, visit func(*table) error) error {
	var codes []seating.Code
	err := ts.Host.View(func(tx *mud.Tx) (err error) {
		codes, err = ts.Store.Playing(tx, player)
		return err
	})
	if t := ts.seatOf(player); t != nil {
		codes = append(codes, t.code)
	}
	for _, code := range codes {
		err = errors.Join(err, ignoreGone(ts.with(code, visit)))
	}
	return err
}

// abandon takes someone who will never be back out of a game, or out of a challenge.
func (t *table) abandon(player mud.Thing) error {
	if st := t.now(); st.Slow && !st.underWay() {
		return t.change(player, func(d *draft) error { return d.decline(player) })
	}
	return t.free(stood, player)
}

// succeed gives a member all that they had at tables as a guest.
func (ts *Tables) succeed(guest, member mud.Player) error {
	seat, own := ts.seatOf(guest.Thing), ts.seatOf(member.Thing)
	var err error
	switch {
	case seat == nil || own == nil:
	case own == seat || own.now().match().Playing(member.Thing):
		err = seat.abandon(guest.Thing)
	default:
		err = own.free(stood, member.Thing)
	}
	err = errors.Join(err, ts.replace(guest.Thing, member))
	return errors.Join(err, ts.Host.Update(func(tx *mud.Tx) error {
		var was whereabouts.State
		if err := ts.Where.Edit(tx, guest.Thing, func(at *whereabouts.State) { was = *at }); err != nil {
			return err
		}
		return errors.Join(ts.Store.Replace(tx, guest.Thing, member), ts.Where.Edit(tx, member.Thing, func(at *whereabouts.State) {
			if address, visiting := was.Visits[was.Game]; visiting {
				at.Visit(was.Game, address)
			} else if seat != nil && ts.seatOf(member.Thing) == seat {
				at.Sit(seat.now().Game)
			}
		}))
	}))
}

// replace also reaches the matches in memory at which a player no longer sits.
func (ts *Tables) replace(old mud.Thing, next mud.Player) error {
	err := ts.eachOf(old, func(t *table) error { return t.replace(old, next) })
	for _, t := range ts.inMemory() {
		if st := t.now(); st != nil && !st.Seats(old) && st.match().Find(old) >= 0 {
			err = errors.Join(err, ignoreGone(t.change(next.Thing, func(d *draft) error {
				if d.sheet != nil {
					d.sheet.Replace(old, next)
				}
				return nil
			})))
		}
	}
	return err
}

// replace gives someone's seat to another, or to themselves under a new name. Nobody can
// have two seats in one game, so then it is given up.
func (t *table) replace(old mud.Thing, next mud.Player) error {
	st := t.now()
	if old != next.Thing && (st.Seats(next.Thing) || st.underWay() && st.sheet.Find(next.Thing) >= 0) {
		return t.abandon(old)
	}
	return ignoreIdle(t.change(next.Thing, func(d *draft) error {
		i := d.Find(old)
		if i < 0 || d.Sitters[i].Name == next.Name {
			return errIdle
		}
		d.remark(d.Sitters[i].Name, " is now "+next.Name+" at ")
		d.Sitters[i].Thing, d.Sitters[i].Name = next.Thing, next.Name
		if d.Asker == old {
			d.Asker = next.Thing
		}
		if d.sheet != nil {
			d.sheet.Replace(old, next)
		}
		if old != next.Thing { // the member may have logged out in another room
			d.Spot.Room = ""
		}
		d.redraw, d.telling.Parts = true, screen.Position
		return nil
	}))
}
