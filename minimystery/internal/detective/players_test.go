package detective

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

var dailyRules = village.Rules{Cast: village.DailyCast}

// whodunitRules returns the rules of each of Whodunit's cases.
func whodunitRules() (all []village.Rules) {
	var book struct {
		Cases []struct {
			ID    string
			Rules village.Rules
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("../mystery/whodunit.json")), &book); err != nil {
		panic(err)
	}
	for _, c := range book.Cases {
		c.Rules.Case = c.ID
		all = append(all, c.Rules)
	}
	return all
}

// A player plays a case to its end.
type player func(t testing.TB, c *village.Case, seed int)

func (play player) game(t testing.TB, rules village.Rules, seed int) *village.Case {
	c := must(village.NewCase(village.Deal(rules, minitest.Dice(seed))))
	play(t, c, seed)
	return c
}

func verdictOn(c *village.Case) Verdict {
	return must(Judge(context.Background(), c.Puzzle.Rules, c.Days, c.Ending))
}

func followHints(t testing.TB, c *village.Case, _ int) {
	must(Solve(t.Context(), c.Puzzle.Rules, sender(c)))
}

func blastAtRandom(_ testing.TB, c *village.Case, seed int) { minitest.PlayAtRandom(c, seed) }

func programAtRandom(_ testing.TB, c *village.Case, seed int) {
	for dice := minitest.Dice(-1 - seed); c.Ending == village.Unsolved; {
		c.Send(minitest.Program(dice, c.Now.Size), 1+dice.IntN(c.Now.Size))
	}
}

// winBlind peeks, to play the game of someone whose every guess came off: a bare
// blast at a murderer, from any seat that does the mini no harm.
func winBlind(_ testing.TB, c *village.Case, seed int) {
	dice := minitest.Dice(-1 - seed)
	pick := func(seats village.Seats) int { return slices.Collect(seats.All())[dice.IntN(seats.Len())] }
	for c.Ending == village.Unsolved {
		scene := c.Now.Scene()
		c.Send(finish(pick(c.Now.AtLarge())), pick(village.UpTo(scene.Size)&^scene.Deadly&^scene.Afraid))
	}
}

// playSensibly visits two new seats and blows up a third. After a wiped log it
// blows up one of the two, and then the other. It makes no use of bodies.
func playSensibly(t testing.TB, c *village.Case, seed int) {
	var fresh, suspects []int
	safe := 0
	for dice := minitest.Dice(-1 - seed); c.Ending == village.Unsolved; {
		if len(fresh)+len(suspects) == 0 {
			for _, seat := range dice.Perm(c.Now.Size) {
				fresh = append(fresh, seat+1)
			}
		}
		route, target := slices.Clone(fresh[:min(2, max(len(fresh)-1, 0))]), 0
		if len(suspects) > 0 {
			route, target = nil, suspects[0]
		} else {
			target = fresh[len(route)]
		}
		if len(route) == 0 && len(fresh) > 1 && safe == 0 {
			route = []int{fresh[0]}
		} else if len(route) == 0 {
			route = []int{cmp.Or(safe, 1+dice.IntN(c.Now.Size))}
		}
		var source strings.Builder
		for _, seat := range route[1:] {
			fmt.Fprintf(&source, "set %d post register visit ", seat)
		}
		day := c.Send(append(minitest.Parse(t, source.String()+"post flare"), finish(target)...), route[0])
		done := route
		switch day.Fate {
		case village.Murdered:
			suspects = append(suspects, route...)
		case village.Scared:
			done = route[:min(len(route), len(day.Log)+1)]
		default:
			done, safe = append(done, target), route[0]
			if len(suspects) > 0 {
				suspects = suspects[1:]
			}
			if day.Hit {
				fresh, suspects = append(fresh, suspects...), nil
			}
		}
		fresh = slices.DeleteFunc(fresh, func(seat int) bool { return slices.Contains(done, seat) })
	}
}

// stall looks at some seats, so that runs cannot be shared, and then spends
// every step. Every coin is made to fall downwards, so that the case drags on.
func stall(seats int, loop string) player {
	return func(t testing.TB, c *village.Case, seed int) {
		clear(c.Puzzle.Coins)
		for dice := minitest.Dice(-1 - seed); c.Ending == village.Unsolved; {
			var source strings.Builder
			route := dice.Perm(c.Now.Size)[:min(seats, c.Now.Size)]
			for _, seat := range route {
				fmt.Fprintf(&source, "set %d visit if dead { } ", seat+1)
			}
			c.Send(minitest.Parse(t, source.String()+"repeat { repeat { "+loop+" } }"), route[0]+1)
		}
	}
}
