package persist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

var errReadOnly = errors.New("persist: a write inside View; use Update")

// A Tx is one caller's view of the store, valid until its function returns.
// Values live under a key in a named bucket; buckets are made as needed.
type Tx struct {
	bolt  *bolt.Tx
	undo  []previous
	after []func()
}

// A previous is what a key held before a write; nil for nothing.
type previous struct {
	bucket   *bolt.Bucket
	key, raw []byte
}

// Get returns the value under a key, and whether there is one.
func (tx *Tx) Get(bucket, key string) (value Value, found bool, err error) {
	defer asDamage(&err)
	b := tx.bolt.Bucket([]byte(bucket))
	if b == nil {
		return Value{}, false, nil
	}
	raw := b.Get([]byte(key))
	if raw == nil {
		return Value{}, false, nil
	}
	value, err = decode(bucket, key, raw)
	return value, true, err
}

// Put stores a value. It will not replace one that is damaged or of a later version.
func (tx *Tx) Put(bucket, key string, value Value) (err error) {
	defer asDamage(&err)
	if !tx.bolt.Writable() {
		return errReadOnly
	}
	b, err := tx.bolt.CreateBucketIfNotExists([]byte(bucket))
	if err != nil {
		return err
	}
	before := previous{b, []byte(key), b.Get([]byte(key))}
	if before.raw != nil {
		old, err := decode(bucket, key, before.raw)
		if err != nil {
			return err
		}
		if old.Version > value.Version {
			return fmt.Errorf("%s %q was %w", bucket, key, ErrNewer)
		}
	}
	if err := b.Put(before.key, value.encode()); err != nil {
		return err
	}
	tx.undo = append(tx.undo, before)
	return nil
}

// Delete removes a key, whatever it holds.
func (tx *Tx) Delete(bucket, key string) (err error) {
	defer asDamage(&err)
	if !tx.bolt.Writable() {
		return errReadOnly
	}
	b := tx.bolt.Bucket([]byte(bucket))
	if b == nil {
		return nil
	}
	before := previous{b, []byte(key), b.Get([]byte(key))}
	if before.raw == nil {
		return nil
	}
	tx.undo = append(tx.undo, before)
	return b.Delete(before.key)
}

// Keys calls visit, in order and until it returns false, with each key that
// begins with prefix. The bucket must not be written to meanwhile.
func (tx *Tx) Keys(bucket, prefix string, visit func(key string) bool) error {
	var cursor *bolt.Cursor
	next := func() (key []byte, err error) {
		defer asDamage(&err) // here, so that a panic in visit is not taken for damage
		if cursor != nil {
			key, _ = cursor.Next()
		} else if b := tx.bolt.Bucket([]byte(bucket)); b != nil {
			cursor = b.Cursor()
			key, _ = cursor.Seek([]byte(prefix))
		}
		return key, nil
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
	if !tx.bolt.Writable() {
		panic(errReadOnly)
	}
	tx.after = append(tx.after, fn)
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
