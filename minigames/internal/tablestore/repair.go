package tablestore

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
)

// repair drops what cannot be read, and builds the indexes again from the rest.
func (st *Store) repair(e mud.Repairing) error {
	h := st.host
	report := func(what string) func(string) {
		return func(key string) { e.Report("games: the " + what + " " + key + " cannot be read, and is dropped") }
	}
	err := errors.Join(st.dropOld(e.Report),
		ledger.DropDamaged(h, st.seatings, report("table")), ledger.DropDamaged(h, st.history, report("history of")),
		ledger.DropDamaged(h, st.talk, report("talk at")), ledger.EachKey(h, st.playing, st.playing.Delete))
	for _, set := range []mud.Collection[bool]{st.live, st.due, st.keepers, st.talkers} {
		err = errors.Join(err, ledger.EachKey(h, set, set.Delete))
	}
	return errors.Join(err, ledger.EachKey(h, st.seatings, st.indexSeating), ledger.EachKey(h, st.history, st.indexHistory))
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
