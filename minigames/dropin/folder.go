package dropin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

const (
	// pollEvery is how often the folder is read. A change counts once two readings
	// agree, so a file that is being copied is left alone.
	pollEvery = 500 * time.Millisecond
	mostFiles = 100
)

// A folder keeps the engine's shelf in step with the files in it.
type folder struct {
	path   string
	shelf  rules.Shelf
	loader loader
	log    *slog.Logger

	life  context.Context
	stop  context.CancelFunc
	turns chan struct{} // at loading, so that compiling leaves room for play

	mu         sync.Mutex
	settled    sync.Cond // signalled when a load ends
	loads      int
	files      map[string]*file
	unreadable error
}

// A file is what is known of one name in the folder.
type file struct {
	seen, tried fs.FileInfo // at the last reading and the last load; nil if it was not there
	cancel      func()      // set while it is loading

	running *version
	waiting *version // loaded, but another file has its id
	hash    string   // of its last content, which may not be the running one
	problem error    // why its last content is not running
}

// open loads what is there, before any player comes.
func (f *folder) open() {
	f.life, f.stop = context.WithCancel(context.Background())
	f.turns = make(chan struct{}, max(2, runtime.GOMAXPROCS(0)/2))
	f.settled.L = &f.mu
	_ = f.reload() // a bad file is logged, and stops no other game
}

func (f *folder) close() {
	f.stop()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.settle()
	for _, file := range f.files {
		if file.running != nil {
			file.running.Retire()
		}
	}
	f.loader.cache.close()
}

// reload reads every file now, and returns why any is not running.
func (f *folder) reload() error {
	f.scan(true)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.settle()
	problems := []error{f.unreadable}
	for _, name := range f.names() {
		if err := f.files[name].problem; err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(problems...)
}

func (f *folder) settle() {
	for f.loads > 0 {
		f.settled.Wait()
	}
}

func (f *folder) names() []string { return slices.Sorted(maps.Keys(f.files)) }

// warm starts an instance of each guest that came from the cache, one at a time.
func (f *folder) warm() {
	f.mu.Lock()
	defer f.mu.Unlock()
	var versions []*version
	for _, file := range f.files {
		if file.running != nil {
			versions = append(versions, file.running)
		}
	}
	go func() {
		for _, v := range versions {
			v.Warm(f.life)
		}
	}()
}

// scan acts on each change that has held since the last scan or, with now, on every file.
func (f *folder) scan(now bool) {
	found, err := list(f.path)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil && f.unreadable == nil {
		f.log.Error("cannot read the games folder, so its games stay as they are", "error", err.Error())
	}
	if f.unreadable = err; err != nil || f.life.Err() != nil {
		return
	}
	for name := range found {
		if f.files[name] == nil {
			f.files[name] = &file{}
		}
	}
	for _, name := range f.names() {
		file, info := f.files[name], found[name]
		steady := now || same(info, file.seen)
		switch file.seen = info; {
		case !steady:
		case info == nil:
			f.remove(name, file)
		case !same(info, file.tried):
			f.begin(name, file, true)
		case now && file.cancel == nil:
			f.begin(name, file, false)
		}
	}
}

// list leaves out hidden files, as which editors and copying programs keep their own.
func list(path string) (map[string]fs.FileInfo, error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	found := map[string]fs.FileInfo{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || !strings.EqualFold(filepath.Ext(name), ".wasm") {
			continue
		}
		if info, err := os.Stat(filepath.Join(path, name)); err == nil {
			found[name] = info
		} else if info, err := entry.Info(); err == nil { // a broken link, which loading reports
			found[name] = info
		}
	}
	return found, nil
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
