// Package verbs is what may follow a game's command. Each verb is written once,
// against a [place.Place]. To add one, add a row to the list at the top of the
// file on its topic and its function below, and say in [rules.EngineVerbs] which
// games have it.
package verbs

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/cardroom"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/solo"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Group is the heading under which help lists games.
const Group = "Games"

// Services are what verbs use.
type Services struct {
	Host     *mud.Host
	World    *behaviors.World
	Games    *registry.Registry
	Where    *whereabouts.Keeper
	Solo     *solo.Cache
	Cardroom *cardroom.Cardroom
}

// Verbs makes each game's commands.
type Verbs struct {
	Services
	boasts  *mud.Quota
	cursors *cursors
}

// New is for the engine's Setup.
func New(services Services, boastsPerMinute int) *Verbs {
	h := services.Host
	vs := &Verbs{Services: services, boasts: mud.NewQuota(h, boastsPerMinute, time.Minute), cursors: newCursors(h)}
	h.AddCommands(func(*mud.Session) []mud.Command { return vs.Games.Commands() })
	h.AddCommands(func(s *mud.Session) []mud.Command {
		if g := vs.gameOf(s); g != nil {
			return g.Shortcuts
		}
		return nil
	})
	mud.Guard(h, vs.explainUnknown)
	mud.Guard(h, vs.borrow)
	vs.serveStages()
	return vs
}

// gameOf returns the game that a player is at, or nil.
func (vs *Verbs) gameOf(s *mud.Session) *registry.Game { return vs.Games.Find(vs.Where.Of(s).Game) }

// borrow gives a game the name of a command such as "drop", while it waits for the player's move.
func (vs *Verbs) borrow(e mud.Borrowing) error {
	g := vs.gameOf(e.Session)
	if g == nil {
		return nil
	}
	i := slices.IndexFunc(g.Shortcuts, func(shortcut mud.Command) bool { return shortcut.Name == e.Word })
	if i < 0 {
		return nil
	}
	at, err := vs.placeOf(place.Visitor{Session: e.Session, Game: g})
	if at != nil && at.Awaits() {
		e.Take(g.Shortcuts[i])
	}
	return err
}

// A reach is what a verb does with the player's place.
type reach int

const (
	reads   reach = iota // it needs none
	opens                // it says which attempt it means
	shows                // it needs the present attempt, and changes nothing
	touches              // it means the position that the player sees, so a click is checked
)

// A verb is a word after a game's command, from the game, its module or the engine.
type verb struct {
	game.Verb
	reach  reach
	run    func(*call) error
	engine bool
	exact  bool // a prefix will not do
}

// engineVerb returns a row of a list. It takes no words unless it has args.
func engineVerb(name, args string, reach reach, run func(*call) error, help string) verb {
	return verb{Verb: game.Verb{Name: name, Args: args, Help: help}, reach: reach, run: run, engine: true}
}

// An Extra is a verb that a game's module handles.
type Extra struct {
	game.Verb
	Run func(*mud.Session, game.Move) error
}

// A Prepare rewrites a move before a game gets it.
type Prepare func(*mud.Session, game.Move) (game.Move, error)

// A menu is one game's verbs.
type menu struct {
	*Verbs
	game    *registry.Game
	verbs   []verb
	prepare Prepare
}

// Equip gives a game its command and shortcuts. Its own verbs, and then its
// module's, win over the engine's of the same name.
func (vs *Verbs) Equip(g *registry.Game, extras []Extra, prepare Prepare) error {
	m := &menu{Verbs: vs, game: g, prepare: prepare}
	add := func(v verb) { m.verbs, g.Verbs = append(m.verbs, v), append(g.Verbs, v.Name) }
	for _, v := range g.Info.Verbs {
		add(gameVerb(v))
	}
	for _, v := range extras {
		if slices.Contains(g.Verbs, v.Name) || v.Run == nil {
			return fmt.Errorf("game %q: the extra verb %q needs a name of its own and a Run function", g.Info.ID, v.Name)
		}
		add(verb{Verb: v.Verb, run: func(c *call) error { return v.Run(c.Session, c.move) }})
	}
	offered := rules.EngineVerbs(g.Info)
	for _, list := range []func(*registry.Game) []verb{startVerbs, playVerbs, replayVerbs, boastVerbs, recordVerbs, openVerbs, helpVerbs} {
		for _, v := range list(g) {
			switch {
			case slices.Contains(g.Verbs, v.Name):
			case !offered[v.Name]:
				g.Lacks = append(g.Lacks, v.Name)
			default:
				add(v)
			}
		}
	}
	g.Command = mud.Command{
		Name: g.Info.ID, Group: Group, Summary: g.Info.Title, Help: m.table(), Verbs: g.Verbs,
		Tableside: true, Run: m.command,
	}
	for _, v := range m.verbs {
		g.Shortcuts = append(g.Shortcuts, mud.Command{
			Name: v.Name, Args: v.Args, Tableside: true, Help: text.Doc{text.Linef("  %s", v.Help)},
			Run: func(s *mud.Session, args string) error { return m.perform(s, m.shortened(s, v), args) },
		})
	}
	return nil
}

// shortened returns what a verb does when it is typed by itself. If that could
// lose something that the player did not mean, it asks for the whole command.
func (m *menu) shortened(s *mud.Session, v verb) verb {
	choices := text.Line{text.Str("If you mean it, type "), text.Example(m.game.Info.ID + " " + v.Name)}
	switch seated := m.Games.Find(m.Cardroom.Seated(s.Player().Thing).Game); {
	case v.spends() && seated != nil && seated.Info.ID != m.game.Info.ID && slices.Contains(seated.Verbs, v.Name):
		choices = append(choices, text.Str(" or, for your table, "), text.Example(seated.Info.ID+" "+v.Name))
	case v.engine && v.Name == "clear": // which people type to clear their screen
	default:
		return v
	}
	v.reach, v.run = reads, func(*call) error { return text.Refusal{append(choices, text.Str("."))} }
	return v
}
