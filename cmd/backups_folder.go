package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const dailyBackups, weeklyBackups = 7, 4

// A backupFolder holds one database's daily backups, perhaps among other files.
type backupFolder struct{ dir, db string }

// stem begins the backups' names, which are unlike any that an operator would give.
func (f backupFolder) stem() string { return filepath.Base(f.db) + ".daily" }

func (f backupFolder) path(day time.Time) string {
	return filepath.Join(f.dir, f.stem()+"-"+day.Format(time.DateOnly))
}

// add writes a day's backup, and returns its path.
func (f backupFolder) add(ctx context.Context, day time.Time, copyTo copier) (string, error) {
	// One name for damaged copies, or they would fill the disk while nothing is pruned.
	file := backupFile{target: f.path(day), draft: "." + f.stem() + ".draft", damaged: filepath.Join(f.dir, f.stem()+".damaged")}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot back up to %s: %w", f.dir, errors.Unwrap(err))
	}
	if err := vetTarget(file.target, f.db); err != nil {
		return "", fmt.Errorf("cannot back up to %s: %w", file.target, err)
	}
	drafts, _ := f.endings(file.draft) // prune reports a folder that cannot be listed
	for _, number := range drafts {
		if number != "" && strings.Trim(number, "0123456789") == "" {
			_ = os.Remove(filepath.Join(f.dir, file.draft+number)) // one that stays must not stop the backup
		}
	}
	_, err := file.write(ctx, copyTo)
	return file.target, err
}

// prune leaves out dates after today. They come of a wrong clock, then or now,
// and would crowd out today's.
func (f backupFolder) prune(today time.Time) error {
	dates, err := f.endings(f.stem() + "-")
	var days []time.Time
	for _, date := range dates {
		if day, err := time.Parse(time.DateOnly, date); err == nil && date <= today.Format(time.DateOnly) {
			days = append(days, day)
		}
	}
	for _, day := range surplus(days) {
		err = errors.Join(err, os.Remove(f.path(day)))
	}
	if err != nil {
		return fmt.Errorf("%s was written, but older ones cannot be deleted: %w", f.path(today), err)
	}
	return nil
}

// endings returns, in order, the rest of each ordinary file's name that has a prefix.
func (f backupFolder) endings(prefix string) (endings []string, err error) {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), prefix); ok && entry.Type().IsRegular() {
			endings = append(endings, rest)
		}
	}
	return endings, err
}

// surplus picks what to delete from days, which are oldest first. It goes by
// count and not by age, so that an outage or a jump of the clock costs none.
func surplus(days []time.Time) []time.Time {
	extra := len(days) - dailyBackups - weeklyBackups
	if extra <= 0 {
		return nil
	}
	older := slices.Clone(days[:len(days)-dailyBackups])
	firsts := slices.CompactFunc(slices.Clone(older), sameWeek)
	weekly := firsts[max(0, len(firsts)-weeklyBackups):]
	return slices.DeleteFunc(older, func(day time.Time) bool { return slices.Contains(weekly, day) })[:extra]
}

func sameWeek(a, b time.Time) bool {
	yearA, weekA := a.ISOWeek()
	yearB, weekB := b.ISOWeek()
	return yearA == yearB && weekA == weekB
}
