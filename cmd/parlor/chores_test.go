//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestChoresWorkWithTheServerUpOrDown(t *testing.T) {
	for _, state := range []string{"running", "stopped", "killed"} {
		t.Run(state, func(t *testing.T) {
			s := newSite(t)
			s.dir = s.path(strings.Repeat("too long for a socket ", 6))
			must(t, os.Mkdir(s.dir, 0o700))
			v := s.serve()
			v.join("Ada")
			switch state {
			case "stopped":
				v.stop()
			case "killed":
				v.signal(syscall.SIGKILL)
			}
			has(t, s.ok("check"), "ok")
			has(t, s.ok("admin", "grant", "ADA"), "Ada is now an admin")
			has(t, s.feed("a new pass\xe9word\r\n", "admin", "passwd", "ada"), "Ada has a new password")
			s.fails("no player called Bob", "admin", "grant", "Bob")
			s.fails("no password was given", "admin", "passwd", "Ada")
			s.withFileLimit(4096).fails("no backup was written to copy.db: file too large", "backup", "copy.db")
			s.ok("backup", "copy.db")
			s.write("piped.db", s.ok("backup", "-"))
			export := s.ok("export")
			has(t, export, `"name":"Ada","admin":true`)
			for line := range strings.Lines(export) {
				if !json.Valid([]byte(line)) {
					t.Errorf("not JSON: %s", line)
				}
			}
			for _, backup := range []string{"copy.db", "piped.db"} {
				if got := s.ok("--db", backup, "export"); got != export {
					t.Errorf("%s holds:\n%s\nwant:\n%s", backup, got, export)
				}
			}

			if state != "running" {
				v = s.serve()
			}
			ada := v.joinWith("Ada", "a new pass\xe9word")
			has(t, ada.do("announce tea"), "Announcement")
			must(t, os.Symlink("parlor.db", s.path("link.db")))
			s.ok("admin", "--db", "link.db", "revoke", "Ada")
			has(t, ada.do("announce tea"), "Only an admin")
		})
	}
}

func TestChoresNeverCreateADatabase(t *testing.T) {
	s := newSite(t)
	for _, chore := range []string{
		"check", "export", "world export --db parlor.db", "repair new.db", "backup copy.db", "admin grant Ada", "admin passwd Ada",
	} {
		s.fails("parlor.db: there is no such file", strings.Fields(chore)...)
	}
	s.holdsOnly()
}

func TestBackupReplacesOnlyWhatItShould(t *testing.T) {
	s := newSite(t)
	ada := s.serve().join("Ada")
	s.serve("--db", "other.db")
	must(t, os.Symlink("parlor.db", s.path("soft")))
	must(t, os.Link(s.path("parlor.db"), s.path("hard")))
	must(t, syscall.Mkfifo(s.path("pipe"), 0o600))
	for target, want := range map[string]string{
		"./parlor.db": "the database itself", "soft": "the database itself", "hard": "the database itself",
		"other.db": "a running server", ".": "a folder", "pipe": "not an ordinary file", "absent/copy.db": "no such file",
	} {
		s.fails(want, "backup", target)
	}
	has(t, ada.do("look"), "Exits:")

	must(t, os.WriteFile(s.path("copy.db"), []byte("yesterday's"), 0o644))
	s.withFileLimit(4096).fails("no backup was written to copy.db: file too large", "backup", "copy.db")
	has(t, s.read("copy.db"), "yesterday's")
	s.ok("backup", "copy.db")
	if info, err := os.Stat(s.path("copy.db")); err != nil || info.Mode() != 0o600 || info.Size() < 4096 {
		t.Errorf("the copy: %v, %v", info, err)
	}
	s.holdsOnly("copy.db", "hard", "other.db", "other.db.sock", "parlor.db", "parlor.db.sock", "pipe", "soft")
}

func TestAStalledBackupHoldsNobodyUp(t *testing.T) {
	s := newSite(t)
	s.pad(4 << 20) // more than a socket and a pipe can hold
	v := s.serve()
	backup := s.command("backup", "-")
	out, err := backup.StdoutPipe()
	must(t, err)
	must(t, backup.Start())
	_, err = out.Read(make([]byte, 1))
	must(t, err)

	ada := v.join("Ada")
	for width := 40; width < 60; width++ {
		has(t, ada.do(fmt.Sprint("set width ", width)), fmt.Sprint(width))
	}
	v.stop() // closing the database waits for every open transaction
	must(t, out.Close())
	if backup.Wait() == nil {
		t.Error("a backup that was cut short exited 0")
	}
}
