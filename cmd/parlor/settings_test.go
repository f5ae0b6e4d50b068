//go:build unix

package main

import "testing"

func TestTheClockIsTheSameHoweverItIsGiven(t *testing.T) {
	const want = "Next puzzles in 15h 0m."
	for _, clock := range []string{"2027-01-31 09:00:00Z", "2027-01-31t09:00:00z", "2027-01-31 10:00+01:00"} {
		s := newSite(t)
		s.write("quoted.toml", `clock = "`+clock+`"`)
		s.write("unquoted.toml", "clock = "+clock)
		has(t, s.feed("time\n", "play", "--config", "quoted.toml"), want)
		has(t, s.feed("time\n", "play", "--config", "unquoted.toml"), want)
		has(t, s.feed("time\n", "play", "--clock", clock), want)
		s.env = []string{"PARLOR_CLOCK=" + clock}
		has(t, s.feed("time\n", "play"), want)
	}
}

func TestAClockWithNoZoneIsRefusedWithItsLine(t *testing.T) {
	for _, line := range []string{`clock = 2027-01-31 09:00:00`, `clock = "2027-01-31 09:00:00"`} {
		s := newSite(t)
		s.write("parlor.toml", "\n"+line)
		_, stderr, code := s.run("", "play", "--config", "parlor.toml")
		has(t, stderr, `parlor.toml:2: clock "2027-01-31 09:00:00" is not a date and time with a zone`)
		if code == 0 {
			t.Errorf("%s was accepted", line)
		}
	}
}
