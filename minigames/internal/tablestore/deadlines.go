package tablestore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

const (
	// heartbeat is how much time a crash can add to a deadline.
	heartbeat      = 10 * time.Minute
	lostClockGrace = 24 * time.Hour
)

// A Clock is that of stored deadlines. It stands still while the server is down,
// which is nobody's fault, so no deadline has to be moved afterwards.
type Clock struct {
	host   *mud.Host
	stored mud.Collection[reading]
	behind atomic.Int64 // a time.Duration
	used   atomic.Bool
}

type reading struct {
	Alive  time.Time     `json:"alive"`  // by the server's clock
	Behind time.Duration `json:"behind"` // all the time that it has been down
}

const clockKey = "deadlines"

func newClock(h *mud.Host) *Clock {
	c := &Clock{host: h, stored: mud.NewCollection[reading](h, "clock")}
	h.Go(func(ctx context.Context) {
		<-ctx.Done()
		c.beat()
	})
	return c
}

// Now is what deadlines are compared with.
func (c *Clock) Now() time.Time {
	return c.host.Now().Add(-time.Duration(c.behind.Load())).UTC().Truncate(time.Millisecond)
}

// Real returns when a deadline will come, by the server's clock.
func (c *Clock) Real(deadline time.Time) time.Time {
	return deadline.Add(time.Duration(c.behind.Load()))
}

func (c *Clock) start(first func(*mud.Tx, int) ([]Due, error)) error {
	c.keepBeating()
	return c.host.View(func(tx *mud.Tx) error {
		last, found, _ := c.stored.Get(tx, clockKey)
		if !found { // if it is lost, the clock goes back before the first deadline, so that none has passed
			soonest, _ := first(tx, 1)
			if len(soonest) == 0 {
				return nil
			}
			last.Alive = soonest[0].When.Add(-lostClockGrace)
		}
		c.behind.Store(int64(last.Behind + max(c.host.Now().Sub(last.Alive), 0).Truncate(time.Millisecond)))
		c.used.Store(true)
		return nil
	})
}

func (c *Clock) keepBeating() {
	c.host.At(c.host.Now().Add(heartbeat), func() {
		c.keepBeating()
		c.beat()
	})
}

func (c *Clock) beat() {
	if !c.used.Load() {
		return
	}
	if err := c.host.Update(c.note); err != nil && !errors.Is(err, persist.ErrStopped) {
		c.host.Log().Error("noting the time for slow games", "error", err.Error())
	}
}

func (c *Clock) note(tx *mud.Tx) error {
	c.used.Store(true)
	now := reading{c.host.Now().UTC(), time.Duration(c.behind.Load())}
	return errors.Join(c.stored.Delete(tx, clockKey), c.stored.Put(tx, clockKey, now)) // a damaged one is replaced
}

// A Due says that something may fall due at a table. The table itself knows for sure.
type Due struct {
	When time.Time
	Code seating.Code
}

const dueLayout = "2006-01-02T15:04:05.000"

func (d Due) key() string { return d.When.UTC().Format(dueLayout) + " " + string(d.Code) }

// Soonest returns the first few deadlines.
func (st *Store) Soonest(tx *mud.Tx, most int) (soonest []Due, err error) {
	keys, err := st.due.Keys(tx, "", most)
	for _, key := range keys {
		when, code, _ := strings.Cut(key, " ")
		parsed, err := time.Parse(dueLayout, when)
		if err != nil {
			return nil, fmt.Errorf("the deadline %q is %w", key, persist.ErrDamaged)
		}
		soonest = append(soonest, Due{parsed, seating.Code(code)})
	}
	return soonest, err
}

// Reschedule moves an entry in the index of deadlines or, with a zero time, drops it.
func (st *Store) Reschedule(tx *mud.Tx, old Due, when time.Time) error {
	if err := st.due.Delete(tx, old.key()); err != nil || when.IsZero() {
		return err
	}
	return errors.Join(st.due.Put(tx, Due{when, old.Code}.key(), true), st.note(tx))
}
