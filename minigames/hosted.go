package minigames

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

const gamesGroup = "Games"

// A hosted is one installed game, with its stored data.
type hosted struct {
	*engine
	rules.Game
	host    *mud.Host
	verbs   []verb
	prepare func(*mud.Session, game.Move) (game.Move, error)
	dealing sync.Mutex // so that a day's puzzle is dealt once

	records  mud.Behavior[record]
	attempts mud.Collection[attempt]
	days     mud.Collection[dealt]
	ranks    mud.Collection[entry]
	seatings mud.Behavior[seating]
}

func (e *engine) install(h *mud.Host, wrapped rules.Game, extras Extras) error {
	g := &hosted{
		engine: e, Game: wrapped, host: h, prepare: extras.Prepare,
		records:  mud.NewBehavior[record](h, "record"),
		attempts: mud.NewCollection[attempt](h, "attempt"),
		days:     mud.NewCollection[dealt](h, "day"),
		ranks:    mud.NewCollection[entry](h, "rank"),
		seatings: mud.NewBehavior[seating](h, "table"),
	}
	for _, v := range g.Info.Verbs {
		g.verbs = append(g.verbs, verb{Verb: v, run: g.gameVerb(v)})
	}
	for _, v := range extras.Verbs {
		if g.hasVerb(v.Name) || v.Run == nil {
			return fmt.Errorf("game %q: the extra verb %q needs a name of its own and a Run function", g.Info.ID, v.Name)
		}
		g.verbs = append(g.verbs, verb{Verb: v.Verb, run: v.Run})
	}
	for _, v := range g.engineVerbs() {
		if v.offered && !g.hasVerb(v.Name) {
			g.verbs = append(g.verbs, v.verb)
		}
	}
	command := mud.Command{Name: g.Info.ID, Group: gamesGroup, Summary: g.Info.Title, Help: g.verbTable(), Run: g.command}
	for _, v := range g.verbs {
		command.Verbs = append(command.Verbs, v.Name)
	}
	h.AddCommand(command)
	h.AddCard(g.card())
	mud.Guard(h, g.forget)
	e.world.Define(h, "table", func(f behaviors.Fixture) behaviors.Attachment { return e.tables.add(g, f) })
	e.games = append(e.games, g)
	return nil
}

func (g *hosted) hasVerb(name string) bool {
	return slices.ContainsFunc(g.verbs, func(v verb) bool { return v.Name == name })
}

func (g *hosted) can(ability game.Ability) bool { return g.Info.Abilities&ability != 0 }

// cmd returns one of the game's commands, ready to type.
func (g *hosted) cmd(rest string) text.Span { return text.Cmd(g.Info.ID + " " + rest) }

// refuse says why not, and what to type instead.
func (g *hosted) refuse(why, instead string) error {
	return text.Refuse(text.Str(why+" Type "), g.cmd(instead), text.Str("."))
}

// record returns a player's record, which is zero before their first start.
func (g *hosted) record(player mud.Thing) (rec record, err error) {
	err = g.host.View(func(tx *mud.Tx) error {
		rec, err = g.records.Get(tx, player)
		return err
	})
	return rec, err
}

// forget deletes a player's attempts, and their entries in the rankings.
func (g *hosted) forget(e mud.Forgetting) error {
	keys, err := g.attempts.Keys(e.Tx, attemptKey(e.Player.Thing, ""), 0)
	if err != nil {
		return err
	}
	for _, key := range keys {
		a, _, err := g.attempts.Get(e.Tx, key)
		if err != nil && !errors.Is(err, persist.ErrDamaged) {
			return err
		}
		if a.Result != nil {
			for _, listed := range a.Result.Listed {
				if err := g.ranks.Delete(e.Tx, listed); err != nil {
					return err
				}
			}
		}
		if err := g.attempts.Delete(e.Tx, key); err != nil {
			return err
		}
	}
	return nil
}
