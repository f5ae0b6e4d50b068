package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// repair builds the new database under another name, so the target is whole or absent.
func (p *program) repair(args []string) error {
	source, target := p.setting("db"), args[0]
	if target == "" || target == "-" {
		return usagef("repair needs a name for the new database")
	}
	if exists(target) {
		return fmt.Errorf("%s is there already, and repair replaces nothing; use: parlor repair --db DAMAGED.db NEW.db", target)
	}
	if err := p.needDatabase(); err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	dir, err := os.MkdirTemp(filepath.Dir(target), ".parlor-repair")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", target, cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { _ = os.RemoveAll(dir) }()

	live := control.Answers(source)
	if live {
		source, err = p.copyDatabase(ctx, dir)
		if err != nil {
			return err
		}
	}
	draft := filepath.Join(dir, "repaired.db")
	if err := p.rebuild(source, draft); err != nil {
		return fmt.Errorf("%s was not written: %w", target, err)
	}
	values, err := verify(draft)
	if ctx.Err() != nil {
		err = errInterrupted
	} else if _, absent := os.Lstat(target); !errors.Is(absent, fs.ErrNotExist) {
		err = cmp.Or(absent, fs.ErrExist)
	}
	if err != nil {
		return fmt.Errorf("%s was not written: %w", target, err)
	}
	if err := publish(draft, target); err != nil {
		return err
	}
	fmt.Printf("Wrote %s to %s. %s is as it was.\n", text.Count(values, "value"), text.Clean(target), text.Clean(p.setting("db")))
	if live {
		fmt.Println("The server is running, and what it saves from now on is not in the new file.",
			"To lose none of that, stop it and repair again.")
	}
	_, err = fmt.Println("To use the new file, put it in the old one's place while the server is stopped.")
	return err
}

func (p *program) rebuild(source, draft string) (err error) {
	file, err := persist.OpenReader(source)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	db, err := persist.Open(draft)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	faults := 0
	report := func(line string) {
		faults++
		fmt.Println(text.Clean(line))
	}
	if _, err := file.Salvage(db, report); err != nil {
		return err
	}
	if faults == 0 {
		fmt.Println("Every value could be read.")
	} else if p.setting("secret") == "" && !hasSecret(db) {
		fmt.Println("No stored secret was found. That does not matter if the server is given --secret. If it is not, the secret is lost and " +
			"another is made: puzzles already dealt stay as they are, but the rest will differ from those of any backup or twin server.")
	}
	return p.briefly(mud.Options{DB: db, Offline: true}, func(h *host) error { return h.server.Repair(report) })
}

func hasSecret(db *persist.DB) (found bool) {
	_ = db.View(func(tx *persist.Tx) (err error) {
		_, found, err = tx.Get("mud.secret", "seeds")
		return err
	})
	return found
}
