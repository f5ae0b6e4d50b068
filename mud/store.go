package mud

import (
	"encoding/json"
	"fmt"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A Thing is the identity of a player, a room, a table or anything else, such
// as "player/17". What it can do comes from the behaviors attached to it.
type Thing string

// A Tx reaches stored state, until the function that was given it returns.
type Tx struct {
	store  *persist.Tx
	server *Server
}

// View runs fn on a snapshot of stored state. It never waits for the disk.
func (h *Host) View(fn func(*Tx) error) error {
	return h.server.db.View(func(tx *persist.Tx) error { return fn(&Tx{tx, h.server}) })
}

// Update runs fn once, alone, and returns when its writes are on disk. If fn
// fails or panics, its writes are undone and its messages dropped. All updates
// wait for fn, so it must be quick, and must not call View. One that keeps the rest
// waiting for seconds, as by calling Update itself, is undone and fails.
func (h *Host) Update(fn func(*Tx) error) error {
	return h.server.db.Update(func(tx *persist.Tx) error { return fn(&Tx{tx, h.server}) })
}

// After runs fn once the update is on disk, in commit order. It is for telling
// players and for keeping an in-memory index in step; fn must not block.
func (tx *Tx) After(fn func()) {
	tx.store.AfterCommit(func() { tx.server.contain("an After function", fn) })
}

// Send tells a player something once the update is on disk.
func (tx *Tx) Send(to *Session, blocks ...text.Block) { tx.After(func() { to.Send(blocks...) }) }

// An Upgrade rewrites a stored value's JSON from one version to the next.
type Upgrade func(old []byte) ([]byte, error)

// A Collection stores values of type V as JSON, in the order of their keys.
// Values are copied in and out, so nothing is shared between goroutines.
type Collection[V any] struct {
	bucket   string
	upgrades []Upgrade
}

// NewCollection registers a collection, stored as "module.name". Its version is
// 1 plus the number of upgrades. Older values are upgraded as they are read;
// newer ones are neither read nor overwritten.
func NewCollection[V any](h *Host, name string, upgrades ...Upgrade) Collection[V] {
	bucket := h.module.Name + "." + name
	if !storedName.MatchString(name) {
		h.fail(fmt.Errorf("%s: the stored name %q must be lower-case letters and digits", h.module.describe(), name))
	}
	if !h.alias {
		h.claim("stored name", bucket)
	}
	return Collection[V]{bucket, upgrades}
}

func (c Collection[V]) version() int { return len(c.upgrades) + 1 }

// Get returns the value under a key, and whether there is one.
func (c Collection[V]) Get(tx *Tx, key string) (V, bool, error) {
	var value, none V
	stored, found, err := tx.store.Get(c.bucket, key)
	if err != nil || !found {
		return none, false, err
	}
	if stored.Version > c.version() {
		return none, false, fmt.Errorf("%s %q was %w", c.bucket, key, persist.ErrNewer)
	}
	for _, upgrade := range c.upgrades[max(stored.Version-1, 0):] {
		stored.JSON, err = upgrade(stored.JSON)
		if err != nil {
			return none, false, fmt.Errorf("upgrading %s %q: %w", c.bucket, key, err)
		}
	}
	if err := json.Unmarshal(stored.JSON, &value); err != nil {
		return none, false, fmt.Errorf("%s %q is %w: %w", c.bucket, key, persist.ErrDamaged, err)
	}
	return value, true, nil
}

// Put stores a value under a key, which must not be empty.
func (c Collection[V]) Put(tx *Tx, key string, value V) error {
	encoded, err := c.encode(key, value)
	if err != nil {
		return err
	}
	return tx.store.Put(c.bucket, key, encoded)
}

func (c Collection[V]) encode(key string, value V) (persist.Value, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return persist.Value{}, fmt.Errorf("storing %s %q: %w", c.bucket, key, err)
	}
	return persist.Value{Version: c.version(), JSON: data}, nil
}

// Delete removes a key, if it is there.
func (c Collection[V]) Delete(tx *Tx, key string) error { return tx.store.Delete(c.bucket, key) }

// Keys returns, in order, the first keys that begin with prefix: at most limit
// of them, or all if limit is 0.
func (c Collection[V]) Keys(tx *Tx, prefix string, limit int) (keys []string, err error) {
	err = tx.store.Keys(c.bucket, prefix, func(key string) bool {
		keys = append(keys, key)
		return len(keys) != limit
	})
	return keys, err
}

// A Behavior is a value of type V that can be attached to any Thing. Attaching
// it is all it takes to have it saved, and it is deleted with a player's account.
type Behavior[V any] struct{ values Collection[V] }

// NewBehavior registers a behavior, named and versioned as by [NewCollection].
func NewBehavior[V any](h *Host, name string, upgrades ...Upgrade) Behavior[V] {
	values := NewCollection[V](h, name, upgrades...)
	h.server.behaviors = append(h.server.behaviors, values.bucket)
	return Behavior[V]{values}
}

// Get returns the thing's value, or the zero V if none is attached.
func (b Behavior[V]) Get(tx *Tx, thing Thing) (V, error) {
	value, _, err := b.values.Get(tx, string(thing))
	return value, err
}

// Set attaches a value to the thing, in place of any other. On a player it counts
// towards their allowance, so a large one may be refused.
func (b Behavior[V]) Set(tx *Tx, thing Thing, value V) error {
	encoded, err := b.values.encode(string(thing), value)
	if err != nil {
		return err
	}
	if err := tx.mayGrow(b.values.bucket, thing, len(encoded.JSON)); err != nil {
		return err
	}
	return tx.store.Put(b.values.bucket, string(thing), encoded)
}

// Edit gets the thing's value, lets change alter it, and sets it.
func (b Behavior[V]) Edit(tx *Tx, thing Thing, change func(*V) error) error {
	value, err := b.Get(tx, thing)
	if err != nil {
		return err
	}
	if err := change(&value); err != nil {
		return err
	}
	return b.Set(tx, thing, value)
}
