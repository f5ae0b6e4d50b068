package ledger

import (
	"errors"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
)

// Records belong to an id, and an unrelated game may come with the same one. So
// the library remembers the title of the game that each id's records are from.

// Admit notes the title of a game that is about to play. If its id has records from
// a game with another, the error is a [*rules.Stranger].
func (lib *Library) Admit(id, title string) error {
	return lib.host.Update(func(tx *mud.Tx) error {
		old, known, err := lib.titles.Get(tx, id)
		if err != nil || old == title {
			return err
		}
		if known && !strings.EqualFold(old, title) {
			for _, stored := range storedBy(lib.host.Server().Alias(id)) {
				keys, err := stored.Keys(tx, "", 1)
				if err != nil {
					return err
				}
				if len(keys) > 0 {
					return &rules.Stranger{ID: id, Title: title, OldTitle: old}
				}
			}
		}
		return lib.titles.Put(tx, id, title)
	})
}

// Retitle hands the records under an id to the game with a title.
func (lib *Library) Retitle(id, title string) error {
	return lib.host.Update(func(tx *mud.Tx) error {
		if old, _, _ := lib.titles.Get(tx, id); old == title { // a damaged one is replaced
			return nil
		}
		return errors.Join(lib.titles.Delete(tx, id), lib.titles.Put(tx, id, title))
	})
}

// Erase deletes all that is stored under an id, a batch at a time.
func (lib *Library) Erase(id string) error {
	for _, stored := range storedBy(lib.host.Server().Alias(id)) {
		if err := EachKey(lib.host, stored, stored.Delete); err != nil {
			return err
		}
	}
	return nil
}
