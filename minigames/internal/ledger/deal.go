package ledger

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// Deal returns the puzzle for a blank attempt.
func (b *Book) Deal(by run.Caller, blank match.Match) (match.Dealt, error) {
	deal := game.Deal{Level: blank.Level, Seats: blank.Seats(), Seed: b.game.RandomSeed(), Options: blank.Options}
	switch {
	case blank.Date != 0:
		return b.dealDay(by, blank.Date, nil)
	case blank.Level == 0 && b.info.Daily:
		return b.dealPractice(by, deal)
	case blank.Level == 0:
		return b.deal(by, deal)
	case !b.info.Hidden:
		deal.Seed = b.Host.Seed("level/" + blank.LevelID)
	}
	d, err := b.deal(by, deal)
	if blank.Mode == match.Level {
		d.Par = b.info.Levels[blank.Level-1].Par
	}
	return d, err
}

// Redeal replaces a day's puzzle that the game can no longer start.
func (b *Book) Redeal(by run.Caller, stale match.Match) (match.Dealt, error) {
	return b.dealDay(by, stale.Date, stale.Puzzle)
}

func (b *Book) deal(by run.Caller, deal game.Deal) (match.Dealt, error) {
	deal.Options = rules.AllOptions(b.info, deal.Options)
	puzzle, err := run.Light(b.game, by, func(ctx context.Context) (json.RawMessage, error) { return b.game.Deal(ctx, deal) })
	return match.Dealt{Rules: b.info.RulesNumber, Puzzle: puzzle}, err
}

// dealDay returns a date's puzzle. The first deal is stored, so that an upgrade
// at noon cannot split the players, and stands unless it is the stale one.
func (b *Book) dealDay(by run.Caller, date calendar.Day, stale json.RawMessage) (d match.Dealt, err error) {
	stands := func(d match.Dealt) bool { return d.Puzzle != nil && !bytes.Equal(d.Puzzle, stale) }
	d, err = b.Day(date)
	if err != nil || stands(d) {
		return d, err
	}
	// Each date has its own lock, or one player in the archive could keep all from today's.
	lock, _ := b.dealing.LoadOrStore(date, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	d, err = b.Day(date)
	if err != nil || stands(d) {
		return d, err
	}
	d, err = b.deal(by, game.Deal{Seats: 1, Seed: b.Host.Seed("day/" + date.String()), Day: int(date), Series: b.Host.Seed("series")})
	if err == nil && stale != nil { // a version that can start nothing must not split the players
		_, err = b.NewSheet("", match.Match{Dealt: d}).Advance(by, []rules.Viewer{{Plain: true}})
	}
	if err != nil {
		return d, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.newest != 0 {
		b.newest = max(b.newest, date)
	}
	err = b.editDay(date, func(stored *match.Dealt) {
		if stands(*stored) { // another version of the game was quicker
			d = *stored
		}
		*stored = d
	})
	return d, err
}

// Day returns no Puzzle if the date has not been dealt. Nor does it for a damaged
// one, which would stop everyone's game, and which the seed deals again.
func (b *Book) Day(date calendar.Day) (d match.Dealt, err error) {
	err = b.Host.View(func(tx *mud.Tx) error {
		d, _, err = b.days.Get(tx, date.String())
		return err
	})
	if errors.Is(err, persist.ErrDamaged) {
		b.Host.Log().Error("damaged data; run parlor check", "error", err.Error())
		return match.Dealt{}, nil
	}
	return d, err
}

// RateDay stores par with a day's puzzle, to outlast a restart.
func (b *Book) RateDay(date calendar.Day, rated match.Dealt) error {
	return b.editDay(date, func(stored *match.Dealt) {
		if stored.Puzzle == nil || bytes.Equal(stored.Puzzle, rated.Puzzle) {
			*stored = rated
		}
	})
}

func (b *Book) editDay(date calendar.Day, change func(*match.Dealt)) error {
	err := b.Host.Update(func(tx *mud.Tx) error {
		d, _, err := b.days.Get(tx, date.String())
		if err != nil {
			return err
		}
		change(&d)
		return b.days.Put(tx, date.String(), d)
	})
	if errors.Is(err, persist.ErrDamaged) && !errors.Is(err, persist.ErrStopped) {
		return nil // the damaged value is kept
	}
	return err
}

// newestDay returns the latest date that has been dealt, which is after today's
// if the calendar has gone back.
func (b *Book) newestDay() (calendar.Day, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.newest != 0 {
		return b.newest, nil
	}
	err := b.Host.View(func(tx *mud.Tx) error {
		dates, err := b.days.Keys(tx, "", 0)
		if len(dates) > 0 {
			b.newest, _ = calendar.Parse(dates[len(dates)-1])
		}
		return err
	})
	return b.newest, err
}

// dealPractice deals at random, but never today's puzzle. Withholding that one
// alone would give it away to anyone who saw all the rest, so a secret half of
// all puzzles, today's among them, is withheld each day.
func (b *Book) dealPractice(by run.Caller, deal game.Deal) (best match.Dealt, err error) {
	const tries = 20 // a game may have only a puzzle or two
	date := b.Calendar().Today
	today, err := b.dealDay(by, date, nil)
	if err != nil {
		return best, err
	}
	half := func(d match.Dealt) byte {
		return b.Host.Seed("half/" + date.String() + "/" + string(d.Puzzle))[0] & 1
	}
	for range tries {
		deal.Seed = b.game.RandomSeed()
		d, err := b.deal(by, deal)
		if err != nil || half(d) != half(today) {
			return d, err
		}
		if best.Puzzle == nil || !bytes.Equal(d.Puzzle, today.Puzzle) {
			best = d
		}
	}
	return best, nil
}
