package table

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
)

// A table is a seating while it is in memory.
type table struct {
	all   *Tables
	code  seating.Code
	state atomic.Pointer[state] // nil until it is loaded

	thinking atomic.Bool // someone is working out a bot's move

	// These belong to the lock of all.
	users    int
	visitors []*mud.Session

	// mu puts commits, and the messages that follow them, in one order. It is held
	// for the disk, and never for a game's code.
	mu     sync.Mutex
	clocks match.Clocks
	alarm  alarm
}

// A state is a table at one moment.
type state struct {
	seating.Seating
	sheet *ledger.Sheet // the match on the table, or nil
	// stored says that it is on disk, and past that it is only a copy, made to show a
	// match that the real table has moved on from.
	stored, past bool
	// revision goes up with each change to what is stored.
	revision int

	// The views were built by this version of the game, for this audience. Those who
	// ignore someone's notes have their own.
	game     *registry.Game
	audience []match.Viewer
	views    rules.Views
	ownViews map[mud.Thing]rules.View
}

func (t *table) now() *state { return t.state.Load() }

func (t *table) load() error {
	if t.now() != nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.now() != nil {
		return nil
	}
	st, store := &state{}, t.all.Store
	err := t.all.Host.View(func(tx *mud.Tx) (err error) {
		st.Seating, st.stored, err = store.Get(tx, t.code)
		if st.Shown {
			st.sheet, err = store.Book(st.Game).Load(tx, st.Latest().MatchID())
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case !st.stored:
		return ErrGone
	}
	t.all.index(t, &state{}, st)
	return nil
}

// match is zero if there is none on the table.
func (st *state) match() match.Match {
	if st.sheet == nil {
		return match.Match{}
	}
	return st.sheet.Match
}

func (st *state) underWay() bool { return st.sheet != nil && !st.sheet.Over() }

// breakingUp reports whether a game has ended among strangers, whose way to leave is to
// close the page. One whose link drops then must not be dealt into the next.
func (st *state) breakingUp() bool { return st.match().Over() && !st.Known }

// live reports whether the table stays in memory though nobody is looking at it.
func (st *state) live() bool { return st.stored && st.Live() }

func (st *state) spot() spot { return spot{st.Game, st.Spot.Key} }

// address leads back to the table.
func (st *state) address() seating.Address {
	if st.past {
		return st.Latest()
	}
	return seating.Address{Code: st.Code}
}

// seatFor returns the seat from which someone sees the match.
func (st *state) seatFor(player mud.Thing) int {
	if st.sheet == nil {
		return game.Spectator
	}
	return st.sheet.SeatOf(player)
}

// confidants are those who know a live game's secrets, and are no longer playing it.
func (st *state) confidants() (players []mud.Thing) {
	m := st.match()
	for _, p := range m.Players {
		if m.Terms.Secret && !m.Slow && !m.Over() && !p.Bot && !m.Playing(p.Thing) {
			players = append(players, p.Thing)
		}
	}
	return players
}

// position is what a seat's clicks belong to. In a party game it outlasts the moves
// that others make in the same phase.
func (st *state) position(seat int) string {
	switch m := st.match(); {
	case st.sheet == nil:
		return st.gatheringPosition()
	case !m.Terms.Party || m.Over():
		return st.sheet.State()
	}
	own := 0
	for _, round := range st.sheet.Rounds {
		if round[0].Seat == seat && round[0].Verb != rules.NewNames {
			own++
		}
	}
	return fmt.Sprint(st.sheet.ID, seat, own, st.sheet.Turn.Phase, st.sheet.Due(seat))
}

func (st *state) gatheringPosition() string {
	return fmt.Sprint(st.Code, st.Dealt, seating.Names(st.Sitters))
}
