package persist

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/persist/internal/pages"
)

var errClosed = errors.New("the database is closed")

// A verdict is the damage in one bucket that a value's own checksum cannot show.
// bbolt would spread it by writing there, and would call a key missing that is not.
type verdict struct {
	broken  error          // nothing is written or listed, and nothing is surely missing
	tangled bool           // nothing is read either
	hidden  map[label]bool // values whose key has changed
	free    error          // a page in use is listed as free
}

func (v *verdict) fault(bucket string, fault pages.Fault) error {
	err := fmt.Errorf("%.60s is %w: %w", bucket, ErrDamaged, fault)
	if v.broken == nil {
		v.broken = err
	}
	if fault.Free {
		v.free = err
	}
	v.tangled = v.tangled || fault.Tangled
	return err
}

// value takes note of a value whose label does not match its key.
func (v *verdict) value(p place, key, raw []byte) {
	want, got := p.seal.label(key), labelOn(raw)
	if want == got || p.unsealed || isFormat(p.name, key) {
		return
	}
	if _, onlyTheLabel := decode(want, raw); onlyTheLabel {
		return
	}
	if _, onlyTheKey := decode(got, raw); onlyTheKey && len(v.hidden) < mostHidden {
		if v.hidden == nil {
			v.hidden = map[label]bool{}
		}
		v.hidden[got] = true
	} else if v.broken == nil {
		v.broken = p.damaged(key, "both key and value are in doubt")
	}
}

const mostHidden = 1000

// A survey holds a bucket's verdict, which is reached before its first use. Until
// then its pages stay as Open found them, whatever else is written.
type survey struct {
	once    sync.Once
	bucket  pages.Bucket
	verdict atomic.Pointer[verdict]
}

// verdictOn returns the zero verdict for a bucket that is younger than db.
func (db *DB) verdictOn(bucket string) verdict {
	s := (*db.surveys.Load())[bucket]
	if s == nil {
		return verdict{}
	}
	s.once.Do(func() {
		v, p := &verdict{}, placeOf(bucket, s.bucket.Sequence)
		err := db.opened.Walker().Values(s.bucket, func(fault pages.Fault) { _ = v.fault(bucket, fault) }, func(key, raw []byte) error {
			v.value(p, key, raw)
			if db.abandoned.Load() {
				return errClosed
			}
			return nil
		})
		if err != nil {
			v = &verdict{broken: err, tangled: true}
		} else if v.free != nil {
			db.stop(v.free)
		}
		s.bucket = pages.Bucket{}
		s.verdict.Store(v)
	})
	return *s.verdict.Load()
}

// surveyAll works in the background, so that start-up does not grow with the
// file and a player seldom waits.
func (db *DB) surveyAll() {
	for bucket := range *db.surveys.Load() {
		db.verdictOn(bucket)
	}
}

// revise acts on damage that came about after the survey.
func (db *DB) revise(bucket string, v *verdict) {
	if v.free != nil {
		db.stop(v.free)
	}
	s := &survey{}
	s.once.Do(func() { s.verdict.Store(v) })
	for {
		old := db.surveys.Load()
		surveys := maps.Clone(*old)
		surveys[bucket] = s
		if db.surveys.CompareAndSwap(old, &surveys) {
			return
		}
	}
}
