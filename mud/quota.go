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
	now := q.now()
	expired := func(use time.Time) bool { return now.Sub(use).Abs() >= q.period }
	q.mu.Lock()
	defer q.mu.Unlock()
	if expired(q.swept) {
		maps.DeleteFunc(q.uses, func(_ string, uses []time.Time) bool { return expired(uses[len(uses)-1]) })
		q.swept = now
	}
	uses := slices.DeleteFunc(q.uses[key], expired)
	allowed := len(uses) < q.most
	if allowed {
		uses = append(uses, now)
	}
	if len(uses) > 0 {
		q.uses[key] = uses
	}
	return allowed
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
