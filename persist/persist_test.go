package persist_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor-mud/parlor/persist"
)

func open(t testing.TB, path string) *persist.DB {
	t.Helper()
	db, err := persist.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func fresh(t testing.TB) (*persist.DB, string) {
	path := filepath.Join(t.TempDir(), "test.db")
	return open(t, path), path
}

func value(s string) persist.Value { return persist.Value{Version: 1, JSON: []byte(strconv.Quote(s))} }

func put(db *persist.DB, key, s string) error {
	return db.Update(func(tx *persist.Tx) error { return tx.Put("b", key, value(s)) })
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents lists bucket "b" as key=value.
func contents(t testing.TB, db *persist.DB) (pairs []string) {
	t.Helper()
	must(t, db.View(func(tx *persist.Tx) error {
		return tx.Keys("b", "", func(key string) bool {
			v, _, err := tx.Get("b", key)
			must(t, err)
			pairs = append(pairs, key+"="+strings.Trim(string(v.JSON), `"`))
			return true
		})
	}))
	return pairs
}

func TestFailedUpdateIsUndoneAloneWithinItsBatch(t *testing.T) {
	db, path := fresh(t)
	must(t, errors.Join(put(db, "changed", "old"), put(db, "deleted", "old")))
	var order []int // only the writer appends
	var updates sync.WaitGroup
	const n = 90
	for i := range n {
		updates.Go(func() {
			err := db.Update(func(tx *persist.Tx) error {
				count, _, _ := tx.Get("c", "count")
				next := len(count.JSON) + 1
				tx.AfterCommit(func() { order = append(order, next) })
				err := tx.Put("c", "count", persist.Value{Version: 1, JSON: bytes.Repeat([]byte("1"), next)})
				if i%3 == 0 {
					return err
				}
				err = errors.Join(tx.Put("b", "changed", value("x")), tx.Put("b", "changed", value("y")),
					tx.Delete("b", "deleted"), tx.Put("b", "added", value("x")))
				if i%3 == 1 {
					panic("oops")
				}
				return errors.Join(err, errors.New("refused"))
			})
			if (err == nil) != (i%3 == 0) {
				t.Errorf("update %d: %v", i, err)
			}
		})
	}
	updates.Wait()
	if len(order) != n/3 || !slices.IsSorted(order) || order[len(order)-1] != n/3 {
		t.Errorf("after-commit calls came as %v", order)
	}
	must(t, db.Close())
	if got := contents(t, open(t, path)); !slices.Equal(got, []string{"changed=old", "deleted=old"}) {
		t.Errorf("got %v", got)
	}
}

func TestVersionsAndSnapshots(t *testing.T) {
	db, _ := fresh(t)
	must(t, db.Update(func(tx *persist.Tx) error { return tx.Put("b", "k", persist.Value{Version: 2, JSON: []byte("2")}) }))
	if err := put(db, "k", "older"); !errors.Is(err, persist.ErrNewer) {
		t.Errorf("overwriting a newer value: %v", err)
	}
	if err := db.View(func(tx *persist.Tx) error { return tx.Put("b", "j", value("x")) }); err == nil {
		t.Error("a view could write")
	}
	must(t, db.Close())
	if put(db, "j", "x") == nil {
		t.Error("a closed store took a write")
	}
}

func TestBadFilesAreRefusedAndKept(t *testing.T) {
	db, path := fresh(t)
	for i := range 20 {
		must(t, put(db, fmt.Sprint(i), strings.Repeat("x", 2000)))
	}
	if _, err := persist.Open(path); !errors.Is(err, persist.ErrLocked) || !strings.Contains(err.Error(), path) {
		t.Errorf("opening twice: %v", err)
	}
	snapshot := func() []byte { var b bytes.Buffer; must(t, db.Backup(&b)); return b.Bytes() }
	good := snapshot()
	flipped := func(at int) []byte { b := slices.Clone(good); b[at] ^= 1; return b }
	must(t, db.Update(func(tx *persist.Tx) error {
		return tx.Put("persist", "format", persist.Value{Version: 1, JSON: []byte("4")})
	}))
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":         {nil, persist.ErrDamaged},
		"cut in half":   {good[:len(good)/2], persist.ErrDamaged},
		"cut to a page": {good[:os.Getpagesize()], persist.ErrDamaged},
		"text":          {bytes.Repeat([]byte("hello\n"), 9000), persist.ErrDamaged},
		"first header":  {flipped(40), persist.ErrDamaged},
		"second header": {flipped(os.Getpagesize() + 40), persist.ErrDamaged},
		"zeroed pages":  {append(slices.Clone(good[:2*os.Getpagesize()]), make([]byte, len(good))...), persist.ErrDamaged},
		"newer":         {snapshot(), persist.ErrNewer},
	} {
		bad := filepath.Join(t.TempDir(), "bad.db")
		must(t, os.WriteFile(bad, c.data, 0o600))
		if _, err := persist.Open(bad); !errors.Is(err, c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want one line with %v", name, err, c.want)
		}
		if after, _ := os.ReadFile(bad); !bytes.Equal(after, c.data) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

func TestDamagedValueIsFoundAndKept(t *testing.T) {
	db, path := fresh(t)
	must(t, errors.Join(put(db, "hurt", "precious"), put(db, "well", "fine")))
	if values, err := db.Check(); values != 3 || err != nil {
		t.Fatalf("checking a good store: %d values, %v", values, err)
	}
	must(t, db.Close())
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte("precious"), []byte("precioux")), 0o600))

	db = open(t, path)
	if err := put(db, "hurt", "new"); !errors.Is(err, persist.ErrDamaged) {
		t.Errorf("overwriting damage: %v", err)
	}
	must(t, put(db, "well", "better"))
	if _, err := db.Check(); !errors.Is(err, persist.ErrDamaged) || !strings.Contains(err.Error(), `b "hurt"`) {
		t.Errorf("check: %v", err)
	}
	var export strings.Builder
	err = db.Export(&export)
	if got := export.String(); !errors.Is(err, persist.ErrDamaged) || !strings.Contains(got, `"key":"hurt","damaged":"`) ||
		!strings.Contains(got, `{"bucket":"b","key":"well","version":1,"value":"better"}`) {
		t.Errorf("export: %v\n%s", err, got)
	}
}

