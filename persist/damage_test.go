package persist_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/persist"
)

type address struct{ bucket, key string }

// churn makes random writes and deletions, small and large, and keeps a model of them.
func churn(t testing.TB, db *persist.DB, random *rand.Rand, model map[address]string, writes, keys int) {
	t.Helper()
	deleting := random.IntN(100)
	must(t, db.Update(func(tx *persist.Tx) (err error) {
		for range writes {
			at := address{"big", fmt.Sprint("key", random.IntN(keys))}
			size := []int{1, 1, 30, 30, 30, 300, 300, 5000}[random.IntN(8)]
			if random.IntN(4) == 0 {
				at, size = address{fmt.Sprint("small", random.IntN(24)), fmt.Sprint("key", random.IntN(5))}, 60
			}
			if random.IntN(120) < deleting {
				delete(model, at)
				err = errors.Join(err, tx.Delete(at.bucket, at.key))
			} else {
				model[at] = fmt.Sprint(random.Int(), strings.Repeat("x", random.IntN(size)))
				err = errors.Join(err, tx.Put(at.bucket, at.key, value(model[at])))
			}
		}
		return err
	}))
}

func exported(t testing.TB, db *persist.DB) map[address]string {
	t.Helper()
	var out bytes.Buffer
	must(t, db.Export(&out))
	values := map[address]string{}
	for line := range bytes.Lines(out.Bytes()) {
		var v struct {
			Bucket, Key string
			Value       json.RawMessage
		}
		must(t, json.Unmarshal(line, &v))
		if v.Bucket != "persist" {
			values[address{v.Bucket, v.Key}] = strings.Trim(string(v.Value), `"`)
		}
	}
	return values
}

// salvaged returns what can be saved from a file, and the report.
func salvaged(t testing.TB, path string) (values map[address]string, report string) {
	t.Helper()
	r, err := persist.OpenReader(path)
	must(t, err)
	db, _ := fresh(t)
	_, err = r.Salvage(db, func(line string) { report += line + "\n" })
	must(t, errors.Join(err, r.Close()))
	values = exported(t, db)
	must(t, db.Close())
	return values, report
}

func check(path string) error {
	r, err := persist.OpenReader(path)
	if err != nil {
		return err
	}
	_, err = r.Check()
	return errors.Join(err, r.Close())
}

func write(t testing.TB, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "db")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func TestASoundFileIsNeverCalledDamaged(t *testing.T) {
	t.Parallel()
	db, _ := fresh(t)
	random, model := rand.New(rand.NewPCG(1, 1)), map[address]string{}
	for round := range 120 {
		churn(t, db, random, model, []int{1, 20, 4000}[round%3], 6000)
		if values, err := db.Check(); err != nil || values != len(model)+1 {
			t.Fatalf("round %d: %d values of %d, %v", round, values, len(model)+1, err)
		}
	}
}

func TestCheckSeesOneMomentWhileUpdatesGoOn(t *testing.T) {
	t.Parallel()
	db, _ := fresh(t)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range 150 {
			if err := put(db, fmt.Sprint(i%40), strings.Repeat("x", 30*i)); err != nil {
				t.Error(err)
			}
		}
	}()
	for {
		if _, err := db.Check(); err != nil {
			t.Error(err)
		}
		select {
		case <-done:
			return
		default:
		}
	}
}

// usedFile has branches, long values, buckets with no page of their own, and free pages.
func usedFile(t testing.TB) (data []byte, model map[address]string) {
	db, _ := fresh(t)
	random, model := rand.New(rand.NewPCG(2, 2)), map[address]string{}
	for range 12 {
		churn(t, db, random, model, 60, 120)
	}
	var out bytes.Buffer
	must(t, db.Backup(&out))
	return out.Bytes(), model
}

