package ledger

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Strike takes a player's finished daily out of their record and every ranking, by an admin's word.
func (b *Book) Strike(tx *mud.Tx, player mud.Player, date calendar.Day) error {
	if _, counts := b.Daily(tx, player.Thing, date); !counts {
		return text.Refusef("%s has no ranked result in %s for %s.", player.Name, b.info.Title, date)
	}
	return b.disqualify(tx, player, date, true)
}

// disqualify makes a finished daily one that did not count.
func (b *Book) disqualify(tx *mud.Tx, player mud.Player, date calendar.Day, struck bool) error {
	key := Key(player.Thing, dailySlot(date))
	h, _, _ := b.headers.Get(tx, key) // a damaged one has no row
	if !h.Over() || h.Result(0).Late {
		return nil
	}
	listed := dayRows(player.Thing, h.Match)
	return b.edit(tx, player, func(r *Record) error {
		if h.Won() {
			r.unwin(date, b.measure(h.Match), h.Assisted)
		}
		r.countSkill(h.Match, -1)
		h.Results[0].Late, h.Results[0].Struck = true, struck
		return errors.Join(b.rerank(tx, player, listed, nil), b.headers.Put(tx, key, h))
	})
}

// Forgive lets members' streaks live through a past day that they did not play, and counts
// those that it has mended.
func (lib *Library) Forgive(date calendar.Day) (mended int, err error) {
	var books []*Book
	var members []mud.Player
	var dates []string
	err = lib.host.Update(func(tx *mud.Tx) error { return lib.forgiven.Put(tx, date.String(), true) })
	if err == nil {
		err = lib.host.View(func(tx *mud.Tx) error {
			var failures [3]error
			books, failures[0] = lib.everyBook(tx)
			members, failures[1] = tx.Members("", 0)
			dates, failures[2] = lib.forgiven.Keys(tx, "", 0)
			return errors.Join(failures[:]...)
		})
	}
	forgiven := map[calendar.Day]bool{}
	for _, written := range dates {
		day, _ := calendar.Parse(written)
		forgiven[day] = true
	}
	for _, b := range books {
		err = errors.Join(err, inBatches(lib.host, members, func(tx *mud.Tx, player mud.Player) error {
			if r, _, _ := b.records.Get(tx, string(player.Thing)); !r.bridge(forgiven) || !stillIs(tx, player) {
				return nil
			}
			mended++
			return b.edit(tx, player, func(r *Record) error {
				r.bridge(forgiven)
				return nil
			})
		}))
	}
	return mended, err
}

// bridge carries a streak over days that are forgiven, and joins it to one that was begun
// after them. It reports whether it has changed anything. Such days add nothing to a streak.
func (r *Record) bridge(forgiven map[calendar.Day]bool) bool {
	before := r.Standing
	carry := func(s *streak) {
		for s.Run > 0 && forgiven[s.LastWon+1] && r.LastLost != s.LastWon+1 {
			s.LastWon++
		}
	}
	former := r.FormerStreak
	carry(&former)
	if former != r.FormerStreak && former.LastWon >= r.LastWon-calendar.Day(r.Run) && r.FormerStreak.LastWon < r.LastWon {
		r.Run, r.FormerStreak = r.Run+former.Run, streak{}
		r.BestStreak = max(r.BestStreak, r.Run)
	}
	if !r.broken() {
		carry(&r.streak)
	}
	return r.Standing != before
}
