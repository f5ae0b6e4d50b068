package detective

import (
	"context"
	"math"
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// A Verdict tells the skill in a case from the luck.
type Verdict struct {
	Skill, Luck int // 0 to 99; luck of 50 is average
	Days        []Rating
	// Sampled says that a work limit was met, so that the figures are estimates.
	Sampled bool
}

// A Rating is of one day.
type Rating struct {
	Suspects    Suspects // that morning
	Best        Plan     // the detective's move that morning
	Skill, Luck int      // 0 to 99
	Cost        float64  // expected days lost against the detective's move; 0 if it was as good or better
	Swing       float64  // days that luck then saved (positive) or cost (negative)
	Hit         float64  // the chance, that morning, that this mini would kill a murderer
	Wiped       float64  // and that its log would be wiped
}

// Judge rates a case from its reports alone. Ending is village.Unsolved for one
// that was given up.
func Judge(ctx context.Context, rules village.Rules, days []village.Day, ending village.Ending) (Verdict, error) {
	b, err := Deduce(ctx, rules, nil)
	if err != nil {
		return Verdict{}, err
	}
	j := judge{steps: b.limits.steps}
	for i, day := range days {
		if i == len(days)-1 {
			j.rate(b, day, ending)
			break
		}
		j.rate(b, day, village.Unsolved)
		if err := b.Observe(ctx, day); err != nil {
			return Verdict{}, err
		}
	}
	if err := ctx.Err(); err != nil {
		return Verdict{}, err
	}
	if len(days) > 0 {
		j.Skill = mark(j.progress.share())
	}
	j.Luck = mark(j.fortune.rank())
	return j.Verdict, nil
}

// A judge builds a verdict, a day at a time.
type judge struct {
	Verdict
	progress progress
	fortune  fortune
	steps    int // left for the player's programs
}

// rate adds a day, given the belief of its morning.
func (j *judge) rate(b *Belief, day village.Day, ending village.Ending) {
	r := Rating{Suspects: b.Suspects(), Best: b.Plan()}

	// The belief keeps its order, so that it goes on just as a hint's does.
	own := *b
	own.stories = slices.Clone(b.stories)
	own.shuffle()
	came := miniReport(&b.rules, end{log: digest(0).withLog(day.Log), fate: day.Fate}, day.Hit, day.Blasted, ending)
	played := try(&b.rules, own.stories, day, came, share(j.steps, limitsFor(b.rules).steps))
	best := try(&b.rules, played.tried, village.Day{Start: r.Best.Start(), Program: r.Best.Program()}, 0, math.MaxInt)
	j.steps -= played.steps
	j.Sampled = j.Sampled || b.Sampled || len(played.tried) < len(b.stories)

	mini, bestDays := played.spread(came), best.spread(0).mean
	r.Cost = max(0, rounded(mini.mean-bestDays))
	p := progress{possible: max(0, rounded(daysToGo(&b.rules, played.tried)-bestDays)), lost: r.Cost}
	j.progress.lost += p.lost
	if r.Suspects.Ways > 1 || b.rules.Open {
		j.progress.possible += p.possible
	} else { // anyone can blow up a murderer once found, so the day can only lower the mark
		j.progress.possible += min(p.possible, p.lost)
	}

	whole := mini
	if day.Night && ending != village.NoSurvivors {
		whole = mini.and(tonight(&b.rules, played.dusk, day))
		j.Sampled = j.Sampled || len(played.dusk) == mostAtDusk
	}
	j.fortune.add(whole)
	r.Skill, r.Luck, r.Swing = mark(p.share()), mark(whole.rank()), rounded(whole.swing())
	r.Hit, r.Wiped = rounded(played.hit/played.weight), rounded(played.wiped/played.weight)
	j.Days = append(j.Days, r)
}

// progress is in days: what the detective's moves would have taken off the days
// to go, and how far the player's fell short.
type progress struct{ possible, lost float64 }

// share returns how much of the possible progress was made.
func (p progress) share() float64 {
	if p.lost == 0 {
		return 1
	}
	return 1 - p.lost/max(p.possible, p.lost)
}

// mark turns a share into a number from 0 to 99.
func mark(share float64) int { return min(99, int(rounded(100*share))) }
