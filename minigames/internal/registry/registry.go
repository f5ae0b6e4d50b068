// Package registry holds the games that a server has now. They can be added,
// replaced and removed while people play.
package registry

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
)

// A Game is one version of a game, with all that the engine made for it. It never
// changes once it is put, so a command keeps the version with which it began.
type Game struct {
	screen.Game
	Code *run.Game
	Book *ledger.Book
	// Command is the game's own, and Shortcuts are its verbs typed by themselves.
	Command   mud.Command
	Shortcuts []mud.Command
	// Lacks are the engine's verbs that it does not have.
	Lacks []string
	// Compiled says that a module installed it, for good.
	Compiled bool
}

// Can reports whether the game has an ability.
func (g *Game) Can(ability game.Ability) bool { return rules.Can(g.Info, ability) }

// A Registry is safe for concurrent use. The zero value has no games.
type Registry struct {
	mu        sync.Mutex // one change at a time
	snapshot  atomic.Pointer[snapshot]
	listeners []func(id string)
}

type snapshot struct {
	games    []*Game
	commands []mud.Command
}

func (r *Registry) now() snapshot {
	if s := r.snapshot.Load(); s != nil {
		return *s
	}
	return snapshot{}
}

// OnChange has fn called after a game is put or removed. Call it in Setup.
func (r *Registry) OnChange(fn func(id string)) { r.listeners = append(r.listeners, fn) }

// All returns the games in the order in which they came. Do not change the slice.
func (r *Registry) All() []*Game { return r.now().games }

// Commands returns those of the games that no module registered.
func (r *Registry) Commands() []mud.Command { return r.now().commands }

// Find returns the game with an id, or nil.
func (r *Registry) Find(id string) *Game {
	for _, g := range r.All() {
		if g.Info.ID == id {
			return g
		}
	}
	return nil
}

// Book returns the book of the game with an id, or nil.
func (r *Registry) Book(id string) *ledger.Book {
	if g := r.Find(id); g != nil {
		return g.Book
	}
	return nil
}

// Set makes g the game with an id or, if g is nil, removes it.
func (r *Registry) Set(id string, g *Game) {
	r.mu.Lock()
	defer r.mu.Unlock()
	next := snapshot{games: slices.Clone(r.All())}
	switch i := slices.Index(next.games, r.Find(id)); {
	case i >= 0 && g != nil:
		next.games[i] = g
	case i >= 0:
		next.games = slices.Delete(next.games, i, i+1)
	case g != nil:
		next.games = append(next.games, g)
	}
	for _, g := range next.games {
		if !g.Compiled {
			next.commands = append(next.commands, g.Command)
		}
	}
	r.snapshot.Store(&next)
	for _, listener := range r.listeners {
		listener(id)
	}
}
