package tablestore

import (
	"errors"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
)

// Weight is what a player's history is called in their allowance.
const Weight = "finished games at tables"

// historyShare is the part of a player's allowance that their history may take.
const historyShare = 4

// A finished match lasts for as long as it has a keeper: a player whose history lists
// it, or the table that still shows it.
const byTable mud.Thing = "table"

func keeperKey(address seating.Address, keeper mud.Thing) string {
	return address.String() + " " + string(keeper)
}

// An Entry is a finished match in a player's history.
type Entry struct {
	Game    string          `json:"game"`
	Address seating.Address `json:"address"`
	Ended   time.Time       `json:"ended"`
	Size    int             `json:"size"`
}

// History returns a player's finished matches, from the oldest.
func (st *Store) History(tx *mud.Tx, player mud.Thing) ([]Entry, error) {
	entries, _, err := st.history.Get(tx, string(player))
	return entries, err
}

// Remember adds to a player's history, and forgets the oldest that no longer fit.
func (st *Store) Remember(tx *mud.Tx, player mud.Player, more ...Entry) error {
	entries, err := st.History(tx, player.Thing)
	if err != nil {
		return err
	}
	for _, e := range more {
		if !slices.ContainsFunc(entries, func(old Entry) bool { return old.Address == e.Address }) {
			entries = append(entries, e)
			err = errors.Join(err, st.keepers.Put(tx, keeperKey(e.Address, player.Thing), true))
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Ended.Compare(b.Ended) })
	room := st.library.Allowance(player.Guest) / historyShare
	for len(entries) > st.mostKept || len(entries) > 1 && sizeOf(entries) > room {
		err = errors.Join(err, st.release(tx, entries[0].Game, entries[0].Address, player.Thing))
		entries = entries[1:]
	}
	return errors.Join(err, putList(tx, st.history, string(player.Thing), entries))
}

func sizeOf(entries []Entry) (bytes int) {
	for _, e := range entries {
		bytes += e.Size
	}
	return bytes
}

// ForgetHistory empties a player's, and returns how many matches it had.
func (st *Store) ForgetHistory(tx *mud.Tx, player mud.Thing) (count int, err error) {
	entries, _ := st.History(tx, player) // a damaged one goes too
	for _, e := range entries {
		err = errors.Join(err, st.release(tx, e.Game, e.Address, player))
	}
	return len(entries), errors.Join(err, st.history.Delete(tx, string(player)))
}

func (st *Store) release(tx *mud.Tx, game string, address seating.Address, keeper mud.Thing) error {
	if err := st.keepers.Delete(tx, keeperKey(address, keeper)); err != nil {
		return err
	}
	others, err := st.keepers.Keys(tx, keeperKey(address, ""), 1)
	if err != nil || len(others) > 0 {
		return err
	}
	return st.Book(game).Drop(tx, address.MatchID())
}

func (st *Store) weigh(e mud.Weighing) error {
	if entries, _ := st.History(e.Tx, e.Owner); entries != nil { // damage here must not stop their games
		e.Add(Weight, sizeOf(entries))
	}
	return nil
}

// Replace gives a guest's finished matches and their words to a member, who may be
// themselves with a name. What is damaged is left as it is.
func (st *Store) Replace(tx *mud.Tx, guest mud.Thing, member mud.Player) error {
	entries, _ := st.History(tx, guest)
	for _, e := range entries {
		book := st.Book(e.Game)
		if sheet, _ := book.Load(tx, e.Address.MatchID()); sheet != nil && sheet.Replace(guest, member) {
			if err := book.Save(tx, sheet); err != nil {
				return err
			}
		}
	}
	err := st.editWords(tx, guest, func(line *Line) { line.From, line.Name = member.Thing, member.Name })
	if err != nil || guest == member.Thing {
		return err
	}
	if err := st.Remember(tx, member, entries...); err != nil {
		return err
	}
	_, err = st.ForgetHistory(tx, guest)
	return err
}

// Forget deletes a player's history and their words. Their name stays in the matches
// that others keep, whose moves may use it.
func (st *Store) Forget(tx *mud.Tx, player mud.Thing) error {
	_, err := st.ForgetHistory(tx, player)
	return errors.Join(err, st.playing.Delete(tx, string(player)), st.editWords(tx, player, func(line *Line) { *line = Line{} }))
}
