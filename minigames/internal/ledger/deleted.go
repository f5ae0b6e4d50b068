package ledger

import (
	"encoding/hex"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Deleting an account wipes out today's losses, and its player may have seen the
// answers. So whoever takes its name is unranked for that day.

// deletedDays is how long a deletion is remembered, for a guest who played on that
// day and takes the name later.
const deletedDays = 7

func (lib *Library) followDeletions() {
	lib.deleted = mud.NewCollection[calendar.Day](lib.host, "deleted")
	mud.Guard(lib.host, lib.noteDeletion)
}

// deletedKey keeps the name itself out of the database.
func (lib *Library) deletedKey(name string) string {
	sum := lib.host.Seed("deleted/" + strings.ToLower(name))
	return hex.EncodeToString(sum[:16])
}

func (lib *Library) noteDeletion(e mud.Forgetting) error {
	if e.Player.Guest {
		return nil
	}
	today := calendar.At(lib.host.Now()).Today
	keys, err := lib.deleted.Keys(e.Tx, "", 0)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if date, _, _ := lib.deleted.Get(e.Tx, key); date < today-deletedDays { // as is a damaged one
			if err := lib.deleted.Delete(e.Tx, key); err != nil {
				return err
			}
		}
	}
	return lib.deleted.Put(e.Tx, lib.deletedKey(e.Player.Name), today)
}

// deletedOn returns the day on which an account with a player's name was lately
// deleted, or 0. A note that cannot be read counts against nobody.
func (lib *Library) deletedOn(tx *mud.Tx, player mud.Player) calendar.Day {
	date, _, _ := lib.deleted.Get(tx, lib.deletedKey(player.Name))
	return date
}

// Unranked tells a player why their games do not count today, or returns nil if they do.
func (lib *Library) Unranked(player mud.Player) (why text.Line) {
	_ = lib.host.View(func(tx *mud.Tx) error {
		if lib.deletedOn(tx, player) == calendar.At(lib.host.Now()).Today {
			why = text.Line{text.Near.Str("An account with this name was deleted today, so you are unranked until tomorrow.")}
		}
		return nil
	})
	return why
}

// Unranked is [Library.Unranked].
func (b *Book) Unranked(player mud.Player) text.Line { return b.library.Unranked(player) }
