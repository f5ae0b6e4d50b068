package minigames

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// deal asks the game for a puzzle.
func (g *hosted) deal(by caller, deal game.Deal) (dealt, error) {
	puzzle, err := run(g, by, light, func(ctx context.Context) (json.RawMessage, error) { return g.Deal(ctx, deal) })
	return dealt{Rules: g.Info.RulesNumber, Puzzle: puzzle}, err
}

// dealFor returns the puzzle for a blank attempt.
func (g *hosted) dealFor(by caller, a attempt, seats int) (dealt, error) {
	switch {
	case a.Date != 0:
		return g.dealDay(by, a.Date)
	case a.Level == 0:
		return g.dealPractice(by, seats)
	}
	deal := game.Deal{Level: a.Level, Seats: seats, Seed: g.host.Seed("level/" + strconv.Itoa(a.Level))}
	if g.Info.Hidden {
		deal.Seed = randomSeed()
	}
	d, err := g.deal(by, deal)
	d.Par = g.Info.Levels[a.Level-1].Par
	return d, err
}

// dealDay returns a date's puzzle. The first deal is stored, so that an upgrade
// at noon cannot split the players.
func (g *hosted) dealDay(by caller, date day) (d dealt, err error) {
	if d, err = g.storedDay(date); err != nil || d.Puzzle != nil {
		return d, err
	}
	g.dealing.Lock()
	defer g.dealing.Unlock()
	if d, err = g.storedDay(date); err != nil || d.Puzzle != nil {
		return d, err
	}
	d, err = g.deal(by, game.Deal{Seats: 1, Seed: g.host.Seed("day/" + date.String()), Day: int(date), Series: g.host.Seed("series")})
	if err != nil {
		return d, err
	}
	return d, g.storeDay(date, d)
}

// storedDay returns no Puzzle if the date has not been dealt. Nor does it for a
// damaged one, which would stop everyone's game, and which the seed deals again.
func (g *hosted) storedDay(date day) (d dealt, err error) {
	err = g.host.View(func(tx *mud.Tx) error {
		d, _, err = g.days.Get(tx, date.String())
		return err
	})
	if errors.Is(err, persist.ErrDamaged) {
		g.host.Log().Error("damaged data; run parlor check", "error", err.Error())
		return dealt{}, nil
	}
	return d, err
}

func (g *hosted) storeDay(date day, d dealt) error {
	err := g.host.Update(func(tx *mud.Tx) error { return g.days.Put(tx, date.String(), d) })
	if errors.Is(err, persist.ErrDamaged) && !errors.Is(err, persist.ErrStopped) {
		return nil // the damaged value is kept
	}
	return err
}

// dealPractice deals at random, but never today's puzzle. Withholding that one
// alone would give it away to anyone who saw all the rest, so a secret half of
// all puzzles, today's among them, is withheld each day.
func (g *hosted) dealPractice(by caller, seats int) (best dealt, err error) {
	const tries = 20 // a game may have only a puzzle or two
	date := g.today()
	today, err := g.dealDay(by, date)
	if err != nil {
		return best, err
	}
	half := func(d dealt) byte { return g.host.Seed("half/" + date.String() + "/" + string(d.Puzzle))[0] & 1 }
	for range tries {
		d, err := g.deal(by, game.Deal{Seats: seats, Seed: randomSeed()})
		if err != nil || half(d) != half(today) {
			return d, err
		}
		if best.Puzzle == nil || !bytes.Equal(d.Puzzle, today.Puzzle) {
			best = d
		}
	}
	return best, nil
}

func randomSeed() (seed [32]byte) {
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}