func TestAFlippedBitIsFoundOrHarmless(t *testing.T) {
	t.Parallel()
	const flips = 400
	good, model := usedFile(t)
	random, pageSize, found := rand.New(rand.NewPCG(3, 3)), os.Getpagesize(), 0
	for range flips {
		// Most flips go where the structure is: at the start of a page.
		at := pageSize*random.IntN(len(good)/pageSize) + random.IntN([]int{16, 64, 256, pageSize}[random.IntN(4)])
		bit := byte(1) << random.IntN(8)
		t.Run(fmt.Sprintf("byte %d bit %#x", at, bit), func(t *testing.T) {
			data := slices.Clone(good)
			data[at] ^= bit
			path := write(t, data)
			damage := check(path)
			if damage != nil {
				found++
				expectSalvage(t, path, model)
			}
			if !bytes.Equal(read(t, path), data) {
				t.Error("the file was changed")
			}
			db, err := persist.Open(path)
			if err != nil {
				if damage == nil || !errors.Is(err, persist.ErrDamaged) {
					t.Errorf("check gives %v, but Open %v", damage, err)
				}
				return
			}
			defer func() { must(t, db.Close()) }()
			expectTheTruthOrAnError(t, db, model, damage != nil)
		})
	}
	if found < flips/5 {
		t.Errorf("only %d flips were found", found)
	}
}

// A longer name that starts earlier ends in the same place, and so could pass for the right one.
func TestSalvageKeepsABucketsNameWhenItsPlaceOrLengthIsWrong(t *testing.T) {
	t.Parallel()
	db, _ := fresh(t)
	model := map[address]string{{"apples", "a"}: "red", {"pears", "p"}: "green", {"quinces", "q"}: "yellow"}
	for at, v := range model {
		must(t, db.Update(func(tx *persist.Tx) error { return tx.Put(at.bucket, at.key, value(v)) }))
	}
	var out bytes.Buffer
	must(t, db.Backup(&out))
	const header, element, place, length = 16, 16, 4, 8
	buckets := len(model) + 1
	list := bytes.Index(out.Bytes(), []byte("apples")) - buckets*element
	if list%os.Getpagesize() != header {
		t.Fatalf("the list of buckets is not at %d", list)
	}
	for i := range buckets {
		for _, field := range []int{place, length} {
			for bit := range 8 {
				data := slices.Clone(out.Bytes())
				data[list+i*element+field] ^= 1 << bit
				if saved, report := salvaged(t, write(t, data)); !maps.Equal(saved, model) {
					t.Errorf("bucket %d, byte %d, bit %d: saved %q:\n%s", i, field, bit, saved, report)
				}
			}
		}
	}
}

// bbolt may copy a small bucket to the heap, where it would then search other memory.
func TestASmallBucketThatPointsOutsideItselfIsNotSearched(t *testing.T) {
	t.Parallel()
	db, _ := fresh(t)
	must(t, errors.Join(put(db, "first", "1"), put(db, "second", "2"), put(db, "third", "3")))
	var out bytes.Buffer
	must(t, db.Backup(&out))
	const element = 16
	table := bytes.Index(out.Bytes(), []byte("first")) - 3*element
	for field, at := range map[string]int{"count": table - 6, "last key's place": table + 2*element + 5} {
		data := slices.Clone(out.Bytes())
		data[at] ^= 4
		must(t, open(t, write(t, data)).View(func(tx *persist.Tx) error {
			if _, found, err := tx.Get("b", "first"); found || !errors.Is(err, persist.ErrDamaged) {
				t.Errorf("with a wrong %s, a search gives %v, %v", field, found, err)
			}
			return nil
		}))
	}
}

func expectSalvage(t *testing.T, path string, model map[address]string) {
	t.Helper()
	saved, report := salvaged(t, path)
	if strings.Contains(report, "out of date") {
		return // there is no telling a wrong pointer from a wrong free list
	}
	for at, got := range saved {
		if got != model[at] {
			t.Errorf("%v was made up:\n%s", at, report)
		}
	}
	// A value can be a whole small bucket.
	if lost := len(model) - len(saved); lost > 5 || lost > 0 && !strings.Contains(report, "lost") {
		t.Errorf("%d values are gone:\n%s", lost, report)
	}
}

