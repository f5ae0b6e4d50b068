package cmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/persist"
)

// A pretended clock deletes guests and spends dailies for good, so a database notes
// which file it was when last served on the true clock. A copy carries the note, but
// is another file.
const servedBucket, servedKey = "cmd.served", "file"

// A fileIdentity has a path, which outlasts a restore, and a number, which outlasts a move.
type fileIdentity struct {
	Path   string `json:"path"`
	Number string `json:"number,omitempty"`
}

func identify(path string) (fileIdentity, error) {
	whole, err := filepath.Abs(path)
	if err != nil {
		return fileIdentity{}, err
	}
	whole, err = filepath.EvalSymlinks(whole)
	if err != nil {
		return fileIdentity{}, err
	}
	info, err := os.Stat(whole)
	if err != nil {
		return fileIdentity{}, err
	}
	return fileIdentity{whole, fileNumber(info)}, nil
}

// guardCalendar refuses a pretended clock on the file that people really play in.
func (p *program) guardCalendar(db *persist.DB) error {
	if p.setting("clock") == "" {
		return nil
	}
	path := p.setting("db")
	this, err := identify(path)
	if err != nil {
		return err
	}
	served, err := servedFile(db)
	if err != nil {
		return fmt.Errorf("database %s: cannot tell whether --clock is safe: %w", path, err)
	}
	if served.Path != this.Path && (served.Number != this.Number || this.Number == "") {
		return nil
	}
	return fmt.Errorf("database %s has been served on the true clock, and --clock would spend its dailies and delete its guests; "+
		"to rehearse on a copy, run parlor backup rehearsal.db --db %[1]s, then give --db rehearsal.db with --clock", path)
}

// noteClock marks a file that is served on the true clock as one that people really play in.
func (p *program) noteClock(db *persist.DB) error {
	served, err := servedFile(db)
	if err != nil || p.setting("clock") != "" {
		return err
	}
	this, err := identify(p.setting("db"))
	if err != nil || this == served {
		return err
	}
	note, err := json.Marshal(this)
	if err != nil {
		return err
	}
	return db.Update(func(tx *persist.Tx) error {
		return tx.Put(servedBucket, servedKey, persist.Value{Version: 1, JSON: note})
	})
}

func servedFile(db *persist.DB) (served fileIdentity, err error) {
	err = db.View(func(tx *persist.Tx) error {
		note, found, err := tx.Get(servedBucket, servedKey)
		if err != nil || !found {
			return err
		}
		return json.Unmarshal(note.JSON, &served)
	})
	return served, err
}
