package table

import (
	"math"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// No clock is stored, so a restart gives everyone their whole time again.

// retryAfter keeps an alarm whose work fails from ringing without pause.
const retryAfter = 15 * time.Second

// A visit is a sitter's presence. Time away and time spent keeping others waiting
// are separate, and either can run out.
type visit struct {
	session     *mud.Session // nil while logged out
	here        bool         // in the table's room
	away, stall stopwatch
}

// progress gives a player all their time again. Only a move does, while they are
// due, so that nobody can stall for ever by coming and going.
func (v *visit) progress() { v.away, v.stall = stopwatch{}, stopwatch{} }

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

func (w stopwatch) left(now time.Time, limit time.Duration) time.Duration {
	w.run(now, false)
	return limit - w.used
}

// A timer is a table's phase clock, and its one alarm.
type timer struct {
	phase int
	ends  time.Time // zero if the phase is not being timed

	rings  time.Time
	cancel func()
}

// setAlarm starts and stops each clock to suit the table as it now is, and sets the
// alarm. All stand still while the game is away, and the phase while the players are.
func (t *table) setAlarm() {
	if !t.loaded {
		t.alarm(t.all.host.Now().Add(retryAfter), len(t.visits) > 0)
		return
	}
	now, open := t.all.host.Now(), t.all.games.Find(t.gameID) != nil
	party := t.views[0].Party
	timed, attended := t.party() && t.underWay() && party.Limit > 0, false
	for player, v := range t.visits {
		due := t.opposed() && t.underWay() && t.due(t.seatOf(player))
		if !due && (t.views != nil || !t.underWay() || !t.opposed()) {
			if v.stall = (stopwatch{}); v.here {
				v.away = stopwatch{}
			}
		}
		v.away.run(now, open && !v.here)
		v.stall.run(now, open && v.here && due && !timed && len(t.visits) > 1)
		attended = attended || v.here
	}
	switch {
	case t.views == nil && t.underWay() && open && attended: // the phase is not known just now
	case !timed || !attended || !open:
		t.timer.ends = time.Time{}
	case t.timer.ends.IsZero() || party.Phase != t.timer.phase:
		t.timer.phase, t.timer.ends = party.Phase, now.Add(max(party.Limit, time.Second))
	}
	next, _, _ := t.firstLapse()
	if next.IsZero() || !t.timer.ends.IsZero() && t.timer.ends.Before(next) {
		next = t.timer.ends
	}
	t.alarm(next, !next.IsZero())
}

// alarm leaves one that would ring sooner, since a ring with nothing to do is harmless.
func (t *table) alarm(when time.Time, wanted bool) {
	if !wanted || t.timer.cancel != nil && !when.Before(t.timer.rings) {
		return
	}
	if t.timer.cancel != nil {
		t.timer.cancel()
	}
	t.timer.rings, t.timer.cancel = when, t.all.host.At(when, func() {
		t.mu.Lock()
		if t.timer.rings.Equal(when) {
			t.timer.cancel = nil
		}
		t.mu.Unlock()
		t.touch()
	})
}

// touch does whatever has fallen due.
func (t *table) touch() {
	if err := t.with(func() error { return nil }); err != nil {
		t.all.host.Log().Error("tending a table", "table", t.summary.Load().id, "error", err.Error())
	}
}

// firstLapse returns when the next seat will be lost, whose, and how.
func (t *table) firstLapse() (first time.Time, players []mud.Thing, how parting) {
	for _, who := range people(t.Sitters) {
		v := t.visits[who.Thing]
		ends, cause := v.away.ends(t.all.patience), parting{
			" has been away too long, and loses the seat at ", "You were away too long, and lost your seat at %s.",
		}
		if ends.IsZero() {
			ends, cause = v.stall.ends(t.all.patience), parting{
				" has kept the others waiting too long, and loses the seat at ", "You kept the others waiting too long, and lost your seat at %s.",
			}
		}
		switch {
		case ends.IsZero():
		case first.IsZero() || ends.Before(first):
			first, players, how = ends, []mud.Thing{who.Thing}, cause
		case ends.Equal(first) && cause == how:
			players = append(players, who.Thing)
		}
	}
	return first, players, how
}

// catchUp does what has fallen due, in the order in which it did.
func (t *table) catchUp() error {
	if t.underWay() && t.opposed() && t.views == nil && len(t.audience()) > 0 {
		_ = t.see("") // a failure shows when someone asks for the board
	}
	for t.all.games.Find(t.gameID) != nil {
		now, ends := t.all.host.Now(), t.timer.ends
		lapses, players, how := t.firstLapse()
		lapsed := players != nil && !lapses.After(now)
		var err error
		switch {
		case t.dueBot() >= 0:
			err = t.change("", func(c *change) error { t.playBots(c); return nil })
		case t.underWay() && !ends.IsZero() && !ends.After(now) && (!lapsed || ends.Before(lapses)):
			err = t.timeOut()
		case lapsed:
			err = t.vacate(how, players...)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inWords rounds to what is worth saying.
func inWords(d time.Duration) string {
	if d >= 2*time.Minute || d == time.Minute {
		return text.Count(int(math.Round(d.Minutes())), "minute")
	}
	return text.Count(int(math.Ceil(d.Seconds())), "second")
}
