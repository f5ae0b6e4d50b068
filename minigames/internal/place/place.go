// Package place is where a verb acts: a player's own attempt, or a table. Each
// verb is written once, against this interface.
package place

import (
	"encoding/hex"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
)

// A Place is one player's, in one game, for one command.
type Place interface {
	Policy() Policy
	// Awaits reports whether a match is waiting for the player's move.
	Awaits() bool
	// Look returns the attempt, with no view of it. It runs no game code.
	Look() (Sight, error)
	// Review is Look, for a match that may be over. Then even a watcher may have it.
	Review() (Sight, error)
	// Show sends the player the position.
	Show() error
	// Open goes to the attempt that a blank describes, or with no Mode to the usual
	// one. Afresh deals it again even if it is there.
	Open(blank match.Match, afresh bool) error
	// Change does an act, stores it, and then tells whoever should know.
	Change(match.Act, screen.Telling) error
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
	// State is for [match.Act.Basis].
	State string
}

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
		return match.ErrMoved
	}
	return nil
}

// Confirm asks first, if a tap would end a match that is under way.
func Confirm(s *mud.Session, m match.Match, act match.Act) error {
	switch {
	case m.Over():
	case act.Resign:
		return s.Confirm("Give up", "This game counts as lost.")
	case act.Cancel:
		return s.Confirm("Call off", "Once every person agrees, this game ends and is not counted.")
	}
	return nil
}
