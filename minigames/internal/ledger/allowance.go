package ledger

import (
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

// A Usage is how much of their allowance a player has taken, in bytes.
type Usage struct {
	Used, Allowed int
	// Other is the part of Used that is not attempts, by what it is.
	Other map[string]int
}

// Usage returns a player's.
func (lib *Library) Usage(player mud.Player) (usage Usage, err error) {
	err = lib.host.View(func(tx *mud.Tx) error {
		usage, err = lib.usage(tx, player.Thing, player.Guest)
		return err
	})
	return usage, err
}

// Allowance returns how many bytes a member may keep, or a guest.
func (lib *Library) Allowance(guest bool) int {
	if guest {
		return lib.limits.Account / guestShare
	}
	return lib.limits.Account
}

func (lib *Library) usage(tx *mud.Tx, player mud.Thing, guest bool) (Usage, error) {
	usage := Usage{Allowed: lib.Allowance(guest), Other: map[string]int{}}
	books, err := lib.everyBook(tx)
	if err != nil {
		return usage, err
	}
	for _, b := range books {
		r, _, _ := b.records.Get(tx, string(player)) // one damaged record must not stop the other games
		usage.Used += r.Charged
	}
	err = mud.Raise(lib.host, mud.Weighing{Tx: tx, Owner: player, Add: func(what string, bytes int) {
		usage.Used += bytes
		usage.Other[what] += bytes
	}}, nil)
	return usage, err
}

// afford refuses what would take a player past their allowance.
func (lib *Library) afford(e mud.Storing) error {
	usage, err := lib.usage(e.Tx, e.Owner, e.Guest)
	if err != nil || usage.Used+e.Bytes <= usage.Allowed {
		return err
	}
	return text.Refuse(text.Strf("Your games fill the %d KiB that an account may keep, so that was not done.", usage.Allowed>>10),
		text.Str(" To make room, type "), text.Cmd("tidy"), text.Str("."))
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
		if err := b.library.afford(mud.Storing{Tx: tx, Owner: player.Thing, Guest: player.Guest, Bytes: more}); err != nil {
			return err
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
