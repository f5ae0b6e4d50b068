package persist

import (
	"path/filepath"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestUpdatesQueuedDuringACommitShareTheNext(t *testing.T) {
	db, err := Open(filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	var queued []*job
	err = db.Update(func(tx *Tx) error {
		for i := range 100 {
			j := &job{fn: func(tx *Tx) error { return tx.Put("b", strconv.Itoa(i), Value{1, []byte("1")}) }}
			j.done.Add(1)
			queued = append(queued, j)
			db.jobs <- j
		}
		return tx.Put("b", "first", Value{1, []byte("1")})
	})
	for _, j := range queued {
		j.done.Wait()
		if j.err != nil {
			t.Fatal(j.err)
		}
	}
	if err != nil || db.Commits() != 2 {
		t.Errorf("%d commits, want 2; error %v", db.Commits(), err)
	}
}

func TestUpdatesInCompanyWaitForMoreAndALoneOneDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := &DB{jobs: make(chan *job)}
		close(db.jobs)
		for company, want := range map[int]time.Duration{0: 0, 1: 0, 2: 2 * time.Millisecond, 200: 10 * time.Millisecond} {
			began := time.Now()
			db.nextBatch(&batch{jobs: make([]*job, company), began: began})
			if time.Since(began) != want {
				t.Errorf("after a batch of %d, the writer waited %v", company, time.Since(began))
			}
		}
	})
}
