package persist

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a consistent copy of the file to w while updates go on.
func (db *DB) Backup(w io.Writer) error {
	return db.View(func(tx *Tx) (err error) {
		defer asDamage(&err)
		_, err = tx.bolt.WriteTo(w)
		return err
	})
}

// Export writes every value to w as a line of JSON with its bucket, key and
// version. A damaged value is written as base64 under "damaged", and reported
// once all the rest is out.
func (db *DB) Export(w io.Writer) error {
	type line struct {
		Bucket  string          `json:"bucket"`
		Key     string          `json:"key"`
		Version int             `json:"version,omitempty"`
		Value   json.RawMessage `json:"value,omitempty"`
		Damaged []byte          `json:"damaged,omitempty"`
	}
	out := bufio.NewWriter(w)
	lines := json.NewEncoder(out)
	err := db.walk(func(bucket, key string, raw []byte, value Value) error {
		if value.JSON != nil {
			raw = nil
		}
		return lines.Encode(line{bucket, key, value.Version, value.JSON, raw})
	})
	return errors.Join(err, out.Flush())
}

// Check reads every value and page. It returns how many values there are, and
// an error with a line for each fault. Updates pause while pages are checked.
func (db *DB) Check() (values int, err error) {
	err = db.walk(func(string, string, []byte, Value) error { values++; return nil })
	if err != nil {
		return values, err
	}
	// bbolt's check reads the free list, which only the writer may do.
	tx, err := db.bolt.Begin(true)
	if err != nil {
		return values, err
	}
	var faults []error
	for fault := range tx.Check() {
		faults = addFault(faults, fmt.Errorf("%w: %w", ErrDamaged, fault))
	}
	return values, errors.Join(append(faults, tx.Rollback())...)
}

// walk visits everything in one snapshot, and goes on past damage, which it
// reports at the end. A damaged value is visited as the zero Value.
func (db *DB) walk(visit func(bucket, key string, raw []byte, value Value) error) error {
	var faults []error
	walkBucket := func(bucket string, b *bolt.Bucket) (err error) {
		defer asDamage(&err)
		return b.ForEach(func(key, raw []byte) error {
			value, err := decode(bucket, string(key), raw)
			if err != nil {
				faults = addFault(faults, err)
			}
			return visit(bucket, string(key), raw, value)
		})
	}
	err := db.View(func(tx *Tx) (err error) {
		defer asDamage(&err)
		return tx.bolt.ForEach(func(name []byte, b *bolt.Bucket) error {
			err := walkBucket(string(name), b)
			if errors.Is(err, ErrDamaged) {
				faults = addFault(faults, fmt.Errorf("%q is %w", name, err))
				return nil
			}
			return err
		})
	})
	return errors.Join(append(faults, err)...)
}

// addFault keeps a report short enough to read.
func addFault(faults []error, fault error) []error {
	const most = 50
	switch {
	case len(faults) < most:
		return append(faults, fault)
	case len(faults) == most:
		return append(faults, errors.New("and more"))
	}
	return faults
}
