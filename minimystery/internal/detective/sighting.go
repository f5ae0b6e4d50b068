package detective

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// readingSteps bounds the work of reading one day, which every command repeats.
const readingSteps = 12_000

// A Sighting is what one day's report shows by itself, with no reasoning about
// any other day.
type Sighting struct {
	Passed   village.Seats // visited without harm
	Dead     village.Seats // found dead, or playing dead
	Tinkered village.Seats // changed its register
	Afraid   village.Seats // scared the mini off
	Wiped    village.Seats // wiped its log
	Target   village.Seats // its blast went here
	Route    []int         // the seats that it reached, in order, as far as that is known
}

// Read lines up a day's program with its report. Where they can be read in
// several ways it keeps what all agree on, and with too many, nothing.
func Read(cast village.Village, day village.Day) Sighting {
	if mayBeWiped(day) {
		if day.Fate == village.Murdered && !day.Program.Uses(lang.Visit) {
			return Sighting{Wiped: village.Seat(day.Start)}
		}
		return Sighting{}
	}
	if slices.ContainsFunc(day.Log, village.Event.Told) {
		if len(day.Log) == int(cast.Room) { // so the program's own entries were crowded out
			return Sighting{}
		}
		day.Log = slices.DeleteFunc(slices.Clone(day.Log), village.Event.Told)
	}
	r := reader{tinkerers: cast.Tinkerers.Len(), day: day}
	if !r.explore(village.Scene{Size: cast.Size, Twists: cast.Twists}, 0, 0) {
		return Sighting{}
	}
	return r.agreed
}

type reader struct {
	tinkerers int
	day       village.Day
	mini      village.Mini
	steps     int
	found     bool
	agreed    Sighting
}

// explore runs the program in a scene, and then tries a tinkerer at each seat
// that it visited and a body at each that it looked at, unless that is already
// decided. It reports whether it got through them all.
func (r *reader) explore(scene village.Scene, met, looked village.Seats) bool {
	if r.steps > readingSteps {
		return false
	}
	r.mini.Run(r.day.Program, scene, r.day.Start)
	r.steps += r.mini.Steps
	route, common := routeOf(&r.mini, r.day)
	r.read(scene, route)

	// What the mini met after its log went astray cannot put it right.
	inTime := func(moments []village.Moment) (seats village.Seats) {
		for _, m := range moments {
			if m.Logged <= common {
				seats |= village.Seat(m.Seat)
			}
		}
		return seats
	}
	visits, looks := inTime(r.mini.Visits)&^met&^scene.Dead, inTime(r.mini.Looks)&^looked&^scene.Tinkering
	for _, stop := range route.stops {
		if visits&stop.seat != 0 && scene.Tinkering.Len() < r.tinkerers {
			met |= stop.seat
			for at := range (village.UpTo(scene.Size) &^ stop.seat).All() {
				tinkered := scene
				tinkered.Point(stop.seat.First(), at)
				if !r.explore(tinkered, met, looked) {
					return false
				}
			}
		}
		if looks&stop.seat != 0 {
			looked |= stop.seat
			dead := scene
			dead.Dead |= stop.seat
			if !r.explore(dead, met, looked) {
				return false
			}
		}
	}
	return true
}

// read takes in each way that a route can have ended as reported.
func (r *reader) read(scene village.Scene, route route) {
	var s Sighting
	for i, stop := range route.stops {
		if scared := s; stop.scare && (scene.Dead|scene.Tinkering)&stop.seat == 0 {
			scared.Afraid = stop.seat
			r.agree(scared, route.stops[:i+1])
		}
		s.Passed |= stop.seat
		s.Dead, s.Tinkered = scene.Dead&s.Passed, scene.Tinkering&s.Passed
	}
	if route.fits {
		s.Target = village.Seat(route.target) & village.UpTo(scene.Size)
		r.agree(s, route.stops)
	}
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
	r.agreed.Tinkered &= s.Tinkered
	r.agreed.Afraid &= s.Afraid
	r.agreed.Target &= s.Target
}
