// Package table is who is present at a match, and whom to tell. Package match has the
// rules of play, package seating the group of people, and package screen the wording.
//
// A table's state never changes. A change is worked out on a draft with no lock held,
// since it may run a game's code, and is committed only if nothing has come between.
package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Services are what tables use.
type Services struct {
	Host  *mud.Host
	World *behaviors.World
	Games *registry.Registry
	Where *whereabouts.Keeper
	Store *tablestore.Store
}

// Limits are the operator's.
type Limits struct {
	// Seat is how long a live one is kept, and SlowMove how long a slow game waits.
	Seat, SlowMove time.Duration
	// SlowGames is how many a player may have open.
	SlowGames int
}

// ErrGone means that there is no table with a code, or no longer. It is a refusal.
var ErrGone = fmt.Errorf("%w", text.Refuse(text.Str("No table has that code. It is mistyped, or the table has gone. See "),
	text.Cmd("tables"), text.Str(" or "), text.Cmd("matches"), text.Str(".")))

// Tables has in memory the live tables, and the others that someone is looking at. A
// table's lock may be held while taking this one, and never the other way round.
type Tables struct {
	Services
	limits   Limits
	openings *mud.Quota
	started  atomic.Bool
	slow     alarm // the one for all stored deadlines

	mu      sync.RWMutex
	byCode  map[seating.Code]*table
	bySpot  map[spot]*table
	seats   map[mud.Thing]*table // the live ones
	secrets map[mud.Thing]*table // at which each is out of a game whose secrets they know
	online  map[mud.Thing]*attendee
	dropped map[mud.Thing]time.Time // when a sitter's link went while they were looking
}

type spot struct{ game, key string }

// New is for the engine's Setup.
func New(services Services, limits Limits) *Tables {
	const openingsPerHour = 120 // each is stored for a while
	h := services.Host
	ts := &Tables{
		Services: services, limits: limits, openings: mud.NewQuota(h, openingsPerHour, time.Hour),
		byCode: map[seating.Code]*table{}, bySpot: map[spot]*table{},
		seats: map[mud.Thing]*table{}, secrets: map[mud.Thing]*table{},
		online: map[mud.Thing]*attendee{}, dropped: map[mud.Thing]time.Time{},
	}
	ts.followPlayers()
	ts.followAccounts()
	ts.followTalk()
	mud.Guard(h, ts.start)
	ts.Games.OnChange(ts.gameChanged)
	return ts
}

// start loads the live tables, which gives their sitters time to come back.
func (ts *Tables) start(mud.Starting) error {
	ts.started.Store(true)
	var codes []string
	ts.log("listing tables", ts.Host.View(func(tx *mud.Tx) (err error) {
		codes, err = ts.Store.Live(tx)
		return err
	}))
	for _, code := range codes {
		ts.log("loading a table", ts.with(seating.Code(code), func(t *table) error {
			t.ring()
			return nil
		}))
	}
	ts.setSlowAlarm(ts.Store.Now())
	return nil
}

// gameChanged tells those at a game's tables that it has gone, or takes up where it left off.
func (ts *Tables) gameChanged(id string) {
	for _, t := range ts.inMemory() {
		st := t.now()
		if st == nil || st.Game != id || !ts.started.Load() {
			continue
		}
		t.rewind()
		if ts.Games.Find(id) == nil {
			mud.Broadcast(t.audience(st), text.Linef("The game at %s has been taken away for now. Seats are kept until it is back.", st.Name))
		}
		t.tend()
	}
}

func (ts *Tables) inMemory() []*table {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return slices.Collect(maps.Values(ts.byCode))
}

// with keeps the table with a code in memory while fn runs.
func (ts *Tables) with(code seating.Code, fn func(*table) error) error {
	ts.mu.Lock()
	t := ts.byCode[code]
	if t == nil {
		t = ts.add(code)
	}
	t.users++
	ts.mu.Unlock()
	defer ts.release(t)
	if err := t.load(); err != nil {
		return err
	}
	return fn(t)
}

// withNew is with, for the table at a spot or else a new one, which is stored once
// someone sits there.
func (ts *Tables) withNew(s *mud.Session, blank seating.Seating, fn func(*table) error) error {
	ts.mu.Lock()
	t := ts.bySpot[spot{blank.Game, blank.Spot.Key}]
	isNew := t == nil
	if isNew {
		blank.Code = seating.NewCode()
		t = ts.add(blank.Code)
		t.state.Store(&state{Seating: blank})
		if blank.Listed() {
			ts.bySpot[spot{blank.Game, blank.Spot.Key}] = t
		}
	}
	t.users++
	ts.mu.Unlock()
	defer ts.release(t)
	if isNew && !s.Trusted() && !ts.openings.Take(string(s.Player().Thing)) {
		return text.Refusef("That is too many new tables for one hour.")
	}
	return fn(t)
}

// add needs the lock.
func (ts *Tables) add(code seating.Code) *table {
	t := &table{all: ts, code: code, clocks: match.Clocks{Patience: ts.limits.Seat}}
	ts.byCode[code] = t
	return t
}

// hold keeps a table in memory until it is released, unless it has gone from there.
func (ts *Tables) hold(t *table) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t.users > 0 {
		t.users++
	}
	return t.users > 0
}

func (ts *Tables) release(t *table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.releaseLocked(t)
}

func (ts *Tables) releaseLocked(t *table) {
	t.users--
	if t.users > 0 {
		return
	}
	delete(ts.byCode, t.code)
	if st := t.now(); st != nil && ts.bySpot[st.spot()] == t {
		delete(ts.bySpot, st.spot())
	}
}

// index brings up to date all that finds a table, as it goes from one state to the next.
func (ts *Tables) index(t *table, before, after *state) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.state.Store(after)
	if before.Listed() && !after.Listed() && ts.bySpot[before.spot()] == t {
		delete(ts.bySpot, before.spot())
	} else if after.Listed() && ts.bySpot[after.spot()] == nil {
		ts.bySpot[after.spot()] = t
	}
	for _, who := range before.Sitters {
		if ts.seats[who.Thing] == t && !after.Seats(who.Thing) {
			delete(ts.seats, who.Thing)
			delete(ts.dropped, who.Thing)
		}
	}
	for _, who := range after.Sitters {
		// After a crash in mid-move between tables someone may have two seats. A game keeps its own.
		old := ts.seats[who.Thing]
		if !after.Slow && !who.Bot && !before.Seats(who.Thing) && (old == nil || !old.now().match().Playing(who.Thing)) {
			ts.seats[who.Thing] = t
		}
	}
	for _, player := range before.confidants() {
		if ts.secrets[player] == t {
			delete(ts.secrets, player)
		}
	}
	for _, player := range after.confidants() {
		ts.secrets[player] = t
	}
	if after.live() && !before.live() {
		t.users++
	} else if before.live() && !after.live() {
		ts.releaseLocked(t)
	}
}

// seatOf returns the live table at which a player sits, or nil.
func (ts *Tables) seatOf(player mud.Thing) *table {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return ts.seats[player]
}

func (ts *Tables) log(doing string, err error) {
	if err != nil && !errors.Is(err, ErrGone) {
		ts.Host.Log().Error(doing, "error", err.Error())
	}
}
