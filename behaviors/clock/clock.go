// Package clock is timers that are saved, and the time until the day changes. It is a
// part of package behaviors, through which other modules reach it.
package clock

import (
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Command returns "time".
func Command(h *mud.Host) mud.Command {
	return mud.Command{
		Name: "time", Bare: true, Group: commands.GettingAbout, Summary: "How long until the day changes",
		Run: func(s *mud.Session, _ string) error {
			now := h.Now()
			minutes := int((nextDay(now).Sub(now) + time.Minute - 1) / time.Minute)
			s.Send(text.Linef("Next puzzles in %dh %dm.", minutes/60, minutes%60))
			return nil
		},
	}
}

// nextDay returns the first moment of the next date in now's zone.
func nextDay(now time.Time) time.Time {
	year, month, day := now.Date()
	next := time.Date(year, month, day+1, 0, 0, 0, 0, now.Location())
	if next.Day() == day { // daylight saving skips midnight here
		_, next = next.ZoneBounds()
	}
	return next
}
