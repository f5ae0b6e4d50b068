package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// openDatabase opens the operator's file for writing, and tells notes if that made
// or converted it. Conversion cannot be undone, so the command must first succeed
// as a trial on a converted copy, and a copy in the old format is kept.
func (p *program) openDatabase(ctx context.Context, notes io.Writer, trial func(*persist.DB) error) (*persist.DB, error) {
	path := p.setting("db")
	isNew := p.needDatabase() != nil
	old := outdatedFormat(path)
	if old > 0 {
		if err := p.tryOnCopy(ctx, trial); err != nil {
			return nil, err
		}
		kept, err := p.keepCopy(ctx, fmt.Sprintf("format%d", old))
		if err != nil {
			return nil, fmt.Errorf("database %s is not converted, since no copy of it can be kept: %w", path, err)
		}
		fmt.Fprintf(notes, "Converting the database from format %d. The earlier release can open this copy:\n  %s\n", old, kept)
	}
	db, err := openFile(path)
	if err == nil {
		removeStrayCopies(path)
	}
	if err == nil && isNew {
		fmt.Fprintf(notes, "Made a new database: %s\n", fullName(path))
	}
	return db, err
}

// outdatedFormat is 0 for a file that cannot be read too, which opening it will explain.
func outdatedFormat(path string) int {
	file, err := persist.OpenReader(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	return file.Outdated()
}

func (p *program) tryOnCopy(ctx context.Context, trial func(*persist.DB) error) error {
	path := p.setting("db")
	return p.withCopy(ctx, func(copied string) error {
		db, err := openFile(copied)
		if err != nil { // what keeps the copy from opening is true of the file
			return errors.New(strings.Replace(err.Error(), copied, path, 1))
		}
		return cmp.Or(trial(db), db.Close())
	})
}

// keepCopy writes a checked copy beside the database, in the place of no other
// file, and returns words that name it.
func (p *program) keepCopy(ctx context.Context, suffix string) (kept string, err error) {
	first := p.setting("db") + "." + suffix
	target := first
	for n := 2; exists(target); n++ {
		target = fmt.Sprintf("%s.%d", first, n)
	}
	kept = fullName(target)
	err = p.withCopy(ctx, func(copied string) error {
		if _, err := verify(copied); errors.Is(err, persist.ErrDamaged) {
			kept += " (damaged, as the database is; parlor check says more)"
		} else if err != nil {
			return err
		}
		return publish(copied, target)
	})
	return kept, err
}

// withCopy hands use a copy of the database, on the same disk, that lasts until it returns.
func (p *program) withCopy(ctx context.Context, use func(copied string) error) error {
	dir, err := os.MkdirTemp(filepath.Dir(p.setting("db")), copyPrefix(p.setting("db")))
	if err != nil {
		return fmt.Errorf("a copy of %s must be made beside it: %w", p.setting("db"), cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { _ = os.RemoveAll(dir) }()
	copied, err := p.copyDatabase(ctx, dir)
	if err != nil {
		return fmt.Errorf("a copy of %s must be made beside it: %w", p.setting("db"), err)
	}
	return use(copied)
}

func copyPrefix(db string) string { return "." + filepath.Base(db) + ".working-copy-" }

// removeStrayCopies clears up after a process that was killed in withCopy. The database must be
// open for writing, so that no other can be at work on it.
func removeStrayCopies(db string) {
	entries, _ := os.ReadDir(filepath.Dir(db)) // one that stays must not stop the server
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), copyPrefix(db)) {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(db), entry.Name()))
		}
	}
}

// openFile opens a database for writing, and says what to do about damage.
func openFile(path string) (*persist.DB, error) {
	db, err := persist.Open(path)
	if errors.Is(err, persist.ErrDamaged) {
		if file, unreadable := persist.OpenReader(path); unreadable == nil {
			_ = file.Close()
			return nil, fmt.Errorf("%w; restore a backup, or save what can be read with: parlor repair NEW.db", err)
		}
	}
	return db, err
}

// needDatabase keeps a mistyped path from becoming a new, empty database.
func (p *program) needDatabase() error {
	if _, err := os.Stat(p.setting("db")); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("database %s: there is no such file; name the server's with --db or --config", p.setting("db"))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// fullName is a path as the operator can find it from any folder.
func fullName(path string) string {
	whole, _ := filepath.Abs(path)
	return text.Clean(cmp.Or(whole, path))
}
