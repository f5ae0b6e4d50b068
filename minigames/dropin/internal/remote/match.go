package remote

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// A match is only the steps that lead to a position. An instance that holds the
// position is a cache, so a match needs no closing and survives any crash.
type match struct {
	guest *Guest
	id    uint64 // 0 for requests that are about no match
	steps []rules.Request
	// home and thinker are the instances that last had it, in either pool.
	home, thinker uint64
	// known are replies that came with a view, and hold until the next step.
	known map[question]rules.Reply
}

type question struct {
	op   rules.Op
	seat int
}

// Open implements [rules.Code].
func (g *Guest) Open(ctx context.Context, steps []rules.Request) (rules.Asker, error) {
	m := g.newMatch(steps)
	if _, err := g.ask(ctx, m); err != nil {
		return nil, err
	}
	return m, nil
}

func (g *Guest) newMatch(steps []rules.Request) *match {
	return &match{guest: g, id: g.matches.Add(1), steps: steps}
}

func (m *match) Ask(ctx context.Context, q rules.Request) (rules.Reply, error) {
	told, known := m.known[question{q.Op, q.Seat}]
	if known && !m.guest.examined {
		return told, nil
	}
	reply, err := only(m.guest.ask(ctx, m, q))
	if !known || err != nil {
		return reply, err
	}
	sameDoc := len(told.Doc)+len(reply.Doc) == 0 || reflect.DeepEqual(told.Doc, reply.Doc)
	if !sameDoc || !slices.Equal(told.Moves, reply.Moves) {
		err = fmt.Errorf("the reply to %s differs from what came with the view", q.Op)
	}
	return reply, err
}

// AskAll implements [rules.Batcher].
func (m *match) AskAll(ctx context.Context, requests []rules.Request) ([]rules.Reply, error) {
	return m.guest.ask(ctx, m, requests...)
}

// note keeps what an answer has changed, or has told before it was asked.
func (m *match) note(q rules.Request, reply rules.Reply) {
	switch {
	case changes(q.Op):
		m.steps, m.known = append(m.steps, q), nil
	case q.Op == rules.OpView && reply.Due:
		if m.known == nil {
			m.known = map[question]rules.Reply{}
		}
		m.known[question{rules.OpMoves, q.Seat}] = rules.Reply{Moves: reply.Moves}
		if q.Controls {
			m.known[question{rules.OpControls, q.Seat}] = rules.Reply{Doc: reply.Doc}
		}
	}
}

// only returns the reply to one request.
func only(replies []rules.Reply, err error) (rules.Reply, error) {
	if err != nil {
		return rules.Reply{}, err
	}
	return replies[0], nil
}

func changes(op rules.Op) bool {
	return op == rules.OpStart || op == rules.OpNames || op == rules.OpPlay
}
