// Package tablestore is what tables have on disk: each one's seating and talk by its
// code, and the indexes that find them by player and by deadline. Their matches are in
// each game's book. Nothing here needs a game to be loaded, and no cost grows with
// what other people have played.
package tablestore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
)

// A Store is one server's.
type Store struct {
	*Clock
	host     *mud.Host
	library  *ledger.Library
	mostKept int

	seatings mud.Collection[seating.Seating] // by code
	live     mud.Collection[bool]            // by code: those that are loaded at start-up
	playing  mud.Collection[[]seating.Code]  // by player: their slow games and challenges
	due      mud.Collection[bool]            // by "TIME CODE"
	history  mud.Collection[[]Entry]         // by player, from the oldest
	keepers  mud.Collection[bool]            // by "ADDRESS KEEPER"
	talk     mud.Collection[[]Line]          // by code
	talkers  mud.Collection[bool]            // by "PLAYER CODE"
}

// New is for the engine's Setup. MostKept is how many finished games a player has.
func New(h *mud.Host, library *ledger.Library, mostKept int) *Store {
	st := &Store{
		Clock: newClock(h), host: h, library: library, mostKept: mostKept,
		seatings: mud.NewCollection[seating.Seating](h, "seating"),
		live:     mud.NewCollection[bool](h, "live"),
		playing:  mud.NewCollection[[]seating.Code](h, "playing"),
		due:      mud.NewCollection[bool](h, "due"),
		history:  mud.NewCollection[[]Entry](h, "history"),
		keepers:  mud.NewCollection[bool](h, "keeper"),
		talk:     mud.NewCollection[[]Line](h, "talk"),
		talkers:  mud.NewCollection[bool](h, "talker"),
	}
	mud.Guard(h, func(mud.Starting) error { return errors.Join(st.start(st.Soonest), st.upgrade()) })
	mud.Guard(h, st.weigh)
	mud.Guard(h, st.repair)
	mud.Guard(h, func(e mud.Naming) error { return st.Replace(e.Tx, e.Player.Thing, e.Player) })
	return st
}

// Book returns where a game's matches are.
func (st *Store) Book(game string) *ledger.Book { return st.library.Book(game) }

// Get returns a table's seating, and whether there is one.
func (st *Store) Get(tx *mud.Tx, code seating.Code) (seating.Seating, bool, error) {
	return st.seatings.Get(tx, string(code))
}

// Live returns the codes of the live tables that have a sitter or a spot.
func (st *Store) Live(tx *mud.Tx) ([]string, error) { return st.live.Keys(tx, "", 0) }

// Playing returns the codes of a player's slow games and challenges.
func (st *Store) Playing(tx *mud.Tx, player mud.Thing) ([]seating.Code, error) {
	codes, _, err := st.playing.Get(tx, string(player))
	return codes, err
}

// Put replaces a seating, and keeps the indexes true. Before is zero for a new
// table, and after for one that is to go.
func (st *Store) Put(tx *mud.Tx, before, after seating.Seating) error {
	code := cmp.Or(before.Code, after.Code)
	if before.Code == "" {
		if _, taken, err := st.Get(tx, code); taken || err != nil {
			return cmp.Or(err, errors.New("a new table has drawn another's code"))
		}
	}
	err := st.index(tx, code, before, after)
	if before.Shown && (!after.Shown || after.Dealt != before.Dealt) {
		err = errors.Join(err, st.release(tx, before.Game, before.Latest(), byTable))
	}
	if after.Code == "" {
		return errors.Join(err, st.PutTalk(tx, code, nil), st.seatings.Delete(tx, string(code)))
	}
	return errors.Join(err, st.seatings.Put(tx, string(code), after))
}

func (st *Store) index(tx *mud.Tx, code seating.Code, before, after seating.Seating) (err error) {
	if before.Live() != after.Live() {
		err = mark(tx, st.live, string(code), after.Live())
	}
	if after.Shown && (!before.Shown || after.Dealt != before.Dealt) {
		err = errors.Join(err, st.keepers.Put(tx, keeperKey(after.Latest(), byTable), true))
	}
	if !before.Deadline.Equal(after.Deadline) {
		err = errors.Join(err, st.Reschedule(tx, Due{before.Deadline, code}, after.Deadline))
	}
	were, are := slowPlayers(before), slowPlayers(after)
	for _, player := range slices.Concat(were, are) {
		if is := slices.Contains(are, player); is != slices.Contains(were, player) {
			err = errors.Join(err, st.list(tx, player, code, is))
		}
	}
	return err
}

func slowPlayers(s seating.Seating) (players []mud.Thing) {
	for _, who := range s.Sitters {
		if s.Slow && !who.Bot && !who.Unheard {
			players = append(players, who.Thing)
		}
	}
	return players
}

func (st *Store) list(tx *mud.Tx, player mud.Thing, code seating.Code, listed bool) error {
	codes, err := st.Playing(tx, player)
	if err != nil {
		return err
	}
	codes = slices.DeleteFunc(codes, func(other seating.Code) bool { return other == code })
	if listed {
		codes = append(codes, code)
	}
	return putList(tx, st.playing, string(player), codes)
}

func mark(tx *mud.Tx, set mud.Collection[bool], key string, in bool) error {
	if in {
		return set.Put(tx, key, true)
	}
	return set.Delete(tx, key)
}

// putList stores no empty one.
func putList[V any](tx *mud.Tx, lists mud.Collection[[]V], key string, list []V) error {
	if len(list) == 0 {
		return lists.Delete(tx, key)
	}
	return lists.Put(tx, key, list)
}
