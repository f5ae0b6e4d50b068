// Package whereabouts remembers which game each player is at, and what became of
// their place at a table while they were not looking.
package whereabouts

import (
	"errors"
	"sync"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

const mostNews = 5

// A State is one player's.
type State struct {
	// Game is where a verb by itself goes, and what a stage shows.
	Game string `json:"game,omitempty"`
	// Watching is the table that they follow.
	Watching string `json:"watching,omitempty"`
	// Barred says, for a game, how they lost their place at its table. Until they
	// open something, its moves would land on a puzzle that they did not mean.
	Barred map[string]string `json:"barred,omitempty"`
	// News waits for their next login.
	News []string `json:"news,omitempty"`
}

// Arrive notes that the player has chosen to be at a game.
func (st *State) Arrive(game string) {
	st.Game = game
	delete(st.Barred, game)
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

// Tell adds to the news.
func (st *State) Tell(news string) { st.News = append(st.News[max(len(st.News)+1-mostNews, 0):], news) }

// A Keeper stores everyone's State, and has in memory that of those who are playing.
type Keeper struct {
	host   *mud.Host
	stored mud.Collection[State]

	mu    sync.Mutex
	known map[mud.Thing]State
}

// New is for the engine's Setup.
func New(h *mud.Host) *Keeper {
	k := &Keeper{host: h, stored: mud.NewCollection[State](h, "whereabouts"), known: map[mud.Thing]State{}}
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
