package detective

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// A route is how a day's program runs if nobody harms the mini, compared with
// what the player was told. A real run is its route cut short at the first
// seat that destroys the mini, so one route serves many villages.
type route struct {
	stops []stop
	end   // if nobody does
}

type stop struct {
	seat  village.Seats
	scare bool   // being scared off here agrees with the report
	log   digest // on arriving
}

// An end is one way for a run to stop.
type end struct {
	log    digest
	fate   village.Fate
	target int
	fits   bool // it agrees with the report
}

// routeOf compares the harmless run that mini has just made with a day. It also
// returns how many events the two logs begin with in common.
func routeOf(mini *village.Mini, day village.Day) (r route, common int) {
	for common < min(len(mini.Log), len(day.Log)) && mini.Log[common] == day.Log[common] {
		common++
	}
	whole := common == len(day.Log)
	r.fits = whole && len(mini.Log) == common && allows(day, mini.Fate)
	r.fate, r.target = mini.Fate, mini.Target
	r.stops = make([]stop, len(mini.Visits))
	logged := 0
	for i, visit := range mini.Visits {
		r.log, logged = r.log.withLog(mini.Log[logged:visit.Logged]), visit.Logged
		r.stops[i] = stop{village.Seat(visit.Seat), whole && logged == common && allows(day, village.Scared), r.log}
	}
	r.log = r.log.withLog(mini.Log[logged:])
	return r, common
}

// allows reports whether a fate agrees with the one told, if one was.
func allows(day village.Day, fate village.Fate) bool { return day.Fate == "" || day.Fate == fate }

func mayBeWiped(day village.Day) bool { return len(day.Log) == 0 && allows(day, village.Murdered) }

// A router finds the routes of one day, running the program as seldom as it can.
type router struct {
	day    village.Day
	mini   village.Mini
	steps  int             // spent so far
	probes []village.Seats // the sets of seats that runs have looked at
	known  map[routeKey]route
}

// routeKey is all that a harmless run depends on.
type routeKey struct {
	looked, dead village.Seats
	clues        village.Clues
}

// recall returns the route of an earlier run that this scene would repeat.
func (r *router) recall(scene village.Scene) (route, bool) {
	for _, looked := range r.probes {
		if found, ok := r.known[routeKey{looked, scene.Dead & looked, scene.Clues}]; ok {
			return found, true
		}
	}
	return route{}, false
}

func (r *router) run(scene village.Scene) route {
	r.mini.Run(r.day.Program, scene.Harmless(), r.day.Start)
	r.steps += r.mini.Steps
	var looked village.Seats
	for _, look := range r.mini.Looks {
		looked |= village.Seat(look.Seat)
	}
	if !slices.Contains(r.probes, looked) {
		r.probes = append(r.probes, looked)
	}
	found, _ := routeOf(&r.mini, r.day)
	r.known[routeKey{looked, scene.Dead & looked, scene.Clues}] = found
	return found
}
