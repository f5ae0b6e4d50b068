package dropin

import (
	"cmp"
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A file is held back while its id has the records of a game with another title.

// A recordsChoice is what an admin wants done with those records.
type recordsChoice string

const (
	keepRecords  recordsChoice = "keep"
	clearRecords recordsChoice = "clear"
)

// asStranger returns nil unless err is a reason to hold a file back.
func asStranger(err error) *rules.Stranger {
	stranger, _ := errors.AsType[*rules.Stranger](err)
	return stranger
}

// shelve holds nothing back from an author, who may change a title at any save.
func (f *folder) shelve(v *version) error {
	game := v.Game()
	game.Info.Poster = cmp.Or(v.poster, game.Info.Poster)
	if f.loader.authoring {
		if err := f.shelf.Keep(v.id, game.Info.Title); err != nil {
			return err
		}
	}
	return f.shelf.Put(game)
}

// letIn installs the file that is held back under an id, and returns why it had been.
func (f *folder) letIn(id string, choice recordsChoice, admin string) (*rules.Stranger, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	file, err := f.heldBack(id)
	if err != nil {
		return nil, err
	}
	stranger := asStranger(file.problem)
	if choice == keepRecords {
		err = f.shelf.Keep(id, stranger.Title)
	} else {
		err = f.clear(stranger)
	}
	if err != nil {
		return nil, err
	}
	f.log.Warn("a held-back game file is let in", "admin", admin, "records", string(choice),
		"file", file.name, "game", id, "title", stranger.Title, "old_title", stranger.OldTitle)
	f.offer(file, file.waiting)
	f.sweepCache()
	return stranger, file.problem
}

// heldBack returns the one file that is held back under an id, or else a refusal.
// The caller holds the folder's lock.
func (f *folder) heldBack(id string) (*file, error) {
	f.installWaiting() // so that no reason is out of date
	var held []*file
	var names []string
	for _, file := range f.sorted() {
		if stranger := asStranger(file.problem); stranger != nil && stranger.ID == id {
			held = append(held, file)
			names = append(names, file.name)
		}
	}
	switch {
	case len(held) == 0:
		return nil, text.Refuse(text.Strf("No file is held back under the id %.40s. See ", id), text.Cmd(commandName), text.Str("."))
	case len(held) > 1:
		return nil, text.Refusef("%s are held back under that id. Remove all but one first.", text.List(names, "and"))
	}
	return held[0], nil
}

// clear has any old version off the shelf while its records are deleted.
func (f *folder) clear(stranger *rules.Stranger) error {
	f.shelf.Remove(stranger.ID)
	err := f.shelf.Clear(stranger.ID, stranger.Title)
	if holder := f.holderOf(stranger.ID); err != nil && holder != nil {
		return errors.Join(err, f.shelf.Put(holder.running.Game()))
	} else if err != nil {
		f.vacate(stranger.ID)
	}
	return err
}
