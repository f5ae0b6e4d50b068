package dropin

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// pollEvery is how often the folder is read. A change counts once two readings
// agree, so a file that is being copied is left alone.
const pollEvery = 500 * time.Millisecond

// A folder keeps the engine's shelf in step with the files in it.
type folder struct {
	path     string
	shelf    rules.Shelf
	loader   loader
	lastGood lastGood
	log      *slog.Logger

	life      context.Context
	stop      context.CancelFunc
	loadTurns chan struct{} // few, so that compiling leaves room for play

	mu         sync.Mutex
	loadEnded  sync.Cond
	loads      int // under way
	files      map[string]*file
	stock      map[string]*version // by id
	strays     []string            // the names in the folder that are no game's
	unreadable error
}

// A file is what is known of one name in the folder.
type file struct {
	name        string
	seen, tried fs.FileInfo // at the last reading and the last load; nil if it was not there
	cancelLoad  func()      // set while it is loading

	running *version
	waiting *version // sound, but held back, or another file has its id
	hash    string   // of its last content, which may not be the running one

	problem         error // why its last content is not running
	lastGoodProblem error // why its last good version is not running in its place
	retryPause      time.Duration
	retryAt         time.Time
}

func newFolder(path string, shelf rules.Shelf, log *slog.Logger) *folder {
	f := &folder{path: path, shelf: shelf, log: log, files: map[string]*file{}, stock: map[string]*version{}}
	f.life, f.stop = context.WithCancel(context.Background())
	f.loadTurns = make(chan struct{}, max(2, runtime.GOMAXPROCS(0)/2))
	f.loadEnded.L = &f.mu
	return f
}

// open loads what is there, before any player comes. The files that played when the
// server last ran go first, so that no other takes their ids or their places.
func (f *folder) open() {
	f.mu.Lock()
	defer f.mu.Unlock()
	found, ok := f.read()
	if !ok {
		return
	}
	if err := removeAllBut(f.lastGood.path, func(name string) bool { return found[name] != nil }); err != nil {
		f.log.Error("cannot delete the last good version of a removed game file", "error", err.Error())
	}
	for _, playedBefore := range []bool{true, false} {
		for _, file := range f.sorted() {
			if file.tried == nil && playedBefore == (f.lastGood.hash(file.name) != "") {
				file.seen = found[file.name]
				f.startLoad(file, fileChanged)
			}
		}
		f.awaitLoads()
	}
	f.sweepCache()
}

// watch follows the folder, if there is one, until ctx is done, and then closes it.
func (f *folder) watch(ctx context.Context) {
	defer f.close()
	go f.warm()
	var ticks <-chan time.Time
	if f.path != "" {
		ticks = time.Tick(pollEvery)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			f.mu.Lock()
			f.scan(false)
			f.mu.Unlock()
		}
	}
}

func (f *folder) close() {
	f.stop()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.awaitLoads()
	for _, file := range f.files {
		file.stopWaiting()
		if file.running != nil {
			file.running.Retire()
		}
	}
	for _, v := range f.stock {
		v.Retire()
	}
	f.loader.cache.close()
}

// warm starts an instance of each guest that came from the cache, one at a time.
func (f *folder) warm() {
	f.mu.Lock()
	var versions []*version
	for _, file := range f.files {
		if file.running != nil {
			versions = append(versions, file.running)
		}
	}
	f.mu.Unlock()
	for _, v := range versions {
		v.Warm(f.life)
	}
}

// reload reads every file now, and returns why any is not running.
func (f *folder) reload() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.scan(true)
	f.awaitLoads()
	problems := []error{f.unreadable}
	for _, file := range f.sorted() {
		if file.problem != nil {
			problems = append(problems, fmt.Errorf("%s: %w", file.name, file.problem))
		}
	}
	return errors.Join(problems...)
}

// The methods below need the folder's lock.

// scan acts on each change that has held since the last scan or, with now, on every file.
func (f *folder) scan(now bool) {
	found, ok := f.read()
	if !ok || f.life.Err() != nil {
		return
	}
	removed := false
	for _, file := range f.sorted() {
		info := found[file.name]
		steady := now || unchanged(info, file.seen)
		file.seen = info
		switch {
		case !steady:
		case info == nil:
			f.remove(file)
			removed = true
		case !unchanged(info, file.tried):
			f.startLoad(file, fileChanged)
		case file.cancelLoad != nil:
		case now:
			f.startLoad(file, rereading)
		case f.isRetryDue(file):
			f.startLoad(file, retrying)
		}
	}
	f.installWaiting()
	if removed {
		f.sweepCache()
	}
}

// read lists the folder, and makes an entry for each new name in it.
func (f *folder) read() (found map[string]fs.FileInfo, ok bool) {
	found, strays, err := listGames(f.path)
	for _, name := range strays {
		if _, known := slices.BinarySearch(f.strays, name); !known {
			f.log.Info("a file is left alone, since a game's name ends in .js or .wasm", "file", name)
		}
	}
	f.strays = strays
	if err != nil && f.unreadable == nil {
		f.log.Error("cannot read the games folder, so its games stay as they are", "error", err.Error())
	}
	f.unreadable = err
	for name := range found {
		if f.files[name] == nil {
			f.files[name] = &file{name: name}
		}
	}
	return found, err == nil
}

func (f *folder) awaitLoads() {
	for f.loads > 0 {
		f.loadEnded.Wait()
	}
}

func (f *folder) sorted() []*file {
	var files []*file
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		files = append(files, f.files[name])
	}
	return files
}

// sweepCache waits for a time when every file has been read, and so all hashes are known.
func (f *folder) sweepCache() {
	if f.loads > 0 || f.life.Err() != nil {
		return
	}
	used := map[string]bool{}
	for _, file := range f.files {
		if file.tried == nil {
			return
		}
		used[file.hash] = true
		if file.running != nil {
			used[file.running.hash] = true
		}
	}
	f.loader.cache.sweep(used)
}
