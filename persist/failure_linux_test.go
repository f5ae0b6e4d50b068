package persist_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"

	"github.com/parlor-mud/parlor/persist"
)

// The store's file descriptor is swapped for a device: /dev/full fails every
// write, and /dev/null takes writes but fails the sync.
func TestFailedCommitStopsAllWrites(t *testing.T) {
	for device, cause := range map[string]error{"/dev/full": syscall.ENOSPC, "/dev/null": syscall.EINVAL} {
		db, path := fresh(t)
		for range 5 { // so that the file has free pages, and need not grow
			must(t, put(db, "k", "saved"))
		}
		fd := descriptorOf(t, path)
		original, err := syscall.Dup(fd)
		must(t, err)
		faulty, err := os.OpenFile(device, os.O_RDWR, 0)
		must(t, err)
		must(t, errors.Join(syscall.Dup3(int(faulty.Fd()), fd, 0), faulty.Close()))

		err = db.Update(func(tx *persist.Tx) error {
			tx.AfterCommit(func() { t.Errorf("%s: a failed commit was acknowledged", device) })
			return tx.Put("b", "k", value("lost"))
		})
		if !errors.Is(err, persist.ErrStopped) || !errors.Is(err, cause) || db.Err() == nil {
			t.Errorf("%s: got %v", device, err)
		}
		must(t, errors.Join(syscall.Dup3(original, fd, 0), syscall.Close(original)))
		if err := put(db, "k", "later"); !errors.Is(err, persist.ErrStopped) {
			t.Errorf("%s: wrote after a failed commit: %v", device, err)
		}
		if got := contents(t, db); !slices.Equal(got, []string{"k=saved"}) {
			t.Errorf("%s: reads gave %v", device, got)
		}
	}
}

func descriptorOf(t *testing.T, path string) int {
	links, _ := filepath.Glob("/proc/self/fd/*")
	want, err := os.Stat(path)
	must(t, err)
	for _, link := range links {
		if got, err := os.Stat(link); err == nil && os.SameFile(got, want) {
			fd, _ := strconv.Atoi(filepath.Base(link))
			return fd
		}
	}
	t.Fatal("the store's file is not open")
	return 0
}
