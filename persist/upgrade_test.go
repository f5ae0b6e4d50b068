package persist_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/parlor-mud/parlor/persist"
)

func inFormat1(json string) []byte {
	body := append([]byte{1}, json...)
	return append(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body)), body...)
}

func withBolt(t testing.TB, path string, change func(*bolt.Tx) error) {
	t.Helper()
	b, err := bolt.Open(path, 0o600, nil)
	must(t, err)
	must(t, errors.Join(b.Update(change), b.Close()))
}

// format1File has a bucket "b" of that many values of 1 KB.
func format1File(t testing.TB, values int) (path string, model map[address]string) {
	model = map[address]string{{"a", "first"}: "precious", {"z", "last"}: "plain"}
	for i := range values {
		model[address{"b", strconv.Itoa(i)}] = fmt.Sprint(i, strings.Repeat("x", 1000))
	}
	path = write(t, nil)
	withBolt(t, path, func(tx *bolt.Tx) error {
		store := func(at address, json string) {
			b, err := tx.CreateBucketIfNotExists([]byte(at.bucket))
			must(t, err)
			must(t, b.Put([]byte(at.key), inFormat1(json)))
		}
		store(address{"persist", "format"}, "1")
		for at, s := range model {
			store(at, strconv.Quote(s))
		}
		return nil
	})
	return path, model
}

func TestFormat1IsReadAsItIsAndUpgradedByOpen(t *testing.T) {
	t.Parallel()
	path, model := format1File(t, 9000) // several batches
	before := read(t, path)
	must(t, check(path))
	if saved, report := salvaged(t, path); !maps.Equal(saved, model) || report != "" || !bytes.Equal(read(t, path), before) {
		t.Errorf("reading changed the file, or gave %d values of %d: %s", len(saved), len(model), report)
	}
	db := open(t, path)
	if got := exported(t, db); !maps.Equal(got, model) {
		t.Errorf("%d values of %d came through", len(got), len(model))
	}
	must(t, errors.Join(put(db, "8999", "changed"), db.Close()))
	withBolt(t, path, func(tx *bolt.Tx) error {
		if got := tx.Bucket([]byte("persist")).Get([]byte("format")); !bytes.Equal(got, inFormat1("3")) {
			t.Errorf("the first release would not see that this is newer: %q", got)
		}
		return nil
	})
	if err := check(write(t, bytes.ReplaceAll(read(t, path), []byte("first"), []byte("firsu")))); !errors.Is(err, persist.ErrDamaged) {
		t.Errorf("a changed key gives %v", err)
	}
}

func TestAnUpgradeThatWasCutShortCarriesOn(t *testing.T) {
	path, model := format1File(t, 40)
	must(t, open(t, path).Close())
	withBolt(t, path, func(tx *bolt.Tx) error { // as it was halfway through "b"
		b := tx.Bucket([]byte("b"))
		err := b.SetSequence(0)
		for at, s := range model {
			if at.bucket == "b" && at.key > "2" {
				err = errors.Join(err, b.Put([]byte(at.key), inFormat1(strconv.Quote(s))))
			}
		}
		return err
	})
	must(t, check(path))
	db := open(t, path)
	if got := exported(t, db); !maps.Equal(got, model) || len(contents(t, db)) != 40 {
		t.Errorf("%d values of %d came through", len(got), len(model))
	}
}

func TestAnUpgradeKeepsADamagedValueDamaged(t *testing.T) {
	path, _ := format1File(t, 1)
	path = write(t, bytes.ReplaceAll(read(t, path), []byte("precious"), []byte("precioux")))
	db := open(t, path)
	if _, err := db.Check(); err == nil || err.Error() != `a "first" is damaged: wrong checksum` {
		t.Errorf("check: %v", err)
	}
	must(t, db.Update(func(tx *persist.Tx) error { return tx.Put("a", "second", value("x")) }))
}

func TestDamagedPagesAreNotUpgraded(t *testing.T) {
	path, model := format1File(t, 40)
	data := read(t, path)
	data[bytes.Index(data, []byte(`"17xx`))/os.Getpagesize()*os.Getpagesize()+14] ^= 0x10
	path = write(t, data)
	if _, err := persist.Open(path); !errors.Is(err, persist.ErrDamaged) || !bytes.Equal(read(t, path), data) {
		t.Errorf("the file was changed, or Open gave %v", err)
	}
	if saved, report := salvaged(t, path); !maps.Equal(saved, model) {
		t.Errorf("%d values of %d: %s", len(saved), len(model), report)
	}
}
