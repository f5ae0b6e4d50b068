package cmd

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

const (
	backupRetry = 30 * time.Minute
	backupGrace = 3 * time.Second // for one that is interrupted to remove its draft
)

// backups makes a backup each day, and reports how that goes.
type backups struct {
	host   *mud.Host
	db     *persist.DB
	folder backupFolder

	failure   atomic.Pointer[error] // of the last try, or nil
	failures  atomic.Uint64
	succeeded atomic.Int64 // in Unix time
}

// newBackups makes none until start, since chores and trials set up the modules too.
func newBackups(m *mud.Host, db *persist.DB) *backups {
	b := &backups{host: m, db: db}
	mud.On(m, b.warnAdmin)
	return b
}

func (b *backups) on() bool { return b.folder.dir != "" }

// start makes backups, if there is a folder, until ctx is done. After that,
// await waits for the last to stop, but not for a disk that has stalled.
func (b *backups) start(ctx context.Context, folder backupFolder) (await func()) {
	b.folder = folder
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for b.on() && ctx.Err() == nil {
			now := b.host.Now()
			b.try(ctx, now)
			b.rest(ctx, now)
		}
	}()
	return func() {
		select {
		case <-stopped:
		case <-time.After(backupGrace):
		}
	}
}

// rest watches the clock, since an alarm would not ring if that were set back.
func (b *backups) rest(ctx context.Context, tried time.Time) {
	for !backupDue(tried, b.host.Now(), b.failure.Load() != nil) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func backupDue(tried, now time.Time, failed bool) bool {
	return now.Format(time.DateOnly) != tried.Format(time.DateOnly) || failed && now.Round(0).Sub(tried).Abs() >= backupRetry
}

func (b *backups) try(ctx context.Context, now time.Time) {
	path, err := b.folder.add(ctx, now, b.copyTo)
	if err == nil {
		b.succeeded.Store(now.Unix())
		err = b.folder.prune(now)
	}
	if err == nil {
		b.failure.Store(nil)
		b.host.Log().Info("backed up", "file", path)
	} else if ctx.Err() == nil {
		b.failure.Store(&err)
		b.failures.Add(1)
		b.host.Log().Error("backup failed", "error", err.Error())
	}
}

// copyTo goes through a pipe, so that it lets go of the database once ctx is
// done, even if out has stalled. Closing the database would wait for it.
func (b *backups) copyTo(ctx context.Context, out io.Writer) error {
	reader, writer := io.Pipe()
	defer func() { _ = reader.Close() }()
	defer context.AfterFunc(ctx, func() { _ = reader.Close() })()
	go func() { writer.CloseWithError(b.db.Backup(writer)) }()
	_, err := io.Copy(out, reader)
	return err
}

func (b *backups) warnAdmin(e mud.LoggedIn) {
	if failure := b.failure.Load(); failure != nil && e.Session.Player().Admin {
		e.Session.Send(text.Envelope{Kind: text.Notice}, text.Line{}, text.Line{
			text.Near.Str("** The last backup failed: "), text.Str((*failure).Error() + "."),
		})
	}
}
