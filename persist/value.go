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

// A stored value is a big-endian CRC-32 of the rest, the version as a uvarint,
// and the JSON. The checksum is there because bbolt has none for data pages.
const checksumSize = 4

func (v Value) encode() []byte {
	raw := make([]byte, checksumSize, checksumSize+binary.MaxVarintLen32+len(v.JSON))
	raw = append(binary.AppendUvarint(raw, uint64(v.Version)), v.JSON...)
	binary.BigEndian.PutUint32(raw, crc32.ChecksumIEEE(raw[checksumSize:]))
	return raw
}

func decode(bucket, key string, raw []byte) (Value, error) {
	if len(raw) > checksumSize && binary.BigEndian.Uint32(raw) == crc32.ChecksumIEEE(raw[checksumSize:]) {
		if version, n := binary.Uvarint(raw[checksumSize:]); n > 0 {
			return Value{int(version), raw[checksumSize+n:]}, nil
		}
	}
	return Value{}, fmt.Errorf("%s %q is %w: wrong checksum", bucket, key, ErrDamaged)
}
