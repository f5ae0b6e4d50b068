package lasertag

import (
	"slices"
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	dronePace   = 3 * time.Second // between steps
	droneRepair = 6 * time.Second // from being tagged until it is back
	// A drone takes aim more quickly as the round goes on.
	slowestAim, quickestAim = 7 * time.Second, 3 * time.Second
	// extraDrones are added to a team that has no people at all.
	extraDrones = 2
)

// balance gives the smaller team a drone for each person that it lacks. It needs mu.
func (g *game) balance() {
	r := g.round
	var people [2]int
	for _, f := range r.people() {
		people[f.team]++
	}
	for _, t := range []team{red, blue} {
		wanted := people[t.other()] - people[t]
		if people[t] == 0 {
			wanted += extraDrones
		}
		drones := r.those(func(f *fighter) bool { return f.isDrone() && f.team == t })
		for len(drones) < wanted {
			number := len(r.those((*fighter).isDrone)) + 1 // no player's name has a digit
			drone := &fighter{name: "Drone" + strconv.Itoa(number), team: t, gone: true}
			drones, r.fighters = append(drones, drone), append(r.fighters, drone)
		}
		for i, drone := range drones {
			if drone.gone && i < wanted {
				drone.target = nil
				g.launch(drone)
				drone.ready = drone.ready.Add(time.Duration(i) * dronePace) // so that they do not all come at once
			}
			drone.gone = i >= wanted
		}
	}
}

// launch puts a drone where, if possible, no enemy can see it.
func (g *game) launch(drone *fighter) {
	hidden := slices.DeleteFunc(slices.Clone(g.arena), func(room mud.Thing) bool {
		return slices.ContainsFunc(g.round.people(), func(f *fighter) bool {
			at := g.roomOf(f)
			if !g.inArena(at) {
				at = g.base(f.team) // they are on their way
			}
			_, _, inLine := g.sight(at, room)
			return inLine && f.team != drone.team
		})
	})
	if len(hidden) == 0 {
		hidden = []mud.Thing{g.base(drone.team)}
	}
	drone.room, drone.ready = hidden[g.round.dice.IntN(len(hidden))], g.host.Now().Add(dronePace)
}

// act gives a drone its turn, and returns whom it tagged, or nil.
func (g *game) act(drone *fighter) *fighter {
	switch target := drone.target; {
	case drone.room == "":
		g.launch(drone)
	case target != nil:
		drone.target, drone.ready = nil, g.host.Now().Add(dronePace)
		if _, distance, inLine := g.sight(drone.room, g.roomOf(target)); inLine {
			g.tag(drone, target, distance)
			return target
		}
		target.send(text.Line{drone.label(), text.Faint.Str(" fires at where you were.")})
	case !g.takeAim(drone):
		g.wander(drone)
		g.takeAim(drone)
	}
	return nil
}

// wander takes one step: as often towards an enemy as at random.
func (g *game) wander(drone *fighter) {
	var enemies []mud.Thing
	for _, f := range g.exposed(drone.team) {
		enemies = append(enemies, g.roomOf(f))
	}
	exits, dice := g.world.Exits(drone.room), g.round.dice
	open := slices.DeleteFunc(directions(), func(d string) bool { return !g.inArena(exits[d]) })
	if step := g.stepTo(drone.room, enemies); step != "" && dice.IntN(2) == 0 {
		drone.room = exits[step]
	} else if len(open) > 0 {
		drone.room = exits[open[dice.IntN(len(open))]]
	}
	drone.ready = g.host.Now().Add(dronePace)
}

// takeAim warns the first enemy in sight, and reports whether there was one.
func (g *game) takeAim(drone *fighter) bool {
	for _, f := range g.exposed(drone.team) {
		if _, _, inLine := g.sight(drone.room, g.roomOf(f)); !inLine {
			continue
		}
		now := g.host.Now()
		left := float64(g.round.ends.Sub(now)) / float64(roundLength)
		drone.target, drone.ready = f, now.Add(quickestAim+time.Duration(left*float64(slowestAim-quickestAim)))
		f.send(append(text.Doc{text.Line{drone.label(), text.Near.Str(" takes aim at you!")}}, g.display(f)...)...)
		return true
	}
	return false
}
