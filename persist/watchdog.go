package persist

import (
	"errors"
	"time"
)

// A caller's function is stuck once it has kept others waiting, and has not touched
// the store, for so many looks in a row.
const (
	lookEvery  = time.Second
	stuckAfter = 5
)

var errStuck = errors.New("persist: an update kept all others waiting for seconds, and is undone; " +
	"it must not call Update, or wait for a lock or a network")

// callOut runs a caller's function on the writer, and reports whether this goroutine
// is still the writer afterwards.
func (db *DB) callOut(j *job, fn func()) bool {
	j.done.Add(1) // whatever happens, the caller must not go on while fn runs
	defer j.done.Done()
	db.calling.Store(j)
	fn()
	return db.calling.CompareAndSwap(j, nil)
}

// watch keeps one caller's mistake from stopping all saving. Whatever a stuck function
// waits for, be it an Update of its own or a lock whose holder waits for one, a new
// writer goes on without it.
func (db *DB) watch() {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	var last *job
	var looks int
	for {
		select {
		case <-db.drained:
			return
		case <-ticker.C:
		}
		j := db.calling.Load()
		if j == nil || !j.tx.wasIdle() || j != last || len(db.jobs)+len(j.batch.jobs) == 1 {
			last, looks = j, 0
			continue
		}
		looks++
		if looks >= stuckAfter-1 && db.calling.CompareAndSwap(j, nil) {
			go db.takeOver(j)
		}
	}
}

func (db *DB) takeOver(stuck *job) {
	if stuck.batch.bolt != nil { // or it is stuck after its commit, which stands
		stuck.tx.revoke()
		db.fail(stuck, errStuck)
	}
	db.write(stuck.batch)
}

// lock begins a use of the store, which the caller ends with unlock.
func (tx *Tx) lock() error {
	tx.mu.Lock()
	if tx.revoked {
		tx.mu.Unlock()
		return errStuck
	}
	tx.used = true
	return nil
}

func (tx *Tx) unlock() { tx.mu.Unlock() }

// wasIdle reports whether the store has gone unused since the last time of asking.
func (tx *Tx) wasIdle() bool {
	if !tx.mu.TryLock() {
		return false
	}
	defer tx.mu.Unlock()
	idle := !tx.used
	tx.used = false
	return idle
}

func (tx *Tx) revoke() {
	tx.mu.Lock()
	defer tx.mu.Unlock()
	tx.revoked = true
}
