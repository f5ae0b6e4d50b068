package dropin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
)

// begin loads a file in the background, in place of any load of it that is under
// way. The caller holds the folder's lock, as for every method here but load.
func (f *folder) begin(name string, file *file, changed bool) {
	if file.cancel != nil {
		file.cancel()
	}
	// The context is also the life of the version's instances, so only a load that is
	// overtaken is cancelled.
	ctx, cancel := context.WithCancel(f.life)
	file.tried, file.cancel = file.seen, cancel
	old := file.running
	f.loads++
	go func() {
		v, hash, err := f.load(ctx, name, old, changed)
		f.mu.Lock()
		defer f.mu.Unlock()
		if ctx.Err() == nil {
			file.cancel, file.hash = nil, hash
			file.stopWaiting()
			f.finish(name, file, v, err)
		}
		if v == nil || v == old {
			cancel()
		} else if v != file.running && v != file.waiting {
			v.Retire()
		}
		if f.loads--; f.loads == 0 {
			f.seatWaiting()
			f.sweep()
		}
		f.settled.Broadcast()
	}()
}

func (f *folder) load(ctx context.Context, name string, old *version, changed bool) (v *version, hash string, err error) {
	select {
	case f.turns <- struct{}{}:
		defer func() { <-f.turns }()
	case <-ctx.Done():
		return nil, "", ctx.Err()
	}
	path := filepath.Join(f.path, name)
	wasm, hash, err := readGuest(path, f.loader.fileSize)
	if err != nil {
		return nil, "", err
	}
	if old != nil && old.hash == hash && (old.SetAside() == nil || !changed) {
		return old, hash, nil
	}
	if v, err = f.loader.load(ctx, path, wasm, hash); err == nil && (old != nil || f.loader.authoring) {
		if err = v.Try(ctx); err != nil {
			v.Retire()
			return nil, hash, err
		}
	}
	return v, hash, err
}

var errSameID = errors.New("another file has its id")

func (f *folder) finish(name string, file *file, v *version, err error) {
	if err == nil && v != file.running {
		err = f.install(name, file, v)
	}
	if errors.Is(err, errSameID) {
		file.waiting = v
	}
	if file.problem = err; err == nil {
		return
	}
	if file.running != nil {
		f.log.Error("a game file is refused, and its last version plays on", "file", name, "error", err.Error())
	} else {
		f.log.Error("a game file is refused", "file", name, "error", err.Error())
	}
}

func (f *folder) install(name string, file *file, v *version) error {
	games := 0
	for otherName, other := range f.files {
		if other == file || other.running == nil {
			continue
		}
		if games++; other.running.id == v.id {
			return fmt.Errorf("%w: %s is already the game %s", errSameID, otherName, v.id)
		}
	}
	if games >= mostFiles {
		return fmt.Errorf("the folder already has %d games, which is the limit", mostFiles)
	}
	if err := f.shelf.Put(v.Game()); err != nil {
		return err
	}
	if old := file.running; old != nil {
		if old.id != v.id {
			f.shelf.Remove(old.id)
		}
		old.Retire()
	}
	file.running = v
	f.log.Info("game loaded", "file", name, "game", v.id, "sha256", v.hash)
	return nil
}

func (f *folder) remove(name string, file *file) {
	if file.cancel != nil {
		file.cancel()
	}
	file.stopWaiting()
	delete(f.files, name)
	if file.running == nil {
		return
	}
	f.seatWaiting() // first, so that a game with another file is never away
	if !f.plays(file.running.id) {
		f.shelf.Remove(file.running.id)
	}
	file.running.Retire()
	f.log.Info("game removed; its records are kept", "file", name, "game", file.running.id)
}

func (f *folder) plays(id string) bool {
	for _, file := range f.files {
		if file.running != nil && file.running.id == id {
			return true
		}
	}
	return false
}

// seatWaiting installs each game whose id has come free.
func (f *folder) seatWaiting() {
	for _, name := range f.names() {
		if file := f.files[name]; file.waiting != nil && !f.plays(file.waiting.id) {
			v := file.waiting
			file.waiting = nil
			if f.finish(name, file, v, nil); v != file.running {
				v.Retire()
			}
		}
	}
}

func (f *file) stopWaiting() {
	if f.waiting != nil {
		f.waiting.Retire()
		f.waiting = nil
	}
}

func (f *folder) sweep() {
	used := map[string]bool{}
	for _, file := range f.files {
		if used[file.hash] = true; file.running != nil {
			used[file.running.hash] = true
		}
	}
	f.loader.cache.sweep(used)
}
