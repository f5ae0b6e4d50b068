// Package whereabouts remembers which game each player is at, and what became of
// their place at a table while they were not looking.
package whereabouts

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A State is one player's.
type State struct {
	// Game is where a verb by itself goes, and what a stage shows.
	Game string `json:"game,omitempty"`
	// Visits has, for a game, what they have opened in place of their own puzzle or their
	// live seat: a table to watch, a slow game, or one that is finished.
	Visits map[string]seating.Address `json:"visits,omitempty"`
	// Barred says, for a game, how they lost their place at its table. Until they
	// open something, its moves would land on a puzzle that they did not mean.
	Barred map[string]string `json:"barred,omitempty"`
	// News is what storage format 2 kept for their next login.
	News []string `json:"news,omitempty"`
}

// Arrive notes that the player has chosen to be at a game.
func (st *State) Arrive(game string) {
	st.Game = game
	delete(st.Barred, game)
}

// Sit is Arrive, at their live seat.
func (st *State) Sit(game string) {
	st.Arrive(game)
	delete(st.Visits, game)
}

// Visit is Arrive, at something that then takes the game's verbs.
func (st *State) Visit(game string, address seating.Address) {
	st.Arrive(game)
	if st.Visits == nil {
		st.Visits = map[string]seating.Address{}
	}
	st.Visits[game] = address
}

// At reports whether Arrive would change nothing.
func (st State) At(game string) bool { return st.Game == game && st.Barred[game] == "" }

// Bar notes how the player lost their place at a game's table.
func (st *State) Bar(game, how string) {
	if st.Barred == nil {
		st.Barred = map[string]string{}
	}
	st.Barred[game] = how
}

// A Keeper stores everyone's State, and has in memory that of those who are playing.
type Keeper struct {
	host   *mud.Host
	stored mud.Collection[State]

	mu    sync.Mutex
	known map[mud.Thing]State

	// Changed is told of each new State, on the writer. Set it in Setup.
	Changed func(mud.Thing, State)
}

// endWatch converts version 1, which named a watched table by where it stood.
func endWatch(old []byte) ([]byte, error) {
	var v1 struct {
		State
		Watching string `json:"watching"`
	}
	if err := json.Unmarshal(old, &v1); err != nil {
		return nil, fmt.Errorf("%w: %w", persist.ErrDamaged, err)
	}
	if game, _ := text.Cut(v1.Watching); game != "" {
		v1.Bar(game, "Your watch at the "+game+" table ended while you were away.")
	}
	return json.Marshal(v1.State)
}

// New is for the engine's Setup.
func New(h *mud.Host) *Keeper {
	k := &Keeper{host: h, stored: mud.NewCollection[State](h, "whereabouts", endWatch), known: map[mud.Thing]State{}}
	mud.Guard(h, func(e mud.Forgetting) error { return k.stored.Delete(e.Tx, string(e.Player.Thing)) })
	mud.On(h, func(e mud.LoggedOut) {
		k.mu.Lock()
		defer k.mu.Unlock()
		delete(k.known, e.Session.Player().Thing)
	})
	return k
}

// Of returns a player's State, which must not be changed. One that cannot be read
// is empty, since no game should be lost over it.
func (k *Keeper) Of(s *mud.Session) State {
	player := s.Player().Thing
	k.mu.Lock()
	defer k.mu.Unlock()
	st, known := k.known[player]
	if known {
		return st
	}
	err := k.host.View(func(tx *mud.Tx) (err error) {
		st, known, err = k.stored.Get(tx, string(player))
		return err
	})
	if err != nil {
		k.host.Log().Error("reading a player's whereabouts", "error", err.Error())
	}
	if known && s.Context().Err() == nil {
		k.known[player] = st
	}
	return st
}

// Edit changes a player's State inside an update.
func (k *Keeper) Edit(tx *mud.Tx, player mud.Thing, change func(*State)) error {
	st, _, err := k.stored.Get(tx, string(player))
	if errors.Is(err, persist.ErrDamaged) {
		err = k.stored.Delete(tx, string(player))
	}
	if err != nil {
		return err
	}
	change(&st)
	tx.After(func() { k.Changed(player, st) })
	tx.After(func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		if _, known := k.known[player]; known {
			k.known[player] = st
		}
	})
	return k.stored.Put(tx, string(player), st)
}

// Update is Edit in an update of its own.
func (k *Keeper) Update(player mud.Thing, change func(*State)) error {
	return k.host.Update(func(tx *mud.Tx) error { return k.Edit(tx, player, change) })
}

// Arrival returns what an update does to put a player at a game, which is usually nothing.
func (k *Keeper) Arrival(s *mud.Session, game string) func(*mud.Tx) error {
	if k.Of(s).At(game) {
		return func(*mud.Tx) error { return nil }
	}
	return func(tx *mud.Tx) error { return k.Edit(tx, s.Player().Thing, func(st *State) { st.Arrive(game) }) }
}

// Arrive puts a player at a game, if they are not there.
func (k *Keeper) Arrive(s *mud.Session, game string) error {
	if k.Of(s).At(game) {
		return nil
	}
	return k.host.Update(k.Arrival(s, game))
}
