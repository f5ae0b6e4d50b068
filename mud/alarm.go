package mud

import (
	"context"
	"slices"
	"sync"
	"time"
)

// alarms are what waits for a time on the server's clock.
type alarms struct {
	wake chan struct{}

	mu      sync.Mutex
	waiting []*alarm // soonest first
	ringing []*alarm
	stopped bool
}

type alarm struct {
	when time.Time
	ring func()
	done chan struct{}
}

// At has ring run, on a goroutine of its own, once [Host.Now] reaches a time. It
// is not saved, and none rings once the server is stopping. Cancel does not wait
// for a ring that has begun.
func (h *Host) At(when time.Time, ring func()) (cancel func()) {
	as := &h.server.alarms
	a := &alarm{when: when, ring: ring, done: make(chan struct{})}
	as.mu.Lock()
	defer as.mu.Unlock()
	i, _ := slices.BinarySearchFunc(as.waiting, when, func(other *alarm, when time.Time) int { return other.when.Compare(when) })
	as.waiting = slices.Insert(as.waiting, i, a)
	if i == 0 {
		select {
		case as.wake <- struct{}{}:
		default:
		}
	}
	return func() { as.remove(&as.waiting, a) }
}

// Tick rings every alarm that is due, and returns when none is due or ringing. A
// server does that by itself; Tick is for a test that has moved [Options.Now].
func (s *Server) Tick() {
	for ringing, _ := s.ringDue(); len(ringing) > 0; ringing, _ = s.ringDue() {
		for _, a := range ringing {
			<-a.done
		}
	}
}

func (as *alarms) remove(list *[]*alarm, a *alarm) {
	as.mu.Lock()
	defer as.mu.Unlock()
	if i := slices.Index(*list, a); i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
}

// ringDue returns all that is ringing, and how long until it should be called
// again. That is at most a second, since a clock can jump.
func (s *Server) ringDue() (ringing []*alarm, wait time.Duration) {
	as, now := &s.alarms, s.now()
	as.mu.Lock()
	defer as.mu.Unlock()
	for !as.stopped && len(as.waiting) > 0 && !as.waiting[0].when.After(now) {
		a := as.waiting[0]
		as.waiting, as.ringing = slices.Delete(as.waiting, 0, 1), append(as.ringing, a)
		go func() {
			defer close(a.done)
			defer as.remove(&as.ringing, a)
			s.contain("an alarm", a.ring)
		}()
	}
	wait = time.Second
	if len(as.waiting) > 0 {
		wait = min(wait, as.waiting[0].when.Sub(now))
	}
	return slices.Clone(as.ringing), wait
}

func (s *Server) ringAlarms(ctx context.Context) {
	for ctx.Err() == nil {
		_, wait := s.ringDue()
		select {
		case <-ctx.Done():
		case <-s.alarms.wake:
		case <-time.After(wait):
		}
	}
	s.alarms.mu.Lock()
	s.alarms.stopped = true
	s.alarms.mu.Unlock()
	s.Tick()
}
