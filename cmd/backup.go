package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func (p *program) backup(args []string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	target := args[0]
	if target == "-" {
		return p.backupToOutput(ctx)
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := vetTarget(target, p.setting("db")); err != nil {
		return fmt.Errorf("cannot back up to %s: %w", args[0], err)
	}
	values, err := backupFile{target: target, draft: ".parlor-backup", damaged: target + ".damaged"}.write(ctx, p.copyTo)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("Backed up %s to %s.\n", text.Count(values, "value"), text.Clean(target))
	return err
}

// A backupFile has the names that a backup may go by.
type backupFile struct {
	target  string
	draft   string // how its name begins, beside the target, until it is checked
	damaged string // its path if it fails the check, since it must never take the place of a good one
}

// A copier writes an unchecked copy of the database.
type copier func(context.Context, io.Writer) error

// write makes a draft, syncs it, checks it and only then renames it, so the
// target is always a whole backup: the old one or the new.
func (f backupFile) write(ctx context.Context, copyTo copier) (values int, err error) {
	draft, err := os.CreateTemp(filepath.Dir(f.target), f.draft)
	if err != nil {
		return 0, fmt.Errorf("cannot back up to %s: %w", f.target, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := copyInto(ctx, draft, copyTo); err != nil {
		return 0, fmt.Errorf("no backup was written to %s: %w", f.target, err)
	}
	values, err = verify(draft.Name())
	if errors.Is(err, persist.ErrDamaged) {
		damage := fmt.Errorf("the database is damaged, so its copy is named %s; parlor check says more", f.damaged)
		return 0, cmp.Or(publish(draft.Name(), f.damaged), damage)
	} else if err != nil {
		return 0, fmt.Errorf("no backup was written to %s: checking the copy: %w", f.target, err)
	}
	return values, publish(draft.Name(), f.target)
}

// backupToOutput writes nothing until a working copy has passed the check.
func (p *program) backupToOutput(ctx context.Context) error {
	if term.IsTerminal(int(os.Stdout.Fd())) {
		return usagef("a backup is not text; give a file's name, or pipe it somewhere")
	}
	keepOutputPrivate()
	signal.Ignore(syscall.SIGPIPE) // or a reader that goes away would leave the working copy behind
	dir, err := os.MkdirTemp("", "parlor-backup")
	if err != nil {
		return fmt.Errorf("a backup needs room for a working copy in TMPDIR: %w", err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path, err := p.copyDatabase(ctx, dir)
	if err != nil {
		return fmt.Errorf("no backup was written: %w", err)
	}
	if _, err := verify(path); errors.Is(err, persist.ErrDamaged) {
		return errors.New("the database is damaged, so no backup was written; parlor check says more, and backup FILE keeps a copy")
	} else if err != nil {
		return fmt.Errorf("no backup was written: checking the copy: %w", err)
	}
	checked, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = checked.Close() }()
	copied := make(chan error, 1)
	go func() { // since a stalled reader blocks it past any signal
		_, err := io.Copy(os.Stdout, checked)
		copied <- err
	}()
	select {
	case err := <-copied:
		return err
	case <-ctx.Done():
		return errInterrupted
	}
}

// copyDatabase writes an unchecked backup in a private folder, and returns its path.
func (p *program) copyDatabase(ctx context.Context, dir string) (string, error) {
	draft, err := os.CreateTemp(dir, "copy")
	if err != nil {
		return "", err
	}
	return draft.Name(), copyInto(ctx, draft, p.copyTo)
}

// copyTo is the copier of a process that does not have the database open.
func (p *program) copyTo(ctx context.Context, out io.Writer) error {
	return p.chore(ctx, control.Request{Verb: "backup"}, out)
}

// copyInto writes an unchecked backup to a file, and syncs and closes it.
func copyInto(ctx context.Context, draft *os.File, copyTo copier) error {
	err := cmp.Or(copyTo(ctx, draft), draft.Sync(), draft.Close())
	if ctx.Err() != nil {
		return errInterrupted
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == draft.Name() {
		return pathErr.Err // the draft's name would mean nothing to the operator
	}
	return err
}

// vetTarget refuses to replace what must never be replaced.
func vetTarget(target, db string) error {
	existing, err := os.Stat(target)
	if target == "" {
		return errors.New("the name is empty")
	} else if err != nil {
		return nil // whatever else is wrong shows when the draft is made
	}
	if live, err := os.Stat(db); err == nil && os.SameFile(existing, live) {
		return errors.New("that is the database itself")
	}
	if existing.IsDir() {
		return errors.New("that is a folder; name a file in it")
	}
	if !existing.Mode().IsRegular() {
		return errors.New("that is not an ordinary file; use - for standard output")
	}
	if control.Answers(target) {
		return errors.New("that is the database of a running server")
	}
	return nil
}

// publish gives a finished draft its name, for good.
func publish(draft, target string) error {
	if err := os.Rename(draft, target); err != nil {
		return fmt.Errorf("%s was not written: %w", target, errors.Unwrap(err))
	}
	if err := persist.SyncFolder(filepath.Dir(target)); err != nil {
		return fmt.Errorf("%s may not have reached the disk: %w", target, err)
	}
	return nil
}

func verify(path string) (values int, err error) {
	file, err := persist.OpenReader(path)
	if err != nil {
		return 0, err
	}
	values, err = file.Check()
	return values, errors.Join(err, file.Close())
}
