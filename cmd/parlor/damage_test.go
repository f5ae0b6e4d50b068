//go:build unix

package main

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/persist"
)

// store writes to the site's database while no server has it.
func (s *site) store(bucket, key, json string) {
	s.t.Helper()
	db, err := persist.Open(s.path("parlor.db"))
	must(s.t, err)
	must(s.t, db.Update(func(tx *persist.Tx) error { return tx.Put(bucket, key, persist.Value{Version: 1, JSON: []byte(json)}) }))
	must(s.t, db.Close())
}

func (s *site) pad(size int) { s.store("test.padding", "x", strconv.Quote(strings.Repeat("x", size))) }

func TestABadDatabaseIsNamedAndLeftAlone(t *testing.T) {
	s := newSite(t)
	s.pad(100_000)
	s.ok("backup", "good.db")
	good, page := s.read("good.db"), os.Getpagesize()
	s.store("persist", "format", "99")
	for name, c := range map[string]struct{ content, want string }{
		"emptied":    {"", "the file is empty"},
		"stub":       {good[:100], "bad.db: damaged"},
		"no headers": {strings.Repeat("\x00", 2*page) + good[2*page:], "bad header"},
		"foreign":    {strings.Repeat("Dear diary. ", 4000), "not a Parlor database"},
		"newer":      {s.read("parlor.db"), "newer release"},
	} {
		s.write("bad.db", c.content)
		for _, command := range []string{
			"serve", "play", "check", "export", "backup copy.db", "repair new.db", "world export", "admin grant Ada",
		} {
			s.fails(c.want, append(strings.Fields(command), "--db", "bad.db")...)
		}
		if s.read("bad.db") != c.content {
			t.Errorf("%s: the file was changed", name)
		}
	}
	s.holdsOnly("bad.db", "good.db", "parlor.db")

	for name, content := range map[string]string{
		"truncated":  good[:len(good)/2],
		"bad header": strings.Repeat("\x00", page) + good[page:],
		"bad pages":  good[:2*page] + strings.Repeat("\xa5", len(good)-2*page),
	} {
		s.write("bad.db", content)
		for command, want := range map[string]string{
			"serve": "parlor repair", "admin grant Ada": "parlor repair", "check": "parlor repair",
			"export": "all that can be read was exported", "backup copy.db": "copy.db.damaged",
		} {
			s.fails(want, append(strings.Fields(command), "--db", "bad.db")...)
		}
		if s.read("bad.db") != content {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

func TestALockWithNoServerBehindItIsNamed(t *testing.T) {
	s := newSite(t)
	db, err := persist.Open(s.path("parlor.db"))
	must(t, err)
	s.fails("parlor.db: locked", "check")
	s.fails("stop that one first", "play")
	must(t, db.Close())
}

func TestOneDamagedRecordIsFoundAndKept(t *testing.T) {
	s := newSite(t)
	v := s.serve()
	v.join("Ada")
	v.join("Bob")
	v.stop()
	s.ok("backup", "copy.db")
	good := s.read("copy.db")
	s.write("parlor.db", strings.ReplaceAll(good, `"name":"Ada"`, `"name":"Adx"`))

	s.fails(`"ada" is damaged`, "check")
	v = s.serve()
	has(t, v.join("Bob").do("look"), "Exits:")
	s.fails(`"ada" is damaged`, "check")
	s.fails("copy.db.damaged", "backup", "copy.db")
	if s.read("copy.db") != good {
		t.Error("a damaged copy replaced a good one")
	}
	export, _, code := s.run("", "export")
	has(t, export, `"key":"ada","damaged":`, `"name":"Bob"`)
	if code != 1 {
		t.Errorf("export: exit %d", code)
	}
}

// A limit on the size of files stands in for a full disk, and needs no privilege.
func TestAFullDiskStopsSavingAndLosesNothing(t *testing.T) {
	s := newSite(t)
	s.withFileLimit(4096).fails("cannot create it", "serve")
	s.holdsOnly()

	v := s.serve()
	v.join("Ada")
	v.stop()
	v = s.withFileLimit(len(s.read("parlor.db"))).serve("--metrics", "127.0.0.1:0")
	s.ok("admin", "grant", "Ada")
	ada, saved := v.join("Ada"), 0
	for ; ; saved++ {
		reply := ada.do(fmt.Sprintf("ban 192.0.2.%d %s", saved, strings.Repeat("x", 900)))
		if !strings.Contains(reply, "is banned") {
			has(t, reply, "may not have been saved")
			break
		}
	}
	has(t, ada.do("say still here"), "still here")
	if status, _ := v.get("/healthz"); status != http.StatusServiceUnavailable || v.metric("parlor_saving") != 0 {
		t.Errorf("/healthz gives %d on a full disk", status)
	}
	s.fails("saving has stopped", "check")
	v.stop()
	has(t, v.log.String(), "level=ERROR", "file too large")

	s.ok("check")
	if got := strings.Count(s.ok("export"), "192.0.2."); got != saved {
		t.Errorf("%d writes were acknowledged and %d kept", saved, got)
	}
}
