package mud

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// A Quota allows each key, such as a player or an address, so many uses in any
// period. It is safe for concurrent use, and is not saved.
type Quota struct {
	most   int
	period time.Duration
	now    func() time.Time

	mu    sync.Mutex
	uses  map[string][]time.Time
	swept time.Time
}

// NewQuota returns a quota of most uses a period, by the server's clock.
func NewQuota(h *Host, most int, period time.Duration) *Quota {
	return &Quota{most: most, period: period, now: h.Now, uses: map[string][]time.Time{}}
}

// Take counts a use, or reports false if the key has none left.
func (q *Quota) Take(key string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := q.now()
	uses := q.recent(key, now)
	if len(uses) >= q.most {
		return false
	}
	q.uses[key] = append(uses, now)
	return true
}

// Spent reports whether the key has no use left, and counts none.
func (q *Quota) Spent(key string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.recent(key, q.now())) >= q.most
}

// recent returns a copy of the key's uses that still count. It needs the lock.
func (q *Quota) recent(key string, now time.Time) []time.Time {
	expired := func(use time.Time) bool { return now.Sub(use).Abs() >= q.period }
	if expired(q.swept) {
		maps.DeleteFunc(q.uses, func(_ string, uses []time.Time) bool { return expired(uses[len(uses)-1]) })
		q.swept = now
	}
	return slices.DeleteFunc(slices.Clone(q.uses[key]), expired)
}

// refund takes back the key's latest use.
func (q *Quota) refund(key string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if uses := q.uses[key]; len(uses) > 1 {
		q.uses[key] = uses[:len(uses)-1]
	} else {
		delete(q.uses, key)
	}
}
