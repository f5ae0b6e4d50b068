package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// repair makes each game's data agree with itself after some of it was lost.
func (lib *Library) repair(e mud.Repairing) error {
	books, err := lib.allBooks()
	for _, b := range books {
		if err == nil {
			err = errors.Join(b.mendAttempts(e.Report), b.mendRecords(e.Report), b.mendRankings(e))
		}
	}
	return err
}

// allBooks is everyBook, outside a transaction.
func (lib *Library) allBooks() (books []*Book, err error) {
	err = lib.host.View(func(tx *mud.Tx) (err error) {
		books, err = lib.everyBook(tx)
		return err
	})
	return books, err
}

// inBatches visits each of many items, in updates of a bounded size.
func inBatches[T any](h *mud.Host, items []T, visit func(*mud.Tx, T) error) error {
	const atOnce = 2000
	for some := range slices.Chunk(items, atOnce) {
		err := h.Update(func(tx *mud.Tx) error {
			for _, item := range some {
				if err := visit(tx, item); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// EachKey visits every key of a collection, in updates of a bounded size.
func EachKey[V any](h *mud.Host, c mud.Collection[V], visit func(*mud.Tx, string) error) error {
	var keys []string
	err := h.View(func(tx *mud.Tx) (err error) {
		keys, err = c.Keys(tx, "", 0)
		return err
	})
	if err != nil {
		return err
	}
	return inBatches(h, keys, visit)
}

// mendAttempts drops the rounds that have no header, or that follow a lost one.
func (b *Book) mendAttempts(report func(string)) error {
	var owner, reported string // of the header last seen, and of the last cut
	var next int
	return EachKey(b.Host, b.headers, func(tx *mud.Tx, key string) error {
		var err error
		of, _, isRound := strings.Cut(key, roundMark)
		if isRound {
			_, _, err = b.rounds.Get(tx, key)
			if key != roundKey(owner, next) {
				err = persist.ErrDamaged
			}
		} else {
			_, _, err = b.headers.Get(tx, key)
		}
		switch {
		case errors.Is(err, persist.ErrDamaged):
			if of != reported {
				reported = of
				report(fmt.Sprintf("%s: the attempt %s is cut back to what can be replayed", b.Host.Name(), of))
			}
			return b.headers.Delete(tx, key)
		case isRound:
			next++
		default:
			owner, next = key, 0
		}
		return nil
	})
}

// DropDamaged deletes each value that cannot be read, and reports its key.
func DropDamaged[V any](h *mud.Host, c mud.Collection[V], report func(key string)) error {
	return EachKey(h, c, func(tx *mud.Tx, key string) error {
		if _, _, err := c.Get(tx, key); !errors.Is(err, persist.ErrDamaged) {
			return nil
		}
		report(key)
		return c.Delete(tx, key)
	})
}

func (b *Book) mendRecords(report func(string)) error {
	return DropDamaged(b.Host, b.records, func(key string) {
		report(fmt.Sprintf("%s: the record of %s cannot be read, and starts afresh", b.Host.Name(), key))
	})
}

func (b *Book) mendRankings(e mud.Repairing) error {
	if err := EachKey(b.Host, b.ranks, b.ranks.Delete); err != nil {
		return err
	}
	e.Report(b.Host.Name() + ": rankings rebuilt")
	return inBatches(b.Host, e.Players, b.rankAfresh)
}