func TestEveryZeroedPageIsReportedOrHarmless(t *testing.T) {
	db, _ := fresh(t)
	for i := range 12 {
		must(t, put(db, fmt.Sprint(i), strings.Repeat("x", 900)))
	}
	want := contents(t, db)
	var good bytes.Buffer
	must(t, db.Backup(&good))
	reported, size := 0, os.Getpagesize()
	for at := 2 * size; at < good.Len(); at += size {
		data, path := slices.Clone(good.Bytes()), filepath.Join(t.TempDir(), "db")
		clear(data[at : at+size])
		must(t, os.WriteFile(path, data, 0o600))
		db, err := persist.Open(path)
		if err == nil {
			_, err = db.Check()
			if err == nil && !slices.Equal(contents(t, db), want) {
				t.Errorf("page at %d: data changed, yet the check passed", at)
			}
			must(t, db.Close())
		}
		if errors.Is(err, persist.ErrDamaged) {
			reported++
		} else if err != nil {
			t.Errorf("page at %d: %v", at, err)
		}
	}
	if reported == 0 {
		t.Error("no damage was found")
	}
}

func ExampleDB_Update() {
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	db, err := persist.Open(filepath.Join(dir, "example.db"))
	if err != nil {
		panic(err)
	}
	defer func() { _ = db.Close() }()

	err = db.Update(func(tx *persist.Tx) error {
		tx.AfterCommit(func() { fmt.Println("on disk") })
		return tx.Put("scores", "alice", persist.Value{Version: 1, JSON: []byte("4")})
	})
	fmt.Println(err)
	// Output:
	// on disk
	// <nil>
}

// The clock is a bubble's, so the seconds that these take are only pretended.
func TestAStuckUpdateCostsOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, _ := fresh(t)
		var late error
		var others sync.WaitGroup
		err := db.Update(func(tx *persist.Tx) error {
			must(t, tx.Put("b", "before", value("outer")))
			tx.AfterCommit(func() { t.Error("a failed update was announced") })
			others.Go(func() { must(t, put(db, "bystander", "x")) })
			must(t, put(db, "nested", "x"))
			late = tx.Put("b", "after", value("outer"))
			return nil
		})
		others.Wait()
		for _, err := range []error{err, late} {
			if err == nil || !strings.Contains(err.Error(), "must not call Update") {
				t.Errorf("got %v", err)
			}
		}
		must(t, db.Update(func(tx *persist.Tx) error {
			tx.AfterCommit(func() { must(t, put(db, "told", "x")) })
			return tx.Put("b", "committed", value("x"))
		}))
		if got := contents(t, db); !slices.Equal(got, []string{"bystander=x", "committed=x", "nested=x", "told=x"}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestASlowUpdateIsNotTakenForAStuckOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, _ := fresh(t)
		must(t, db.Update(func(tx *persist.Tx) error {
			time.Sleep(time.Minute) // with nobody waiting
			return tx.Put("b", "alone", value("x"))
		}))
		var waiting sync.WaitGroup
		must(t, db.Update(func(tx *persist.Tx) error {
			waiting.Go(func() { must(t, put(db, "waited", "x")) })
			for range 20 {
				time.Sleep(3 * time.Second)
				must(t, tx.Put("b", "working", value("x")))
			}
			return nil
		}))
		waiting.Wait()
		if got := contents(t, db); len(got) != 3 {
			t.Errorf("got %v", got)
		}
	})
}
