package detective

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// readingSteps bounds the work of reading one day, which every command repeats.
const readingSteps = 12_000

// A Sighting is what one day's report shows by itself, with no reasoning about
// the cast or any other day.
type Sighting struct {
	Passed village.Seats // visited without harm
	Dead   village.Seats // found dead
	Afraid village.Seats // scared the mini off
	Wiped  village.Seats // wiped its log
	Target village.Seats // its blast went here
	Route  []int         // the seats that it reached, in order, as far as that is known
}

// Read lines up a day's program with its report. Where they can be read in
// several ways it keeps what all agree on, and with too many, nothing.
func Read(size int, day village.Day) Sighting {
	if mayBeWiped(day) {
		if day.Fate == village.Murdered && !day.Program.Uses(lang.Visit) {
			return Sighting{Wiped: village.Seat(day.Start)}
		}
		return Sighting{}
	}
	if slices.Contains(day.Log, village.Alarm) {
		day.Log = slices.DeleteFunc(slices.Clone(day.Log), func(e village.Event) bool { return e == village.Alarm })
	}
	r := reader{size: size, day: day}
	if !r.explore(0, 0) {
		return Sighting{}
	}
	return r.agreed
}

type reader struct {
	size   int
	day    village.Day
	mini   village.Mini
	steps  int
	found  bool
	agreed Sighting
}

// explore runs the program with some seats taken to be dead, and then tries the
// other answer at each seat it looked at that is not yet fixed. It reports
// whether it got through them all.
func (r *reader) explore(dead, fixed village.Seats) bool {
	if r.steps > readingSteps {
		return false
	}
	r.mini.Run(r.day.Program, village.Scene{Size: r.size, Dead: dead}, r.day.Start)
	r.steps += r.mini.Steps
	route, common := routeOf(&r.mini, r.day)
	var passed village.Seats
	for i, stop := range route.stops {
		if stop.scare && dead&stop.seat == 0 {
			r.agree(Sighting{Passed: passed, Dead: dead & passed, Afraid: stop.seat}, route.stops[:i+1])
		}
		passed |= stop.seat
	}
	if route.fits {
		r.agree(Sighting{Passed: passed, Dead: dead & passed, Target: village.Seat(route.target) & village.UpTo(r.size)}, route.stops)
	}
	for _, look := range slices.Clone(r.mini.Looks) {
		seat := village.Seat(look.Seat)
		if look.Logged > common || fixed&seat != 0 {
			continue
		}
		if fixed |= seat; !r.explore(dead|seat, fixed) {
			return false
		}
	}
	return true
}

func (r *reader) agree(s Sighting, stops []stop) {
	if !r.found {
		r.agreed, r.found = s, true
		r.agreed.Route = make([]int, len(stops))
		for i, stop := range stops {
			r.agreed.Route[i] = stop.seat.First()
		}
	}
	same := 0
	for same < min(len(stops), len(r.agreed.Route)) && stops[same].seat.Has(r.agreed.Route[same]) {
		same++
	}
	r.agreed.Route = r.agreed.Route[:same]
	r.agreed.Passed &= s.Passed
	r.agreed.Dead &= s.Dead
	r.agreed.Afraid &= s.Afraid
	r.agreed.Target &= s.Target
}
