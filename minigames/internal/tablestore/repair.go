package tablestore

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// repair drops what cannot be read, and builds the indexes again from the rest.
func (st *Store) repair(e mud.Repairing) error {
	h := st.host
	err := errors.Join(st.dropOld(e.Report),
		dropDamaged(h, st.seatings, "table", e.Report), dropDamaged(h, st.history, "history of", e.Report),
		dropDamaged(h, st.talk, "talk at", e.Report), ledger.EachKey(h, st.playing, st.playing.Delete))
	for _, set := range []mud.Collection[bool]{st.live, st.due, st.keepers, st.talkers} {
		err = errors.Join(err, ledger.EachKey(h, set, set.Delete))
	}
	return errors.Join(err, ledger.EachKey(h, st.seatings, st.indexSeating), ledger.EachKey(h, st.history, st.indexHistory))
}

func dropDamaged[V any](h *mud.Host, c mud.Collection[V], what string, report func(string)) error {
	return ledger.EachKey(h, c, func(tx *mud.Tx, key string) error {
		if _, _, err := c.Get(tx, key); !errors.Is(err, persist.ErrDamaged) {
			return nil
		}
		report("games: the " + what + " " + key + " cannot be read, and is dropped")
		return c.Delete(tx, key)
	})
}

func (st *Store) indexSeating(tx *mud.Tx, code string) error {
	s, _, err := st.seatings.Get(tx, code)
	for _, player := range speakers(st.Talk(tx, s.Code)) {
		err = errors.Join(err, st.talkers.Put(tx, string(player)+" "+code, true))
	}
	return errors.Join(err, st.index(tx, s.Code, seating.Seating{}, s))
}

func (st *Store) indexHistory(tx *mud.Tx, player string) error {
	entries, err := st.History(tx, mud.Thing(player))
	for _, e := range entries {
		err = errors.Join(err, st.keepers.Put(tx, keeperKey(e.Address, mud.Thing(player)), true))
	}
	return err
}
