package persist

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/persist/internal/pages"
)

// A snapshot is one commit, read page by page and not through bbolt.
type snapshot struct {
	file    *pages.File
	walker  *pages.Walker
	buckets []pages.Bucket
	torn    error   // one header is bad
	faults  []error // damage to what every commit relies on
	// condemn, if set, hears of each bucket that is not safe to use as it is.
	condemn func(bucket string, v *verdict)
}

func readSnapshot(f *os.File) (*snapshot, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, withoutPath(err)
	}
	file, err := pages.Open(f, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%w: %w; restore a backup", ErrDamaged, err)
	}
	s := &snapshot{file: file, walker: file.Walker()}
	fault := func(format string, args ...any) {
		s.faults = addFault(s.faults, fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...)))
	}
	if file.Torn {
		s.torn = fmt.Errorf("%w: one bad header of two, so the last commit, a moment's changes, may be lost", ErrDamaged)
	}
	if file.Size > info.Size() {
		fault("cut short at %d of %d bytes", info.Size(), file.Size)
	}
	if file.BadFreeList != nil {
		fault("%v", file.BadFreeList)
	}
	s.buckets = s.walker.Buckets(func(f pages.Fault) { fault("in the list of buckets, %v", f) })
	for _, b := range s.buckets {
		if b.Sequence != 0 && seal(b.Sequence) != sealOf(b.Name) {
			fault("the name of the bucket %.60q has a wrong checksum", b.Name)
		}
	}
	return s, nil
}

// format returns the number of a format that this release reads.
func (s *snapshot) format() (int, error) {
	i := slices.IndexFunc(s.buckets, func(b pages.Bucket) bool { return b.Name == formatBucket })
	if i < 0 && len(s.faults) == 0 {
		return 0, errors.New("not a Parlor database: it has no format number")
	}
	var stored string
	if i >= 0 {
		_ = s.file.Walker().Values(s.buckets[i], func(pages.Fault) {}, func(key, raw []byte) error {
			if value, ok := decodeUnlabelled(raw); ok && isFormat(formatBucket, key) {
				stored = string(value.JSON)
			}
			return nil
		})
	}
	switch number, _ := strconv.Atoi(stored); {
	case stored == "":
		return 0, fmt.Errorf("%w: its format number is unreadable", ErrDamaged)
	case number < 1 || number > format:
		return 0, fmt.Errorf("%w: it has format %s and this one reads format %d", ErrNewer, stored, format)
	default:
		return number, nil
	}
}

// walk visits every value, and goes on past damage, which it reports at the end.
// A damaged value is visited as the zero Value.
func (s *snapshot) walk(visit func(bucket string, key, raw []byte, value Value) error) error {
	var faults []error
	if s.torn != nil {
		faults = append(faults, s.torn)
	}
	faults = append(faults, s.faults...)
	if _, err := s.format(); err != nil {
		faults = append(faults, err)
	}
	for _, b := range s.buckets {
		v, p := &verdict{}, placeOf(b.Name, b.Sequence)
		report := func(fault pages.Fault) { faults = addFault(faults, v.fault(b.Name, fault)) }
		err := s.walker.Values(b, report, func(key, raw []byte) error {
			value, err := p.decode(key, raw)
			if err != nil {
				faults = addFault(faults, err)
				v.value(p, key, raw)
			}
			return visit(b.Name, key, raw, value)
		})
		if err != nil {
			return err
		}
		if s.condemn != nil && (v.broken != nil || v.hidden != nil) {
			s.condemn(b.Name, v)
		}
	}
	if unmet := s.walker.Unmet(); unmet > 0 {
		faults = addFault(faults, fmt.Errorf("%w: pages that are neither in use nor free: %d", ErrDamaged, unmet))
	}
	return errors.Join(faults...)
}

func (s *snapshot) check() (values int, err error) {
	err = s.walk(func(string, []byte, []byte, Value) error {
		values++
		return nil
	})
	return values, err
}

func (s *snapshot) backup(w io.Writer) error {
	if _, damage := s.check(); damage != nil {
		return s.file.Copy(w)
	}
	return s.file.CopyLive(w)
}

func (s *snapshot) export(w io.Writer) error {
	type line struct {
		Bucket  string          `json:"bucket"`
		Key     string          `json:"key"`
		Version int             `json:"version,omitempty"`
		Value   json.RawMessage `json:"value,omitempty"`
		Damaged []byte          `json:"damaged,omitempty"`
	}
	out := bufio.NewWriter(w)
	lines := json.NewEncoder(out)
	err := s.walk(func(bucket string, key, raw []byte, value Value) error {
		if value.JSON != nil {
			raw = nil
		}
		return lines.Encode(line{bucket, string(key), value.Version, value.JSON, raw})
	})
	return errors.Join(err, out.Flush())
}

// addFault keeps a report short enough to read.
func addFault(faults []error, fault error) []error {
	const most = 50
	switch {
	case len(faults) < most:
		return append(faults, fault)
	case len(faults) == most:
		return append(faults, errors.New("and more"))
	}
	return faults
}
