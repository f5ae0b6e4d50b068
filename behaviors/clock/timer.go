package clock

import (
	"errors"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
)

const retryAfter = time.Minute

// A Timer holds one time for each Thing, and rings when the server's clock reaches
// it. It is saved: what falls due while the server is down rings when it is back.
// A time goes with its player's account, or with its room or thing.
type Timer struct {
	host  *mud.Host
	ring  func(mud.Thing) error
	times mud.Collection[time.Time]

	mu      sync.Mutex
	cancels map[mud.Thing]func()
}

// NewTimer is documented where modules call it, in package behaviors.
func NewTimer(h *mud.Host, name string, ring func(mud.Thing) error) *Timer {
	t := &Timer{host: h, ring: ring, times: mud.NewCollection[time.Time](h, name), cancels: map[mud.Thing]func(){}}
	mud.Guard(h, func(mud.Starting) error {
		for thing, when := range stored.All(h, t.times) {
			t.arm(mud.Thing(thing), when)
		}
		return nil
	})
	mud.Guard(h, func(e mud.Forgetting) error { return t.Stop(e.Tx, e.Player.Thing) })
	mud.Guard(h, func(e rooms.Clearing) (err error) {
		for thing := range e.Things {
			err = errors.Join(err, t.Stop(e.Tx, thing))
		}
		return err
	})
	return t
}

// Set has the timer ring for a thing at a time, in place of any other. Like all of
// an update, it takes effect only if the update does.
func (t *Timer) Set(tx *mud.Tx, thing mud.Thing, when time.Time) error {
	err := t.times.Put(tx, string(thing), when.UTC())
	if err == nil {
		tx.After(func() { t.arm(thing, when) })
	}
	return err
}

// Stop forgets a thing's time, if it has one. It does not wait for a ring that has begun.
func (t *Timer) Stop(tx *mud.Tx, thing mud.Thing) error {
	err := t.times.Delete(tx, string(thing))
	if err == nil {
		tx.After(func() { t.replace(thing, nil) })
	}
	return err
}

func (t *Timer) arm(thing mud.Thing, when time.Time) {
	t.replace(thing, func() func() { return t.host.At(when, func() { t.fire(thing, when) }) })
}

// replace cancels a thing's alarm, and has set, unless it is nil, set another.
func (t *Timer) replace(thing mud.Thing, set func() (cancel func())) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if cancel := t.cancels[thing]; cancel != nil {
		cancel()
	}
	delete(t.cancels, thing)
	if set != nil {
		t.cancels[thing] = set()
	}
}

// fire does nothing unless the stored time is still the one that it was armed for.
func (t *Timer) fire(thing mud.Thing, when time.Time) {
	ifStillSet := func(then func(*mud.Tx) error) func(*mud.Tx) error {
		return func(tx *mud.Tx) error {
			saved, found, err := t.times.Get(tx, string(thing))
			if !found || !saved.Equal(when) {
				return err
			}
			return then(tx)
		}
	}
	due := false
	err := t.host.View(ifStillSet(func(*mud.Tx) error {
		due = true
		return nil
	}))
	if due {
		err = mud.Catch(func() error { return t.ring(thing) })
		if err == nil {
			err = t.host.Update(ifStillSet(func(tx *mud.Tx) error { return t.Stop(tx, thing) }))
		}
	}
	if err != nil {
		t.host.Log().Error("a timer failed", "thing", thing, "error", err.Error())
		t.host.At(t.host.Now().Add(retryAfter), func() { t.fire(thing, when) })
	}
}
