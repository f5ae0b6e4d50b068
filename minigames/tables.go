package minigames

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	tablesGroup = "Tables"
	// sweepEvery is how often lapsed seats are freed at tables that nobody touches.
	sweepEvery = 15 * time.Second
)

// tables knows every table, and who sits at or watches which.
type tables struct {
	host     *mud.Host
	world    *behaviors.World
	patience time.Duration
	all      []*table // read-only once the server has started

	mu       sync.Mutex
	sitters  map[mud.Thing]sitter // an index of what the tables have stored
	watchers map[*mud.Session]*table
}

type sitter struct {
	table *table
	since time.Time // from when their patience is counted
}

func newTables(h *mud.Host, world *behaviors.World) *tables {
	ts := &tables{
		host: h, world: world, patience: h.Duration("limits.seat"),
		sitters: map[mud.Thing]sitter{}, watchers: map[*mud.Session]*table{},
	}
	for _, command := range []mud.Command{
		{Name: "sit", Args: "[TABLE]", Summary: "Take a seat, and play in company", Run: ts.sit},
		{Name: "watch", Args: "[TABLE]", Summary: "Follow the game at a table", Run: ts.watch},
		{Name: "stand", Summary: "Leave your seat, or stop watching", Run: ts.stand},
	} {
		command.Group = tablesGroup
		h.AddCommand(command)
	}
	mud.Guard(h, func(mud.Starting) error { ts.restore(); return nil })
	mud.On(h, func(e behaviors.Walk) { _, err := ts.leave(e.Session); e.Session.Report(err) })
	mud.On(h, ts.welcomeBack)
	mud.On(h, ts.holdSeat)
	h.Go(ts.sweep)
	return ts
}

// add makes a fixture of the world a table for a game.
func (ts *tables) add(g *hosted, f behaviors.Fixture) behaviors.Attachment {
	t := &table{hosted: g, fixture: f}
	ts.all = append(ts.all, t)
	return behaviors.Attachment{Command: "sit " + f.ID, Look: t.describe}
}

// restore gives those who were seated before a restart time to come back.
func (ts *tables) restore() {
	for _, t := range ts.all {
		state, err := t.load()
		if err != nil {
			t.host.Log().Error("reading a table", "table", t.fixture.ID, "error", err.Error())
		}
		ts.index(t, state.Sitters)
	}
}

// index records who sits at a table. Those who have just sat down start their time.
func (ts *tables) index(t *table, players []guest) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for thing, at := range ts.sitters {
		if at.table == t && seatOf(players, thing) < 0 {
			delete(ts.sitters, thing)
		}
	}
	for _, p := range players {
		if ts.sitters[p.Thing].table != t {
			ts.sitters[p.Thing] = sitter{t, ts.host.Now()}
		}
	}
}

func (ts *tables) sitterOf(player mud.Thing) sitter {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.sitters[player]
}

// renew starts a seated player's time again.
func (ts *tables) renew(player mud.Thing) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if at, seated := ts.sitters[player]; seated {
		ts.sitters[player] = sitter{at.table, ts.host.Now()}
	}
}

// setWatching returns the table that was being watched before.
func (ts *tables) setWatching(s *mud.Session, t *table) (before *table) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	before = ts.watchers[s]
	if delete(ts.watchers, s); t != nil {
		ts.watchers[s] = t
	}
	return before
}

func (ts *tables) watchersOf(t *table) (watchers []*mud.Session) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for s, watched := range ts.watchers {
		if watched == t {
			watchers = append(watchers, s)
		}
	}
	return watchers
}

// tableOf returns the table of this game at which the player sits, or nil.
func (g *hosted) tableOf(s *mud.Session) *table {
	if t := g.tables.sitterOf(s.Player().Thing).table; t != nil && t.hosted == g {
		return t
	}
	return nil
}

func (ts *tables) welcomeBack(e mud.LoggedIn) {
	s := e.Session
	switch t := ts.sitterOf(s.Player().Thing).table; {
	case t == nil:
	case ts.world.Room(s) != t.fixture.Room: // the world has changed round them
		s.Report(t.stand(s))
	default:
		s.Send(text.Line{}, text.Linef("You still have your seat at %s.", t.fixture.Name))
		s.Report(t.show(s))
	}
}

func (ts *tables) holdSeat(e mud.LoggedOut) {
	ts.setWatching(e.Session, nil)
	player := e.Session.Player()
	t := ts.sitterOf(player.Thing).table
	if t == nil {
		return
	}
	if gone := ts.host.View(func(tx *mud.Tx) error { _, err := tx.Player(player.Name); return err }); gone != nil {
		e.Session.Report(t.stand(e.Session)) // the account has been deleted
		return
	}
	if !t.opposed() { // an opponent's clock runs on
		ts.renew(player.Thing)
	}
	mud.Broadcast(ts.world.Occupants(t.fixture.Room), text.Line{text.Faint.Strf(
		"%s's seat at %s is kept for up to %s.", player.Name, t.fixture.Name, text.Count(int(math.Ceil(ts.patience.Minutes())), "minute"))})
}

func (ts *tables) sweep(ctx context.Context) {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		for _, t := range ts.all {
			if !ts.overdue(t) {
				continue
			}
			err := t.with(caller{ctx: ctx}, func(*seating) error { return nil })
			if err != nil && !errors.Is(err, context.Canceled) {
				t.host.Log().Error("freeing seats", "table", t.fixture.ID, "error", err.Error())
			}
		}
	}
}

// overdue reports whether anyone's time at a table has run out.
func (ts *tables) overdue(t *table) bool {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, at := range ts.sitters {
		if at.table == t && ts.expired(at) {
			return true
		}
	}
	return false
}

func (ts *tables) expired(at sitter) bool { return ts.host.Now().Sub(at.since) >= ts.patience }
