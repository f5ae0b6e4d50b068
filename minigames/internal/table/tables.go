// Package table is where games are played in company: seats, bots, clocks,
// watchers, and who is told what. The world file may place a table, and a player
// may open one for any game.
package table

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

const (
	// cardRoom is where players' tables are opened, in a world that has it.
	cardRoom mud.Thing = "room/cardroom"
	// mostOpened is how many tables players may open for one game.
	mostOpened = 1000
	openPrefix = "open/"
)

// Tables knows every table, and who sits at or watches which. A table's lock may
// be held while taking this one, and never the other way round.
type Tables struct {
	host     *mud.Host
	world    *behaviors.World
	games    *registry.Registry
	where    *whereabouts.Keeper
	patience time.Duration
	invites  *mud.Quota
	started  atomic.Bool

	mu       sync.RWMutex
	all      []*table                  // only ever grows: an empty table is used again
	latest   map[string]*registry.Game // even if it has gone
	seats    map[mud.Thing]*table
	watching map[mud.Thing]*table
}

// New is for the engine's Setup. Patience is how long a seat is kept.
func New(h *mud.Host, world *behaviors.World, games *registry.Registry, where *whereabouts.Keeper, patience time.Duration) *Tables {
	const invitesPerMinute = 12 // enough to fill the largest stock table
	ts := &Tables{
		host: h, world: world, games: games, where: where, patience: patience, invites: mud.NewQuota(h, invitesPerMinute, time.Minute),
		latest: map[string]*registry.Game{}, seats: map[mud.Thing]*table{}, watching: map[mud.Thing]*table{},
	}
	ts.addCommands()
	ts.followPlayers()
	mud.Guard(h, ts.repair)
	mud.Guard(h, func(mud.Starting) error {
		ts.started.Store(true)
		for _, g := range games.All() {
			ts.restore(g.Info.ID)
		}
		return nil
	})
	games.OnChange(func(id string) {
		ts.mu.Lock()
		known := ts.latest[id] != nil
		ts.latest[id] = cmp.Or(games.Find(id), ts.latest[id])
		ts.mu.Unlock()
		if ts.started.Load() {
			ts.restore(id)
		} else if !known {
			ts.define(id)
		}
	})
	return ts
}

// define lets the world file place tables of a game that is there at start-up.
func (ts *Tables) define(id string) {
	ts.world.DefineLive(ts.host.Server().Alias(id), "table", func(f behaviors.Fixture) behaviors.Attachment {
		t := ts.tableAt(id, string(f.Thing), summary{})
		t.mu.Lock()
		s := *t.summary.Load()
		if s.id, s.name, s.fixture, s.room = f.ID, f.Name, f.Thing, f.Room; f.ID == id {
			s.id += "1" // the game's own name means any of its tables
		}
		t.summary.Store(&s)
		t.mu.Unlock()
		return behaviors.Attachment{Command: "sit " + f.ID, Look: t.describe}
	})
}

// tableAt returns a game's table with a key, which is made with a summary if need be.
func (ts *Tables) tableAt(id, key string, s summary) *table {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if i := slices.IndexFunc(ts.all, func(t *table) bool { return t.gameID == id && t.key == key }); i >= 0 {
		return ts.all[i]
	}
	t := &table{all: ts, gameID: id, key: key, game: ts.latest[id], seatings: ts.seatings(id), visits: map[mud.Thing]*visit{}}
	s.joinable = true
	t.summary.Store(&s)
	ts.all = append(ts.all, t)
	return t
}

func (ts *Tables) seatings(id string) mud.Collection[seating] {
	return mud.NewCollection[seating](ts.host.Server().Alias(id), "table", upgradeSeating)
}

// opened returns the nth of the tables that players open for a game.
func (ts *Tables) opened(id string, n int) *table {
	number := strconv.Itoa(n)
	s := summary{id: id + number, name: id + " table " + number}
	if n == 1 {
		s.name = "the " + id + " table"
	}
	return ts.tableAt(id, openPrefix+number, s)
}

