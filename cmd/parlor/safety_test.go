//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const pretended = "2031-03-01T12:00:00Z"

func TestOnlyACopyOfARealDatabaseTakesAPretendedClock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	rehearsal := s.start("--clock", "2031-03-01 12:00:00z")
	has(t, rehearsal.welcome, "Clock pretended, from 2031-03-01")
	rehearsal.stop()
	s.start("--clock", pretended).stop() // it has only ever been pretended to

	v := s.start()
	lacks(t, v.welcome, "pretended")
	v.join("Ada")
	s.ok("backup", "backup.db")
	v.stop()
	s.write("cp.db", s.read("parlor.db"))
	for _, copied := range []string{"backup.db", "cp.db", "backup.db"} {
		v := s.start("--db", copied, "--clock", pretended)
		has(t, v.join("Ada").do("whatevle start"), "2031-03-01")
		v.stop()
	}

	refuses := func(db string) {
		t.Helper()
		before := s.ok("export", "--db", db)
		for _, command := range []string{"serve", "play"} {
			s.fails("parlor backup rehearsal.db --db "+db, command, "--db", db, "--clock", pretended)
		}
		if s.ok("export", "--db", db) != before {
			t.Errorf("%s was changed", db)
		}
	}
	refuses("parlor.db")
	must(t, os.Symlink("parlor.db", s.path("link.db")))
	refuses("link.db")
	must(t, os.Rename(s.path("parlor.db"), s.path("moved.db")))
	refuses("moved.db")
	s.write("parlor.db", s.read("backup.db")) // a restore
	refuses("parlor.db")

	s.feed("", "play", "--db", "cp.db")
	refuses("cp.db")
}

func TestAnEarlierReleasesDatabaseIsCopiedBeforeAPretendedClock(t *testing.T) {
	t.Parallel()
	s := siteWith(t, format2)
	before := s.ok("export")
	v := s.start("--clock", pretended)
	has(t, v.welcome, "/parlor.db.format2")
	eventually(t, "the guest is deleted", func() bool { return !strings.Contains(s.ok("export"), `"guest":true`) })
	v.stop()
	if !strings.Contains(before, `"guest":true`) || s.ok("export", "--db", "parlor.db.format2") != before {
		t.Error("the copy must have all that the file had, with its guest")
	}
	lacks(t, s.start("--clock", pretended).welcome, "copy")
}

func TestANewDatabaseIsAnnouncedOnce(t *testing.T) {
	s := newSite(t)
	v := s.serve("--db", "mistyped.db")
	has(t, v.welcome, "Made a new database: /", "/mistyped.db")
	v.stop()
	lacks(t, s.serve("--db", "mistyped.db").welcome, "new database")

	stdout, stderr, code := s.run("", "play")
	has(t, stderr, "Made a new database: /", "/parlor.db")
	if code != 0 {
		t.Errorf("exit %d", code)
	}
	lacks(t, stdout, "new database")
	if _, stderr, _ := s.run("", "play"); stderr != "" {
		t.Errorf("the second time: %s", stderr)
	}
}

func TestACommandThatFailsConvertsNothing(t *testing.T) {
	t.Parallel()
	s := siteWith(t, format1)
	stored, export := s.read("parlor.db"), s.ok("export")
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer busy.Close()
	for command, want := range map[string]string{
		"admin grant Alcie":                      "no player called Alcie",
		"serve --timezone Mars":                  "Mars",
		"serve --listen " + busy.Addr().String(): "cannot listen",
		"play --name x1":                         "cannot play",
		"play --name Mallory":                    "cannot play",
	} {
		s.fails(want, strings.Fields(command)...)
	}
	if _, stderr, code := s.run("short\n", "admin", "passwd", "Alice"); code != 1 {
		t.Errorf("exit %d: %s", code, stderr)
	}
	s.withFileLimit(len(stored)/4).fails("a copy of parlor.db must be made", "admin", "grant", "Bob")
	s.holdsOnly("parlor.db")
	if s.read("parlor.db") != stored {
		t.Fatal("the file was changed")
	}

	s.write("parlor.db.format1", "an earlier copy")
	has(t, s.ok("admin", "grant", "Bob"), "/parlor.db.format1.2", "Bob is now an admin")
	if s.ok("export", "--db", "parlor.db.format1.2") != export || s.read("parlor.db.format1") != "an earlier copy" {
		t.Error("the copy must be the old database, and replace nothing")
	}
	s.isPrivate("parlor.db.format1.2")
	lacks(t, s.ok("admin", "revoke", "Bob"), "Converting")

	s = siteWith(t, format1)
	has(t, s.serve().welcome, "Converting the database from format 1", "/parlor.db.format1")
	has(t, s.ok("check", "--db", "parlor.db.format1"), "ok")
}

