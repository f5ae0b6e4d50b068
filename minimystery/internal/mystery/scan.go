package mystery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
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
	s.seats, err = c.parseSeats(strings.Join(items, " "), size, scanExample)
	if err == nil && blasts {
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
		case plan.Lean, call.Follow, plan.Target == detective.Pointed:
			return nil, false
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

// source writes the program for a cast. Scans are stored as typed, so what the
// program does must never change.
func (s *scan) source(cast village.Village) string {
	first, last := s.seats[0], s.seats[len(s.seats)-1]
	source := fmt.Sprintf("set %d %s", first, s.look(first))
	if cast.Tinkerers != 0 { // whose pointer the first "set" would rub out
		source = fmt.Sprintf("set %d visit %s", first, s.look(first))
	}
	// A loop would be led astray by a tinkerer, and would waste a fuse.
	if stride := s.stride(); stride != 0 && cast.Tinkerers == 0 && cast.Fuse == 0 {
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

// checkFuse refuses a scan that could not get to its end on the case's fuse.
func (n *notebook) checkFuse(s *scan) error {
	if n.rules.Fuse == 0 {
		return nil
	}
	program, err := Compile(s.source(n.cast))
	if err != nil {
		return err
	}
	var mini village.Mini
	mini.Run(program, village.Scene{Size: n.cast.Size}, s.seats[0])
	if mini.Steps > int(n.rules.Fuse) {
		return n.refuse("That scan takes %d steps, and the fuse lasts %d. "+
			"Visit fewer seats, or write a leaner mini with `$ submit SEAT PROGRAM`.",
			mini.Steps, n.rules.Fuse)
	}
	return nil
}

func (s *scan) look(seat int) string { return "post register " + ifDead(s.strikes[seat]) }

func ifDead(strike int) string { return "if dead { post flare" + blast(strike) + " }" }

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
		items[i] = strconv.Itoa(seat)
		if s.strikes[seat] != 0 {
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
