package match

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A Moment is all of the outside world that a change needs.
type Moment struct {
	By run.Caller
	// Now is by the clock of slow games, and Pace is how long they give for a move.
	Now  time.Time
	Pace time.Duration
	// Audience are those who will be shown what follows.
	Audience []Viewer
}

// A Viewer is someone who is looking at a match.
type Viewer struct {
	Player   mud.Thing
	Controls bool // they have a screen for them
}

// A Change applies events to a match, and gathers what follows from them. After an
// error the match must be thrown away, unless it was an [Act] with a Verb that failed.
type Change struct {
	*Live
	Moment
	// Views are those of every seat and of the audience, once the game's code has run.
	Views  rules.Views
	Played []Played
	News   []News

	wasOver bool
	before  []Player
}

// Played is a move that has just been made, by a person, a bot or the clock.
type Played struct {
	By   Player
	Verb game.Verb // zero if no player chose it
	Move game.Move
	// Reports are what each seat is told of it.
	Reports map[int]text.Doc
}

// News is something that has just happened, other than a move.
type News struct {
	Event Event
	Who   Player
	More  int // how many votes are still needed
}

// An Event is a kind of [News].
type Event int

// The events.
const (
	GivesUp Event = iota
	WouldGiveUp
	WouldCancel
	TakenOver
	TooSlow
	PlayedFor
)

// A Score is a game to be entered in someone's record.
type Score struct {
	Player Player
	Won    bool
}

// Change begins a change to the match.
func (l *Live) Change(at Moment) *Change {
	return &Change{Live: l, Moment: at, wasOver: l.Over(), before: slices.Clone(l.Players)}
}

// Ended reports whether this change has ended the match.
func (c *Change) Ended() bool { return c.Over() && !c.wasOver }

// Scores returns what this change has decided: each seat's result at the end, and a
// loss for whoever leaves before it.
func (c *Change) Scores() (scores []Score) {
	if !c.Terms.Counted || !c.Opposed() || c.Result(0).Void {
		return nil
	}
	for seat, p := range c.Players {
		switch {
		case p.Bot || c.before[seat].Left:
		case p.Left:
			scores = append(scores, Score{p, false})
		case c.Ended() && c.Moved():
			scores = append(scores, Score{p, c.Result(seat).Outcome == game.Won})
		}
	}
	return scores
}

// Begin shows a match that has just been dealt, and lets the bots move.
func (c *Change) Begin() error {
	if err := c.see(); err != nil {
		return err
	}
	if c.Terms.Party {
		c.report(Played{})
	}
	c.playBots()
	return nil
}

// Look builds the views, and does whatever had to wait for the game's code.
func (c *Change) Look() error {
	c.passOnNames()
	err := c.see()
	if err == nil {
		c.playBots()
	} else if Unplayable(err) && c.BotDue() {
		c.breakOff(err)
	}
	return err
}

// Unplayable reports whether an error means that this version of the game can never
// go on with the match.
func Unplayable(err error) bool { return errors.Is(err, ErrStale) || errors.Is(err, persist.ErrNewer) }

// Viewers are every seat, and a spectator if anyone would read that view.
func (c *Change) Viewers() []rules.Viewer {
	viewers := make([]rules.Viewer, c.Seats(), c.Seats()+1)
	for seat := range viewers {
		viewers[seat] = rules.Viewer{Seat: seat, Plain: true}
	}
	for _, v := range c.Audience {
		seat := c.SeatOf(v.Player)
		i := slices.IndexFunc(viewers, func(other rules.Viewer) bool { return other.Seat == seat })
		if i < 0 {
			i, viewers = len(viewers), append(viewers, rules.Viewer{Seat: seat, Plain: true})
		}
		if v.Controls {
			viewers[i] = rules.Viewer{Seat: seat, Controls: true}
		}
	}
	return viewers
}

// see makes a round of moves, if it is given any, and notes how things then stand.
func (c *Change) see(moves ...game.Move) error {
	if c.Game != nil && c.Mode == Table && c.Opposed() != (c.Game.Info.Seats > 1) {
		return fmt.Errorf("%w: this version of the game has other seats", ErrStale)
	}
	views, err := c.Advance(c.By, c.Viewers(), moves...)
	if err != nil {
		return err
	}
	c.Views = views
	if c.Mode == Table {
		c.conclude(views)
	}
	if c.Opposed() {
		c.Terms = termsOf(c.Game.Info)
		c.noteTurn()
	}
	return nil
}

func (c *Change) noteTurn() {
	last := c.Turn
	c.Turn = Turn{}
	if c.Over() {
		return
	}
	if c.Terms.Party {
		c.Turn.Phase, c.Turn.Limit = c.Views[0].Party.Phase, c.Views[0].Party.Limit
	}
	if c.Turn.Phase == last.Phase {
		c.Turn.Together, c.Turn.Ends = last.Together, last.Ends
	}
	if c.Turn.Ends.IsZero() {
		c.Extend()
	}
	for seat := range c.Players {
		view := c.Views[seat]
		if view.Due {
			c.Turn.Due = append(c.Turn.Due, seat)
		}
		c.Players[seat].Out = c.Terms.Party && view.Out
		c.Turn.Together = c.Turn.Together || c.Terms.Party && len(view.Party.Due) > 1
	}
}

// Extend gives those who are due in a slow game all their time again.
func (c *Change) Extend() {
	if c.Slow && !c.Over() {
		c.Turn.Ends = c.Now.Add(c.Pace)
	}
}

// play makes one move. Unless the game times its own phases, each turn is timed afresh.
func (c *Change) play(played Played) error {
	if err := c.see(played.Move); err != nil {
		return err
	}
	if played.Verb.Kind == game.Turn && c.Turn.Limit == 0 {
		c.Extend()
	}
	c.report(played)
	return nil
}

func (c *Change) report(played Played) {
	if c.Mode != Table {
		return
	}
	played.Reports = make(map[int]text.Doc, len(c.Views))
	for seat, view := range c.Views {
		played.Reports[seat] = view.Report
	}
	c.Played = append(c.Played, played)
}

// passOnNames tells the rules of a name that has changed. A game may do more with
// names than keep them, so it is first given the old ones again, on a copy: if that
// changes anything, it goes on with those.
func (c *Change) passOnNames() {
	var names []string
	for _, p := range c.Players {
		names = append(names, p.Name)
	}
	told, now := c.toldNames(), strings.Join(names, " ")
	if !c.Opposed() || told == now {
		return
	}
	before, err := c.Advance(c.By, c.Viewers())
	if err != nil {
		return
	}
	after, err := c.Copy(c.Game).Advance(c.By, c.Viewers(), game.Move{Verb: rules.NewNames, Args: told})
	if err == nil && reflect.DeepEqual(before, after) {
		_ = c.see(game.Move{Verb: rules.NewNames, Args: now}) // without it, the old name serves
	}
}

func (m Match) toldNames() string {
	for _, round := range slices.Backward(m.Rounds) {
		if round[0].Verb == rules.NewNames {
			return round[0].Args
		}
	}
	return strings.Join(m.Names, " ")
}
