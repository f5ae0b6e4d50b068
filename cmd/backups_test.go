package cmd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/cmd/internal/config"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/persist"
)

// patience only keeps a broken test from hanging.
const patience = time.Minute

// A backedUp is a running server in Tokyo, whose clock stands still until it is set.
type backedUp struct {
	*host
	t        *testing.T
	clock    atomic.Int64
	outcomes chan string
}

func serveBackedUp(t *testing.T, dir, now string) *backedUp {
	s := &backedUp{t: t, outcomes: make(chan string, 100)}
	s.setTime(now)
	p := &program{values: config.Values{"listen": {Text: "127.0.0.1:0"}, "timezone": {Text: "Asia/Tokyo"}}}
	must(t, p.install([]mud.Module{telnet.Module()}))
	db, err := persist.Open(filepath.Join(t.TempDir(), "club.db"))
	must(t, err)
	s.host, err = p.start(mud.Options{
		DB: db, Log: slog.New(slog.NewTextHandler(s, nil)), Now: func() time.Time { return time.Unix(s.clock.Load(), 0) },
	})
	must(t, err)
	await := s.backups.start(t.Context(), backupFolder{dir: dir, db: "club.db"})
	stopped := make(chan error)
	go func() {
		s.server.Run(t.Context())
		await()
		stopped <- db.Close()
	}()
	t.Cleanup(func() { must(t, <-stopped) })
	return s
}

// Write takes the server's log.
func (s *backedUp) Write(record []byte) (int, error) {
	if bytes.Contains(record, []byte(`msg="back`)) {
		s.outcomes <- string(record)
	}
	return len(record), nil
}

func (s *backedUp) setTime(inTokyo string) {
	now, err := time.Parse(time.DateTime+"Z07", inTokyo+":00+09")
	must(s.t, err)
	s.clock.Store(now.Unix())
}

func (s *backedUp) nextOutcome(want string) {
	s.t.Helper()
	select {
	case got := <-s.outcomes:
		if !strings.Contains(got, want) {
			s.t.Fatalf("no %q in %s", want, got)
		}
	case <-time.After(patience):
		s.t.Fatalf("waiting for %q: no backup was tried", want)
	}
}

func (s *backedUp) isWarned(name string) bool {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.server.Addr("listen").String())
	must(s.t, err)
	defer func() { _ = conn.Close() }()
	must(s.t, conn.SetDeadline(time.Now().Add(patience)))
	fmt.Fprintf(conn, "%s\r\ncorrect horse\r\nquit\r\n", name)
	seen, err := io.ReadAll(conn)
	must(s.t, err)
	if !bytes.Contains(seen, []byte("Goodbye, "+name)) {
		s.t.Fatalf("%s did not get in:\n%s", name, seen)
	}
	return bytes.Contains(seen, []byte("The last backup failed"))
}

// fortnightOfBackups returns a folder with one for each day from 1 to 14 January 2027.
func fortnightOfBackups(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for day := 1; day <= 14; day++ {
		touch(t, filepath.Join(dir, fmt.Sprintf("club.db.daily-2027-01-%02d", day)))
	}
	return dir
}

func TestBackupsFollowTheServersCalendar(t *testing.T) {
	dir := fortnightOfBackups(t)
	others := []string{
		"club-2020-01-01.db", "other.db.daily-2020-01-01", "club.db.daily-2020-01-01.gz", "club.db.daily-2020-13-01",
		"club.db.daily-2099-01-01", ".parlor-backup123", ".other.db.daily.draft123", ".club.db.daily.draft-notes",
	}
	for _, name := range append(others, ".club.db.daily.draft123") {
		touch(t, filepath.Join(dir, name))
	}
	s := serveBackedUp(t, dir, "2027-01-15 23:59")
	s.nextOutcome("club.db.daily-2027-01-15")
	s.setTime("2027-01-16 00:00")
	s.nextOutcome("club.db.daily-2027-01-16")
	s.setTime("2026-06-01 12:00")
	s.nextOutcome("club.db.daily-2026-06-01")
	for _, name := range others {
		must(t, os.Remove(filepath.Join(dir, name)))
	}
	if kept := filesIn(t, dir); len(kept) != 11+1 {
		t.Errorf("kept %q", kept)
	}
}

func TestAFailedBackupPrunesNothingAndWarnsAdminsUntilARetrySucceeds(t *testing.T) {
	dir := fortnightOfBackups(t)
	obstacle := filepath.Join(dir, "club.db.daily-2027-01-15")
	must(t, os.Mkdir(obstacle, 0o700))
	s := serveBackedUp(t, dir, "2027-01-15 12:00")
	s.nextOutcome(`level=ERROR msg="backup failed"`)
	for _, name := range []string{"Alice", "Bob"} {
		_, err := s.server.SignUp(t.Context(), netip.MustParseAddr("127.0.0.1"), name, "correct horse", "", mud.Player{})
		must(t, err)
	}
	must(t, s.server.SetAdmin("Alice", true))
	if !s.isWarned("Alice") || s.isWarned("Bob") {
		t.Error("the admin should be warned, and nobody else")
	}
	if kept := filesIn(t, dir); len(kept) != 15 {
		t.Errorf("kept %q", kept)
	}
	must(t, os.Remove(obstacle))
	s.setTime("2027-01-15 12:30")
	s.nextOutcome("backed up")
	if s.isWarned("Alice") {
		t.Error("the warning outlasted the failure")
	}
}

func TestNoBackupIsDueEarly(t *testing.T) {
	tried := time.Date(2027, 1, 15, 0, 0, 0, 0, time.UTC)
	if backupDue(tried, tried.Add(24*time.Hour-1), false) || backupDue(tried, tried.Add(29*time.Minute), true) {
		t.Error("one is due")
	}
}

func TestABackupToAStalledDiskLetsTheDatabaseClose(t *testing.T) {
	db, err := persist.Open(filepath.Join(t.TempDir(), "club.db"))
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	disk, out := io.Pipe()
	copied := make(chan error)
	go func() { copied <- (&backups{db: db}).copyTo(ctx, out) }()
	_, err = disk.Read(make([]byte, 1))
	must(t, err)
	stop()
	must(t, db.Close())
	must(t, disk.Close())
	if <-copied == nil {
		t.Error("part of a copy passed for the whole")
	}
}
