package persist

import (
	"errors"
	"fmt"
	"runtime/debug"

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
	done chan struct{}
}

// Update runs fn once, alone, and returns when its writes are on disk. If fn
// fails or panics, none of them happen. All updates wait for fn, so it must be
// quick, and must not call Update or View.
func (db *DB) Update(fn func(*Tx) error) error {
	j := &job{fn: fn, done: make(chan struct{})}
	db.gate.RLock()
	if db.closed {
		db.gate.RUnlock()
		return errors.New("the database is closed")
	}
	db.jobs <- j
	db.gate.RUnlock()
	<-j.done
	return j.err
}

// write commits whatever queued up during the previous sync, so a lone caller
// waits for no timer. (bolt.Batch does, and may run a function twice.)
func (db *DB) write() {
	defer close(db.drained)
	debug.SetPanicOnFault(true)
	var batch []*job
	for first := range db.jobs {
		batch = append(batch[:0], first)
		for len(batch) < largestBatch && len(db.jobs) > 0 {
			batch = append(batch, <-db.jobs)
		}
		if db.Err() == nil {
			if err := db.commit(batch); err != nil {
				err = fmt.Errorf("%w: a commit failed: %w", ErrStopped, err)
				db.failure.Store(&err)
			}
		}
		for _, j := range batch {
			j.finish(db.Err())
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
	for _, j := range batch {
		if j.run(tx); j.err != nil {
			if err := j.tx.rollBack(); err != nil {
				return err
			}
		}
		changed = changed || len(j.tx.undo) > 0
	}
	if !changed {
		return nil
	}
	// Growing the file costs a sync, so it grows in steps that suit its size.
	db.bolt.AllocSize = int(min(tx.Size()/8, largestGrowth))
	db.commits.Add(1)
	return tx.Commit()
}

func (j *job) run(tx *bolt.Tx) {
	defer func() {
		if cause := recover(); cause != nil {
			j.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	j.tx.bolt = tx
	j.err = j.fn(&j.tx)
}

func (j *job) finish(failure error) {
	if failure != nil {
		j.err = failure
	} else {
		for _, fn := range j.tx.after {
			fn()
		}
	}
	close(j.done)
}
