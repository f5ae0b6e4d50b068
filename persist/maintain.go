package persist

import (
	"io"
	"sync"
)

// Backup writes a consistent copy of the file to w while updates go on. It holds
// nothing that was deleted, unless the file is damaged: then it is as the file is,
// since repair may need any page.
func (db *DB) Backup(w io.Writer) error {
	return db.inspect(func(s *snapshot) error { return s.backup(w) })
}

// Export writes every value to w as a line of JSON with its bucket, key and
// version. A damaged value is written as base64 under "damaged", and reported
// once all the rest is out.
func (db *DB) Export(w io.Writer) error {
	return db.inspect(func(s *snapshot) error { return s.export(w) })
}

// Check reads every value and page, while updates go on. It returns how many
// values there are, and an error with a line for each fault. However damaged the
// file is, the time and memory that it takes are bounded by the file's size.
// Afterwards, no write is let near a damaged page.
func (db *DB) Check() (values int, err error) {
	err = db.inspect(func(s *snapshot) (err error) {
		values, err = s.check()
		return err
	})
	return values, err
}

func (db *DB) inspect(read func(*snapshot) error) error {
	// Between commits, the file's headers are those of the View, which then keeps
	// that commit's pages from being reused.
	db.committing.Lock()
	resume := sync.OnceFunc(db.committing.Unlock)
	defer resume()
	return db.View(func(*Tx) error {
		s, err := readSnapshot(db.file)
		if err != nil {
			return err
		}
		if len(s.faults) > 0 {
			db.stop(s.faults[0])
		}
		resume()
		s.condemn = db.revise
		return read(s)
	})
}