// expectTheTruthOrAnError reads every value, and then writes every one.
func expectTheTruthOrAnError(t *testing.T, db *persist.DB, model map[address]string, damaged bool) {
	t.Helper()
	allow := func(err error) {
		if err != nil && (!damaged || !errors.Is(err, persist.ErrDamaged)) {
			t.Fatal(err)
		}
	}
	model = maps.Clone(model)
	for range 2 {
		must(t, db.View(func(tx *persist.Tx) error {
			for at, want := range model {
				got, _, err := tx.Get(at.bucket, at.key)
				allow(err)
				if err == nil && !bytes.Equal(got.JSON, value(want).JSON) {
					t.Fatalf("%v is %.30q, with no error", at, got.JSON)
				}
			}
			return nil
		}))
		written := maps.Clone(model)
		err := db.Update(func(tx *persist.Tx) error {
			for at := range model {
				if tx.Put(at.bucket, at.key, value(model[at]+"!")) == nil {
					written[at] += "!"
				}
			}
			return nil
		})
		allow(err)
		if err == nil {
			model = written
		}
	}
}

func TestAChangedKeyIsNotCalledMissing(t *testing.T) {
	db, path := fresh(t)
	must(t, errors.Join(put(db, "alice", "hers"), put(db, "zed", "his"), db.Close()))
	path = write(t, bytes.ReplaceAll(read(t, path), []byte("alice"), []byte("alicd")))
	if err := check(path); !errors.Is(err, persist.ErrDamaged) || !strings.Contains(err.Error(), `"alicd" is damaged: the key`) {
		t.Errorf("check: %v", err)
	}
	if saved, report := salvaged(t, path); saved[address{"b", "alice"}] != "hers" || len(saved) != 2 {
		t.Errorf("salvaged %v:\n%s", saved, report)
	}
	db = open(t, path)
	if err := put(db, "alice", "a newcomer's"); !errors.Is(err, persist.ErrDamaged) {
		t.Errorf("taking the key: %v", err)
	}
	must(t, put(db, "bob", "all else works"))
}

func TestATornHeaderCostsAtMostTheLastCommit(t *testing.T) {
	db, path := fresh(t)
	must(t, errors.Join(put(db, "k", "earlier"), put(db, "k", "last"), db.Close()))
	var outcomes []string
	for page := range 2 {
		data := read(t, path)
		clear(data[page*os.Getpagesize():][:48])
		saved, report := salvaged(t, write(t, data))
		outcomes = append(outcomes, saved[address{"b", "k"}])
		if !strings.Contains(report, "the last commit") {
			t.Errorf("the report: %s", report)
		}
	}
	slices.Sort(outcomes)
	if !slices.Equal(outcomes, []string{"earlier", "last"}) {
		t.Errorf("got %v", outcomes)
	}
}

func TestCheckKeepsWritesFromDamageThatCameWhileOpen(t *testing.T) {
	db, path := fresh(t)
	must(t, put(db, "k", "marker"+strings.Repeat("x", 2000)))
	page := bytes.Index(read(t, path), []byte("marker")) / os.Getpagesize()
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	_, err = f.WriteAt([]byte{0x40, 0, 0, 0x40}, int64(page*os.Getpagesize()+12)) // a thousand million more pages
	must(t, errors.Join(err, f.Close()))

	if _, err := db.Check(); !errors.Is(err, persist.ErrDamaged) || !strings.Contains(err.Error(), "wrong length") {
		t.Fatalf("check: %v", err)
	}
	if err := put(db, "k", "new"); !errors.Is(err, persist.ErrDamaged) {
		t.Errorf("writing to the page: %v", err)
	}
	must(t, db.Update(func(tx *persist.Tx) error {
		kept, _, err := tx.Get("b", "k")
		return errors.Join(err, tx.Put("other", "k", kept))
	}))
}