func TestAConversionThatWasKilledLeavesNoHiddenCopy(t *testing.T) {
	t.Parallel()
	s := siteWith(t, format1)
	for _, folder := range []string{".parlor.db.working-copy-1", ".other.db.working-copy-1"} {
		must(t, os.Mkdir(s.path(folder), 0o700))
		s.write(folder+"/copy", s.read("parlor.db"))
	}
	s.ok("admin", "grant", "Bob")
	s.holdsOnly(".other.db.working-copy-1", "parlor.db", "parlor.db.format1")
}

func (s *site) isPrivate(name string) {
	s.t.Helper()
	if info, err := os.Stat(s.path(name)); err != nil || info.Mode() != 0o600 {
		s.t.Errorf("%s: %v, %v", name, info, err)
	}
}

func TestABackupHoldsNothingThatWasDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.serve()
	zebedee := v.join("Zebedee")
	v.join("Ada").do("mystery save kept if dead { post flare }")
	for i := range 20 {
		has(t, zebedee.do(fmt.Sprintf("mystery save giraffe%d %s", i, strings.Repeat("set 7 "+strings.Repeat(" ", 200), 10))), "Saved")
	}
	zebedee.doAll("whatevle start", "whatevle guess zebra", "whatevle giveup")
	fmt.Fprintf(zebedee, "deleteaccount\r\n%s\r\n", password)
	has(t, zebedee.rest(), "is deleted")
	if !strings.Contains(s.read("parlor.db"), "giraffe") {
		t.Fatal("the free pages hold nothing, so this would test nothing")
	}

	for _, state := range []string{"running", "stopped"} {
		s.ok("backup", "copy.db")
		s.write("piped.db", s.ok("backup", "-"))
		for _, backup := range []string{"copy.db", "piped.db"} {
			for _, deleted := range []string{"set 7", "giraffe", "zebedee", "zebra"} {
				if strings.Contains(strings.ToLower(s.read(backup)), deleted) {
					t.Errorf("%s of a %s server holds %q", backup, state, deleted)
				}
			}
		}
		v.stop()
	}
	has(t, s.serve("--db", "piped.db").join("Ada").do("mystery save more if dead { post flare }\r\nmystery programs"), "kept", "more")
	has(t, s.ok("check", "--db", "piped.db"), "ok")
}

// The recipes run as the manual has them, under the loosest umask.
func TestTheManualsBackupRecipesHideNoFailureAndStayPrivate(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs bash")
	}
	s := newSite(t)
	v := s.serve()
	v.join("Ada")
	v.stop()
	must(t, os.Mkdir(s.path("backups"), 0o700))
	recipes := find(t, readDoc(t, "operating.md"), "(?s)## Backup and restore\n\n```sh\n(.*?)```")
	shell := *s
	shell.program = []string{"bash", "-c", `umask 0; parlor() { "$0" "$@"; }; eval "$1"`, s.program[0]}
	each := func(wantCode int) {
		t.Helper()
		for recipe := range strings.Lines(strings.ReplaceAll(recipes, "/backups/", "backups/")) {
			if _, stderr, code := shell.run("", recipe); code != wantCode {
				t.Errorf("%s: exit %d: %s", recipe, code, stderr)
			}
		}
	}
	each(0)
	made, err := filepath.Glob(s.path("backups/*"))
	must(t, err)
	if len(made) != strings.Count(recipes, "\n") {
		t.Fatalf("made %q", made)
	}
	good := map[string]string{}
	for _, path := range made {
		name := "backups/" + filepath.Base(path)
		s.isPrivate(name)
		good[name] = s.read(name)
	}

	s.write("parlor.db", strings.ReplaceAll(s.read("parlor.db"), `"name":"Ada"`, `"name":"Adx"`))
	each(1)
	for name, content := range good {
		if s.read(name) != content {
			t.Errorf("a failure replaced %s", name)
		}
	}
	for _, state := range []string{"stopped", "running"} {
		if stdout, stderr, code := s.run("", "backup", "-"); code != 1 || stdout != "" || !strings.Contains(stderr, "damaged") {
			t.Errorf("%s: exit %d, with %d bytes: %s", state, code, len(stdout), stderr)
		}
		if state == "stopped" {
			s.serve()
		}
	}
}

func TestRedirectedSecretsStayPrivate(t *testing.T) {
	s := newSite(t)
	s.feed("", "play")
	s.program = []string{"sh", "-c", `umask 0; "$0" "$@" > out`, s.program[0]}
	for _, command := range []string{"export", "backup -"} {
		s.ok(strings.Fields(command)...)
		s.isPrivate("out")
		has(t, s.read("out"), "mud.secret")
		must(t, os.Remove(s.path("out")))
	}
}
