package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// errNotRun marks a failure that says nothing about the request.
var errNotRun = errors.New("the game cannot be run")

// A notRun is errNotRun in the words of its cause.
type notRun struct{ error }

func (e notRun) Unwrap() []error { return []error{errNotRun, e.error} }

// ask is call on behalf of the engine.
func (g *Guest) ask(ctx context.Context, m *match, q guest.Request) (reply, error) {
	r, err := g.call(ctx, m, q)
	return r, g.explain(ctx, m, q, err)
}

// explain logs and counts a fault, and puts it in words for the player.
func (g *Guest) explain(ctx context.Context, m *match, q guest.Request, err error) error {
	if err == nil || g.examined || g.pool.life.Err() != nil {
		return err
	}
	var told error
	switch fault, failed := errors.AsType[*sandbox.Fault](err); {
	case failed:
		_, orderly := errors.AsType[reported](err)
		g.fail(ctx, m, q.Op, fault, orderly)
		told = text.Refusef("%s %s, so nothing has changed.", g.info.Title, fault.What)
	case errors.Is(err, errNotRun) && g.SetAside() != nil:
		told = text.Refusef("%s kept failing, so it is set aside until its file is replaced. Your records are safe.", g.info.Title)
	default:
		return err
	}
	if q.Move.Verb == game.Timeout || q.Move.Verb == game.Leave {
		return err // to refuse one of these is a ruling, which the game has not made
	}
	return told
}

// call makes one request, about a match if there is one.
func (g *Guest) call(ctx context.Context, m *match, q guest.Request) (reply, error) {
	if g.SetAside() != nil {
		return reply{}, errNotRun
	}
	var id uint64
	if m != nil {
		id = m.id
	}
	in, err := g.pool.take(ctx, id)
	if err != nil {
		return reply{}, notRun{err}
	}
	defer g.pool.give(in)
	if g.SetAside() != nil { // while this call waited
		return reply{}, errNotRun
	}
	held := &holding{}
	var steps []guest.Request
	var then *guest.Request
	if m != nil {
		held = in.hold(id, g.slots)
		steps = m.steps[held.steps:]
		if q.Op == guest.Play && !g.examined {
			then = m.lastView
		}
	}
	r, err := g.send(in, held.slot, append(slices.Clip(steps), q), then)
	if g.pool.life.Err() != nil { // it was the server that killed it
		return reply{}, errNotRun
	}
	held.steps += len(steps)
	if _, failed := errors.AsType[*sandbox.Fault](err); failed {
		held.steps = 0 // the slot may hold half a move
	} else if err == nil && (q.Op == guest.Start || q.Op == guest.Play) {
		held.steps++
	}
	return r, err
}

// send returns the reply to the last request. Those before it bring the slot up to
// date. If it is accepted, then is asked too.
func (g *Guest) send(in *instance, slot int, requests []guest.Request, then *guest.Request) (r reply, err error) {
	encoder := g.encoders.Get().(*guest.Encoder)
	defer g.encoders.Put(encoder)
	encode := func(q guest.Request) []byte {
		q.Slot = slot
		return slices.Clone(encoder.Encode(&q))
	}
	var batch sandbox.Batch
	for _, q := range requests {
		batch.Requests = append(batch.Requests, encode(q))
	}
	if then != nil {
		batch.Then = encode(*then)
	}
	replies, printed, err := in.Call(context.TODO(), batch)
	if printed != "" {
		g.log.Debug("a game's output", "printed", printed)
	}
	if err != nil {
		return reply{}, err
	}
	var ahead []byte
	if len(replies) > len(requests) {
		replies, ahead = replies[:len(requests)], replies[len(requests)]
	}
	for i, said := range replies {
		if r, err = g.decode(said, requests[i].Op); err == nil {
			continue
		}
		if _, refused := errors.AsType[text.Refusal](err); refused && i < len(replies)-1 {
			err = &sandbox.Fault{What: "changed its mind", Detail: fmt.Sprintf("it refuses a %s that it once accepted: %v", requests[i].Op, err)}
		}
		break
	}
	r.ahead = ahead
	return r, err
}
