package field

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// patience is how many positions [Field.March] looks at for each flag.
const patience = 30_000

// The ways in which a search comes back empty-handed.
var (
	ErrHopeless = errors.New("no flag can be reached")
	ErrUnsure   = errors.New("too many positions to search")
)

// March returns a jump that keeps a flag within reach of the soldiers. It
// follows one of the known plans if it can, and otherwise searches.
func (f Field) March(ctx context.Context, soldiers Set, known []Plan) (Jump, error) {
	if rest := shortestEnding(soldiers, known); rest != nil {
		return rest[0], nil
	}
	failure := ErrHopeless
	for flag := range f.Flags.All() {
		m := march{Field: f, weights: f.weigh(flag), seen: map[Set]struct{}{}}
		jump, err := m.from(ctx, soldiers, m.weights.sum(soldiers)-m.weights[flag])
		switch {
		case errors.Is(err, ErrUnsure):
			failure = err
		case !errors.Is(err, ErrHopeless):
			return jump, err
		}
	}
	return Jump{}, failure
}

// shortestEnding finds the shortest end of a plan for which the soldiers are in
// place. No spare soldier blocks its first jump: with one on that landing cell,
// a shorter ending would be in place too.
func shortestEnding(soldiers Set, plans []Plan) (best Plan) {
	for _, plan := range plans {
		for n := 1; n <= len(plan) && (best == nil || n < len(best)); n++ {
			if ending := plan[len(plan)-n:]; ending.Needs().Within(soldiers) {
				best = ending
			}
		}
	}
	return best
}

// A march searches forwards, least wasteful jump first.
type march struct {
	Field
	weights *weights
	seen    map[Set]struct{}
}

func (m *march) from(ctx context.Context, soldiers Set, spare int64) (Jump, error) {
	if _, seen := m.seen[soldiers]; seen || spare < 0 {
		return Jump{}, ErrHopeless
	}
	if len(m.seen) == patience {
		return Jump{}, ErrUnsure
	}
	if err := ctx.Err(); err != nil {
		return Jump{}, err
	}
	m.seen[soldiers] = struct{}{}
	jumps := m.Jumps(soldiers)
	slices.SortStableFunc(jumps, func(a, b Jump) int {
		return cmp.Or(
			cmp.Compare(m.weights.waste(a), m.weights.waste(b)),
			cmp.Compare(m.weights[b.To], m.weights[a.To]))
	})
	for _, jump := range jumps {
		if m.Flags.Has(jump.To) {
			return jump, nil
		}
		_, err := m.from(ctx, soldiers.Flip(jump), spare-m.weights.waste(jump))
		if !errors.Is(err, ErrHopeless) {
			return jump, err
		}
	}
	return Jump{}, ErrHopeless
}
