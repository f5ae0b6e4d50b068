// Package minigames is the engine that hosts games. A game supplies rules and
// pictures (see package game), and one line in a host's list of modules,
//
//	minigames.Module(mygame.New())
//
// gives it a command, daily seeds, saved attempts, streaks, rankings, boasts,
// levels, hints, undo, replay, tables and a card in the lobby.
//
// This package is only wiring. The work is in its internal packages, which
// docs/architecture.md maps.
package minigames

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/season"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/mud"
)

// Module returns a module that installs a game. It brings the [Engine] with it.
func Module[P any](g game.Game[P]) mud.Module {
	info := g.Info()
	return mud.Module{
		Name: info.ID, Title: info.Title, Needs: []mud.Module{Engine()},
		Stock: strings.HasPrefix(reflect.TypeFor[P]().PkgPath(), reflect.TypeFor[Extras]().PkgPath()+"/"), // a game from these folders
		Setup: func(h *mud.Host) error { return Install(h, g, Extras{}) },
	}
}

// Extras are for a game's module that needs more than the game contract, such
// as a behavior of its own.
type Extras struct {
	// Verbs join the game's own, and need no attempt.
	Verbs []Verb
	// Prepare, if set, may rewrite each move for the game before it is made or
	// recorded, for instance to put a saved program in place of its name.
	Prepare func(s *mud.Session, move game.Move) (game.Move, error)
}

// A Verb is a word after a game's command that its module handles.
type Verb struct {
	game.Verb // all but its Kind and Example
	Run       func(s *mud.Session, move game.Move) error
}

// Install installs a game from the Setup of a module that is named by the game's
// id and has the [Engine] in its Needs. It takes the module's stored names
// "record", "attempt", "day", "rank" and "table", and will never take another.
func Install[P any](h *mud.Host, g game.Game[P], extras Extras) error {
	e, err := mud.Need[*engine](h)
	if err != nil {
		return err
	}
	wrapped, err := rules.Wrap(g)
	if err != nil {
		return err
	}
	if h.Name() != wrapped.Info.ID {
		return fmt.Errorf("the game %q must be installed by a module of that name, not %q", wrapped.Info.ID, h.Name())
	}
	var own []verbs.Extra
	for _, v := range extras.Verbs {
		own = append(own, verbs.Extra(v))
	}
	return e.install(h, wrapped, own, extras.Prepare)
}

// Season returns the module, named "season", that keeps a club's scores across all the dailies:
// today, league and the news at login. It brings the [Engine] and the club with it.
func Season() mud.Module {
	return mud.Module{
		Name: "season", Title: "the club's season", Stock: true, Needs: []mud.Module{Engine(), club.Module()},
		Setup: func(h *mud.Host) error {
			e, noEngine := mud.Need[*engine](h)
			members, noClub := mud.Need[*club.Club](h)
			if err := errors.Join(noEngine, noClub); err != nil {
				return err
			}
			services := e.Services
			services.Host = h
			season.SetUp(services, e.library, members)
			return nil
		},
	}
}

// Engine returns the module that all games share, named "games": the lobby, the
// table commands and their limits. A host need not list it.
func Engine() mud.Module {
	return mud.Module{
		Name: "games", Title: "the game engine", Stock: true, Needs: []mud.Module{behaviors.Module()},
		Settings: []mud.Setting{
			{Key: "limits.boasts_per_minute", Default: "3", Arg: "N", Help: "Boasts by one player"},
			{Key: "limits.moves", Default: "2000", Arg: "N", Help: "Moves in one attempt"},
			{Key: "limits.move", Default: "512", Arg: "BYTES", Help: "Longest move, not counting a body such as a program"},
			{Key: "limits.attempt", Default: "2097152", Arg: "BYTES", Help: "All the moves of one attempt, with their bodies"},
			{Key: "limits.game_time", Default: "10s", Arg: "DURATION", Help: "Time that a game's code may take over one command"},
			{Key: "limits.seat", Default: "10m", Arg: "DURATION", Help: "Time that a player may be away from a table, or keep it waiting"},
			{Key: "limits.slow_move", Default: "72h", Arg: "DURATION", Help: "Time for each move of a slow game, and to answer a challenge"},
			{Key: "limits.slow_games", Default: "20", Arg: "N", Help: "Slow games that one player has open, and challenges that wait for them"},
			{Key: "limits.history", Default: "100", Arg: "N", Help: "Finished games at tables that are kept for one player"},
			{Key: "limits.account", Default: "33554432", Arg: "BYTES", Help: "All that one account stores; a guest has a sixteenth"},
			{Key: "limits.live_matches", Default: "2000", Arg: "N", Help: "Lone players' matches kept in memory; the rest are replayed"},
		},
		Setup: setUp,
	}
}
