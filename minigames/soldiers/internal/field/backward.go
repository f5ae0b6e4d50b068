package field

import (
	"context"
	"slices"
)

// Smallest returns a plan for every smallest army, of at most limit soldiers,
// that reaches a flag. It tries each size in turn, so it also proves that no
// smaller army will do.
func (f Field) Smallest(ctx context.Context, limit int) ([]Plan, error) {
	var plans []Plan
	for size := 2; plans == nil && size <= min(limit, f.Camp.Len()); size++ {
		for flag := range f.Flags.All() {
			m := f.newBackwardSearch(flag, size)
			if err := m.grow(ctx, Set{}.With(flag)); err != nil {
				return nil, err
			}
			plans = append(plans, m.plans...)
		}
	}
	if plans == nil {
		return nil, ErrHopeless
	}
	return plans, nil
}

// A backwardSearch plays backwards from one soldier on a flag, until an army of the
// given size stands in the camp.
type backwardSearch struct {
	Field
	size     int
	heads    *weights // the fewest soldiers that it takes to fill each cell
	weights  *weights
	heaviest int64 // the most that an army of this size can weigh
	seen     map[Set]struct{}
	undone   Plan // the jumps taken back so far, last first
	plans    []Plan
}

func (f Field) newBackwardSearch(flag Cell, size int) *backwardSearch {
	m := &backwardSearch{Field: f, size: size, heads: &weights{}, weights: f.weigh(flag), seen: map[Set]struct{}{}}
	var camp []int64
	for c := range f.Camp.All() {
		camp = append(camp, m.weights[c])
	}
	slices.Sort(camp)
	camp = camp[len(camp)-size:]
	for _, weight := range camp {
		m.heaviest += weight
	}
	// With a floor under the weights no jump gains any, as before, and the
	// heaviest army is the same, but straying far from the flag now costs.
	for c := range f.Camp.All() {
		m.heads[c], m.weights[c] = 1, max(m.weights[c], camp[0])
	}
	f.extend(m.heads)
	f.extend(m.weights)
	return m
}

// extend reweighs each cell beyond the line as the lightest pair that can jump
// to it, which is the least that a soldier there can have cost the camp.
func (f Field) extend(w *weights) {
	const unreachable = 1 << 55
	beyond := f.Open.Minus(f.Camp)
	for c := range beyond.All() {
		w[c] = unreachable
	}
	for changed := true; changed; {
		changed = false
		for to := range beyond.All() {
			for _, step := range steps() {
				over, from := to-step, to-2*step
				if f.Open.Has(over) && f.Open.Has(from) && w[over]+w[from] < w[to] {
					w[to], changed = w[over]+w[from], true
				}
			}
		}
	}
}

func (m *backwardSearch) grow(ctx context.Context, army Set) error {
	if m.weights.sum(army) > m.heaviest || m.heads.sum(army) > int64(m.size) {
		return nil
	}
	if _, seen := m.seen[army]; seen {
		return nil
	}
	m.seen[army] = struct{}{}
	if army.Len() == m.size {
		plan := slices.Clone(m.undone)
		slices.Reverse(plan)
		m.plans = append(m.plans, plan)
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	free := m.Open.Minus(army).Minus(m.Flags)
	for to := range army.All() {
		for _, step := range steps() {
			if !free.Has(to-step) || !free.Has(to-2*step) {
				continue
			}
			jump := Jump{to - 2*step, to}
			m.undone = append(m.undone, jump)
			if err := m.grow(ctx, army.Flip(jump)); err != nil {
				return err
			}
			m.undone = m.undone[:len(m.undone)-1]
		}
	}
	return nil
}
