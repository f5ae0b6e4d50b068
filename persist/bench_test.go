package persist_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/parlor-mud/parlor/persist"
)

// Each caller appends small values under a prefix of its own, as players do moves.
func BenchmarkUpdate(b *testing.B) {
	move := value(strings.Repeat("x", 40))
	key := func(caller int, n int64) string { return fmt.Sprintf("player/%d/%08d", caller, n) }
	b.Run("plain bbolt", func(b *testing.B) {
		db, err := bolt.Open(write(b, nil), 0o600, nil)
		must(b, err)
		for n := int64(0); b.Loop(); n++ {
			must(b, db.Update(func(tx *bolt.Tx) error {
				moves, err := tx.CreateBucketIfNotExists([]byte("moves"))
				return errors.Join(err, moves.Put([]byte(key(0, n)), move.JSON))
			}))
		}
		must(b, db.Close())
	})
	for _, callers := range []int{1, 200} {
		b.Run(fmt.Sprint(callers, " callers"), func(b *testing.B) {
			db, _ := fresh(b)
			var made atomic.Int64
			var all sync.WaitGroup
			b.ResetTimer()
			for caller := range callers {
				all.Go(func() {
					for n := made.Add(1); n <= int64(b.N); n = made.Add(1) {
						if err := db.Update(func(tx *persist.Tx) error { return tx.Put("moves", key(caller, n), move) }); err != nil {
							b.Error(err)
						}
					}
				})
			}
			all.Wait()
			b.ReportMetric(float64(b.N)/float64(db.Commits()), "updates/commit")
		})
	}
}
