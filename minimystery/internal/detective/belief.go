// Package detective reasons about a case from the player's side of it. It is
// given the public rules and the days' reports, and never a village.
//
// A [Belief] keeps every village and run of coins that fits them, with exact odds,
// until it meets its limits and goes on with a sample. For a move, the detective
// searches short routes, in which a body or a tinkerer sets off a blast at once, for
// the one that leaves the fewest expected days to go. It takes no account of the
// deadline, or of how few innocents are left.
//
// To rate a day, it runs the program in every village that fitted that morning, groups
// the runs by what the player would have been told, and scores each group in days to go.
// Skill is the share that the player made of the progress that the detective would have,
// so once the murderers' seats are certain a day can only lower it. A blind first blast
// is nearly as good as the opening, so a lucky win in one day can also score 99.
//
// BenchmarkDailies, BenchmarkHint, BenchmarkPar and BenchmarkSkill measure how well it
// plays and what it costs.
package detective

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// limits bounds the work of following a whole case. Past either, the detective
// goes on with a sample.
type limits struct {
	steps  int // of minis' programs, over all days
	worlds int // carried into a night, over all days
}

// limitsFor allows Whodunit less, since its large casts meet the limits more often.
func limitsFor(rules village.Rules) limits {
	if rules.Case != "" {
		return limits{steps: 3_000_000, worlds: 24_000}
	}
	return limits{steps: 6_000_000, worlds: 40_000}
}

// A sample is never cut below this share of the limit on worlds.
const smallestSample = 64

// share returns what one day may spend: half of what is left, so that later
// days have some.
func share(left, limit int) int { return max(left/2, limit/smallestSample) }

var errImpossible = errors.New("no village fits the reports")

// A Belief is every village, and run of night coins, that fits the days so far
// of a case that is still open.
type Belief struct {
	// Sampled says that a work limit was met, so some that fit were left out.
	Sampled bool

	rules        village.Rules
	days         []village.Day
	stories      []story
	limits, left limits
	facts        []Fact
}

// Deduce follows the days of a case that is still open.
func Deduce(ctx context.Context, rules village.Rules, days []village.Day) (*Belief, error) {
	return deduce(ctx, rules, days, limitsFor(rules))
}

func deduce(ctx context.Context, rules village.Rules, days []village.Day, limits limits) (*Belief, error) {
	stories, err := openingWorlds(rules)
	if err != nil {
		return nil, err
	}
	b := &Belief{rules: rules, stories: stories, limits: limits, left: limits}
	b.noteFacts(false)
	for _, day := range days {
		if err := b.Observe(ctx, day); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Observe takes in one more day, after which the case was still open.
func (b *Belief) Observe(ctx context.Context, day village.Day) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.days = append(b.days, day)
	b.followMini(day)
	b.noteFacts(false)
	b.thin()
	b.followNight(day)
	b.noteFacts(true)
	switch {
	case len(b.stories) > 0:
		return nil
	case !b.Sampled:
		return errImpossible
	}
	// The sample missed everything that fits, so start again with a larger one.
	again, err := deduce(ctx, b.rules, b.days, limits{b.limits.steps * 4, b.limits.worlds * 4})
	if err == nil {
		*b = *again
	}
	return err
}

// followMini keeps the parts of each world in which the mini fares as reported.
func (b *Belief) followMini(day village.Day) {
	routes := router{day: day, known: map[routeKey]route{}}
	kept := make([]story, 0, len(b.stories)/2)
	keep := func(s story, e end) {
		if !e.fits {
			return
		}
		v := s.village(&b.rules)
		blasted := v.Blast(e.target)
		s.dead = v.Dead
		told := b.rules.LogOnly || day.Hit == (blasted&v.Murderers != 0) && (!b.rules.Named || day.Blasted == blasted)
		if told && v.Ending(blasted) == village.Unsolved && s.villages() > 0 {
			kept = append(kept, s)
		}
	}
	allowed := share(b.left.steps, b.limits.steps)
	b.shuffle()
	for _, s := range b.stories {
		scene := s.village(&b.rules).Scene()
		r, known := routes.recall(scene)
		if !known && routes.steps > allowed && len(kept) > 0 {
			b.Sampled = true
			break
		}
		if !known {
			r = routes.run(scene)
		}
		walk(s, r, scene, mayBeWiped(day), keep)
	}
	b.stories, b.left.steps = kept, b.left.steps-routes.steps
}

// walk calls keep for each way that a route can end in one world. A wiped log
// fits the report if wiped says so.
func walk(s story, r route, scene village.Scene, wiped bool, keep func(story, end)) {
	for _, stop := range r.stops {
		if scene.Dead&stop.seat != 0 {
			continue
		}
		if scene.Deadly&stop.seat != 0 {
			keep(s, end{fate: village.Murdered, fits: wiped})
			return
		}
		if w, can := s.frightened(stop.seat); can {
			keep(story{w, s.chance}, end{log: stop.log, fate: village.Scared, fits: stop.scare})
		}
		if scene.Afraid&stop.seat != 0 {
			return
		}
		s.mayFear &^= stop.seat
	}
	keep(s, r.end)
}

// shuffle makes any first few stories a fair sample. Its dice are fixed, so
// that equal histories give equal beliefs.
func (b *Belief) shuffle() {
	rand.New(rand.NewPCG(1, uint64(len(b.days)))).Shuffle(len(b.stories), func(i, j int) {
		b.stories[i], b.stories[j] = b.stories[j], b.stories[i]
	})
}

// thin cuts the stories, which are in random order, to what tonight may spend.
func (b *Belief) thin() {
	if allowed := max(share(b.left.worlds, b.limits.worlds), 1); len(b.stories) > allowed {
		b.stories, b.Sampled = b.stories[:allowed], true
	}
	b.left.worlds -= len(b.stories)
}
