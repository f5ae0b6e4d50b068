package persist

import (
	"bytes"
	"fmt"

	"github.com/parlor-mud/parlor/persist/internal/pages"
)

// Salvage copies every value that can be read into a new store, tightly packed,
// and mends a key or a bucket's name that has one flipped bit. It calls report
// with a line for each fault, and returns how many values it copied.
func (r *Reader) Salvage(into *DB, report func(line string)) (values int, err error) {
	from, err := readSnapshot(r.file)
	if err != nil {
		return 0, err
	}
	s := &salvage{walker: from.walker, into: into, report: report}
	if from.torn != nil {
		report(from.torn.Error())
	}
	for _, fault := range from.faults {
		report(fault.Error())
	}
	if _, err := from.format(); err != nil {
		report(err.Error())
	}
	if from.walker.Astray {
		from.buckets = append(from.buckets, from.walker.StrayBuckets()...)
	}
	for _, b := range from.buckets {
		s.places = append(s.places, s.placeOf(b))
	}
	for i, b := range from.buckets {
		if err := s.bucket(b, s.places[i]); err != nil {
			return 0, err
		}
	}
	if err := s.strays(); err != nil {
		return 0, err
	}
	err = s.flush()
	return s.values, err
}

type salvage struct {
	walker *pages.Walker
	places []place
	into   *DB
	report func(line string)

	batch     []found
	batchSize int
	values    int
}

type found struct {
	bucket, key string
	value       Value
}

func (s *salvage) placeOf(b pages.Bucket) place {
	p := placeOf(b.Name, b.Sequence)
	if p.unsealed || p.seal == seal(b.Sequence) {
		return p
	}
	if name := mend([]byte(b.Name), func(name []byte) bool { return sealOf(string(name)) == seal(b.Sequence) }); name != nil {
		s.report(fmt.Sprintf("mended: the bucket %.60q is %s again", b.Name, name))
		return placeOf(string(name), b.Sequence)
	}
	return placeOf(b.Name, 0) // the seal is what is damaged, so it tells nothing
}

// mend returns what fits and is one bit away from damaged, or nil.
func mend(damaged []byte, fits func([]byte) bool) []byte {
	const longest = 1 << 10 // the cost is the square of the length
	trial := bytes.Clone(damaged)
	for bit := range 8 * min(len(trial), longest) {
		trial[bit/8] ^= 1 << (bit % 8)
		if fits(trial) {
			return trial
		}
		trial[bit/8] = damaged[bit/8]
	}
	return nil
}

func (s *salvage) bucket(b pages.Bucket, p place) error {
	report := func(fault pages.Fault) { s.report(fmt.Sprintf("damaged: in %.60s, %v", p.name, fault)) }
	s.walker.Sound = func(key, raw []byte) bool {
		_, err := p.decode(key, raw)
		return err == nil
	}
	return s.walker.Values(b, report, func(key, raw []byte) error {
		value, err := p.decode(key, raw)
		if err == nil {
			return s.keep(p.name, key, value)
		}
		if _, _, elsewhere := s.identify(key, raw); elsewhere {
			s.walker.Astray = true // a wrong pointer led here
			return nil
		}
		if value, whole := decode(labelOn(raw), raw); whole {
			if right := mend(key, func(key []byte) bool { return p.seal.label(key) == labelOn(raw) }); right != nil {
				s.report(fmt.Sprintf("mended: %s %.200q is %.200q again", p.name, key, right))
				return s.keep(p.name, right, value)
			}
		}
		s.report(fmt.Sprintf("lost: %.60s %.200q", p.name, key))
		return nil
	})
}

// identify finds a value's bucket by its label.
func (s *salvage) identify(key, raw []byte) (bucket string, value Value, ok bool) {
	for _, p := range s.places {
		if l := p.seal.label(key); l == labelOn(raw) {
			value, ok = decode(l, raw)
			return p.name, value, ok
		}
	}
	return "", Value{}, false
}

// strays takes the values from live pages that no sound pointer leads to.
func (s *salvage) strays() error {
	if !s.walker.Astray {
		return nil
	}
	rescued := 0
	s.walker.Sound = nil
	err := s.walker.StrayValues(func(key, raw []byte) error {
		bucket, value, ok := s.identify(key, raw)
		if !ok {
			s.report(fmt.Sprintf("lost: %.200q, whose bucket is not known", key))
			return nil
		}
		rescued++
		return s.keep(bucket, key, value)
	})
	if rescued > 0 {
		s.report(fmt.Sprintf("mended: values found in pages that had come adrift: %d", rescued))
	}
	return err
}

func (s *salvage) keep(bucket string, key []byte, value Value) error {
	if isFormat(bucket, key) {
		s.values++ // the new store has its own
		return nil
	}
	s.batch = append(s.batch, found{bucket, string(key), Value{value.Version, bytes.Clone(value.JSON)}})
	s.batchSize += len(key) + len(value.JSON) + bookkeeping
	if s.batchSize < bulkBatch {
		return nil
	}
	return s.flush()
}

func (s *salvage) flush() error {
	batch := s.batch
	s.batch, s.batchSize = nil, 0
	return s.into.Update(func(tx *Tx) error {
		for _, f := range batch {
			if _, taken, _ := tx.Get(f.bucket, f.key); taken {
				continue
			}
			if err := tx.Put(f.bucket, f.key, f.value); err != nil {
				return err
			}
			tx.last.bolt.FillPercent = 0.9
			s.values++
		}
		return nil
	})
}
