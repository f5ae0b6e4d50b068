package flow

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
)

const (
	// beforeValve is the step before the first, when all is dry.
	beforeValve = -1
	// momentsPerStep is how long water takes along one pipe, in a drawing's moments.
	momentsPerStep = 4
	// toPlug is how far along a closed pipe water gets.
	toPlug = 0.5
)

// A spreadAnimation is the water's spread from one step to a later one.
type spreadAnimation struct {
	steps    []network.Places
	from, to int
}

// wetAt returns the step at which a place gets wet, or one later than any.
func (t spreadAnimation) wetAt(place byte) int {
	if step := slices.IndexFunc(t.steps, func(wet network.Places) bool { return wet.Has(place) }); step >= 0 {
		return step
	}
	return len(t.steps) + 1
}

// wait returns how many moments pass before a place gets wet.
func (t spreadAnimation) wait(place byte) int {
	return max(t.wetAt(place)-max(t.from, 0), 0) * momentsPerStep
}

// inlet returns the end at which water first enters a pipe.
func (t spreadAnimation) inlet(p network.Pipe) (end byte, ok bool) {
	for _, place := range []byte(p.Name) {
		if _, enters := p.Exit(place); enters && t.wetAt(place) <= t.to && (!ok || t.wetAt(place) < t.wetAt(end)) {
			end, ok = place, true
		}
	}
	return end, ok
}

// levels returns how far along a pipe the water is at each moment, up to the
// one at which it rests.
func (t spreadAnimation) levels(inlet byte, closed bool) []float64 {
	after := func(step int) float64 {
		switch wetAt := t.wetAt(inlet); {
		case closed && wetAt <= step:
			return toPlug
		case wetAt < step, wetAt == step && step == len(t.steps)-1:
			return 1
		}
		return 0
	}
	start, end := after(t.from), after(t.to)
	levels := []float64{start}
	for moment := 1 - t.wait(inlet); levels[len(levels)-1] < end; moment++ {
		levels = append(levels, min(max(float64(moment)/momentsPerStep, start), end))
	}
	return levels
}
