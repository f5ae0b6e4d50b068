package table

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// sharedSeats is how many can sit round one shared board.
const sharedSeats = 8

// A table is where one game is played in company.
type table struct {
	all      *Tables
	gameID   string
	key      string // in the game's stored tables: a fixture's Thing, or "open/N"
	seatings mud.Collection[seating]
	summary  atomic.Pointer[summary]

	// mu makes changes take turns: of two moves at once, the second is judged
	// against the position that the first leaves. No slow work is done under it.
	mu   sync.Mutex
	game *registry.Game // the version with which the rest was loaded
	// The seating and the sheet are as on disk, but during a change. One that
	// fails sets loaded to false.
	loaded bool
	seating
	stored seating
	sheet  *ledger.Sheet // nil between games
	views  rules.Views   // of the sheet, if they have been built

	visits   map[mud.Thing]*visit
	watchers []*mud.Session
	quitters []mud.Thing // who would give up a shared board
	timer    timer
	shown    map[int]shown
	together *int // the last phase in which several seats were seen to be due
}

// A summary is what can be known of a table without its lock.
type summary struct {
	id, name string    // "nim2", "nim table 2"
	fixture  mud.Thing // if the world places it
	room     mud.Thing
	names    []string // of all who sit there
	people   int
	joinable bool
	underWay bool
}

// A seating is what a table stores, beside its attempt.
type seating struct {
	// Room is that of a table which a player opened.
	Room    mud.Thing `json:"room,omitempty"`
	Sitters []sitter  `json:"sitters,omitempty"`
	// Sides are who play the attempt, by seat, where seats oppose each other. One
	// whose player has left, and whose game has been counted, has no Thing.
	Sides []sitter `json:"sides,omitempty"`
	// People says that more than one person began the attempt.
	People bool `json:"people,omitempty"`
	// Deal tells the attempt from another with the same puzzle, for clicks.
	Deal uint32 `json:"deal,omitempty"`
	// Match is there only in storage format 1.
	Match *match.Match `json:"attempt,omitempty"`
}

type sitter struct {
	Thing mud.Thing `json:"thing,omitempty"`
	Name  string    `json:"name"`
	Bot   bool      `json:"bot,omitempty"`
	// Heir marks a bot that took the seat over, and plays under its player's name.
	Heir bool `json:"heir,omitempty"`
}

