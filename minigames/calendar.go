package minigames

import "time"

// grace is how long after midnight yesterday's attempt still counts.
const grace = time.Hour

// A day is a calendar date, as days since 1970. Counting dates, not hours, is
// what keeps daylight saving out of streaks. It is stored as "2027-01-15".
type day int

const secondsPerDay = 24 * 60 * 60

// dayOf returns the date that t has in its own zone.
func dayOf(t time.Time) day {
	year, month, date := t.Date()
	return day(time.Date(year, month, date, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func (d day) String() string {
	return time.Unix(int64(d)*secondsPerDay, 0).UTC().Format(time.DateOnly)
}

// MarshalText implements encoding.TextMarshaler.
func (d day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *day) UnmarshalText(date []byte) error {
	t, err := time.Parse(time.DateOnly, string(date))
	*d = dayOf(t)
	return err
}

// monday returns the first day of d's week. Day 0 was a Thursday.
func (d day) monday() day { return d - (d+3)%7 }

func (g *hosted) today() day { return dayOf(g.host.Now()) }

// oldestRanked is the earliest day whose attempts still count. The days before
// it are the archive.
func (g *hosted) oldestRanked() day { return dayOf(g.host.Now().Add(-grace)) }
