// Package calendar counts the days to which puzzles belong.
package calendar

import (
	"strings"
	"time"
)

// grace is how long after midnight yesterday's attempt still counts.
const grace = time.Hour

// A Day is a calendar date, as days since 1970. Counting dates, not hours, is
// what keeps daylight saving out of streaks. It is stored as "2027-01-15".
type Day int

const secondsPerDay = 24 * 60 * 60

func dayOf(t time.Time) Day {
	year, month, date := t.Date()
	return Day(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Parse reads a year, a month and a day, with hyphens, slashes, dots or spaces.
func Parse(typed string) (Day, bool) {
	parts := strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune("-/. ", r) })
	t, err := time.Parse("2006-1-2", strings.Join(parts, "-"))
	return dayOf(t), err == nil
}

func (d Day) String() string { return d.Format(time.DateOnly) }

// MarshalText implements encoding.TextMarshaler.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Day) UnmarshalText(date []byte) error {
	t, err := time.Parse(time.DateOnly, string(date))
	*d = dayOf(t)
	return err
}

// Monday returns the first day of d's week. Day 0 was a Thursday.
func (d Day) Monday() Day { return d - (d+3)%7 }

// A Page is what the calendar says at one moment.
type Page struct {
	Today Day
	// OldestRanked is the earliest day whose attempts still count. The days before
	// it are the archive.
	OldestRanked Day
}

// NextTurn returns when the page that is at a time gives way to another.
func NextTurn(now time.Time) time.Time {
	year, month, date := now.Date()
	if graceEnds := time.Date(year, month, date, 0, 0, 0, 0, now.Location()).Add(grace); graceEnds.After(now) {
		return graceEnds
	}
	if midnight := time.Date(year, month, date+1, 0, 0, 0, 0, now.Location()); midnight.After(now) {
		return midnight
	}
	return now.Add(time.Minute) // summer time has skipped midnight
}

// At returns the page for a time, in that time's zone.
func At(now time.Time) Page { return Page{dayOf(now), dayOf(now.Add(-grace))} }

// Month returns the first and the last day of d's month.
func (d Day) Month() (first, last Day) {
	year, month, _ := d.time().Date()
	return dayOf(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)), dayOf(time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC))
}

// Format is as [time.Time.Format].
func (d Day) Format(layout string) string { return d.time().Format(layout) }

func (d Day) time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }
