package behaviors

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Transfer is the event of a thing changing place: got, dropped, given or sent home.
// There is none for what a deleted account held, which simply goes home.
type Transfer struct {
	Session  *mud.Session // who does it, or nil if nobody
	Thing    mud.Thing
	From, To mud.Thing // each a room or a player
}

// belongings are the things that are away from home. Each has one stored place, so
// no race or crash can leave it in two, or in none.
type belongings struct {
	*World
	places  mud.Collection[mud.Thing] // by thing
	litter  *Timer
	life    time.Duration
	started time.Time

	mu   sync.RWMutex
	away map[mud.Thing]mud.Thing // a copy of places
}

func newBelongings(w *World) *belongings {
	b := &belongings{
		World: w, places: mud.NewCollection[mud.Thing](w.host, "places"),
		life: w.host.Duration("limits.litter"), away: map[mud.Thing]mud.Thing{},
	}
	b.litter = NewTimer(w.host, "litter", b.tidy)
	mud.Guard(w.host, func(mud.Starting) error {
		b.started = w.host.Now()
		for thing, place := range readAll(w.host, b.places) {
			b.away[mud.Thing(thing)] = place
		}
		// What lay in a room that went while the server was down is home, and stays there.
		missing := func(_, place mud.Thing) bool { return isRoom(place) && w.RoomName(place) == "" }
		if slices.ContainsFunc(slices.Collect(maps.Values(b.away)), func(place mud.Thing) bool { return missing("", place) }) {
			w.logFailure(w.host.Update(func(tx *mud.Tx) error { return b.sendHome(tx, missing) }))
		}
		return nil
	})
	mud.Guard(w.host, func(e clearing) error {
		return b.sendHome(e.tx, func(thing, place mud.Thing) bool { return e.things[thing] || e.things[place] })
	})
	mud.On(w.host, func(e mud.LoggedOut) {
		if player := e.Session.Player().Thing; len(b.contents(player)) > 0 {
			w.logFailure(w.host.Update(func(tx *mud.Tx) error { return b.putAll(tx, player, player) }))
		}
	})
	mud.Guard(w.host, func(e mud.Forgetting) error { return b.putAll(e.Tx, e.Player.Thing, "") })
	mud.Guard(w.host, func(mud.Repairing) error { // a thing's holder or its timer may be lost
		return w.host.Update(func(tx *mud.Tx) error {
			things, err := b.places.Keys(tx, "", 0)
			for _, thing := range things {
				err = errors.Join(err, b.put(tx, mud.Thing(thing), ""))
			}
			return err
		})
	})
	return b
}

// Where returns the room that a thing lies in or the player who holds it, or "" if
// there is no such thing.
func (w *World) Where(thing mud.Thing) mud.Thing {
	b := w.belongings
	b.mu.RLock()
	defer b.mu.RUnlock()
	return w.layout.Load().placeOf(thing, b.away[thing])
}

// placeOf returns where a thing is, given its stored place, which may be outdated.
func (l *layout) placeOf(thing, stored mud.Thing) mud.Thing {
	f := l.fixtures[thing]
	switch {
	case f == nil:
		return ""
	case stored == "" || !f.portable || isRoom(stored) && l.rooms[stored] == nil:
		return f.Room
	}
	return stored
}

// Transfer raises the event and, unless a guard refuses, moves a portable thing and
// saves its place. An empty To is the thing's home. It refuses if the thing is no
// longer at From, so of two who reach for it, one gets it. It tells nobody.
func (w *World) Transfer(t Transfer) error {
	l := w.layout.Load()
	f := l.fixtures[t.Thing]
	switch {
	case f == nil:
		return text.Refusef("There is no such thing.")
	case !f.portable:
		return text.Refusef("You cannot carry %s.", f.Name)
	case isRoom(t.To) && l.rooms[t.To] == nil:
		return text.Refusef("There is no such room.")
	}
	t.To = cmp.Or(t.To, f.Room)
	return mud.Raise(w.host, t, func() error {
		return w.host.Update(func(tx *mud.Tx) error {
			stored, _, err := w.belongings.places.Get(tx, string(t.Thing))
			switch {
			case err != nil:
				return err
			case l.placeOf(t.Thing, stored) != t.From:
				return text.Refusef("Too late: %s is no longer there.", f.Name)
			case t.To == f.Room:
				return w.belongings.put(tx, t.Thing, "")
			}
			return w.belongings.put(tx, t.Thing, t.To)
		})
	})
}

// put records a thing's place, "" for its home, and starts its time there afresh.
func (b *belongings) put(tx *mud.Tx, thing, place mud.Thing) error {
	tx.After(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.away[thing] = place; place == "" {
			delete(b.away, thing)
		}
	})
	if place == "" {
		return errors.Join(b.places.Delete(tx, string(thing)), b.litter.Stop(tx, thing))
	}
	return errors.Join(b.places.Put(tx, string(thing), place), b.litter.Set(tx, thing, b.host.Now().Add(b.life)))
}

func (b *belongings) sendHome(tx *mud.Tx, which func(thing, place mud.Thing) bool) error {
	things, err := b.places.Keys(tx, "", 0)
	for _, thing := range things {
		if place, _, _ := b.places.Get(tx, thing); which(mud.Thing(thing), place) {
			err = errors.Join(err, b.put(tx, mud.Thing(thing), ""))
		}
	}
	return err
}

func (b *belongings) putAll(tx *mud.Tx, from, to mud.Thing) error {
	things, err := b.places.Keys(tx, "", 0)
	for _, thing := range things {
		if place, _, _ := b.places.Get(tx, thing); place == from { // a damaged one is nobody's
			err = errors.Join(err, b.put(tx, mud.Thing(thing), to))
		}
	}
	return err
}

// contents returns what is in a room or a player's hands, in the world's order.
func (b *belongings) contents(place mud.Thing) (things []*fixture) {
	l := b.layout.Load()
	b.mu.RLock()
	defer b.mu.RUnlock()
	if r := l.rooms[place]; r != nil {
		for _, f := range r.fixtures {
			if !f.portable || l.placeOf(f.Thing, b.away[f.Thing]) == place {
				things = append(things, f)
			}
		}
	}
	for thing, at := range b.away {
		if f := l.fixtures[thing]; at == place && f != nil && f.portable && f.Room != place {
			things = append(things, f)
		}
	}
	slices.SortFunc(things, func(x, y *fixture) int { return x.order - y.order })
	return things
}

// tidy sends a thing home, unless its holder is here or has had no time to come back
// after a restart.
func (b *belongings) tidy(thing mud.Thing) error {
	l, place := b.layout.Load(), b.Where(thing)
	f := l.fixtures[thing]
	if f == nil || place == f.Room {
		return b.host.Update(func(tx *mud.Tx) error {
			if stored, _, _ := b.places.Get(tx, string(thing)); f != nil && l.placeOf(thing, stored) != f.Room {
				return nil // just picked up
			}
			return b.put(tx, thing, "")
		})
	}
	holds := func(s *mud.Session) bool { return s.Player().Thing == place }
	if isRoom(place) || b.host.Now().Sub(b.started) >= b.life && !slices.ContainsFunc(b.host.Sessions(), holds) {
		err := b.Transfer(Transfer{Thing: thing, From: place})
		if err == nil {
			mud.Broadcast(b.Occupants(place), text.Line{text.Faint.Strf("Somebody tidies away %s.", f.Name)})
		}
		if !isRefusal(err) {
			return err
		}
	}
	return b.host.Update(func(tx *mud.Tx) error { return b.litter.Set(tx, thing, b.host.Now().Add(b.life)) })
}
