package persist

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	format       = 1
	formatBucket = "persist"
	formatKey    = "format"
	lockWait     = 500 * time.Millisecond
)

// Open opens the store at path, and creates it with mode 0600 only if there is
// no such file. A file that is locked, empty, cut short, foreign or of a newer
// format is refused and left untouched.
func Open(path string) (*DB, error) {
	b, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	db := &DB{bolt: b, jobs: make(chan *job, largestBatch), drained: make(chan struct{})}
	go db.write()
	return db, nil
}

func open(path string) (b *bolt.DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer asDamage(&err)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot create it: there is no folder %s", filepath.Dir(path))
		} else if err != nil {
			return nil, fmt.Errorf("cannot create it: %w", withoutPath(err))
		}
	}
	if err := inspect(path); err != nil {
		return nil, err
	}
	options := bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, NoStatistics: true}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		// Growing the mapping waits for every reader, such as a backup. Address
		// space is free, except on Windows, where the file would grow to match.
		options.InitialMmapSize = 1 << 30
	}
	b, err = bolt.Open(path, 0o600, &options)
	return b, explain(err)
}

// create builds the file under another name, so that a crash during the first
// start cannot leave one that looks emptied.
func create(path string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := draft.Close(); err != nil {
		return err
	}
	b, err := bolt.Open(draft.Name(), 0o600, nil)
	if err != nil {
		return err
	}
	err = b.Update(func(tx *bolt.Tx) error {
		return (&Tx{bolt: tx}).Put(formatBucket, formatKey, Value{1, []byte(strconv.Itoa(format))})
	})
	if err := errors.Join(err, b.Close()); err != nil {
		return err
	}
	// A link never replaces a file that another process made meanwhile; a rename
	// serves on file systems that have no links.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		if err := os.Rename(draft.Name(), path); err != nil {
			return err
		}
	}
	return syncDir(filepath.Dir(path))
}

func syncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // folders cannot be synced there
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// inspect vets the file read-only. Opened for writing, bbolt would make an
// empty file a new database, and crash on a short one.
func inspect(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return withoutPath(err)
	case !info.Mode().IsRegular():
		return errors.New("not a file")
	case info.Size() == 0:
		return fmt.Errorf("%w: the file is empty; restore a backup, or remove it to start afresh", ErrDamaged)
	}
	b, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if err != nil {
		return explain(err)
	}
	defer func() { _ = b.Close() }()
	if err := checkHeaders(path, b.Info().PageSize); err != nil {
		return err
	}
	if info, err = os.Stat(path); err != nil { // it may have grown while locked
		return withoutPath(err)
	}
	return b.View(func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("%w: cut short at %d of %d bytes; restore a backup", ErrDamaged, info.Size(), tx.Size())
		}
		return checkFormat(&Tx{bolt: tx})
	})
}

// checkHeaders wants both of bbolt's headers whole. With one bad, bbolt would
// use the other, which may silently drop the last commit.
func checkHeaders(path string, pageSize int) error {
	const start, summed = 16, 56 // a header's offset in its page, and the bytes before its checksum
	f, err := os.Open(path)
	if err != nil {
		return withoutPath(err)
	}
	defer func() { _ = f.Close() }()
	for page := range 2 {
		var header [summed + 8]byte
		_, err := f.ReadAt(header[:], int64(page*pageSize+start))
		sum := fnv.New64a()
		_, _ = sum.Write(header[:summed])
		if err != nil || sum.Sum64() != binary.NativeEndian.Uint64(header[summed:]) {
			return fmt.Errorf("%w: bad header in page %d; restore a backup", ErrDamaged, page)
		}
	}
	return nil
}

func checkFormat(tx *Tx) error {
	value, found, err := tx.Get(formatBucket, formatKey)
	if err != nil {
		return err
	}
	if !found {
		return errors.New("not a Parlor database: it has no format number")
	}
	if string(value.JSON) != strconv.Itoa(format) {
		return fmt.Errorf("%w: it has format %s and this one reads format %d", ErrNewer, value.JSON, format)
	}
	return nil
}

// explain rewords the errors of bolt.Open.
func explain(err error) error {
	var pathErr *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("locked: %w", ErrLocked)
	case errors.As(err, &pathErr):
		return pathErr.Err
	}
	return fmt.Errorf("%w: bad header, cut short or not a Parlor database (%w); restore a backup", ErrDamaged, err)
}

// withoutPath drops the file name from an error, since Open names it once.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
