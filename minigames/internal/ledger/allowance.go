package ledger

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/attempt"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// An attempt is charged for in steps, so that most moves leave the record alone.
	firstStep, laterStep = 2 << 10, 8 << 10
	// checkEvery is how much one game may grow between looks at the whole account.
	checkEvery = 32 << 10
	// guestShare is the part of the allowance that a guest has.
	guestShare = 16
)

// Allowance returns the bytes of attempts that a player may keep.
func (lib *Library) Allowance(player mud.Player) int {
	if player.Guest {
		return lib.limits.Account / guestShare
	}
	return lib.limits.Account
}

// charge takes what an attempt has grown by from the allowance, or refuses.
func (b *Book) charge(tx *mud.Tx, player mud.Player, r *Record, s *Sheet) error {
	if s.Size() <= s.charged {
		return nil
	}
	step := laterStep
	if s.Size() <= firstStep {
		step = firstStep
	}
	more := (s.Size()+step-1)/step*step - s.charged
	if (r.Charged+more)/checkEvery > r.Charged/checkEvery {
		used, err := b.library.charged(tx, player.Thing)
		if err != nil {
			return err
		}
		if allowed := b.library.Allowance(player); used+more > allowed {
			return text.Refuse(text.Strf("Your games fill the %d KiB that an account may keep, so that was not done. To make room, type ", allowed>>10),
				text.Cmd("tidy"), text.Str("."))
		}
	}
	r.Charged, s.charged = r.Charged+more, s.charged+more
	return nil
}

// refund gives back what the attempt under a key was charged, as it is about to go.
func (b *Book) refund(tx *mud.Tx, r *Record, key string) {
	old, _, _ := b.headers.Get(tx, key) // a damaged one stays charged for
	r.Charged = max(r.Charged-old.Charged, 0)
}

// Charged returns how much of their allowance a player has used.
func (lib *Library) Charged(player mud.Thing) (used int, err error) {
	err = lib.host.View(func(tx *mud.Tx) error {
		used, err = lib.charged(tx, player)
		return err
	})
	return used, err
}

func (lib *Library) charged(tx *mud.Tx, player mud.Thing) (used int, err error) {
	books, err := lib.everyBook(tx)
	for _, b := range books {
		r, _, _ := b.records.Get(tx, string(player)) // one damaged record must not stop the other games
		used += r.Charged
	}
	return used, err
}

// Tidy deletes a player's finished attempts or, if asked, the unfinished too, and
// counts them. Records and rankings stay, and so do dailies that still count.
func (lib *Library) Tidy(player mud.Player, unfinishedToo bool) (count int, err error) {
	err = lib.eachAttempt(player.Thing, func(tx *mud.Tx, b *Book, key string) error {
		h, _, err := b.headers.Get(tx, key)
		daily := h.Mode == attempt.Daily
		if err != nil || h.Mode == "" || !h.Over() && (daily || !unfinishedToo) || daily && (h.Date >= b.Calendar().Today-1 || h.tidied()) {
			return nil // what cannot be read is kept
		}
		count++
		return b.edit(tx, player, func(r *Record) error {
			b.refund(tx, r, key)
			if r.list(h.Slot(), false); r.Current == h.Slot() {
				r.Current = ""
			}
			if err := b.Drop(tx, key); err != nil || !daily {
				return err
			}
			h.Dealt, h.Rounds, h.Charged = attempt.Dealt{}, nil, 0 // the result stays, for that day's ranking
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
			if keys[b], err = b.headers.Keys(tx, Key(player, ""), 0); err != nil {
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
