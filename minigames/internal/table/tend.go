package table

import (
	"errors"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/mud"
)

// retryAfter keeps an alarm whose work fails from ringing without pause.
const retryAfter = 15 * time.Second

var errIdle = errors.New("there is nothing to do")

func ignoreIdle(err error) error {
	if errors.Is(err, errIdle) {
		return nil
	}
	return ignoreGone(err)
}

// An alarm rings once, at the soonest time that it has been set for.
type alarm struct {
	mu     sync.Mutex
	rings  time.Time
	cancel func()
}

// set leaves one that would ring sooner, since a ring with nothing to do is harmless.
func (a *alarm) set(h *mud.Host, when time.Time, ring func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.cancel != nil {
		if !when.Before(a.rings) {
			return
		}
		a.cancel()
	}
	a.rings, a.cancel = when, h.At(when, func() {
		a.mu.Lock()
		if a.rings.Equal(when) {
			a.cancel = nil
		}
		a.mu.Unlock()
		ring()
	})
}

func (t *table) rewind() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wind()
}

// wind sets the clocks and alarms to suit the table as it now is. It needs the lock.
func (t *table) wind() {
	ts, st := t.all, t.now()
	if !st.Deadline.IsZero() {
		ts.setSlowAlarm(st.Deadline)
	}
	if st.Slow {
		return
	}
	here := map[mud.Thing]bool{}
	for _, who := range st.People() {
		here[who.Thing] = t.presenceOf(st, who.Thing) >= busy
	}
	t.clocks.Wind(ts.Host.Now(), st.match(), here, ts.Games.Find(st.Game) != nil)
	if next := t.clocks.Next(); !next.When.IsZero() {
		t.alarm.set(ts.Host, next.When, t.ring)
	}
}

func (t *table) ring() {
	if t.tend() {
		t.rewind()
	} else {
		t.alarm.set(t.all.Host, t.all.Host.Now().Add(retryAfter), t.ring)
	}
}

// tend does whatever has fallen due, in the order in which it did, and reports whether it could.
func (t *table) tend() bool {
	var err error
	for err == nil {
		err = t.change("", (*draft).chore)
	}
	err = ignoreIdle(err)
	t.all.log("tending a table", err)
	return err == nil
}

// chore does one thing that nobody has to ask for.
func (d *draft) chore() error {
	ts := d.t.all
	switch {
	case d.past:
		return errIdle
	case d.stored && d.game != nil && d.Spot.Fixture() != "" && ts.World.Where(d.Spot.Fixture()) == "":
		d.Spot = seating.Spot{} // its code still leads there
	case d.stored && len(d.Sitters) == 0 && d.Deadline.IsZero():
		d.Deadline = ts.Store.Now().Add(keptIfUsed)
	case d.stored && d.Spot.Room != "" && ts.World.RoomName(d.Spot.Room) == "":
		d.Spot.Room = ""
	case d.game != nil && !d.game.Code.Thinks && d.match().BotDue():
		if err := d.look(); !d.sheet.Over() {
			return err
		}
	case d.game != nil && d.game != d.before.game && d.underWay() && len(d.audience) > 0:
		// The new version may see the turn otherwise. Finishing the draft looks.
	case !d.lapse.When.IsZero() && !d.lapse.When.After(ts.Host.Now()) && d.game != nil:
		d.runOut()
	case !d.Deadline.IsZero() && !d.Deadline.After(ts.Store.Now()):
		d.meetDeadline()
	case d.begins():
		return d.deal(0)
	default:
		return errIdle
	}
	return nil
}

// think moves for bots that take their time, each move as a change of its own. One
// caller does that, and the rest go on at once.
func (t *table) think() {
	for t.now().match().BotDue() && t.thinking.CompareAndSwap(false, true) {
		err := t.apply("", func(d *draft) error {
			if d.game == nil || !d.game.Code.Thinks || !d.match().BotDue() {
				return errIdle
			}
			if err := d.look(); err != nil && !d.sheet.Over() {
				return err
			}
			d.change.Think()
			return nil
		})
		t.thinking.Store(false)
		if err != nil {
			t.all.log("moving for a bot", ignoreIdle(err))
			return
		}
	}
}

func (d *draft) runOut() {
	switch d.lapse.Cause {
	case match.PhaseOver:
		d.phaseOver = true
		d.change.TimeUp()
	case match.AwayTooLong:
		d.vacate(awayTooLong, d.lapse.Players...)
	case match.StalledTooLong:
		d.vacate(stalledTooLong, d.lapse.Players...)
	}
}

func (d *draft) meetDeadline() {
	switch {
	case len(d.Sitters) == 0 && len(d.audience) > 0:
		d.Deadline = d.t.all.Store.Now().Add(keptIfUnused)
	case len(d.Sitters) == 0:
		d.clear()
		d.expired, d.Spot, d.Deadline = true, seating.Spot{}, time.Time{}
	case !d.underWay():
		d.endOffer("", "has lapsed")
	case d.game == nil:
		d.change.Extend()
	default:
		d.change.TimeUp()
	}
}

func (ts *Tables) setSlowAlarm(deadline time.Time) {
	ts.slow.set(ts.Host, ts.Store.Real(deadline), ts.meetDeadlines)
}

// meetDeadlines loads each table whose time has come, and sets the alarm for the next.
func (ts *Tables) meetDeadlines() {
	const atOnce = 100 // then the server may stop between rings
	var soonest []tablestore.Due
	err := ts.Host.View(func(tx *mud.Tx) (err error) {
		soonest, err = ts.Store.Soonest(tx, atOnce)
		return err
	})
	for _, due := range soonest {
		if due.When.After(ts.Store.Now()) {
			ts.setSlowAlarm(due.When)
			return
		}
		err = errors.Join(err, ts.meet(due))
	}
	ts.log("meeting deadlines", err)
	if err != nil {
		ts.setSlowAlarm(ts.Store.Now().Add(retryAfter))
	} else if len(soonest) > 0 {
		ts.setSlowAlarm(ts.Store.Now())
	}
}

// meet puts off a table that fails, so that it holds up no other.
func (ts *Tables) meet(due tablestore.Due) error {
	var again time.Time
	tended := true
	err := ignoreGone(ts.with(due.Code, func(t *table) error {
		tended = t.tend()
		return nil
	}))
	ts.log("loading a table", err)
	if err != nil || !tended {
		again = ts.Store.Now().Add(time.Hour)
	}
	return ts.Host.Update(func(tx *mud.Tx) error { return ts.Store.Reschedule(tx, due, again) })
}
