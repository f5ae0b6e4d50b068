package remote

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// A match is only the steps that lead to a position. An instance that holds the
// position is a cache, so a match needs no closing and survives any crash.
type match struct {
	guest *Guest
	id    uint64
	steps []rules.Request
}

// Open implements [rules.Code].
func (g *Guest) Open(ctx context.Context, steps []rules.Request) (rules.Asker, error) {
	m := g.newMatch(steps)
	if _, err := g.ask(ctx, m, nil); err != nil {
		return nil, err
	}
	return m, nil
}

func (g *Guest) newMatch(steps []rules.Request) *match {
	return &match{guest: g, id: g.matches.Add(1), steps: steps}
}

func (m *match) Ask(ctx context.Context, q rules.Request) (rules.Reply, error) {
	reply, err := m.guest.ask(ctx, m, &q)
	if err == nil && changes(q.Op) {
		m.steps = append(m.steps, q)
	}
	return reply, err
}

func changes(op rules.Op) bool {
	return op == rules.OpStart || op == rules.OpNames || op == rules.OpPlay
}
