package things

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/clock"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Transfer is the event of a thing changing place: got, dropped, given or sent home.
// There is none for what a deleted account held, or a destroyed room, which simply goes home.
type Transfer struct {
	Session  *mud.Session // who does it, or nil if nobody
	Thing    mud.Thing
	From, To mud.Thing // each a room or a player
}

// keepPlaces follows whatever changes a thing's place, other than a Transfer.
func (ts *Things) keepPlaces() {
	h := ts.host
	ts.litter = clock.NewTimer(h, "litter", ts.tidy)
	mud.Guard(h, func(mud.Starting) error {
		ts.started = h.Now()
		for thing, place := range stored.All(h, ts.places) {
			ts.away[mud.Thing(thing)] = place
		}
		return nil
	})
	mud.On(h, func(e mud.LoggedOut) { // the time starts afresh
		if player := e.Session.Player().Thing; len(ts.contents(player)) > 0 {
			stored.LogFailure(h, h.Update(func(tx *mud.Tx) error { return ts.putAll(tx, heldBy(player), player) }))
		}
	})
	mud.Guard(h, func(e mud.Forgetting) error { return ts.putAll(e.Tx, heldBy(e.Player.Thing), "") })
	mud.Guard(h, func(e rooms.Clearing) error {
		return ts.putAll(e.Tx, func(thing, place mud.Thing) bool { return e.Things[thing] || e.Things[place] }, "")
	})
	mud.Guard(h, func(mud.Repairing) error { // a thing's holder or its timer may be lost
		return h.Update(func(tx *mud.Tx) error { return ts.putAll(tx, func(_, _ mud.Thing) bool { return true }, "") })
	})
}

// sendStrandedHome is for what lay in a room that went while the server was down.
func (ts *Things) sendStrandedHome() {
	ts.mu.RLock()
	places := slices.Collect(maps.Values(ts.away))
	ts.mu.RUnlock()
	if slices.ContainsFunc(places, ts.isMissingRoom) {
		stranded := func(_, place mud.Thing) bool { return ts.isMissingRoom(place) }
		stored.LogFailure(ts.host, ts.host.Update(func(tx *mud.Tx) error { return ts.putAll(tx, stranded, "") }))
	}
}

func (ts *Things) isMissingRoom(place mud.Thing) bool {
	return rooms.IsRoom(place) && ts.rooms.Map().Rooms[place] == nil
}

// Where returns the room that a thing lies in or the player who holds it, or "" if
// there is no such thing.
func (ts *Things) Where(thing mud.Thing) mud.Thing {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return ts.placeOf(ts.fixture(thing), ts.away[thing])
}

// placeOf returns where a thing is, given its saved place, which may be outdated.
func (ts *Things) placeOf(f *fixture, saved mud.Thing) mud.Thing {
	switch {
	case f == nil:
		return ""
	case saved == "" || !f.portable || ts.isMissingRoom(saved):
		return f.Room
	}
	return saved
}

// Transfer raises the event and, unless a guard refuses, moves a portable thing.
func (ts *Things) Transfer(t Transfer) error {
	f := ts.fixture(t.Thing)
	switch {
	case f == nil:
		return text.Refusef("There is no such thing.")
	case !f.portable:
		return text.Refusef("You cannot carry %s.", f.Name)
	case ts.isMissingRoom(t.To):
		return text.Refusef("There is no such room.")
	}
	t.To = cmp.Or(t.To, f.Room)
	return mud.Raise(ts.host, t, func() error {
		return ts.host.Update(func(tx *mud.Tx) error {
			saved, _, err := ts.places.Get(tx, string(t.Thing))
			switch {
			case err != nil:
				return err
			case ts.placeOf(f, saved) != t.From:
				return text.Refusef("Too late: %s is no longer there.", f.Name)
			case t.To == f.Room:
				return ts.put(tx, t.Thing, "")
			}
			return ts.put(tx, t.Thing, t.To)
		})
	})
}

// put records a thing's place, "" for its home, and starts its time there afresh.
func (ts *Things) put(tx *mud.Tx, thing, place mud.Thing) error {
	tx.After(func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		ts.away[thing] = place
		if place == "" {
			delete(ts.away, thing)
		}
	})
	if place == "" {
		return errors.Join(ts.places.Delete(tx, string(thing)), ts.litter.Stop(tx, thing))
	}
	return errors.Join(ts.places.Put(tx, string(thing), place), ts.litter.Set(tx, thing, ts.host.Now().Add(ts.life)))
}

// putAll moves some of the things that are away from home. A damaged place is "".
func (ts *Things) putAll(tx *mud.Tx, which func(thing, place mud.Thing) bool, to mud.Thing) error {
	things, err := ts.places.Keys(tx, "", 0)
	for _, thing := range things {
		if place, _, _ := ts.places.Get(tx, thing); which(mud.Thing(thing), place) {
			err = errors.Join(err, ts.put(tx, mud.Thing(thing), to))
		}
	}
	return err
}

func heldBy(player mud.Thing) func(thing, place mud.Thing) bool {
	return func(_, place mud.Thing) bool { return place == player }
}

// contents returns what is in a room or a player's hands, in the world's order.
func (ts *Things) contents(place mud.Thing) (things []*fixture) {
	c := ts.current.Load()
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	for _, f := range c.byHome[place] {
		if ts.placeOf(f, ts.away[f.Thing]) == place {
			things = append(things, f)
		}
	}
	for thing, at := range ts.away {
		if f := c.byThing[thing]; at == place && f != nil && f.portable && f.Room != place {
			things = append(things, f)
		}
	}
	slices.SortFunc(things, func(x, y *fixture) int { return x.order - y.order })
	return things
}

func (ts *Things) held(s *mud.Session) []*fixture   { return ts.contents(s.Player().Thing) }
func (ts *Things) nearby(s *mud.Session) []*fixture { return ts.contents(ts.rooms.Of(s)) }

// inReach is in the order in which things are numbered.
func (ts *Things) inReach(s *mud.Session) []*fixture { return append(ts.nearby(s), ts.held(s)...) }

// tidy sends a thing home, unless its holder is here or has had no time to come back
// after a restart.
func (ts *Things) tidy(thing mud.Thing) error {
	f, place := ts.fixture(thing), ts.Where(thing)
	if f == nil || place == f.Room {
		return ts.host.Update(func(tx *mud.Tx) error {
			if saved, _, _ := ts.places.Get(tx, string(thing)); f != nil && ts.placeOf(f, saved) != f.Room {
				return nil // just picked up
			}
			return ts.put(tx, thing, "")
		})
	}
	holds := func(s *mud.Session) bool { return s.Player().Thing == place }
	if rooms.IsRoom(place) || ts.host.Now().Sub(ts.started) >= ts.life && !slices.ContainsFunc(ts.host.Sessions(), holds) {
		err := ts.Transfer(Transfer{Thing: thing, From: place})
		if err == nil {
			mud.Broadcast(ts.rooms.Occupants(place), text.Line{text.Faint.Strf("Somebody tidies away %s.", f.Name)})
		}
		if !stored.IsRefusal(err) {
			return err
		}
	}
	return ts.host.Update(func(tx *mud.Tx) error { return ts.litter.Set(tx, thing, ts.host.Now().Add(ts.life)) })
}
