package behaviors

import (
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func addTime(h *mud.Host) {
	h.AddCommand(mud.Command{
		Name: "time", Bare: true, Group: lookGroup, Summary: "How long until the day changes",
		Run: func(s *mud.Session, _ string) error {
			now := h.Now()
			minutes := int((nextDay(now).Sub(now) + time.Minute - 1) / time.Minute)
			s.Send(text.Line{text.Str("Next puzzles in " + strconv.Itoa(minutes/60) + "h " + strconv.Itoa(minutes%60) + "m.")})
			return nil
		},
	})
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
