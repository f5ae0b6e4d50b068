package dropin

import (
	"errors"
	"fmt"
)

// Every method in this file needs the folder's lock.

const mostGames = 100

var (
	errSameID = errors.New("another file has its id")
	errFull   = fmt.Errorf("the folder already has %d games, which is the limit", mostGames)
)

// offer installs a sound version, or else has it wait for its id, or else refuses it.
func (f *folder) offer(file *file, v *version) {
	file.waiting = nil
	err := f.install(file, v)
	switch {
	case err == nil:
		file.problem = nil
		return
	case errors.Is(err, errSameID), asStranger(err) != nil:
		file.waiting = v
	default:
		v.Retire()
	}
	f.refuse(file, err)
}

// refuse notes why a file's content does not play, and logs it if that is news.
func (f *folder) refuse(file *file, err error) {
	repeated := file.problem != nil && firstLine(file.problem) == firstLine(err)
	file.problem = err
	if repeated {
		return
	}
	message, details := "a game file is refused", []any{"file", file.name, "error", err.Error()}
	if stranger := asStranger(err); stranger != nil {
		message = "a game file is held back"
		details = append(details, "remedy", fmt.Sprintf("an admin types %[1]s keep %[2]s or %[1]s clear %[2]s", commandName, stranger.ID))
	}
	if standIn := file.standIn(); standIn != "" {
		message += ", and " + standIn
	}
	f.log.Error(message, details...)
}

// install puts a version on the shelf, in place of the file's last.
func (f *folder) install(file *file, v *version) error {
	holder := f.holderOf(v.id)
	if holder == file {
		holder = nil
	}
	if holder != nil && !holder.isAnotherGame() {
		return fmt.Errorf("%w: %s is already the game %s", errSameID, holder.name, v.id)
	}
	if holder == nil && f.gamesBeside(file) >= mostGames {
		return errFull
	}
	if err := f.shelve(v); err != nil {
		return err
	}
	if holder != nil {
		holder.running.Retire()
		holder.running = nil
		f.forgetLastGood(holder)
	}
	if old := file.running; old != nil {
		if old.id != v.id {
			f.vacate(old.id)
		}
		old.Retire()
	}
	file.running, file.lastGoodProblem = v, nil
	f.saveLastGood(file)
	f.log.Info("game loaded", "file", file.name, "game", v.id, "sha256", v.hash)
	return nil
}

// installWaiting installs each version whose id has come free of other files and other records.
func (f *folder) installWaiting() {
	for _, file := range f.sorted() {
		if file.waiting != nil && file.cancelLoad == nil {
			f.offer(file, file.waiting)
		}
	}
}

func (f *folder) remove(file *file) {
	if file.cancelLoad != nil {
		file.cancelLoad()
	}
	file.stopWaiting()
	delete(f.files, file.name)
	f.forgetLastGood(file)
	if file.running == nil {
		return
	}
	id := file.running.id
	for _, heir := range f.sorted() { // first, so that a game with another file is never away
		if heir.waiting != nil && heir.waiting.id == id {
			f.offer(heir, heir.waiting)
		}
	}
	if f.holderOf(id) == nil {
		f.vacate(id)
	}
	file.running.Retire()
	f.log.Info("game removed; its records are kept", "file", file.name, "game", id)
}

// holderOf returns the file that is running as a game, or nil.
func (f *folder) holderOf(id string) *file {
	for _, file := range f.files {
		if file.running != nil && file.running.id == id {
			return file
		}
	}
	return nil
}

// gamesBeside counts the other files that are running.
func (f *folder) gamesBeside(file *file) int {
	games := 0
	for _, other := range f.files {
		if other != file && other.running != nil {
			games++
		}
	}
	return games
}

func (f *folder) saveLastGood(file *file) {
	if file.running == nil {
		return
	}
	if err := f.lastGood.save(file.name, file.running.content); err != nil {
		f.log.Error("cannot save a game file as its last good version", "file", file.name, "error", err.Error())
	}
}

func (f *folder) forgetLastGood(file *file) {
	if err := f.lastGood.forget(file.name); err != nil {
		f.log.Error("cannot delete a game file's last good version", "file", file.name, "error", err.Error())
	}
}

// isAnotherGame reports whether a running file's content has become a sound game with
// another id. It then gives up its old id to whichever file wants it, or two files that
// have swapped names would wait on each other for ever.
func (file *file) isAnotherGame() bool {
	return file.cancelLoad == nil && file.waiting != nil && file.waiting.id != file.running.id
}

func (file *file) stopWaiting() {
	if file.waiting != nil {
		file.waiting.Retire()
		file.waiting = nil
	}
}
