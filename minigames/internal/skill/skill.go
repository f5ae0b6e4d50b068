// Package skill has games judge finished attempts: dailies in the background, so that
// no move waits, and any other when its player asks.
package skill

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
)

const (
	highest    = 99
	mostQueued = 1024
)

// A Queue holds the dailies that are waiting to be judged.
type Queue chan job

type job struct {
	game    *registry.Game
	player  mud.Player
	attempt match.Match
}

// NewQueue is for the engine's Setup.
func NewQueue(h *mud.Host, games *registry.Registry) Queue {
	q := make(Queue, mostQueued)
	mud.On(h, func(e mud.LoggedIn) {
		for _, g := range games.All() {
			if g.Can(game.Skill) {
				q.addLatest(g, e.Session.Player())
			}
		}
	})
	h.Go(func(ctx context.Context) {
		for {
			select {
			case j := <-q:
				if err := j.do(run.Caller{Ctx: ctx}); err != nil && ctx.Err() == nil {
					j.game.Code.Log.Error("judging skill", "player", j.player.Name, "error", err.Error())
				}
			case <-ctx.Done():
				return
			}
		}
	})
	return q
}

// do takes its turn as the engine's own work, which gives way to what players ask for.
func (j job) do(by run.Caller) error {
	release, err := j.game.Code.Runner.Take(by)
	if err != nil {
		return err
	}
	defer release()
	_, err = j.judge(by, run.Light)
	return err
}

// addLatest is for a daily that was missed, as by a restart. Its game's commands report any damage.
func (q Queue) addLatest(g *registry.Game, player mud.Player) {
	if r, _ := g.Book.Record(player.Thing); r.Outcome != game.Playing {
		if sheet, _ := g.Book.Find(player.Thing, match.DailySlot(r.Daily)); sheet != nil {
			q.Add(g, player, sheet.Match)
		}
	}
}

// Add never waits. A daily that is missed is judged when its player next logs in or looks at it.
func (q Queue) Add(g *registry.Game, player mud.Player, a match.Match) {
	if a.Mode == match.Daily && wanting(g, a) {
		select {
		case q <- job{g, player, a.Clone()}:
		default:
		}
	}
}

// wanting is false for an attempt that was given up, which could be just after its best move.
func wanting(g *registry.Game, a match.Match) bool {
	return g.Can(game.Skill) && a.Over() && !a.Opposed() && !a.Result(0).GaveUp && a.Result(0).Skill == nil
}

// Of returns a player's attempt with its skill, if it has any. That of a daily is stored and ranked.
func Of(g *registry.Game, by run.Caller, player mud.Player, a match.Match) (match.Match, error) {
	if !wanting(g, a) {
		return a, nil
	}
	return job{g, player, a}.judge(by, run.Heavy)
}

type runner func(*run.Game, run.Caller, func(context.Context) (rules.Reply, error)) (rules.Reply, error)

func (j job) judge(by run.Caller, call runner) (match.Match, error) {
	a := j.attempt.Clone()
	reply, err := call(j.game.Code, by, match.Ask(j.game.Code, j.attempt, rules.Request{Op: rules.OpSkill}))
	if err != nil {
		return a, err
	}
	a.Results[0].Skill = new(min(max(reply.Skill, 0), highest))
	if a.Mode == match.Daily {
		err = j.game.Book.Judge(j.player, a)
	}
	return a, err
}
