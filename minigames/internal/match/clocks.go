package match

import (
	"maps"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/mud"
)

// Clocks time those who sit at a live table: how long each has been away, how long
// they have kept others waiting, and a game's own limit on a phase. None is stored, so
// a restart gives everyone their whole time again. The zero value has none running.
type Clocks struct {
	// Patience is how long someone may be away or, separately, keep others waiting.
	Patience time.Duration

	seats map[mud.Thing]*stopwatches
	phase phase
	ends  time.Time // zero if the phase is not being timed
}

type phase struct {
	match  string
	number int
}

type stopwatches struct{ away, stall stopwatch }

// A Lapse is the next thing that will run out.
type Lapse struct {
	When    time.Time // zero if nothing will
	Cause   Cause
	Players []mud.Thing // who lose their seats by it
}

// A Cause is what has run out.
type Cause int

// The causes.
const (
	PhaseOver Cause = iota
	AwayTooLong
	StalledTooLong
)

// Wind starts and stops each clock to suit a match, which is zero between games, and
// whether each sitter is here. All stand still unless running, and the phase while
// nobody is here.
func (cs *Clocks) Wind(now time.Time, m Match, here map[mud.Thing]bool, running bool) {
	if cs.seats == nil {
		cs.seats = map[mud.Thing]*stopwatches{}
	}
	maps.DeleteFunc(cs.seats, func(player mud.Thing, _ *stopwatches) bool {
		_, seated := here[player]
		return !seated
	})
	timed, attended := m.Turn.Limit > 0, false
	for player, isHere := range here {
		w := cs.seats[player]
		if w == nil {
			w = &stopwatches{}
			cs.seats[player] = w
		}
		due := m.Awaits(player)
		if !due {
			w.stall = stopwatch{}
		}
		if !due && isHere {
			w.away = stopwatch{}
		}
		w.away.run(now, running && !isHere)
		w.stall.run(now, running && isHere && due && !timed && len(here) > 1)
		attended = attended || isHere
	}
	switch current := (phase{m.ID, m.Turn.Phase}); {
	case !timed || !attended || !running:
		cs.ends = time.Time{}
	case cs.ends.IsZero() || current != cs.phase:
		cs.phase, cs.ends = current, now.Add(max(m.Turn.Limit, time.Second))
	}
}

// Moved gives a player all their time again. While they are due only a move does, so
// that nobody can stall for ever by coming and going.
func (cs *Clocks) Moved(player mud.Thing) { delete(cs.seats, player) }

// TimedOut has the next Wind start the phase's clock again.
func (cs *Clocks) TimedOut() { cs.ends = time.Time{} }

// PhaseEnds is zero if the phase is not being timed.
func (cs *Clocks) PhaseEnds() time.Time { return cs.ends }

// Kept returns how much longer someone may be away.
func (cs *Clocks) Kept(now time.Time, player mud.Thing) time.Duration {
	var away stopwatch
	if w := cs.seats[player]; w != nil {
		away = w.away
	}
	away.run(now, false)
	return cs.Patience - away.used
}

// Next returns what will run out first. A seat goes before a phase that ends with it.
func (cs *Clocks) Next() (next Lapse) {
	for _, player := range slices.Sorted(maps.Keys(cs.seats)) {
		w := cs.seats[player]
		ends, cause := w.away.ends(cs.Patience), AwayTooLong
		if ends.IsZero() {
			ends, cause = w.stall.ends(cs.Patience), StalledTooLong
		}
		switch {
		case ends.IsZero():
		case next.When.IsZero() || ends.Before(next.When):
			next = Lapse{ends, cause, []mud.Thing{player}}
		case ends.Equal(next.When) && cause == next.Cause:
			next.Players = append(next.Players, player)
		}
	}
	if !cs.ends.IsZero() && (next.When.IsZero() || cs.ends.Before(next.When)) {
		return Lapse{When: cs.ends, Cause: PhaseOver}
	}
	return next
}

type stopwatch struct {
	used  time.Duration
	since time.Time // zero while it is stopped
}

func (w *stopwatch) run(now time.Time, on bool) {
	switch running := !w.since.IsZero(); {
	case on && !running:
		w.since = now
	case !on && running:
		*w = stopwatch{used: w.used + now.Sub(w.since)}
	}
}

// ends is zero while it is stopped.
func (w stopwatch) ends(limit time.Duration) time.Time {
	if w.since.IsZero() {
		return time.Time{}
	}
	return w.since.Add(limit - w.used)
}
