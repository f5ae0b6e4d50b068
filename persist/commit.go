package persist

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	largestBatch  = 1024
	largestGrowth = 16 << 20
	// After a commit that was shared, the next begins no sooner than paceEach for each update in it, up to
	// slowestPace. On a quick disk each would otherwise have a commit to itself, which costs more than all else it does.
	paceEach, slowestPace = time.Millisecond, 10 * time.Millisecond
)

// A job is one call of Update.
type job struct {
	fn    func(*Tx) error
	batch *batch
	tx    Tx
	err   error
	done  sync.WaitGroup
}

// A batch is the jobs that share a commit. It records how far the writer has got,
// so that another can take over: see [DB.watch].
type batch struct {
	jobs          []*job
	began         time.Time
	bolt          *bolt.Tx // nil once it is committed, or has failed
	failure       error
	ran, answered int
}

// Update runs fn once, alone, and returns when its writes are on disk. If fn
// fails or panics, none of them happen. All updates wait for fn, so it must be
// quick, and must not call View. One that keeps the rest waiting for seconds, as by
// calling Update itself, is undone and fails.
func (db *DB) Update(fn func(*Tx) error) error {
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

// write is the one writer, from a batch on. It commits whatever queued up during the
// previous sync, so a lone caller waits for no timer, unless the last commit was shared.
// (bolt.Batch always waits, and may run a function twice.)
func (db *DB) write(b *batch) {
	debug.SetPanicOnFault(true)
	for ; b != nil; b = db.nextBatch(b) {
		if !db.runJobs(b) {
			return
		}
		db.commit(b)
		if !db.answer(b) {
			return
		}
	}
	close(db.drained)
}

// nextBatch returns nil once the store is closed and no job is left.
func (db *DB) nextBatch(last *batch) *batch {
	if len(last.jobs) > 1 {
		time.Sleep(min(time.Duration(len(last.jobs))*paceEach, slowestPace) - time.Since(last.began))
	}
	first, open := <-db.jobs
	if !open {
		return nil
	}
	b := &batch{jobs: []*job{first}, began: time.Now(), failure: db.Err()}
	for len(b.jobs) < largestBatch && len(db.jobs) > 0 {
		b.jobs = append(b.jobs, <-db.jobs)
	}
	if b.failure == nil {
		db.try(b, func() (err error) {
			b.bolt, err = db.bolt.Begin(true)
			return err
		})
	}
	return b
}

// runJobs reports whether its goroutine is still the writer, as does answer.
func (db *DB) runJobs(b *batch) bool {
	for b.bolt != nil && b.ran < len(b.jobs) {
		j := b.jobs[b.ran]
		b.ran++
		j.batch, j.tx.db, j.tx.bolt = b, db, b.bolt
		var err error
		if !db.callOut(j, func() { err = j.run() }) {
			return false
		}
		if err != nil {
			db.fail(j, err)
		}
	}
	return true
}

func (j *job) run() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return j.fn(&j.tx)
}

// fail undoes one job, and leaves the rest of its batch.
func (db *DB) fail(j *job, cause error) {
	j.err = cause
	db.try(j.batch, j.tx.rollBack)
}

func (db *DB) commit(b *batch) {
	if b.bolt == nil {
		return
	}
	db.try(b, func() error {
		if !slices.ContainsFunc(b.jobs, func(j *job) bool { return len(j.tx.undo) > 0 }) {
			return b.bolt.Rollback()
		}
		db.committing.Lock()
		defer db.committing.Unlock()
		if err := db.Err(); err != nil { // damage was found meanwhile
			return err
		}
		db.bolt.AllocSize = growth(b.bolt)
		db.commits.Add(1)
		return b.bolt.Commit()
	})
	b.bolt = nil
}

// try does a step of a commit. If that fails, so does the batch, and all writing stops.
func (db *DB) try(b *batch, step func() error) {
	err := func() (err error) {
		defer asDamage(&err)
		return step()
	}()
	if err == nil {
		return
	}
	if b.bolt != nil {
		_ = b.bolt.Rollback()
	}
	db.stop(fmt.Errorf("a commit failed: %w", err))
	b.bolt, b.failure = nil, db.Err()
}

// answer runs each job's AfterCommit functions, and lets its caller go.
func (db *DB) answer(b *batch) bool {
	stillWriter := true
	for stillWriter && b.answered < len(b.jobs) {
		j := b.jobs[b.answered]
		b.answered++
		if b.failure != nil {
			j.err = b.failure
		} else if len(j.tx.after) > 0 {
			stillWriter = db.callOut(j, j.tx.runAfter)
		}
		j.done.Done()
	}
	return stillWriter
}

// growth is the step by which the file grows. Each costs a sync, so it suits the file's size.
func growth(tx *bolt.Tx) int { return int(min(tx.Size()/8, largestGrowth)) }
