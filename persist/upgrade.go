package persist

import (
	"bytes"
	"encoding/binary"
	"strconv"

	bolt "go.etcd.io/bbolt"

	"github.com/parlor-mud/parlor/persist/internal/pages"
)

// Bulk work commits every so many bytes, which bounds its memory. Each value
// counts for its own length and some bookkeeping.
const bulkBatch, bookkeeping = 4 << 20, 128

func putFormat(tx *bolt.Tx) error {
	b, err := tx.CreateBucketIfNotExists([]byte(formatBucket))
	if err != nil {
		return err
	}
	return b.Put([]byte(formatKey), Value{1, []byte(strconv.Itoa(format))}.encodeUnlabelled())
}

// unsealed lists the buckets that are still to be upgraded. Writing to a damaged
// page would spread the damage, so that is an error.
func (s *snapshot) unsealed() (names []string, err error) {
	for _, b := range s.buckets {
		if b.Sequence == 0 {
			var v verdict
			_ = s.walker.Values(b, func(fault pages.Fault) { _ = v.fault(b.Name, fault) }, func(_, _ []byte) error { return nil })
			if v.broken != nil {
				return nil, v.broken
			}
			names = append(names, b.Name)
		}
	}
	return names, nil
}

// upgrade labels the values of format 1 in place. The format number goes first,
// to keep older releases out, and each bucket's seal last, so that after a crash
// or a full disk the next Open carries on. Format 2 needs only the number: what
// has moved since, its module moves at start-up.
func upgrade(db *bolt.DB, buckets []string) error {
	if err := db.Update(putFormat); err != nil {
		return err
	}
	for _, name := range buckets {
		for next := []byte{}; next != nil; {
			err := db.Update(func(tx *bolt.Tx) (err error) {
				db.AllocSize = growth(tx)
				next, err = labelSome(tx.Bucket([]byte(name)), placeOf(name, 0), next)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// labelSome does one batch, and returns the key to go on from, or nil.
func labelSome(b *bolt.Bucket, p place, from []byte) (next []byte, err error) {
	var batch [][2][]byte
	cursor, size := b.Cursor(), 0
	key, raw := cursor.Seek(from)
	for ; key != nil && size < bulkBatch; key, raw = cursor.Next() {
		if l := p.seal.label(key); !isFormat(p.name, key) {
			if labelled := withLabel(l, raw); labelled != nil {
				batch, size = append(batch, [2][]byte{key, labelled}), size+len(key)+len(raw)+bookkeeping
			}
		}
	}
	next = bytes.Clone(key)
	b.FillPercent = 0.9
	for _, pair := range batch {
		if err := b.Put(pair[0], pair[1]); err != nil {
			return nil, err
		}
	}
	if next == nil {
		err = b.SetSequence(uint64(p.seal))
	}
	return next, err
}

// withLabel returns nil for a value that has its label. One that was damaged
// keeps its bytes, and stays damaged.
func withLabel(l label, raw []byte) []byte {
	value, whole := decodeUnlabelled(raw)
	if labelOn(raw) == l {
		if _, done := decode(l, raw); done || !whole {
			return nil
		}
	}
	if whole {
		return value.encode(l)
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(l)), raw...)
}
