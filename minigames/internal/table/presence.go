package table

import (
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
)

// shortAbsence is how long someone whose link has dropped is still dealt in. A phone
// drops it whenever its owner goes to send a friend the link.
const shortAbsence = 3 * time.Minute

// An attendee is a player who is logged in.
type attendee struct {
	session *mud.Session
	// visit is the table that they follow with no live seat there: one that they watch, or
	// a slow game that they have open.
	visit    *table
	quitting bool
}

// A presence is how near a sitter is to their table.
type presence int

const (
	absent    presence = iota
	dropped            // a short while ago
	elsewhere          // in another room
	busy               // with another game
	looking
)

// closed is true a little before the logout. What is sent meanwhile would be lost.
func closed(s *mud.Session) bool { return s.Context().Err() != nil }

// session is nil for a player who cannot be told anything just now.
func (ts *Tables) session(player mud.Thing) *mud.Session {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	if a := ts.online[player]; a != nil && !closed(a.session) {
		return a.session
	}
	return nil
}

// visitOf returns the table that a player follows, or nil.
func (ts *Tables) visitOf(player mud.Thing) *table {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	if a := ts.online[player]; a != nil {
		return a.visit
	}
	return nil
}

// presenceOf is for someone with a live seat.
func (t *table) presenceOf(st *state, player mud.Thing) presence {
	ts := t.all
	ts.mu.RLock()
	a, seat, since := ts.online[player], ts.seats[player], ts.dropped[player]
	ts.mu.RUnlock()
	switch {
	case seat != t:
		return absent
	case a == nil && ts.Host.Now().Sub(since) < shortAbsence:
		return dropped
	case a == nil:
		return absent
	case !ts.inRoom(a.session, st):
		return elsewhere
	case !ts.inFront(a.session, st):
		return busy
	}
	return looking
}

// inRoom is true anywhere of a table that has no room, or whose room has gone.
func (ts *Tables) inRoom(s *mud.Session, st *state) bool {
	return st.Spot.Room == "" || ts.World.Room(s) == st.Spot.Room || ts.World.RoomName(st.Spot.Room) == ""
}

// inFront reports whether a table is what a player is at: what fills their stage, and
// takes a verb by itself.
func (ts *Tables) inFront(s *mud.Session, st *state) bool {
	at := ts.Where.Of(s)
	return at.Game == st.Game && takesVerbs(at, st, s.Player().Thing)
}

// takesVerbs reports whether a table is where a player's commands for its game go.
func takesVerbs(at whereabouts.State, st *state, player mud.Thing) bool {
	if visit, visiting := at.Visits[st.Game]; visiting {
		return visit == st.address()
	}
	return !st.Slow && st.Seats(player)
}

// audience returns those who are shown each change: the company, but for sitters who are
// busy with another game and have none to lose here.
func (t *table) audience(st *state) []*mud.Session {
	return slices.DeleteFunc(t.company(st), func(s *mud.Session) bool {
		player := s.Player().Thing
		return !st.Slow && st.Seats(player) && !st.match().Playing(player) && !t.all.inFront(s, st)
	})
}

// company returns those who hear the table's talk: its visitors, and the live sitters who
// are here. One whose commands would go to another table of that game is not among them.
func (t *table) company(st *state) []*mud.Session {
	ts := t.all
	var sitters []*mud.Session
	ts.mu.RLock()
	audience := slices.Clone(t.visitors)
	for _, who := range st.Sitters {
		if a := ts.online[who.Thing]; a != nil && ts.seats[who.Thing] == t && a.visit != t {
			sitters = append(sitters, a.session)
		}
	}
	ts.mu.RUnlock()
	for _, s := range sitters {
		if ts.inRoom(s, st) && takesVerbs(ts.Where.Of(s), st, s.Player().Thing) {
			audience = append(audience, s)
		}
	}
	return slices.DeleteFunc(audience, closed)
}

func viewersOf(audience []*mud.Session) (viewers []match.Viewer) {
	for _, s := range audience {
		viewers = append(viewers, match.Viewer{Player: s.Player().Thing, Controls: s.Terminal().Stage})
	}
	return viewers
}

// follow makes a table, or with nil none, the one that a player visits. The caller
// holds the table.
func (ts *Tables) follow(player mud.Thing, t *table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if a := ts.online[player]; a != nil {
		ts.setVisit(a, t)
	}
}

// setVisit needs the lock.
func (ts *Tables) setVisit(a *attendee, t *table) {
	if t != nil {
		t.users++
	}
	if old := a.visit; old != nil {
		old.visitors = slices.DeleteFunc(old.visitors, func(s *mud.Session) bool { return s == a.session })
		ts.releaseLocked(old)
	}
	a.visit = t
	if t != nil {
		t.visitors = append(t.visitors, a.session)
	}
}

// lookedAway ends a visit that a player's new whereabouts leave behind. A live table
// can be watched beside another game, but a slow one is put away.
func (ts *Tables) lookedAway(player mud.Thing, at whereabouts.State) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	a := ts.online[player]
	if a == nil || a.visit == nil {
		return
	}
	if st := a.visit.now(); at.Visits[st.Game] != st.address() || st.Slow && at.Game != st.Game {
		ts.setVisit(a, nil)
	}
}
