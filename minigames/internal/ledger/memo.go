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
	// quickRows is how many rows are added up again whenever one has changed.
	quickRows = 2000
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
	renewed atomic.Bool // another is on its way
}

type sum struct {
	Totals
	results, revisions uint64
	rows               int
	when               time.Time
	closed             bool // its last day was
}

// An Adder works out some totals, and says how many rows it read.
type Adder func(*mud.Tx) (totals Totals, rows int, err error)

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

// Remember returns the totals of some days that end with last, as add makes them. Large
// ones may lack the latest results, which are added in the background.
func (lib *Library) Remember(name string, last calendar.Day, add Adder) (Totals, error) {
	m := lib.memos.named(name)
	if s := m.latest.Load(); s != nil && s.revisions == lib.memos.revisions.Load() && (s.closed || s.rows > quickRows) {
		now := lib.host.Now()
		stale := !s.closed && s.results != lib.memos.results.Load() && now.Sub(s.when).Abs() >= largeRest
		if stale && !m.renewed.Swap(true) {
			lib.host.At(now, func() {
				defer m.renewed.Store(false)
				if _, err := lib.addUp(m, last, add); err != nil {
					lib.host.Log().Error("adding up a ranking", "error", err.Error())
				}
			})
		}
		return s.Totals, nil
	}
	return lib.addUp(m, last, add)
}

func (lib *Library) addUp(m *memo, last calendar.Day, add Adder) (Totals, error) {
	m.working.Lock()
	defer m.working.Unlock()
	now := lib.host.Now()
	s := sum{results: lib.memos.results.Load(), revisions: lib.memos.revisions.Load(), when: now, closed: last < calendar.At(now).OldestRanked}
	if old := m.latest.Load(); old != nil && old.results == s.results && old.revisions == s.revisions {
		return old.Totals, nil
	}
	err := lib.host.View(func(tx *mud.Tx) (err error) {
		s.Totals, s.rows, err = add(tx)
		return err
	})
	if err == nil {
		m.latest.Store(&s)
	}
	return s.Totals, err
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
