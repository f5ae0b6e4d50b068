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
	served, _, err := servedFile(db)
	if err != nil {
		return fmt.Errorf("database %s: cannot tell whether --clock is safe: %w", path, err)
	}
	if served.Path != this.Path && (served.Number != this.Number || this.Number == "") {
		return nil
	}
	return fmt.Errorf("database %s has been served on the true clock, and --clock would spend its dailies and delete its guests; "+
		"to rehearse on a copy, run parlor backup rehearsal.db --db %[1]s, then give --db rehearsal.db with --clock", path)
}

// mayBeReal reports whether a clock is pretended to a file that has players and no
// note. An earlier release served it, and it cannot be told from a copy.
func (p *program) mayBeReal(db *persist.DB) (unsure bool) {
	if _, noted, _ := servedFile(db); noted || p.setting("clock") == "" {
		return false
	}
	err := db.View(func(tx *persist.Tx) error {
		return tx.Keys("mud.account", "", func(string) bool {
			unsure = true
			return false
		})
	})
	return unsure || err != nil
}

// noteClock marks the file as one that people really play in or, if the clock is
// pretended and it has no note, as one that has only been rehearsed on.
func (p *program) noteClock(db *persist.DB) error {
	served, noted, err := servedFile(db)
	if err != nil {
		return err
	}
	this := served
	if p.setting("clock") == "" {
		this, err = identify(p.setting("db"))
	}
	if err != nil || noted && this == served {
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

func servedFile(db *persist.DB) (served fileIdentity, noted bool, err error) {
	err = db.View(func(tx *persist.Tx) error {
		note, found, err := tx.Get(servedBucket, servedKey)
		if err != nil || !found {
			return err
		}
		noted = true
		return json.Unmarshal(note.JSON, &served)
	})
	return served, noted, err
}