// upgradeSeating converts version 1, which kept the results beside the attempt.
func upgradeSeating(old []byte) ([]byte, error) {
	var v1 struct {
		seating
		Old     json.RawMessage `json:"attempt"`
		Results []match.Result  `json:"results"`
	}
	err := json.Unmarshal(old, &v1)
	if err == nil && v1.Old != nil {
		if old, err = ledger.UpgradeAttempt(v1.Old); err == nil {
			err = json.Unmarshal(old, &v1.Match)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", persist.ErrDamaged, err)
	}
	if v1.Match != nil {
		v1.Match.Results, v1.Match.Names = v1.Results, namesOf(v1.Sides)
	}
	v1.People = len(v1.Sides) > 1
	return json.Marshal(v1.seating)
}

func (st seating) clone() seating {
	st.Sitters, st.Sides = slices.Clone(st.Sitters), slices.Clone(st.Sides)
	return st
}

func (st seating) equal(other seating) bool {
	return st.Room == other.Room && st.People == other.People && st.Deal == other.Deal && st.Match == other.Match &&
		slices.Equal(st.Sitters, other.Sitters) && slices.Equal(st.Sides, other.Sides)
}

func indexOf(sitters []sitter, player mud.Thing) int {
	return slices.IndexFunc(sitters, func(s sitter) bool { return s.Thing == player && player != "" })
}

func namesOf(sitters []sitter) (names []string) {
	for _, s := range sitters {
		names = append(names, s.Name)
	}
	return names
}

func people(sitters []sitter) []sitter {
	return slices.DeleteFunc(slices.Clone(sitters), func(s sitter) bool { return s.Thing == "" })
}

func (t *table) name() string { return t.summary.Load().name }

func (t *table) opposed() bool { return t.game.Info.Seats > 1 }

func (t *table) party() bool { return t.game.Info.MinSeats > 0 }

func (t *table) underWay() bool { return t.sheet != nil && !t.sheet.Over() }

func (t *table) capacity() int {
	if t.opposed() {
		return t.game.Info.Seats
	}
	return sharedSeats
}

// lacking is how many more must sit down before a game can begin.
func (t *table) lacking() int {
	least := t.game.Info.Seats
	if t.party() {
		least = t.game.Info.MinSeats
	}
	return max(least-len(t.ready()), 0)
}

// ready are those whom a game would be dealt to. A party, which is ranked and may
// be timed, leaves out whoever is away: they keep their seat, and watch.
func (t *table) ready() []sitter {
	return slices.DeleteFunc(slices.Clone(t.Sitters), func(s sitter) bool {
		v := t.visits[s.Thing]
		return t.party() && v != nil && !v.here
	})
}

// joinable counts a bot's seat as free between games.
func (t *table) joinable() bool {
	return len(people(t.Sitters)) < t.capacity() && (!t.opposed() || !t.underWay())
}

// seatOf returns the seat from which a player sees the game.
func (t *table) seatOf(player mud.Thing) int {
	switch {
	case indexOf(t.Sitters, player) < 0:
		return game.Spectator
	case t.opposed():
		return indexOf(t.Sides, player)
	}
	return 0
}

// caller outlasts a connection, since the others must hear even if a player has gone.
// What no player does is on the table's own account, so that it holds up no other.
func (t *table) caller(player mud.Thing) run.Caller {
	return run.Caller{Ctx: context.Background(), Player: cmp.Or(player, mud.Thing(t.sheetKey()))}
}

func (t *table) sheetKey() string { return ledger.Key("table", t.key) }

// with runs fn alone at the table, once whatever has fallen due is done.
func (t *table) with(fn func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.setAlarm()
	if err := t.load(); err != nil {
		return err
	}
	if err := t.catchUp(); err != nil {
		return err
	}
	return fn()
}

// load reads the table, unless memory has it for this version of the game. While
// the game is away the last version serves, for leaving.
func (t *table) load() error {
	if g := t.all.games.Find(t.gameID); g != nil && g != t.game {
		t.game, t.loaded = g, false
	}
	if t.loaded {
		return nil
	}
	t.seating, t.sheet, t.views = seating{}, nil, nil
	err := t.all.host.View(func(tx *mud.Tx) (err error) {
		if t.stored, _, err = t.seatings.Get(tx, t.key); err != nil {
			return err
		}
		t.sheet, err = t.game.Book.Load(tx, t.sheetKey())
		return err
	})
	if err != nil {
		t.summarise(false)
		return err
	}
	if t.seating = t.stored.clone(); t.Match != nil {
		t.sheet, t.Match = t.game.Book.NewSheet(t.sheetKey(), *t.Match), nil
	}
	if t.sheet != nil && (len(t.sheet.Names) != len(t.Sides) || t.opposed() != (len(t.Sides) > 0)) {
		t.sheet, t.Sides = nil, nil // a repair, or a new version's seats, has left it without its players
	}
	t.loaded = true
	t.summarise(true)
	return nil
}

// summarise brings the summary, and the index of who sits where, up to date.
func (t *table) summarise(working bool) {
	s := *t.summary.Load()
	if s.fixture == "" && t.Room != "" {
		s.room = t.Room
	}
	s.names, s.people, s.joinable, s.underWay = namesOf(t.Sitters), len(people(t.Sitters)), working && t.joinable(), t.underWay()
	t.summary.Store(&s)
	for player := range t.visits {
		if indexOf(t.Sitters, player) < 0 {
			delete(t.visits, player)
			t.all.unindex(player, t)
		}
	}
	for _, who := range people(t.Sitters) {
		if t.visits[who.Thing] == nil {
			t.visits[who.Thing] = &visit{}
			t.all.index(who.Thing, t, false)
		}
	}
}

// viewers are every seat, and a spectator if anyone would read that view.
func (t *table) viewers() []rules.Viewer {
	viewers := make([]rules.Viewer, t.sheet.Seats(), t.sheet.Seats()+1)
	for seat := range viewers {
		viewers[seat].Seat = seat
	}
	watched := len(t.watchers) > 0
	for player, v := range t.visits {
		if seat := t.seatOf(player); seat == game.Spectator {
			watched = true
		} else if v.session != nil && v.session.Terminal().Stage {
			viewers[seat].Controls = true
		}
	}
	if watched {
		viewers = append(viewers, rules.Viewer{Seat: game.Spectator})
	}
	return viewers
}

// see builds the views, unless they are there.
func (t *table) see(player mud.Thing) (err error) {
	if t.sheet != nil && t.views == nil {
		t.views, err = t.sheet.Advance(t.caller(player), t.viewers())
	}
	return err
}

// unplayable reports whether an error means that this version of the game can
// never go on with the attempt.
func unplayable(err error) bool {
	return errors.Is(err, match.ErrStale) || errors.Is(err, persist.ErrNewer)
}

func (t *table) remark(name, did string) text.Line {
	return text.Line{text.Name.Str(name), text.Str(did + t.name() + ".")}
}
