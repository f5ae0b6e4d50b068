package mystery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const scanExample = "`$ scan 3-6` or `$ scan 2,5 detonate 4`"

// A scan visits seats in order, flags the dead, and may end with a blast.
type scan struct {
	seats   []int
	strikes map[int]int // by seat: what to detonate at once if it is dead
	target  int         // to detonate after the last seat; 0 for none
}

// parseScan reads seats, ranges and strikes, as in "1-3 8:9 detonate 5".
func (c command) parseScan(args string, size int) (*scan, error) {
	s := &scan{strikes: map[int]int{}}
	list, target, blasts := strings.Cut(strings.ToLower(args), "detonate")
	items := strings.Fields(strings.ReplaceAll(list, ",", " "))
	var err error
	for i, item := range items {
		if body, strike, strikes := strings.Cut(item, ":"); strikes {
			if number(body) < 1 || number(strike) < 1 || number(strike) > size {
				return nil, c.refuse("Give seats from 1 to %d. To blow up 6 if 5 is dead: `$ scan 5:6`", size)
			}
			items[i], s.strikes[number(body)] = body, number(strike)
		}
	}
	if s.seats, err = c.parseSeats(strings.Join(items, " "), size, scanExample); err == nil && blasts {
		s.target, err = c.parseSeat(strings.TrimSpace(target), size, "`$ scan 2-3 detonate 4`")
	}
	return s, err
}

// scanFor returns a scan that does what a plan does, if there is one.
func scanFor(plan detective.Plan) (*scan, bool) {
	s := &scan{strikes: map[int]int{}, target: plan.Target}
	for i, call := range plan.Calls {
		s.seats = append(s.seats, call.Seat)
		switch {
		case !call.Look, i == len(plan.Calls)-1 && call.Target == plan.Target:
		case call.Target == 0:
			return nil, false
		default:
			s.strikes[call.Seat] = call.Target
		}
	}
	return s, true
}

// stride returns 1 or -1 if the scan is a plain, unbroken walk of several seats.
func (s *scan) stride() int {
	if len(s.seats) < 2 || len(s.strikes) > 0 {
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
	first, last := s.seats[0], s.seats[len(s.seats)-1]
	source := fmt.Sprintf("set %d %s", first, s.look(first))
	if stride := s.stride(); stride != 0 {
		step := "incr"
		if stride < 0 {
			step = "decr"
		}
		source = fmt.Sprintf("set %d repeat { %s if eq %d { break } %s visit }", first, s.look(first), last, step)
	} else {
		for _, seat := range s.seats[1:] {
			source += fmt.Sprintf(" set %d visit %s", seat, s.look(seat))
		}
	}
	return source + blast(s.target)
}

func (s *scan) look(seat int) string {
	return "post register if dead { post flare" + blast(s.strikes[seat]) + " }"
}

func blast(target int) string {
	if target == 0 {
		return ""
	}
	return fmt.Sprintf(" set %d detonate", target)
}

// String returns the scan as it could be typed.
func (s *scan) String() string {
	if s.stride() != 0 {
		return describe("scan", fmt.Sprintf("%d-%d", s.seats[0], s.seats[len(s.seats)-1]), s.target)
	}
	items := make([]string, len(s.seats))
	for i, seat := range s.seats {
		if items[i] = strconv.Itoa(seat); s.strikes[seat] != 0 {
			items[i] += ":" + strconv.Itoa(s.strikes[seat])
		}
	}
	return describe("scan", strings.Join(items, ","), s.target)
}

func describe(verb, seats string, target int) string {
	if target == 0 {
		return verb + " " + seats
	}
	return verb + " " + seats + " detonate " + strconv.Itoa(target)
}

func commas(seats []int) string {
	list := make([]byte, 0, 3*village.MaxSeats)
	for _, seat := range seats {
		list = strconv.AppendInt(append(list, ','), int64(seat), 10)
	}
	return string(list[1:])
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
	scared := day.Fate == village.Scared
	if n := len(found); n > 0 && n < len(s.seats) {
		scared = found[n-1].what != "dead" || s.strikes[found[n-1].seat] == 0
	}
	if scared {
		found = append(found, finding{s.seats[len(found)], "afraid", text.Near})
	}
	return found
}

// seen says what the scan showed, seat by seat.
func (n *notebook) seen(e *entry) text.Line {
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
