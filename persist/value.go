package persist

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
)

// A Value is JSON with the version of its shape. JSON that comes from the store
// is valid only until its transaction ends, and must not be changed.
type Value struct {
	Version int
	JSON    []byte
}

// bbolt has no checksum for data pages, so a stored value is its label, a sum,
// and a body: the version as a uvarint, and the JSON. The label is a CRC-32 of the
// bucket and key, and the sum carries that CRC on through the body. Having both
// tells a damaged key from a damaged value, and says which key it was.
//
// In format 1 there is no label, and the sum starts from 0.
const sumSize = 4

type label uint32

func checksum(from uint32, data []byte) uint32 { return crc32.Update(from, crc32.IEEETable, data) }

// A seal marks a bucket whose values all have labels, and guards its name. It is
// kept as the bucket's sequence number, which is 0 in format 1.
type seal uint64

func sealOf(bucket string) seal {
	return 0xffff<<32 | seal(checksum(0, append([]byte(bucket), 0)))
}

func (s seal) label(key []byte) label { return label(checksum(uint32(s), key)) }

// isFormat picks out the value that stays in format 1, for every release to read.
func isFormat(bucket string, key []byte) bool {
	return bucket == formatBucket && string(key) == formatKey
}

func (v Value) encode(l label) []byte {
	raw := make([]byte, 2*sumSize, 2*sumSize+binary.MaxVarintLen32+len(v.JSON))
	raw = append(binary.AppendUvarint(raw, uint64(v.Version)), v.JSON...)
	binary.BigEndian.PutUint32(raw, uint32(l))
	binary.BigEndian.PutUint32(raw[sumSize:], checksum(uint32(l), raw[2*sumSize:]))
	return raw
}

func (v Value) encodeUnlabelled() []byte { return v.encode(0)[sumSize:] }

// labelOn returns the label that a stored value carries, right or wrong.
func labelOn(raw []byte) label {
	if len(raw) < sumSize {
		return 0
	}
	return label(binary.BigEndian.Uint32(raw))
}

// decode returns the value if its sum is right for that label.
func decode(l label, raw []byte) (Value, bool) { return decodeSummed(l, raw[min(len(raw), sumSize):]) }

func decodeUnlabelled(raw []byte) (Value, bool) { return decodeSummed(0, raw) }

func decodeSummed(l label, raw []byte) (Value, bool) {
	if len(raw) > sumSize && binary.BigEndian.Uint32(raw) == checksum(uint32(l), raw[sumSize:]) {
		if version, n := binary.Uvarint(raw[sumSize:]); n > 0 {
			return Value{int(version), raw[sumSize+n:]}, true
		}
	}
	return Value{}, false
}

// A place is a bucket as far as reading and writing its values goes.
type place struct {
	name     string
	seal     seal
	unsealed bool // some values may have no label yet
}

func placeOf(bucket string, sequence uint64) place {
	return place{bucket, sealOf(bucket), sequence == 0}
}

func (p place) encode(key []byte, value Value) []byte {
	if isFormat(p.name, key) {
		return value.encodeUnlabelled()
	}
	return value.encode(p.seal.label(key))
}

func (p place) decode(key, raw []byte) (Value, error) {
	if l := p.seal.label(key); l == labelOn(raw) {
		if value, ok := decode(l, raw); ok {
			return value, nil
		}
	}
	if p.unsealed || isFormat(p.name, key) {
		if value, ok := decodeUnlabelled(raw); ok {
			return value, nil
		}
	}
	if _, ok := decode(labelOn(raw), raw); ok {
		return Value{}, p.damaged(key, "the key is not the one that was stored")
	}
	return Value{}, p.damaged(key, "wrong checksum")
}

func (p place) damaged(key []byte, why string) error {
	return fmt.Errorf("%.60s %.200q is %w: %s", p.name, key, ErrDamaged, why)
}
