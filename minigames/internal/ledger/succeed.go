package ledger

import (
	"errors"
	"maps"
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
)

// A member who logs in gets the games that they played as a guest, wherever they have none
// of their own. So nothing is lost, and a daily cannot be tried first as a guest.

func (lib *Library) succeed(e mud.Succeeding) {
	var books []*Book
	err := lib.host.View(func(tx *mud.Tx) (err error) {
		books, err = lib.everyBook(tx)
		return err
	})
	for _, b := range books { // each by itself, so that damage in one costs no other
		err = errors.Join(err, lib.host.Update(func(tx *mud.Tx) error { return b.succeed(tx, e.Guest, e.Member) }))
	}
	if err != nil {
		lib.host.Log().Error("handing on a guest's games", "guest", e.Guest.Name, "player", e.Member.Name, "error", err.Error())
	}
}

// succeed leaves the guest's attempts, to go when their account does.
func (b *Book) succeed(tx *mud.Tx, guest, member mud.Player) error {
	had, found, err := b.records.Get(tx, string(guest.Thing))
	if !found {
		return err
	}
	keys, err := b.headers.Keys(tx, Key(guest.Thing, ""), 0) // dailies come in order of date
	if err != nil {
		return err
	}
	err = b.edit(tx, member, func(r *Record) error {
		for _, key := range slices.DeleteFunc(keys, func(key string) bool { return !isHeader(key) }) {
			s, err := b.Load(tx, key)
			if err == nil && s != nil && b.takes(tx, member, s.Match) {
				err = b.adopt(tx, member, r, s)
				if s.Slot() == had.Current {
					r.Current = had.Current
				}
			}
			if err != nil {
				return err
			}
		}
		levels := maps.Clone(had.Levels)
		if levels != nil {
			maps.Copy(levels, r.Levels)
			r.Levels = levels
		}
		r.People, r.Bots = r.People.plus(had.People), r.Bots.plus(had.Bots)
		return nil
	})
	if err != nil {
		return err
	}
	return b.records.Delete(tx, string(guest.Thing))
}

// takes reports whether a guest's attempt is to be the member's. One that was only opened
// counts for nothing, on either side, unless it is from the archive.
func (b *Book) takes(tx *mud.Tx, member mud.Player, a match.Match) bool {
	if !begun(a) && a.Mode != match.Archive || a.Mode == match.Daily && !a.Over() && a.Date < b.Calendar().OldestRanked {
		return false
	}
	own, err := b.Load(tx, Key(member.Thing, a.Slot()))
	return err == nil && (own == nil || !begun(own.Match))
}

func begun(a match.Match) bool { return len(a.Rounds) > 0 || a.Hints > 0 || a.Assisted || a.Over() }

// adopt is past the allowance if need be, since a refusal would let a daily be tried twice.
func (b *Book) adopt(tx *mud.Tx, member mud.Player, r *Record, s *Sheet) (err error) {
	s.ID, s.whole = Key(member.Thing, s.Slot()), false
	b.refund(tx, r, s.ID)
	r.Charged += s.charged
	r.list(s.Slot(), !s.Over())
	if s.Mode == match.Daily {
		err = b.adoptDaily(tx, member, r, s.Match)
	}
	if err != nil {
		return err
	}
	return b.Save(tx, s)
}

func (b *Book) adoptDaily(tx *mud.Tx, member mud.Player, r *Record, a match.Match) (err error) {
	now := b.Calendar()
	// A streak cannot be mended further back than the days that are still open.
	overtaken := a.Date < min(max(r.Daily, r.LastWon), now.OldestRanked)
	if a.Date >= r.Latest {
		_, err = b.openToday(tx, member, r, a, now)
	} else if r.unglance(a.Date); a.Date >= now.OldestRanked {
		r.begin(a.Date, a.Result(0).Outcome)
	}
	if err != nil || !a.Over() {
		return err
	}
	a.Results[0].Late = a.Results[0].Late || overtaken
	return b.enterDaily(tx, member, r, a)
}
