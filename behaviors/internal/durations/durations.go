// Package durations reads and words lengths of time as people do.
package durations

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	day     = 24 * time.Hour
	longest = 3650 * day
)

var (
	// amount matches one part of "1h30m" or "10 minutes".
	amount = regexp.MustCompile(`^\s*([0-9]*\.?[0-9]+)\s*(\pL+)`)
	// botched matches what can only have been meant for a time: "10", "-5m", "10x".
	botched = regexp.MustCompile(`^[-+]?[0-9][0-9.:]*\pL*$`)
)

func unitOf(word string) time.Duration {
	word = strings.ToLower(word)
	if len(word) > len("ms") {
		word = strings.TrimSuffix(word, "s")
	}
	return map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second, "m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour, "d": day, "day": day, "w": 7 * day, "wk": 7 * day, "week": 7 * day,
		"mo": 30 * day, "month": 30 * day, "y": 365 * day, "yr": 365 * day, "year": 365 * day,
	}[word]
}

// Cut splits "[for] [TIME] [REASON]". The time is 0 if none is given.
func Cut(args string) (d time.Duration, reason string, err error) {
	rest := args
	if word, after := text.Cut(args); strings.EqualFold(word, "for") {
		rest = after
	}
	total, parts := 0.0, 0
	for part := amount.FindStringSubmatch(rest); part != nil && unitOf(part[2]) > 0; part = amount.FindStringSubmatch(rest) {
		n, _ := strconv.ParseFloat(part[1], 64) // too large is infinite, and refused below
		total, parts, rest = total+n*float64(unitOf(part[2])), parts+1, rest[len(part[0]):]
	}
	switch {
	case parts == 0 && !botched.MatchString(rest):
		return 0, args, nil
	case total < float64(time.Second) || total > float64(longest) || botched.MatchString(rest):
		return 0, "", text.Refusef("Nothing was done. Give a time such as 10m, 2h or 3d, up to ten years, or none for no limit.")
	}
	return time.Duration(total), strings.TrimLeft(rest, ",: "), nil
}

// Length words a time in its two largest units: "1 hour and 30 minutes".
func Length(d time.Duration) string {
	d = max(d, time.Second)
	if d >= time.Hour {
		d = d.Round(time.Minute)
	}
	parts := unitsOf(d.Round(time.Second))
	return text.List(parts[:min(2, len(parts))], "and")
}

// Ago words a time that has passed in its largest unit: "2 hours ago".
func Ago(d time.Duration) string {
	if d < time.Minute {
		return "just now"
	}
	return unitsOf(d)[0] + " ago"
}

func unitsOf(d time.Duration) (parts []string) {
	for _, name := range []string{"day", "hour", "minute", "second"} {
		if unit := unitOf(name); d >= unit {
			parts, d = append(parts, text.Count(int(d/unit), name)), d%unit
		}
	}
	return parts
}
