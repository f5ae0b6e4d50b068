package persist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
)

var errReadOnly = errors.New("persist: a write inside View; use Update")

// A Tx is one caller's view of the store, valid until its function returns.
// Values live under a key in a named bucket; buckets are made as needed.
type Tx struct {
	db    *DB
	bolt  *bolt.Tx
	last  bucket // finding a bucket costs as much as finding a key, and callers stay with one
	undo  []previous
	after []func()

	mu            sync.Mutex // against the watchdog
	used, revoked bool
}

// A previous is what a key held before a write; nil for nothing.
type previous struct {
	bucket   *bolt.Bucket
	key, raw []byte
}

// A bucket is one that a transaction is using.
type bucket struct {
	place
	verdict
	bolt *bolt.Bucket // nil if nothing was ever put there
}

func (tx *Tx) bucket(name string) (*bucket, error) {
	if tx.last.bolt == nil || tx.last.name != name {
		v := tx.db.verdictOn(name)
		if v.tangled {
			return nil, v.broken
		}
		tx.last = bucket{place{name: name, seal: sealOf(name)}, v, tx.bolt.Bucket([]byte(name))}
	}
	return &tx.last, nil
}

func (tx *Tx) writable(name string) (*bucket, error) {
	if !tx.bolt.Writable() {
		return nil, errReadOnly
	}
	b, err := tx.bucket(name)
	if err != nil {
		return nil, err
	}
	return b, b.broken
}

// find returns nil only for a key that is surely missing.
func (b *bucket) find(key []byte) (raw []byte, err error) {
	if b.bolt != nil {
		raw = b.bolt.Get(key)
	}
	switch {
	case raw != nil:
		return raw, nil
	case b.hidden != nil && b.hidden[b.seal.label(key)]:
		return nil, b.damaged(key, "its key has changed")
	}
	return nil, b.broken
}

// Get returns the value under a key, and whether there is one. A key that damage
// may be hiding is an error, and is never called missing.
func (tx *Tx) Get(bucket, key string) (value Value, found bool, err error) {
	if err := tx.lock(); err != nil {
		return Value{}, false, err
	}
	defer tx.unlock()
	defer asDamage(&err)
	b, err := tx.bucket(bucket)
	if err != nil {
		return Value{}, false, err
	}
	k := []byte(key)
	raw, err := b.find(k)
	if raw == nil {
		return Value{}, false, err
	}
	value, err = b.decode(k, raw)
	return value, true, err
}

// Put stores a value. It will not replace one that is damaged or of a later version.
func (tx *Tx) Put(bucket, key string, value Value) (err error) {
	if err := tx.lock(); err != nil {
		return err
	}
	defer tx.unlock()
	defer asDamage(&err)
	b, err := tx.writable(bucket)
	if err != nil {
		return err
	}
	if b.bolt == nil {
		b.bolt, err = tx.bolt.CreateBucket([]byte(bucket))
		if err != nil {
			return err
		}
		if err := b.bolt.SetSequence(uint64(b.seal)); err != nil {
			return err
		}
	}
	before := previous{bucket: b.bolt, key: []byte(key)}
	before.raw, err = b.find(before.key)
	if err != nil {
		return err
	}
	if before.raw != nil {
		old, err := b.decode(before.key, before.raw)
		if err != nil {
			return err
		}
		if old.Version > value.Version {
			return fmt.Errorf("%s %q was %w", bucket, key, ErrNewer)
		}
	}
	if err := b.bolt.Put(before.key, b.encode(before.key, value)); err != nil {
		return err
	}
	tx.undo = append(tx.undo, before)
	return nil
}

// Delete removes a key, whatever it holds.
func (tx *Tx) Delete(bucket, key string) (err error) {
	if err := tx.lock(); err != nil {
		return err
	}
	defer tx.unlock()
	defer asDamage(&err)
	b, err := tx.writable(bucket)
	if err != nil {
		return err
	}
	before := previous{bucket: b.bolt, key: []byte(key)}
	before.raw, err = b.find(before.key)
	if before.raw == nil {
		return err
	}
	tx.undo = append(tx.undo, before)
	return b.bolt.Delete(before.key)
}

// Keys calls visit, in order and until it returns false, with each key that
// begins with prefix. The bucket must not be written to meanwhile.
func (tx *Tx) Keys(bucket, prefix string, visit func(key string) bool) error {
	var cursor *bolt.Cursor
	next := func() (key []byte, err error) {
		if err := tx.lock(); err != nil {
			return nil, err
		}
		defer tx.unlock()
		defer asDamage(&err) // here, so that a panic in visit is not taken for damage
		if cursor != nil {
			key, _ = cursor.Next()
			return key, nil
		}
		b, err := tx.bucket(bucket)
		if err != nil {
			return nil, err
		}
		if b.broken == nil && b.bolt != nil {
			cursor = b.bolt.Cursor()
			key, _ = cursor.Seek([]byte(prefix))
		}
		return key, b.broken
	}
	for {
		key, err := next()
		if key == nil || !bytes.HasPrefix(key, []byte(prefix)) || !visit(string(key)) {
			return err
		}
	}
}

// Buckets returns the name of every bucket, in order.
func (tx *Tx) Buckets() (names []string, err error) {
	if err := tx.lock(); err != nil {
		return nil, err
	}
	defer tx.unlock()
	defer asDamage(&err)
	err = tx.bolt.ForEach(func(name []byte, _ *bolt.Bucket) error {
		names = append(names, string(name))
		return nil
	})
	return names, err
}

// AfterCommit has fn run once this update is on disk, in commit order, and
// never if it fails. It runs on the writer, so it must not block or panic.
func (tx *Tx) AfterCommit(fn func()) {
	if tx.lock() != nil {
		return // the update has failed
	}
	defer tx.unlock()
	if !tx.bolt.Writable() {
		panic(errReadOnly)
	}
	tx.after = append(tx.after, fn)
}

func (tx *Tx) runAfter() {
	for _, fn := range tx.after {
		fn()
	}
}

// rollBack undoes this caller's writes and leaves the rest of the batch.
func (tx *Tx) rollBack() (err error) {
	for _, p := range slices.Backward(tx.undo) {
		if p.raw == nil {
			err = errors.Join(err, p.bucket.Delete(p.key))
		} else {
			err = errors.Join(err, p.bucket.Put(p.key, p.raw))
		}
	}
	tx.undo, tx.after = nil, nil
	return err
}
