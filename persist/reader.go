package persist

import (
	"errors"
	"fmt"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
)

// A Reader looks into a file that nobody is writing, and never changes it. It
// takes one of an older format as it is, and one too damaged for [Open].
type Reader struct {
	lock     *bolt.DB
	file     *os.File
	outdated int
}

// OpenReader opens the store at path, and keeps writers out until it is closed.
func OpenReader(path string) (*Reader, error) {
	r, s, err := openReader(path)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	number, err := s.format()
	if err != nil && !errors.Is(err, ErrDamaged) {
		_ = r.Close()
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	if number < format {
		r.outdated = number
	}
	return r, nil
}

func openReader(path string) (*Reader, *snapshot, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("not a file")
	case info.Size() == 0:
		return nil, nil, fmt.Errorf("%w: the file is empty; restore a backup, or remove it to start afresh", ErrDamaged)
	}
	r := &Reader{}
	r.lock, r.file, err = openBolt(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, nil, err
	}
	s, err := readSnapshot(r.file)
	if err != nil {
		return nil, nil, errors.Join(err, r.Close())
	}
	return r, s, nil
}

// Close closes the file.
func (r *Reader) Close() error { return r.lock.Close() }

// Outdated returns the number of the file's format if [Open] would convert it, or else 0.
func (r *Reader) Outdated() int { return r.outdated }

// Backup is like [DB.Backup], and leaves the copy in the file's own format.
func (r *Reader) Backup(w io.Writer) error {
	s, err := readSnapshot(r.file)
	if err != nil {
		return err
	}
	return s.backup(w)
}

// Check is like [DB.Check].
func (r *Reader) Check() (values int, err error) {
	s, err := readSnapshot(r.file)
	if err != nil {
		return 0, err
	}
	return s.check()
}

// Export is like [DB.Export].
func (r *Reader) Export(w io.Writer) error {
	s, err := readSnapshot(r.file)
	if err != nil {
		return err
	}
	return s.export(w)
}
