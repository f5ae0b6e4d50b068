package ledger

import (
	"cmp"
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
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
	key := Key(player.Thing, match.DailySlot(date))
	h, _, _ := b.headers.Get(tx, key) // a damaged one has no row
	if !h.Over() || h.Result(0).Late {
		return nil
	}
	listed := dayRows(player.Thing, h.Match)
	return b.edit(tx, player, func(r *Record) error {
		if h.Won() {
			r.unwin(date, b.measure(h.Match), h.Assisted, b.gaps(tx, player.Thing))
		}
		r.countSkill(h.Match, -1)
		h.Results[0].Late, h.Results[0].Struck = true, struck
		return errors.Join(b.rerank(tx, player, listed, nil), b.headers.Put(tx, key, h))
	})
}

// Forgive lets members' streaks live through a past day that they did not play, and counts
// those that it has mended.
func (lib *Library) Forgive(date calendar.Day) (mended int, err error) {
	var members []mud.Player
	err = lib.host.Update(func(tx *mud.Tx) error { return lib.forgiven.Put(tx, date.String(), true) })
	if err == nil {
		err = lib.host.View(func(tx *mud.Tx) (err error) {
			members, err = tx.Members("", 0)
			return err
		})
	}
	books, unlisted := lib.allBooks()
	err = cmp.Or(err, unlisted)
	for _, b := range books {
		err = errors.Join(err, inBatches(lib.host, members, func(tx *mud.Tx, player mud.Player) error {
			forgiven := b.gaps(tx, player.Thing)
			player, stands, _ := tx.Current(player)
			if r, _, _ := b.records.Get(tx, string(player.Thing)); !stands || !r.bridge(forgiven) {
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

// gaps reports which days a streak passes over, with nothing added: those that are forgiven
// and that the player did not finish.
type gaps func(calendar.Day) bool

func (b *Book) gaps(tx *mud.Tx, player mud.Thing) gaps {
	return func(date calendar.Day) bool {
		if forgiven, _, _ := b.library.forgiven.Get(tx, date.String()); !forgiven {
			return false
		}
		_, finished := b.Daily(tx, player, date)
		return !finished
	}
}

// since counts the days that are no gap, after one and through a streak's last. It stops at one more than its run.
func (s streak) since(date calendar.Day, gap gaps) (days int) {
	for day := s.LastWon; day > date && days <= s.Run; day-- {
		if !gap(day) {
			days++
		}
	}
	return days
}

// bridge carries a streak over gaps, and joins it to the one before if only gaps lie between.
// It reports whether it has changed anything.
func (r *Record) bridge(gap gaps) bool {
	before := r.Standing
	if former := r.FormerStreak; former.Run > 0 && former.LastWon < r.LastWon && r.since(former.LastWon, gap) == r.Run {
		r.Run, r.FormerStreak = r.Run+former.Run, streak{}
		r.BestStreak = max(r.BestStreak, r.Run)
	}
	for r.Run > 0 && !r.broken() && gap(r.LastWon+1) {
		r.LastWon++
	}
	return r.Standing != before
}

// unwin takes a win out again, and so cuts any streak that it was part of.
func (r *Record) unwin(date calendar.Day, score int, assisted bool, gap gaps) {
	cut := func(s streak) (latest streak, held bool) {
		after := s.since(date, gap)
		switch {
		case date > s.LastWon || after >= s.Run:
			return s, false
		case after > 0:
			return streak{after, s.LastWon}, true
		case s.Run > 1:
			return streak{s.Run - 1, date - 1}, true
		}
		return streak{}, true
	}
	r.FormerStreak, _ = cut(r.FormerStreak)
	if latest, held := cut(r.streak); held && latest.Run == 0 {
		r.streak, r.FormerStreak = r.FormerStreak, streak{}
	} else {
		r.streak = latest
	}
	r.Won--
	r.BestStreak = min(r.BestStreak, r.Won)
	r.score(date, score, assisted, -1)
}