// restore loads a game's tables, which gives their sitters time to come back. It
// also tells them when the game has gone, or is back.
func (ts *Tables) restore(id string) {
	var keys []string
	err := ts.host.View(func(tx *mud.Tx) (err error) {
		keys, err = ts.seatings(id).Keys(tx, openPrefix, 0)
		return err
	})
	if err != nil {
		ts.host.Log().Error("reading tables", "game", id, "error", err.Error())
	}
	gone := ts.games.Find(id) == nil
	for _, key := range keys {
		if n, err := strconv.Atoi(strings.TrimPrefix(key, openPrefix)); err == nil && !gone {
			ts.opened(id, n)
		}
	}
	for _, t := range ts.list(func(t *table) bool { return t.gameID == id }) {
		t.touch()
		_ = t.with(func() error { // touch has logged any failure
			if gone {
				mud.Broadcast(t.audience(), text.Linef("The game at %s has been taken away for now. Seats are kept until it is back.", t.name()))
			}
			for player, v := range t.visits {
				s := ts.host.Session(t.Sitters[indexOf(t.Sitters, player)].Name)
				if seated, _ := ts.tablesOf(player); seated == t && v.session == nil && s != nil && s.Player().Thing == player {
					v.session, v.here = s, ts.world.Room(s) == t.summary.Load().room
				}
			}
			return nil
		})
	}
}

func (ts *Tables) list(wanted func(*table) bool) (tables []*table) {
	ts.mu.RLock()
	all := ts.all
	ts.mu.RUnlock()
	for _, t := range all {
		if wanted(t) {
			tables = append(tables, t)
		}
	}
	return tables
}

// open reports whether a table can be reached: its game is there, and so is it.
func (ts *Tables) open(t *table) bool {
	s := t.summary.Load()
	if s.fixture != "" {
		return ts.games.Find(t.gameID) != nil && ts.world.Where(s.fixture) != ""
	}
	return ts.games.Find(t.gameID) != nil && s.people > 0 && ts.world.RoomName(s.room) != ""
}

func (ts *Tables) tablesOf(player mud.Thing) (seated, watched *table) {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	return ts.seats[player], ts.watching[player]
}

// Seated returns the id of the game at whose table a player sits, or "".
func (ts *Tables) Seated(player mud.Thing) string {
	if t, _ := ts.tablesOf(player); t != nil {
		return t.gameID
	}
	return ""
}

// index notes a seat. After a crash in mid-move between tables someone may have
// two; unless they have just chosen it, the second is left to lapse.
func (ts *Tables) index(player mud.Thing, t *table, chosen bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if chosen || ts.seats[player] == nil {
		ts.seats[player] = t
	}
}

func (ts *Tables) unindex(player mud.Thing, t *table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.seats[player] == t {
		delete(ts.seats, player)
	}
}

func (ts *Tables) cardChanged(id string, player mud.Thing) {
	if err := mud.Raise(ts.host, mud.CardsChanged{Card: id, Player: player}, nil); err != nil {
		ts.host.Log().Error("announcing a card", "error", err.Error())
	}
}

// describe is what "look" adds to the table's description.
func (t *table) describe(*mud.Session) (doc text.Doc, err error) {
	err = t.with(func() error {
		id := strings.TrimPrefix(t.key, "thing/")
		doc = text.Doc{t.vacancy(), text.Line{text.Str("You can "), text.Cmd("sit " + id), text.Str(" or "), text.Cmd("watch " + id), text.Str(".")}}
		return nil
	})
	return doc, err
}

// repair empties each table whose seating cannot be read, so that it opens again.
func (ts *Tables) repair(e mud.Repairing) error {
	return ts.host.Update(func(tx *mud.Tx) error {
		ids, err := ts.host.Server().Owners(tx, "table")
		for _, id := range ids {
			if ts.games.Find(id) == nil && ts.host.Server().Taken(id) {
				continue // a module that is no game
			}
			seatings := ts.seatings(id)
			keys, err := seatings.Keys(tx, "", 0)
			for _, key := range keys {
				if _, _, damage := seatings.Get(tx, key); errors.Is(damage, persist.ErrDamaged) && err == nil {
					e.Report(id + ": the table " + key + " cannot be read, and is emptied")
					err = seatings.Delete(tx, key)
				}
			}
			if err != nil {
				return err
			}
		}
		return err
	})
}
