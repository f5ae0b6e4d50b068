package dropin

import (
	"context"
	"errors"
	"path/filepath"
	"time"
)

// A refused file is tried again after a pause that doubles, since the fault may have
// been the machine's: a read error, no room for a process, or too much load.
const (
	firstRetryPause   = time.Second
	longestRetryPause = 5 * time.Minute
	// restAfterLoad times a failed load's length is added, so that one that is slow
	// to fail takes little of the machine.
	restAfterLoad = 10
)

// A loadCause is why a file is being loaded.
type loadCause int

const (
	fileChanged loadCause = iota
	rereading             // at the operator's word
	retrying              // after a refusal
)

// startLoad loads a file in the background, in place of any load of it that is under
// way. The caller holds the folder's lock.
func (f *folder) startLoad(file *file, cause loadCause) {
	if file.cancelLoad != nil {
		file.cancelLoad()
	}
	if cause != retrying { // so a refusal is logged afresh
		file.problem, file.retryPause = nil, 0
	}
	// The context is also the life of the version's instances, so only a load that is
	// overtaken or comes to nothing is cancelled.
	ctx, cancel := context.WithCancel(f.life)
	file.tried, file.cancelLoad = file.seen, cancel
	f.loads++
	go func() {
		f.loadTurns <- struct{}{}
		began := time.Now()
		v, hash, err := f.load(ctx, file, cause)
		<-f.loadTurns

		f.mu.Lock()
		defer f.mu.Unlock()
		if ctx.Err() == nil {
			file.cancelLoad, file.hash = nil, hash
			file.putOffRetry(time.Since(began))
			f.finishLoad(file, v, err)
		} else if v != nil {
			v.Retire()
		}
		if v == nil || (v != file.running && v != file.waiting) {
			cancel()
		}
		f.loads--
		if f.loads == 0 && f.life.Err() == nil {
			f.installWaiting()
			f.sweepCache()
		}
		f.loadEnded.Broadcast()
	}()
}

// load reads a file and makes a version of it. It returns neither a version nor an
// error if the one that is running will do.
func (f *folder) load(ctx context.Context, file *file, cause loadCause) (v *version, hash string, err error) {
	if ctx.Err() != nil {
		return nil, "", ctx.Err()
	}
	c, err := readGame(filepath.Join(f.path, file.name), f.loader.fileSize)
	old := f.previousVersion(ctx, file, c.hash)
	if err != nil {
		return nil, "", err
	}
	if old != nil && old.hash == c.hash && (old.SetAside() == nil || cause != fileChanged) {
		return nil, c.hash, nil
	}
	v, err = f.loader.load(ctx, file.name, c)
	if err != nil {
		return nil, c.hash, err
	}
	saved := f.lastGood.hash(file.name)
	replaces := old != nil || (saved != "" && saved != c.hash)
	if replaces || f.loader.authoring {
		if err := v.Try(ctx); err != nil {
			v.Retire()
			return nil, c.hash, err
		}
	}
	return v, c.hash, nil
}

// previousVersion returns the version of a file that is running, or nil. If there is
// none, and the file is no longer what last played, it first puts that back. So a
// replacement fares the same whether or not the server has restarted.
func (f *folder) previousVersion(ctx context.Context, file *file, newHash string) *version {
	f.mu.Lock()
	running := file.running
	f.mu.Unlock()
	saved := f.lastGood.hash(file.name)
	if running != nil || saved == "" || saved == newHash {
		return running
	}
	var v *version
	c, err := f.lastGood.read(file.name, saved, f.loader.fileSize)
	if err == nil {
		v, err = f.loader.load(f.life, file.name, c)
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil && ctx.Err() == nil && file.running == nil {
		err = f.install(file, v)
	}
	if v != nil && v != file.running {
		v.Retire()
	}
	file.lastGoodProblem = err
	return file.running
}

func (f *folder) finishLoad(file *file, v *version, err error) {
	file.stopWaiting()
	switch {
	case err != nil:
		f.refuse(file, err)
	case v != nil:
		f.offer(file, v)
	default:
		file.problem = nil
		f.saveLastGood(file)
	}
}

func (file *file) putOffRetry(loadTook time.Duration) {
	file.retryPause = min(max(2*file.retryPause, firstRetryPause), longestRetryPause)
	file.retryAt = time.Now().Add(file.retryPause + restAfterLoad*loadTook)
}

// isRetryDue leaves out a file that is waiting, which needs no loading.
func (f *folder) isRetryDue(file *file) bool {
	switch {
	case file.problem == nil || file.waiting != nil:
		return false
	case f.loader.authoring: // what it prints as it fails would be shown again and again
		return false
	case errors.Is(file.problem, errFull):
		return f.gamesBeside(file) < mostGames
	}
	return time.Now().After(file.retryAt)
}
