package cmd

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// backup writes under another name, syncs, checks the copy and only then
// renames it, so the target is always a whole backup: the old one or the new.
func (p *program) backup(args []string) error {
	request, target := control.Request{Verb: "backup"}, args[0]
	if target == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return usagef("a backup is not text; give a file's name, or pipe it somewhere")
		}
		return p.chore(context.Background(), request, os.Stdout)
	}
	ctx, stop := untilInterrupted()
	defer stop()
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := vetTarget(target, p.setting("db")); err != nil {
		return fmt.Errorf("cannot back up to %s: %w", args[0], err)
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".parlor-backup")
	if err != nil {
		return fmt.Errorf("cannot back up to %s: %w", args[0], errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	// The buffer remembers a failed write, whose plain cause beats bbolt's account of it.
	out := bufio.NewWriter(draft)
	copyErr := p.chore(ctx, request, out)
	if err = cmp.Or(out.Flush(), copyErr, draft.Sync(), draft.Close()); ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == draft.Name() {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("no backup was written to %s: %w", args[0], err)
	}
	return publish(draft.Name(), target)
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

// publish never lets a damaged copy take the place of a good one.
func publish(draft, target string) error {
	values, damage := verify(draft)
	if errors.Is(damage, persist.ErrDamaged) {
		target += ".damaged"
	} else if damage != nil {
		return fmt.Errorf("no backup was written to %s: checking the copy: %w", target, damage)
	}
	if err := os.Rename(draft, target); err != nil {
		return fmt.Errorf("no backup was written to %s: %w", target, errors.Unwrap(err))
	}
	if err := persist.SyncFolder(filepath.Dir(target)); err != nil {
		return fmt.Errorf("%s may not have reached the disk: %w", target, err)
	}
	if damage != nil {
		return fmt.Errorf("the database is damaged, so its copy is named %s; parlor check says more", target)
	}
	_, err := fmt.Printf("Backed up %s to %s.\n", text.Count(values, "value"), text.Clean(target))
	return err
}

func verify(path string) (values int, err error) {
	file, err := persist.OpenReader(path)
	if err != nil {
		return 0, err
	}
	values, err = file.Check()
	return values, errors.Join(err, file.Close())
}
