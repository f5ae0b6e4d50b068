package main

import (
	"errors"
	"path/filepath"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
)

// plainUpdates returns how many bbolt.Update calls a second the disk under dir
// takes, each replacing one of 200 values of 1 KB.
func plainUpdates(dir string, duration time.Duration) (float64, error) {
	db, err := bolt.Open(filepath.Join(dir, "plain.db"), 0o600, nil)
	if err != nil {
		return 0, err
	}
	value := make([]byte, 1000)
	start, n := time.Now(), 0
	for ; err == nil && time.Since(start) < duration; n++ {
		err = db.Update(func(tx *bolt.Tx) error {
			b, err := tx.CreateBucketIfNotExists([]byte("values"))
			if err != nil {
				return err
			}
			return b.Put([]byte(strconv.Itoa(n%200)), value)
		})
	}
	return float64(n) / time.Since(start).Seconds(), errors.Join(err, db.Close())
}
