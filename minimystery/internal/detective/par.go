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

// Solve plays a case to its end, with one of nine openings; 0 is the usual one.
func Solve(ctx context.Context, rules village.Rules, opening int, send Sender) (days int, ending village.Ending, err error) {
	b, err := Deduce(ctx, rules, nil)
	for err == nil {
		plan := b.planWith(opening)
		day, ending := send(plan.Program(), plan.Start())
		if days++; ending != village.Unsolved {
			return days, ending, nil
		}
		err = b.Observe(ctx, day)
	}
	return days, village.Unsolved, err
}

// Par returns the median days of nine detectives with different openings. One
// who loses counts as the slowest. Each call of fresh must start the same puzzle again.
func Par(ctx context.Context, rules village.Rules, fresh func() Sender) (int, error) {
	var wins []int
	slowest := 0
	for bot := range parBots {
		days, ending, err := Solve(ctx, rules, bot, fresh())
		if err != nil {
			return 0, err
		}
		if slowest = max(slowest, days); ending == village.Solved {
			wins = append(wins, days)
		}
	}
	if len(wins) <= parBots/2 {
		return slowest, nil
	}
	slices.Sort(wins)
	return wins[parBots/2], nil
}
