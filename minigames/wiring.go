package minigames

import (
	"fmt"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/cardroom"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/lobby"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/par"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/skill"
	"github.com/parlor-mud/parlor/minigames/internal/solo"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
)

// An engine is what one server's games share. It is a [rules.Shelf].
type engine struct {
	verbs.Services
	library *ledger.Library
	runner  *run.Runner
	verbs   *verbs.Verbs
	lobby   *lobby.Lobby
}

// setUp builds the parts in the order in which they speak at login.
func setUp(h *mud.Host) error {
	world, err := mud.Need[*behaviors.World](h)
	if err != nil {
		return err
	}
	e := &engine{
		Services: verbs.Services{Host: h, World: world, Games: &registry.Registry{}, Where: whereabouts.New(h)},
		runner:   run.NewRunner(h.Duration("limits.game_time")),
	}
	e.library = ledger.NewLibrary(h, ledger.Limits{
		Limits:  match.Limits{Moves: h.Number("limits.moves"), Move: h.Number("limits.move"), Bytes: h.Number("limits.attempt")},
		Account: h.Number("limits.account"),
	}, e.Games.Book)
	e.Solo = solo.New(h, e.Where, par.New(h, e.Games), skill.NewQueue(h, e.Games), h.Number("limits.live_matches"))
	e.Cardroom = cardroom.New(table.New(
		table.Services{Host: h, World: world, Games: e.Games, Where: e.Where, Store: tablestore.New(h, e.library, h.Number("limits.history"))},
		table.Limits{Seat: h.Duration("limits.seat"), SlowMove: h.Duration("limits.slow_move"), SlowGames: h.Number("limits.slow_games")},
	))
	e.lobby = lobby.New(e.Services, e.library)
	e.verbs = verbs.New(e.Services, h.Number("limits.boasts_per_minute"))
	h.AddCards(e.cards)
	h.Go(e.runner.KeepWorkers)
	mud.Provide(h, e)
	mud.Provide[rules.Shelf](h, e)
	return nil
}

func (e *engine) assemble(code rules.Game, extras []verbs.Extra, prepare verbs.Prepare) (*registry.Game, error) {
	server := e.Host.Server()
	g := &registry.Game{
		Game: screen.Game{Info: code.Info},
		Code: &run.Game{Game: code, Runner: e.runner, Log: server.Alias(code.Info.ID).Log(), RandomSeed: server.RandomSeed},
	}
	g.Book = e.library.Open(g.Code)
	return g, e.verbs.Equip(g, extras, prepare)
}

// install adds a module's game for good. Its names are registered as the module's,
// so that a clash stops start-up.
func (e *engine) install(h *mud.Host, code rules.Game, extras []verbs.Extra, prepare verbs.Prepare) error {
	g, err := e.assemble(code, extras, prepare)
	if err != nil {
		return err
	}
	g.Compiled = true
	ledger.Claim(h)
	// A host that compiles a game in has chosen its records too. The title is for a
	// file that may later take its place.
	mud.Guard(h, func(mud.Starting) error {
		if err := e.Keep(code.Info.ID, code.Info.Title); err != nil {
			h.Log().Error("noting a game's title", "error", err.Error())
		}
		return nil
	})
	h.AddCommand(g.Command)
	h.AddCard(e.lobby.Card(g))
	e.Games.Set(code.Info.ID, g)
	return nil
}

// Put implements [rules.Shelf].
func (e *engine) Put(code rules.Game) error {
	if err := code.Validate(); err != nil {
		return err
	}
	id := code.Info.ID
	old := e.Games.Find(id)
	switch {
	case old != nil && old.Compiled:
		return fmt.Errorf("the id %q is taken by a compiled game, %s", id, old.Info.Title)
	case old == nil && e.Host.Server().Taken(id):
		return fmt.Errorf("the id %q is taken by a module or a command, or is short for a command", id)
	}
	g, err := e.assemble(code, nil, nil)
	if err != nil {
		return err
	}
	if err := e.library.Admit(id, code.Info.Title); err != nil {
		return err
	}
	e.Games.Set(id, g)
	return nil
}

// Keep implements [rules.Shelf].
func (e *engine) Keep(id, title string) error { return e.library.Retitle(id, title) }

// Clear implements [rules.Shelf]. The title changes last, so that after a crash the
// newcomer is still held back from what is left.
func (e *engine) Clear(id, title string) error {
	if g := e.Games.Find(id); g != nil {
		return fmt.Errorf("%s is still being played", g.Info.Title)
	}
	if err := e.library.Erase(id); err != nil {
		return err
	}
	return e.library.Retitle(id, title)
}

// Remove implements [rules.Shelf].
func (e *engine) Remove(id string) {
	if g := e.Games.Find(id); g != nil && !g.Compiled {
		e.Games.Set(id, nil)
	}
}

// cards are those of the games that no module registered.
func (e *engine) cards() (cards []mud.Card) {
	for _, g := range e.Games.All() {
		if !g.Compiled {
			cards = append(cards, e.lobby.Card(g))
		}
	}
	return cards
}
