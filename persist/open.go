package persist

import (
	"cmp"
	"errors"
	"fmt"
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
	format       = 3
	formatBucket = "persist"
	formatKey    = "format"
	lockWait     = 500 * time.Millisecond
)

// Open opens the store at path, and creates it with mode 0600 only if there is
// no such file. One of an older format is upgraded, for good. A file that is
// locked, empty, foreign, of a newer format or too damaged to write to is refused
// and left untouched.
func Open(path string) (*DB, error) {
	db := &DB{jobs: make(chan *job, largestBatch), drained: make(chan struct{})}
	if err := db.open(path); err != nil {
		if db.bolt != nil {
			_ = db.bolt.Close()
		}
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	go db.write(&batch{})
	db.background.Go(db.watch)
	db.background.Go(db.surveyAll)
	return db, nil
}

func (db *DB) open(path string) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer asDamage(&err)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot create it: there is no folder %s", filepath.Dir(path))
		} else if err != nil {
			return fmt.Errorf("cannot create it: %w", withoutPath(err))
		}
	}
	// Opened for writing, bbolt would make an empty file a new database, crash on
	// a short one, and silently drop the last commit of one with a bad header.
	r, s, err := openReader(path)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.vet(), r.Close()); err != nil {
		return err
	}
	options := bolt.Options{FreelistType: bolt.FreelistMapType, NoStatistics: true}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		// Growing the mapping waits for every reader, such as a backup. Address
		// space is free, except on Windows, where the file would grow to match.
		options.InitialMmapSize = 1 << 30
	}
	db.bolt, db.file, err = openBolt(path, options)
	if err != nil {
		return err
	}
	s, err = db.upToDate()
	if err != nil {
		return err
	}
	surveys := map[string]*survey{}
	for _, b := range s.buckets {
		surveys[b.Name] = &survey{bucket: b}
	}
	db.opened = s.file
	db.surveys.Store(&surveys)
	return nil
}

// vet says why the file must not be opened for writing, if so.
func (s *snapshot) vet() error {
	_, err := s.format()
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	return cmp.Or(append(append([]error{s.torn}, s.faults...), err)...)
}

// upToDate reads the file again under the writer's lock, and upgrades it if need be.
func (db *DB) upToDate() (*snapshot, error) {
	s, err := readSnapshot(db.file)
	if err != nil {
		return nil, err
	}
	if err := s.vet(); err != nil {
		return nil, err
	}
	old, err := s.unsealed()
	if number, _ := s.format(); err != nil || len(old) == 0 && number == format {
		return s, err
	}
	if err := upgrade(db.bolt, old); err != nil {
		return nil, fmt.Errorf("upgrading it to format %d, which carries on at the next start: %w", format, err)
	}
	return readSnapshot(db.file)
}

// openBolt also returns bbolt's own file, which no rename can swap for another.
func openBolt(path string, options bolt.Options) (b *bolt.DB, file *os.File, err error) {
	options.Timeout = lockWait
	options.OpenFile = func(name string, flag int, mode fs.FileMode) (f *os.File, err error) {
		file, err = os.OpenFile(name, flag, mode)
		return file, err
	}
	b, err = bolt.Open(path, 0o600, &options)
	return b, file, explain(err)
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
		if err := putFormat(tx); err != nil {
			return err
		}
		return tx.Bucket([]byte(formatBucket)).SetSequence(uint64(sealOf(formatBucket)))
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
	return SyncFolder(filepath.Dir(path))
}

// SyncFolder puts on disk the names in a folder, as after a backup is renamed.
func SyncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // folders cannot be synced there
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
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
