package remote

import (
	"context"
	"errors"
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
func (g *Guest) ask(ctx context.Context, m *match, q *rules.Request) (rules.Reply, error) {
	reply, err := g.call(ctx, m, q)
	if err == nil || g.examined {
		return reply, err
	}
	fault, failed := errors.AsType[*sandbox.Fault](err)
	_, unjudged := errors.AsType[rules.Unjudged](err)
	told := err
	switch {
	case g.pool.life.Err() != nil: // it was the server that stopped it
		return reply, rules.Unjudged{Cause: g.pool.life.Err()}
	case errors.Is(err, errSetAside):
		told = text.Refusef("%s kept failing, so it is set aside until its file is replaced. Your records are safe.", g.info.Title)
	case failed:
		g.noteFailure(ctx, err)
		if q != nil || unjudged { // the engine words the failure of a replay
			told = text.Refusef("%s %s, so nothing has changed.", g.info.Title, fault.What)
		}
	}
	if unjudged {
		return reply, rules.Unjudged{Cause: told}
	}
	return reply, told
}

// call brings an instance up to date with a match, if there is one, and then makes
// a request, if there is one. A long replay takes several turns at an instance, so
// that others wait for one time limit and not for all of it.
func (g *Guest) call(ctx context.Context, m *match, q *rules.Request) (rules.Reply, error) {
	length, farthest := g.pool.program.Time, 0
	for {
		reply, reached, err := g.takeTurn(ctx, m, q, length)
		if !errors.Is(err, errTurnOver) {
			return reply, err
		}
		if reached <= farthest { // it lost its slot meanwhile, and so might never finish
			length *= 2
		}
		farthest = max(farthest, reached)
	}
}

// takeTurn also returns how many of the match's steps the instance has made.
func (g *Guest) takeTurn(ctx context.Context, m *match, q *rules.Request, length time.Duration) (rules.Reply, int, error) {
	var id uint64
	if m != nil {
		id = m.id
	}
	pool := g.pool
	if g.thinks && q != nil && q.Op == rules.OpChoose {
		pool = g.thinkers
	}
	in, err := g.take(ctx, pool, id)
	if err != nil {
		return rules.Reply{}, 0, rules.Unjudged{Cause: err}
	}
	defer pool.give(in)
	held := &holding{}
	if m != nil {
		held = in.hold(id, g.slots)
		err = g.catchUp(ctx, in, held, m.steps, time.Now().Add(length))
	}
	var reply rules.Reply
	if err == nil && q != nil {
		reply, err = g.send(in, held, *q, 1)
	}
	return reply, held.steps, err
}

func (g *Guest) take(ctx context.Context, from *pool, match uint64) (*instance, error) {
	if g.SetAside() != nil {
		return nil, errSetAside
	}
	return from.take(ctx, rules.CallerOf(ctx).Player, match)
}

// catchUp makes the steps that a slot lacks. Running out of time is no verdict on them.
func (g *Guest) catchUp(ctx context.Context, in *instance, held *holding, steps []rules.Request, until time.Time) error {
	for _, step := range steps[held.steps:] {
		if err := ctx.Err(); err != nil {
			return rules.Unjudged{Cause: err}
		}
		if time.Now().After(until) {
			return errTurnOver
		}
		_, err := g.send(in, held, step, rules.ReplayAllowance)
		fault, failed := errors.AsType[*sandbox.Fault](err)
		switch {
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

// send makes one request of a slot, under so many time limits.
func (g *Guest) send(in *instance, held *holding, q rules.Request, limits int) (rules.Reply, error) {
	q.Slot = held.slot
	said, printed, err := in.Call(in.encoder.Encode(&q), limits)
	if printed != "" {
		g.log.Debug("a game's output", "printed", printed)
	}
	var reply rules.Reply
	if err == nil {
		reply, err = g.decode(said, q.Op)
	}
	if _, failed := errors.AsType[*sandbox.Fault](err); failed {
		held.steps = 0 // the slot may hold half a move
	} else if err == nil && changes(q.Op) {
		held.steps++
	}
	if q.Op == rules.OpInfo && g.introduction == nil {
		g.introduction = said
	}
	return reply, err
}
