package ledger

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
)

// Current returns the attempt that a player's commands refer to, or nil.
func (b *Book) Current(player mud.Thing) (s *Sheet, err error) {
	err = b.Host.View(func(tx *mud.Tx) error {
		r, found, err := b.records.Get(tx, string(player))
		if found {
			s, err = b.Load(tx, Key(player, r.Current))
		}
		return err
	})
	return s, err
}

// Find returns a player's attempt in a slot, or nil.
func (b *Book) Find(player mud.Thing, slot string) (s *Sheet, err error) {
	err = b.Host.View(func(tx *mud.Tx) error {
		s, err = b.Load(tx, Key(player, slot))
		return err
	})
	return s, err
}

// Point makes a slot the current one, and leaves what it holds alone.
func (b *Book) Point(tx *mud.Tx, player mud.Player, slot string) error {
	return b.edit(tx, player, func(r *Record) error {
		r.Current = slot
		return nil
	})
}

// Opened is what opening a daily did to the player's others.
type Opened struct {
	Lapsed  []calendar.Day // put away, as played and not won
	Earlier calendar.Day   // can still be finished
}

// Present stores an attempt as the player's current one.
func (b *Book) Present(tx *mud.Tx, player mud.Player, s *Sheet) (opened Opened, err error) {
	now := b.Calendar()
	err = b.edit(tx, player, func(r *Record) error {
		r.Current = s.Slot()
		switch {
		case s.Mode == match.Archive:
			r.Latest = r.Today(now)
		case s.Mode == match.Daily && s.Date == r.Today(now):
			opened, err = b.openToday(tx, player, r, s.Match, now)
			if err != nil {
				return err
			}
		}
		r.list(r.Current, !s.Over() && (s.Mode != match.Daily || !slices.Contains(r.Glanced, s.Date)))
		if !s.whole {
			b.refund(tx, r, s.ID)
			s.charged = 0
			if err := b.charge(tx, player, r, s); err != nil {
				return err
			}
		}
		return b.Save(tx, s)
	})
	return opened, err
}

// openToday enters today's daily in a record, and deletes those that it puts away.
func (b *Book) openToday(tx *mud.Tx, player mud.Player, r *Record, a match.Match, now calendar.Page) (Opened, error) {
	gone, opened := r.turnTo(a.Date, now)
	r.unglance(a.Date)
	if r.Daily == a.Date || r.Earlier == a.Date || begun(a) {
		r.begin(a.Date, a.Result(0).Outcome)
	} else {
		r.Glanced = append(r.Glanced, a.Date)
	}
	for _, date := range gone {
		key := Key(player.Thing, match.DailySlot(date))
		r.list(match.DailySlot(date), false)
		b.refund(tx, r, key)
		if err := b.Drop(tx, key); err != nil {
			return opened, err
		}
	}
	return opened, nil
}

// Keep saves a change to a player's current attempt. If that ends it, the result
// enters their record and the rankings.
func (b *Book) Keep(tx *mud.Tx, player mud.Player, s *Sheet) error {
	turned := s.Over() != s.stored.Over()
	mayBegin := s.Mode == match.Daily && s.written == 0
	if turned || mayBegin || s.Size() > s.charged {
		err := b.edit(tx, player, func(r *Record) error {
			if mayBegin && r.unglance(s.Date) {
				r.begin(s.Date, game.Playing)
			}
			r.list(s.Slot(), !s.Over())
			if err := b.charge(tx, player, r, s); err != nil || !turned || !s.Over() {
				return err
			}
			return b.settle(tx, player, r, s.Match)
		})
		if err != nil {
			return err
		}
	}
	return b.Save(tx, s)
}

func (b *Book) settle(tx *mud.Tx, player mud.Player, r *Record, a match.Match) error {
	result := &a.Results[0]
	result.Ended = b.Host.Now().UTC().Truncate(time.Second)
	if a.Mode == match.Level && a.Won() {
		r.winLevel(a)
	}
	if a.Mode != match.Daily {
		return nil
	}
	result.Late = a.Date < b.Calendar().OldestRanked // by then the puzzle is in the archive, where its answer can be had
	return b.enterDaily(tx, player, r, a)
}

// enterDaily counts a finished daily, and ranks it unless it is late.
func (b *Book) enterDaily(tx *mud.Tx, player mud.Player, r *Record, a match.Match) error {
	result := &a.Results[0]
	r.Played++
	switch a.Date {
	case r.Daily:
		r.Outcome = result.Outcome
	case r.Earlier:
		r.Earlier = 0
	}
	// Before a calendar went back, its answer may have been had from the archive.
	_, seen, _ := b.headers.Get(tx, Key(player.Thing, match.Match{Mode: match.Archive, Date: a.Date}.Slot()))
	result.Late = result.Late || seen || a.Date == b.library.deletedOn(tx, player)
	if result.Late {
		return nil
	}
	if a.Won() {
		r.win(a.Date, b.measure(a), a.Assisted)
	} else {
		r.LastLost = max(r.LastLost, a.Date)
	}
	r.countSkill(a, 1)
	return b.rerank(tx, player, nil, dayRows(player.Thing, a))
}

// Rate gives par to an attempt that was stored without it, and corrects the record.
func (b *Book) Rate(player mud.Player, rated match.Match) error {
	key := Key(player.Thing, rated.Slot())
	return b.Host.Update(func(tx *mud.Tx) error {
		h, found, err := b.headers.Get(tx, key)
		if err != nil || !found || h.Par != 0 || !bytes.Equal(h.Puzzle, rated.Puzzle) {
			return err
		}
		unrated := b.measure(h.Match)
		h.Par = rated.Par
		if err := b.headers.Put(tx, key, h); err != nil || !h.Won() || h.Result(0).Late {
			return err
		}
		player, stands, err := tx.Current(player) // which may have gone, or taken another name
		if !stands {
			return err
		}
		return b.edit(tx, player, func(r *Record) error {
			switch h.Mode {
			case match.Level:
				r.winLevel(h.Match)
			case match.Daily:
				if h.Date.Monday() >= r.FormerWeek.Monday {
					r.score(h.Date, unrated, h.Assisted, -1)
					r.score(h.Date, b.measure(h.Match), h.Assisted, 1)
				}
			}
			return nil
		})
	})
}

// CountGame enters a game at a table in a player's record.
func (b *Book) CountGame(tx *mud.Tx, player mud.Player, againstPeople, won bool) error {
	if b.library.deletedOn(tx, player) == b.Calendar().Today {
		return nil
	}
	return b.edit(tx, player, func(r *Record) error {
		count := &r.Bots
		if againstPeople {
			count = &r.People
		}
		count.Played++
		if won {
			count.Won++
		}
		return nil
	})
}

// measure makes scores from different days comparable. Where nothing is hidden,
// par is the true best and varies with the puzzle, so it is the distance from par.
func (b *Book) measure(a match.Match) int { return b.measureOf(a.Result(0).Score, a.Par) }

func (b *Book) measureOf(score, par int) int {
	if b.MeasuresOverPar() {
		return score - cmp.Or(par, score) // without par, the player has the benefit
	}
	return score
}

// MeasuresOverPar reports whether the best score is part of a puzzle's answer.
func (b *Book) MeasuresOverPar() bool { return rules.Can(b.info, game.Par) && !b.info.Hidden }

// MeasureName is what a record's scores count.
func (b *Book) MeasureName() string {
	if b.MeasuresOverPar() {
		return cmp.Or(b.info.Unit, "score") + " over par"
	}
	return cmp.Or(b.info.Unit, "score")
}
