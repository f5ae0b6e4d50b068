package ledger

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
)

const (
	mostMemos = 64
	// fewPlayers are added up again whenever a result has come.
	fewPlayers = 50
	// largeRest is the least time between two additions of more than that.
	largeRest = time.Minute
)

// memos keep totals that have been added up, so that asking for them costs the same on any server.
type memos struct {
	// results counts changes to days' rankings, and revisions those that are no new result of a day still open.
	results, revisions atomic.Uint64

	mu     sync.Mutex
	byName map[string]*memo
}

type memo struct {
	working sync.Mutex
	latest  atomic.Pointer[sum]
}

type sum struct {
	Totals
	results, revisions uint64
	when               time.Time
	closed             bool // its last day was
}

// An Adder works out some totals.
type Adder func(*mud.Tx) (Totals, error)

// noteChange is for a row that is being written or deleted.
func (b *Book) noteChange(tx *mud.Tx, key string, deleted bool) {
	if !strings.HasPrefix(key, "day/") || strings.Contains(key, "/skill/") {
		return
	}
	counter := &b.library.memos.results
	if deleted || dateOf(key) < b.Calendar().OldestRanked {
		counter = &b.library.memos.revisions
	}
	tx.After(func() { counter.Add(1) })
}

// Remember returns the totals of some days that end with last, as add makes them. Those
// of many players may lack the last minute's results.
func (lib *Library) Remember(name string, last calendar.Day, add Adder) (Totals, error) {
	m := lib.memos.named(name)
	if s := m.latest.Load(); lib.holds(s) {
		return s.Totals, nil
	}
	m.working.Lock()
	defer m.working.Unlock()
	if s := m.latest.Load(); lib.holds(s) {
		return s.Totals, nil
	}
	now := lib.host.Now()
	s := sum{results: lib.memos.results.Load(), revisions: lib.memos.revisions.Load(), when: now, closed: last < calendar.At(now).OldestRanked}
	err := lib.host.View(func(tx *mud.Tx) (err error) {
		s.Totals, err = add(tx)
		return err
	})
	if err == nil {
		m.latest.Store(&s)
	}
	return s.Totals, err
}

// holds reports whether a sum is still good.
func (lib *Library) holds(s *sum) bool {
	if s == nil || s.revisions != lib.memos.revisions.Load() {
		return false
	}
	return s.closed || s.results == lib.memos.results.Load() || len(s.All) > fewPlayers && lib.host.Now().Sub(s.when).Abs() < largeRest
}

func (ms *memos) named(name string) *memo {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	if ms.byName[name] == nil {
		if ms.byName == nil || len(ms.byName) >= mostMemos {
			ms.byName = map[string]*memo{}
		}
		ms.byName[name] = &memo{}
	}
	return ms.byName[name]
}
