// Package place is where a verb acts: a player's own attempt, or a table. Each
// verb is written once, against this interface.
package place

import (
	"encoding/hex"
	"errors"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// A Place is one player's, in one game, for one command.
type Place interface {
	Policy() Policy
	// Look returns the attempt, with no view of it. It runs no game code.
	Look() (Sight, error)
	// Show sends the player the position.
	Show() error
	// Open goes to the attempt that a blank describes, or with no Mode to the usual
	// one. Afresh deals it again even if it is there.
	Open(blank match.Match, afresh bool) error
	// Change does an act, stores it, and then tells whoever should know.
	Change(Act) error
}

// A Policy is what a verb needs to know about a place.
type Policy struct {
	Table    bool
	Opposed  bool // its seats oppose each other
	Watching bool
}

// A Sight is an attempt at one moment.
type Sight struct {
	screen.Scene
	// State is for [Act.Basis].
	State string
}

// Errors that the verbs put into words.
var (
	ErrMoved = errors.New("the position is no longer the one that was meant")
	ErrOver  = errors.New("the game is over")
)

// A Visitor is a player whose command has come to a game.
type Visitor struct {
	*mud.Session
	Game *registry.Game
	// Position is where the command was drawn, if it must be checked.
	Position string
	Clicked  bool
}

// Visit is for the goroutine of the running command.
func Visit(s *mud.Session, g *registry.Game) Visitor {
	v := Visitor{Session: s, Game: g}
	if clicker, ok := s.Conn().(mud.Clicker); ok {
		v.Position, v.Clicked = clicker.Clicked()
	}
	return v
}

// Caller returns the visitor as package run knows them.
func (v Visitor) Caller() run.Caller { return run.CallerOf(v.Session) }

// Position names a state for clicks, and gives away nothing of it.
func Position(g *registry.Game, state string) string {
	sum := g.Book.Host.Seed("position/" + state)
	return hex.EncodeToString(sum[:8])
}

// Check refuses a click that was drawn on another state than the present one.
func (v Visitor) Check(state func() string) error {
	if v.Clicked && v.Position != Position(v.Game, state()) {
		return ErrMoved
	}
	return nil
}

// An Act is a change to an attempt.
type Act struct {
	// Verb is set if Moves is one move of the player's own.
	Verb  *game.Verb
	Moves []game.Move
	// Edit, if set, changes the attempt before any moves.
	Edit   func(*match.Live) error
	Resign bool
	// Reopens allows it on an attempt that is over.
	Reopens bool
	// Basis, if set, is the [Sight.State] from which the act was worked out.
	Basis string

	// Remark tells a table what the player did: " asks for a hint at ".
	Remark  string
	Telling screen.Telling
}

// Apply does the act for a seat, in memory. After an error the attempt is as it
// was only if the act has a Verb.
func (act Act) Apply(l *match.Live, by run.Caller, seat int, viewers []rules.Viewer) (rules.Views, error) {
	switch {
	case l.Over() && !act.Reopens:
		return nil, ErrOver
	case act.Basis != "" && act.Basis != l.State():
		return nil, ErrMoved
	case act.Resign:
		return resign(l, by, seat, viewers)
	case act.Edit != nil:
		if err := act.Edit(l); err != nil {
			return nil, err
		}
	}
	for i := range act.Moves {
		act.Moves[i].Seat = seat
	}
	views, err := l.Advance(by, viewers, act.Moves...)
	switch {
	case err != nil:
		return nil, err
	case act.Verb == nil && l.Over():
		return nil, errors.New("a hint's moves ended the match")
	case act.Verb != nil && act.Verb.Kind == game.Turn:
		l.Hints = 0
	}
	return views, nil
}

// resign needs nothing of the game's code, whose failure costs only the last board.
func resign(l *match.Live, by run.Caller, seat int, viewers []rules.Viewer) (rules.Views, error) {
	l.Resign(seat)
	views, err := l.Advance(by, viewers)
	if errors.Is(err, persist.ErrNewer) {
		return nil, err
	} else if err != nil {
		l.Game.Log.Warn("drawing a game that was given up", "error", err.Error())
	}
	l.Results[seat].Score = views[seat].Score
	return views, nil
}
