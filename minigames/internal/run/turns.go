package run

import (
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
)

const (
	// halfLife is how quickly the time that a player has had is forgiven.
	halfLife = 30 * time.Second
	// grain is the least difference in that time that counts.
	grain = time.Millisecond
)

// Turns shares out slow work. The next turn goes to whoever has had the least
// time lately, so someone who asks now and then waits for one job, however many
// others ask nonstop.
type Turns struct {
	mu      sync.Mutex
	free    int
	waiting []*waiter
	asked   int // turns, running or waiting, that a player asked for
	spent   map[mud.Thing]time.Duration
	halved  time.Time
}

type waiter struct {
	player mud.Thing
	ready  chan struct{}
}

// Crowded reports whether a turn would have to wait for work that players asked for.
func (t *Turns) Crowded() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.free == 0 && t.asked > 0
}

// take waits for a turn. Asked says that it is for a player's command.
func (t *Turns) take(by Caller, asked bool) (release func(), err error) {
	w, count := &waiter{by.Player, make(chan struct{})}, 0
	if asked {
		count = 1
	}
	t.mu.Lock()
	t.waiting, t.asked = append(t.waiting, w), t.asked+count
	t.grant()
	t.mu.Unlock()
	select {
	case <-w.ready:
	case <-by.Ctx.Done():
	}
	began := time.Now()
	release = func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.asked -= count
		if i := slices.Index(t.waiting, w); i >= 0 {
			t.waiting = slices.Delete(t.waiting, i, i+1)
			return
		}
		t.free++
		t.charge(w.player, time.Since(began))
		t.grant()
	}
	if err := by.Ctx.Err(); err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// grant needs the lock. A tie goes to the latest to ask, who is the likeliest to
// be a bystander when a crowd has just begun.
func (t *Turns) grant() {
	for ; t.free > 0 && len(t.waiting) > 0; t.free-- {
		next := 0
		for i, w := range t.waiting {
			if t.spent[w.player]/grain <= t.spent[t.waiting[next].player]/grain {
				next = i
			}
		}
		close(t.waiting[next].ready)
		t.waiting = slices.Delete(t.waiting, next, next+1)
	}
}

// charge needs the lock.
func (t *Turns) charge(player mud.Thing, took time.Duration) {
	if halvings := time.Since(t.halved) / halfLife; halvings > 0 {
		kept := map[mud.Thing]time.Duration{}
		for other, spent := range t.spent {
			spent >>= halvings
			if spent >= grain {
				kept[other] = spent
			}
		}
		t.spent, t.halved = kept, time.Now()
	}
	t.spent[player] += took
}
