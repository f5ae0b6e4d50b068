package detective

import (
	"context"
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// parBots is how many detectives set par. One alone is too much a matter of luck.
const parBots = 9

// A Sender plays one day of a case that the detective cannot see into.
type Sender func(program lang.Program, start int) (village.Day, village.Ending)

// Solve plays a case to its end, just as following every hint would.
func Solve(ctx context.Context, rules village.Rules, send Sender) (village.Ending, error) {
	b, err := Deduce(ctx, rules, nil)
	if err != nil {
		return village.Unsolved, err
	}
	_, ending, err := b.solve(ctx, b.Plan(), (*Belief).Plan, send)
	return ending, err
}

// best is the move of those who set par, and may repeat a day.
func (b *Belief) best() Plan { return b.planner().search(nil).Plan }

// solve plays on from the first morning, with a copy of the belief.
func (b *Belief) solve(ctx context.Context, plan Plan, next func(*Belief) Plan, send Sender) (days int, ending village.Ending, err error) {
	own := *b
	own.stories, own.facts = slices.Clone(b.stories), slices.Clone(b.facts)
	for {
		day, ending := send(plan.Program(), plan.Start())
		days++
		if ending != village.Unsolved {
			return days, ending, nil
		}
		if err := own.Observe(ctx, day); err != nil {
			return days, village.Unsolved, err
		}
		plan = next(&own)
	}
}

// Par returns the median days of nine detectives with different openings. One
// who loses counts as the slowest. Each call of fresh must start the same puzzle again.
func Par(ctx context.Context, rules village.Rules, fresh func() Sender) (int, error) {
	b, err := Deduce(ctx, rules, nil)
	if err != nil {
		return 0, err
	}
	var wins []int
	slowest := 0
	for _, opening := range b.openings() {
		days, ending, err := b.solve(ctx, opening, (*Belief).best, fresh())
		if err != nil {
			return 0, err
		}
		slowest = max(slowest, days)
		if ending == village.Solved {
			wins = append(wins, days)
		}
	}
	if len(wins) <= parBots/2 {
		return slowest, nil
	}
	slices.Sort(wins)
	return wins[parBots/2], nil
}
