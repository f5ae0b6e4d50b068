package pages

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// The rest of this package is tested through persist, with bits flipped. These
// shapes are too large to be met there.
func TestLongKeysAndALongFreeListAreSound(t *testing.T) {
	const pageSize, values = 1024, 70
	path := filepath.Join(t.TempDir(), "db")
	db, err := bolt.Open(path, 0o600, &bolt.Options{PageSize: pageSize, NoSync: true, FreelistType: bolt.FreelistMapType})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	key := func(i int) []byte { return fmt.Append(bytes.Repeat([]byte("k"), 400*i), i) }
	for i := range 2 * values { // all are put, and then all are deleted
		err := db.Update(func(tx *bolt.Tx) error {
			b, err := tx.CreateBucketIfNotExists([]byte("b"))
			if i < values {
				return errors.Join(err, b.Put(key(i), make([]byte, 1000*pageSize)))
			}
			return errors.Join(err, b.Delete(key(i-values)))
		})
		if err != nil {
			t.Fatal(err)
		}
		if want := min(i+1, 2*values-i-1); i%10 == 9 && countValues(t, path) != want {
			t.Fatalf("step %d: want %d values", i, want)
		}
	}
}

func countValues(t *testing.T, path string) (values int) {
	t.Helper()
	source, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = source.Close() }()
	info, _ := source.Stat()
	file, err := Open(source, info.Size())
	if err != nil || file.Torn || file.BadFreeList != nil {
		t.Fatalf("%v, %+v", err, file)
	}
	walker, report := file.Walker(), func(fault Fault) { t.Error(fault) }
	for _, b := range walker.Buckets(report) {
		_ = walker.Values(b, report, func(_, _ []byte) error { values++; return nil })
	}
	if unmet := walker.Unmet(); unmet > 0 {
		t.Errorf("%d pages are unaccounted for", unmet)
	}
	return values
}
