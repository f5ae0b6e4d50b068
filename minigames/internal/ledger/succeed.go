package ledger

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
)

// A member who logs in gets the games that they played as a guest, wherever they have none
// of their own. So nothing is lost, and a daily cannot be tried first as a guest.

func (lib *Library) succeed(e mud.Succeeding) {
	books, err := lib.allBooks()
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
			if err == nil && s != nil && b.counts(s.Match) {
				err = b.handOn(tx, member, r, s, s.Slot() == had.Current)
			}
			if err != nil {
				return err
			}
		}
		for id, best := range had.Levels {
			r.keepBest(id, best)
		}
		r.People, r.Bots = r.People.plus(had.People), r.Bots.plus(had.Bots)
		return nil
	})
	if err != nil {
		return err
	}
	return b.records.Delete(tx, string(guest.Thing))
}

// counts reports whether a guest's attempt is worth having. One that was only opened is
// not, unless it is from the archive.
func (b *Book) counts(a match.Match) bool {
	lapsed := a.Mode == match.Daily && !a.Over() && a.Date < b.Calendar().OldestRanked
	return (begun(a) || a.Mode == match.Archive) && !lapsed
}

// handOn leaves a member their own attempt, if they have begun one. Then what the guest has
// learnt of a daily is help with it.
func (b *Book) handOn(tx *mud.Tx, member mud.Player, r *Record, s *Sheet, current bool) error {
	switch own, err := b.Load(tx, Key(member.Thing, s.Slot())); {
	case err != nil:
		return err
	case own == nil || !begun(own.Match) || own.Mode == match.Practice && own.Over():
		if current {
			r.Current = s.Slot()
		}
		return b.adopt(tx, member, r, s)
	case own.Mode == match.Daily && !own.Over():
		own.Assisted = true
		return b.Save(tx, own)
	}
	return nil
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
	switch now := b.Calendar(); {
	case a.Date >= r.Latest:
		_, err = b.openToday(tx, member, r, a, now)
	case a.Date >= now.OldestRanked:
		r.unglance(a.Date)
		r.begin(a.Date, a.Result(0).Outcome)
	default: // the account has gone past that day, and may have put its own away
		r.unglance(a.Date)
		a.Results[0].Late = true
		return nil
	}
	if err != nil || !a.Over() {
		return err
	}
	return b.enterDaily(tx, member, r, a)
}
