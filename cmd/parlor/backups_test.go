//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

const todaysBackup = "safe/parlor.db.daily-2027-01-15"

// serveWithBackups returns once the log has the first one's outcome.
func (s *site) serveWithBackups(outcome string) *server {
	s.t.Helper()
	v := s.serve("--backups", "safe", "--metrics", "127.0.0.1:0")
	eventually(s.t, "a backup was tried", func() bool { return strings.Contains(v.log.String(), `msg="back`) })
	has(s.t, v.log.String(), outcome)
	return v
}

func TestDailyBackupsArePrivateAndARestartRenewsTheDays(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.serveWithBackups("backed up")
	has(t, v.welcome, "Backups safe")
	s.isPrivate(todaysBackup)
	if info, err := os.Stat(s.path("safe")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the folder: %v, %v", info, err)
	}
	if v.metric("parlor_backup_failures_total") != 0 || v.metric("parlor_backup_last_success_timestamp_seconds") < 1800014400 {
		t.Error("the metrics do not show a success by the server's clock")
	}
	v.join("Alice")
	v.stop()
	lacks(t, s.ok("export", "--db", todaysBackup), "Alice")
	s.serveWithBackups("backed up").stop()
	has(t, s.ok("export", "--db", todaysBackup), "Alice")
}

func TestDailyBackupsOfADamagedDatabaseDisplaceNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.feed("look\n", "play", "--name", "Alice", "--clock", "2027-01-15T12:00:00Z")
	s.feed(password+"\n", "admin", "passwd", "Alice")
	s.ok("admin", "grant", "Alice")
	s.store("test.note", "x", `"sound as a bell"`)
	s.serveWithBackups("backed up").stop()
	good := s.read(todaysBackup)
	s.spoil("sound as a bell", "sound as a bull")
	v := s.serveWithBackups(`level=ERROR msg="backup failed"`)
	if s.read(todaysBackup) != good {
		t.Error("the good backup was replaced")
	}
	s.isPrivate("safe/parlor.db.daily.damaged")
	if v.metric("parlor_backup_failures_total") != 1 || v.metric("parlor_backup_last_success_timestamp_seconds") != 0 {
		t.Error("the metrics do not show the failure")
	}
	c, err := v.dial()
	must(t, err)
	_, err = c.Write([]byte("Alice\r\n" + password + "\r\nquit\r\n"))
	must(t, err)
	has(t, c.rest(), "The last backup failed: the database is damaged")
}

func TestDailyBackupsComeOnlyFromServe(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.env = []string{"PARLOR_BACKUPS=safe"}
	s.feed("look\n", "play")
	s.ok("admin", "grant", "Local")
	s.ok("world", "export")
	s.ok("repair", "new.db")
	s.holdsOnly("new.db", "parlor.db")
}
