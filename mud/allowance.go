package mud

import "strings"

// smallValue is the size up to which a behavior may grow unasked, so that a player
// whose allowance is full can still walk, and be banned.
const smallValue = 8 << 10

// The events by which a module keeps players to an allowance. The core raises and
// answers them for behaviors, and a module does so for its own collections.
type (
	// Storing asks whether a player may keep so many bytes more. A guard refuses.
	Storing struct {
		Tx    *Tx
		Owner Thing
		Guest bool
		Bytes int
	}
	// Weighing asks what a player keeps. A guard calls Add for each kind of thing.
	Weighing struct {
		Tx    *Tx
		Owner Thing
		Add   func(what string, bytes int)
	}
)

// weighBehaviors passes over a damaged one, which must not stop a player's games.
func (s *Server) weighBehaviors(e Weighing) error {
	for _, bucket := range s.behaviors {
		value, _, _ := e.Tx.store.Get(bucket, string(e.Owner))
		e.Add(strings.Replace(bucket, ".", " ", 1), len(value.JSON))
	}
	return nil
}

// mayGrow raises [Storing] if a player's behavior is to become larger, and large.
func (tx *Tx) mayGrow(bucket string, owner Thing, size int) error {
	if size <= smallValue || !playerNumber.MatchString(string(owner)) {
		return nil
	}
	old, _, err := tx.store.Get(bucket, string(owner))
	if err != nil || size <= len(old.JSON) {
		return err
	}
	_, isGuest, err := tx.server.accounts.guests.visits.Get(tx, string(owner))
	if err != nil {
		return err
	}
	return raise(tx.server, Storing{tx, owner, isGuest, size - len(old.JSON)}, nil)
}
