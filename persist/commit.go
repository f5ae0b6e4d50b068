package persist

import (
	"fmt"
	"runtime/debug"
	"sync"

	bolt "go.etcd.io/bbolt"
)

const (
	largestBatch  = 1024
	largestGrowth = 16 << 20
)

// A job is one call of Update.
type job struct {
	fn   func(*Tx) error
	tx   Tx
	err  error
	done sync.WaitGroup
}

// Update runs fn once, alone, and returns when its writes are on disk. If fn
// fails or panics, none of them happen. All updates wait for fn, so it must be
// quick, and must not call View. An Update from inside fn, or from a function
// given to [Tx.AfterCommit], fails at once.
func (db *DB) Update(fn func(*Tx) error) error {
	if db.calledOut.Load() && db.writer.isCurrent() {
		return errNested
	}
	j := &job{fn: fn}
	j.done.Add(1)
	db.gate.RLock()
	if db.closed {
		db.gate.RUnlock()
		return errClosed
	}
	db.jobs <- j
	db.gate.RUnlock()
	j.done.Wait()
	return j.err
}

// write commits whatever queued up during the previous sync, so a lone caller
// waits for no timer. (bolt.Batch does, and may run a function twice.)
func (db *DB) write() {
	db.writer = currentGoroutine()
	debug.SetPanicOnFault(true)
	var batch []*job
	for first := range db.jobs {
		batch = append(batch[:0], first)
		for len(batch) < largestBatch && len(db.jobs) > 0 {
			batch = append(batch, <-db.jobs)
		}
		failure := db.Err()
		if failure == nil {
			if err := db.commit(batch); err != nil {
				db.stop(fmt.Errorf("a commit failed: %w", err))
				failure = db.Err()
			}
		}
		for _, j := range batch {
			db.finish(j, failure)
		}
		clear(batch)
	}
}

func (db *DB) commit(batch []*job) (err error) {
	defer asDamage(&err)
	tx, err := db.bolt.Begin(true)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	changed := false
	db.calledOut.Store(true)
	for _, j := range batch {
		if j.run(db, tx); j.err != nil {
			if err := j.tx.rollBack(); err != nil {
				return err
			}
		}
		changed = changed || len(j.tx.undo) > 0
	}
	if db.calledOut.Store(false); !changed {
		return nil
	}
	db.committing.Lock()
	defer db.committing.Unlock()
	if err := db.Err(); err != nil { // damage was found meanwhile
		return err
	}
	db.bolt.AllocSize = growth(tx)
	db.commits.Add(1)
	return tx.Commit()
}

// growth is the step by which the file grows. Each costs a sync, so it suits the file's size.
func growth(tx *bolt.Tx) int { return int(min(tx.Size()/8, largestGrowth)) }

func (j *job) run(db *DB, tx *bolt.Tx) {
	defer func() {
		if cause := recover(); cause != nil {
			j.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	j.tx.db, j.tx.bolt = db, tx
	j.err = j.fn(&j.tx)
}

func (db *DB) finish(j *job, failure error) {
	if failure != nil {
		j.err = failure
	} else if len(j.tx.after) > 0 {
		db.calledOut.Store(true)
		for _, fn := range j.tx.after {
			fn()
		}
		db.calledOut.Store(false)
	}
	j.done.Done()
}
