package remote

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

var (
	errSetAside = errors.New("the game is set aside")
	errTurnOver = errors.New("others may be waiting for the instance")
)

// ask is call on behalf of the engine: a fault is logged, counted, and put in words for the player.
func (g *Guest) ask(ctx context.Context, m *match, requests ...rules.Request) ([]rules.Reply, error) {
	replies, err := g.call(ctx, m, requests...)
	if err == nil || g.examined {
		return replies, err
	}
	fault, failed := errors.AsType[*sandbox.Fault](err)
	_, unjudged := errors.AsType[rules.Unjudged](err)
	told := err
	switch {
	case g.pool.life.Err() != nil: // it was the server that stopped it
		return replies, rules.Unjudged{Cause: g.pool.life.Err()}
	case errors.Is(err, errSetAside):
		told = text.Refusef("%s kept failing, so it is set aside until its file is replaced. Your records are safe.", g.info.Title)
	case failed:
		g.noteFailure(ctx, err)
		if requests != nil || unjudged { // the engine words the failure of a replay
			told = text.Refusef("%s %s, so nothing has changed.", g.info.Title, fault.What)
		}
	}
	if unjudged {
		return replies, rules.Unjudged{Cause: told}
	}
	return replies, told
}

// call brings an instance up to date with a match, if there is one, and then makes any
// requests, of which those that change it come first. It returns the replies to those
// before any that fails. Slow work takes several turns at an instance, so that others wait
// for one time limit and not for all of it.
func (g *Guest) call(ctx context.Context, m *match, requests ...rules.Request) (all []rules.Reply, err error) {
	length, farthest := g.pool.program.Time, 0
	for {
		replies, reached, err := g.takeTurn(ctx, m, requests[len(all):], length)
		all = append(all, replies...)
		switch {
		case err == nil && len(all) < len(requests):
		case !errors.Is(err, errTurnOver):
			return all, err
		case reached <= farthest: // it lost its slot meanwhile, and so might never finish
			length *= 2
		}
		farthest = max(farthest, reached)
	}
}

// takeTurn may answer only the first requests. It also returns how many of the match's steps the instance has made.
func (g *Guest) takeTurn(ctx context.Context, m *match, requests []rules.Request, length time.Duration) ([]rules.Reply, int, error) {
	if g.SetAside() != nil {
		return nil, 0, rules.Unjudged{Cause: errSetAside}
	}
	pool, home := g.pool, &m.home
	if g.thinks && len(requests) > 0 && requests[0].Op == rules.OpChoose {
		pool, home = g.thinkers, &m.thinker
	}
	in, err := pool.take(ctx, rules.CallerOf(ctx).Player, *home)
	if err != nil {
		return nil, 0, rules.Unjudged{Cause: err}
	}
	defer pool.give(in)
	held := &holding{}
	if m.id != 0 {
		held, *home = in.hold(m.id, g.slots), in.id
		err = g.catchUp(ctx, in, held, m.steps, time.Now().Add(length))
	}
	if err != nil || len(requests) == 0 {
		return nil, held.steps, err
	}
	replies, err := g.send(in, held, requests, 1)
	for i, reply := range replies {
		m.note(requests[i], reply)
	}
	return replies, held.steps, err
}

// catchUp makes the steps that a slot lacks. Running out of time is no verdict on them.
func (g *Guest) catchUp(ctx context.Context, in *instance, held *holding, steps []rules.Request, until time.Time) error {
	for held.steps < len(steps) {
		if err := ctx.Err(); err != nil {
			return rules.Unjudged{Cause: err}
		}
		if time.Now().After(until) {
			return errTurnOver
		}
		lacking := steps[held.steps:]
		made, err := g.send(in, held, lacking, rules.ReplayAllowance)
		fault, failed := errors.AsType[*sandbox.Fault](err)
		switch step := lacking[min(len(made), len(lacking)-1)]; {
		case failed && fault.Late:
			return rules.Unjudged{Cause: err}
		case failed:
			return step.Failed(err)
		case err != nil:
			return step.Failed(&sandbox.Fault{What: "changed its mind", Detail: "it now refuses: " + err.Error()})
		}
	}
	return nil
}

// send makes the first of some requests of a slot, and perhaps more, each under so many time limits.
func (g *Guest) send(in *instance, held *holding, requests []rules.Request, limits int) (replies []rules.Reply, err error) {
	// A process that dies takes its batch's replies with it, so then the first request gets the
	// blame. An author must be told truly.
	most := 64
	if g.examined || g.authoring {
		most = 1
	}
	requests = requests[:min(len(requests), most)]
	var batch sandbox.Batch
	for _, q := range requests {
		q.Slot = held.slot
		batch.Requests = append(batch.Requests, slices.Clone(in.encoder.Encode(&q)))
		if changes(q.Op) {
			batch.Changes++
		}
	}
	answers, printed, err := in.Call(batch, limits)
	if printed != "" {
		g.log.Debug("a game's output", "printed", printed)
	}
	for i, said := range answers[:min(len(answers), len(requests))] {
		reply, failure := g.decode(said, requests[i].Op)
		if failure != nil {
			err = cmp.Or(err, failure)
			break
		}
		replies = append(replies, reply)
		if changes(requests[i].Op) {
			held.steps++
		} else if requests[i].Op == rules.OpInfo && g.introduction == nil {
			g.introduction = said
		}
	}
	if _, failed := errors.AsType[*sandbox.Fault](err); failed {
		held.steps = 0 // the slot may hold half a move
	}
	return replies, err
}
