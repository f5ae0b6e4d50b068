// Package persist is an ordered, durable store of versioned JSON values in one
// bbolt file. Writes from many goroutines share a sync, yet each caller's writes
// all happen or none do. It knows nothing of MUDs.
//
// It is Parlor's own, and may change in any release. A module stores through package mud.
package persist

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"github.com/parlor-mud/parlor/persist/internal/pages"
)

// Errors that callers can tell apart with [errors.Is].
var (
	// ErrLocked means that another process has the file open.
	ErrLocked = errors.New("in use by another process")
	// ErrDamaged means that a value or the file cannot be read. It is left as it is.
	ErrDamaged = errors.New("damaged")
	// ErrNewer means that a later release wrote a value or the file. It is left as it is.
	ErrNewer = errors.New("written by a newer release")
	// ErrStopped means that a commit failed, and may still have reached the disk,
	// or that any commit could spread damage. Nothing more is written until the
	// file is opened again.
	ErrStopped = errors.New("saving has stopped")
)

// A DB is an open store. It is safe for concurrent use.
type DB struct {
	bolt    *bolt.DB
	file    *os.File
	commits atomic.Uint64
	failure atomic.Pointer[error]

	gate       sync.RWMutex // keeps jobs open while anyone sends on it
	closed     bool
	jobs       chan *job
	drained    chan struct{}
	calling    atomic.Pointer[job] // whose function the writer is running
	committing sync.Mutex

	opened     *pages.File // as Open found it
	surveys    atomic.Pointer[map[string]*survey]
	background sync.WaitGroup
	abandoned  atomic.Bool // no survey need finish
}

// View runs fn on a snapshot. A long fn can hold up writers, so it should not
// wait on a network.
func (db *DB) View(fn func(*Tx) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	return db.bolt.View(func(tx *bolt.Tx) error { return fn(&Tx{db: db, bolt: tx}) })
}

// Err returns the [ErrStopped] that ended all writing, or nil.
func (db *DB) Err() error {
	if err := db.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// stop ends all writing. The first cause stands.
func (db *DB) stop(cause error) {
	err := fmt.Errorf("%w: %w", ErrStopped, cause)
	db.failure.CompareAndSwap(nil, &err)
}

// Commits counts the commits since Open. One may hold many updates.
func (db *DB) Commits() uint64 { return db.commits.Load() }

// Close finishes the updates that are waiting and closes the file.
func (db *DB) Close() error {
	db.gate.Lock()
	if !db.closed {
		db.closed = true
		close(db.jobs)
	}
	db.gate.Unlock()
	<-db.drained
	db.abandoned.Store(true)
	db.background.Wait()
	return db.bolt.Close()
}

// asDamage, deferred, turns bbolt's panic on a bad page into an error.
func asDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: unreadable page (%v)", ErrDamaged, cause)
	}
}
