package ledger

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
)

// Tidy deletes a player's finished attempts or, if asked, the unfinished too, and
// counts them. Records and rankings stay, and so do dailies that still count.
func (lib *Library) Tidy(player mud.Player, unfinishedToo bool) (count int, err error) {
	err = lib.eachAttempt(player.Thing, func(tx *mud.Tx, b *Book, key string) error {
		h, _, err := b.headers.Get(tx, key)
		daily := h.Mode == match.Daily
		if err != nil || h.Mode == "" || !h.Over() && (daily || !unfinishedToo) || daily && (h.Date >= b.Calendar().Today-1 || h.tidied()) {
			return nil // what cannot be read is kept
		}
		count++
		return b.edit(tx, player, func(r *Record) error {
			b.refund(tx, r, key)
			r.list(h.Slot(), false)
			if r.Current == h.Slot() {
				r.Current = ""
			}
			if err := b.Drop(tx, key); err != nil || !daily {
				return err
			}
			h.Dealt, h.Rounds, h.Charged = match.Dealt{}, nil, 0 // the result stays, for that day's ranking
			return b.headers.Put(tx, key, h)
		})
	})
	return count, err
}

func (h header) tidied() bool { return len(h.Puzzle) == 0 || string(h.Puzzle) == "null" }

// eachAttempt visits the key of each of a player's attempts, in every game. It
// takes many small updates, so that nobody else's save waits long.
func (lib *Library) eachAttempt(player mud.Thing, visit func(tx *mud.Tx, b *Book, key string) error) error {
	const keysAtOnce = 200
	keys := map[*Book][]string{}
	err := lib.host.View(func(tx *mud.Tx) error {
		books, err := lib.everyBook(tx)
		for _, b := range books {
			keys[b], err = b.headers.Keys(tx, Key(player, ""), 0)
			if err != nil {
				break
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	for b, all := range keys {
		for some := range slices.Chunk(all, keysAtOnce) {
			if !slices.ContainsFunc(some, isHeader) {
				continue
			}
			err := lib.host.Update(func(tx *mud.Tx) error {
				for _, key := range some {
					if isHeader(key) {
						if err := visit(tx, b, key); err != nil {
							return err
						}
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func isHeader(key string) bool { return !strings.Contains(key, roundMark) }
