package mystery

import (
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const scanExample = "`mystery scan 3-6` or `mystery scan 2,5 detonate 4`"

// A scan visits seats in order, flags the dead, and may end with a blast.
type scan struct {
	seats  []int
	target int // 0 for none
}

func parseScan(args string, size int) (*scan, error) {
	var s scan
	list, target, blasts := strings.Cut(strings.ToLower(args), "detonate")
	var err error
	if s.seats, err = parseSeats(list, size, scanExample); err == nil && blasts {
		s.target, err = parseSeat(strings.TrimSpace(target), size, "`mystery scan 2-3 detonate 4`")
	}
	return &s, err
}

// stride returns 1 or -1 if the scan is an unbroken walk of several seats.
func (s *scan) stride() int {
	if len(s.seats) < 2 {
		return 0
	}
	step := s.seats[1] - s.seats[0]
	for i, seat := range s.seats {
		if step*step != 1 || seat != s.seats[0]+i*step {
			return 0
		}
	}
	return step
}

// source writes the program. Scans are stored as typed, so what the program
// does must never change.
func (s *scan) source() string {
	const look = "post register if dead { post flare }"
	source := fmt.Sprintf("set %d %s", s.seats[0], look)
	if stride := s.stride(); stride != 0 {
		step := "incr"
		if stride < 0 {
			step = "decr"
		}
		source = fmt.Sprintf("set %d repeat { %s if eq %d { break } %s visit }", s.seats[0], look, s.seats[len(s.seats)-1], step)
	} else {
		for _, seat := range s.seats[1:] {
			source += fmt.Sprintf(" set %d visit %s", seat, look)
		}
	}
	if s.target != 0 {
		source += fmt.Sprintf(" set %d detonate", s.target)
	}
	return source
}

// String returns the scan as it could be typed.
func (s *scan) String() string {
	if s.stride() == 0 {
		return describe("scan", commas(s.seats), s.target)
	}
	return describe("scan", fmt.Sprintf("%d-%d", s.seats[0], s.seats[len(s.seats)-1]), s.target)
}

func describe(verb, seats string, target int) string {
	if target == 0 {
		return verb + " " + seats
	}
	return fmt.Sprintf("%s %s detonate %d", verb, seats, target)
}

func commas(seats []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(seats), "[]"), " ", ",")
}

// A finding is what a scan's log says of one seat.
type finding struct {
	seat int
	what string
	role text.Role
}

// findings reads a scan's log. A wiped one has none.
func (s *scan) findings(day village.Day) (found []finding) {
	alarm := false
	for _, event := range day.Log {
		switch {
		case event == village.Alarm:
			alarm = true
		case event == village.Flare:
			found[len(found)-1] = finding{found[len(found)-1].seat, "dead", text.Bad}
		case event == village.End:
		case alarm:
			found, alarm = append(found, finding{int(event), "alarm", text.Near}), false
		default:
			found = append(found, finding{int(event), "alive", text.Good})
		}
	}
	if len(found) < len(s.seats) && (len(found) > 0 || day.Fate == village.Scared) {
		found = append(found, finding{s.seats[len(found)], "afraid", text.Near})
	}
	return found
}

// seen says what the scan showed, seat by seat.
func (n *notebook) seen(e entry) text.Line {
	line := text.Line{text.Strong.Str("Seen:")}
	found := e.scan.findings(e.Day)
	if len(found) == 0 {
		cause := n.wiper() + " sits at " + seatList(e.scan.seats, "or")
		if e.Fate == "" {
			cause += fmt.Sprintf(", or %d is afraid", e.start)
		}
		return append(line, text.Str(" nothing, so "+cause+"."))
	}
	for i, f := range found {
		line = append(line, text.Strf("%s %d: ", plural(i+1, "", ","), f.seat), f.role.Str(f.what))
	}
	if rest := e.scan.seats[len(found):]; len(rest) > 0 {
		line = append(line, text.Faint.Strf(" (%s not reached)", seatList(rest, "and")))
	}
	return line
}
