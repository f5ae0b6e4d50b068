package detective

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

type move struct {
	start  int
	source string
}

// playOut seats a village as written, and makes some moves in it.
func playOut(t *testing.T, rules village.Rules, seated string, moves ...move) *village.Case {
	t.Helper()
	rules.Cast = seated
	puzzle := village.Deal(rules, minitest.Dice(1))
	puzzle.Village = seated
	c := must(village.NewCase(puzzle))
	for _, m := range moves {
		c.Send(minitest.Parse(t, m.source), m.start)
	}
	return c
}

func TestSkillAndLuckTellPlayersApart(t *testing.T) {
	rate := func(play player) (r record) {
		for seed := range 60 {
			r.add(verdictOn(play.game(t, dailyRules, seed)))
		}
		return r
	}
	hinted, sensible, random, blind := rate(followHints), rate(playSensibly), rate(blastAtRandom), rate(winBlind)
	if least := slices.Min(hinted.skill); least != 99 {
		t.Errorf("following the hints scored %v", least)
	}
	if r, b := beats(hinted.skill, random.skill), beats(hinted.skill, blind.skill); r < 0.95 || b < 0.95 {
		t.Errorf("the detective beat %.2f of random games and %.2f of blind wins", r, b)
	}
	if s, r := mean(sensible.skill), mean(random.skill); s < r+10 || s < 50 || s > 90 {
		t.Errorf("sensible play scored %.0f, and random play %.0f", s, r)
	}
	if least := slices.Min(blind.luck); least < 90 {
		t.Errorf("a blind win had luck of %v", least)
	}
	for name, r := range map[string]record{"hinted": hinted, "sensible": sensible, "random": random} {
		if game, day := mean(r.luck), mean(r.dailyLuck); math.Abs(game-50) > 10 || math.Abs(day-50) > 5 {
			t.Errorf("%s play had luck of %.0f a game and %.0f a day", name, game, day)
		}
	}
	if c := correlation(hinted.luck, hinted.days); c > -0.8 {
		t.Errorf("luck and days have a correlation of %.2f", c)
	}
}

func TestEveryWhodunitCaseGivesTheHintsFullMarks(t *testing.T) {
	for seed, rules := range whodunitRules() {
		if v := verdictOn(player(followHints).game(t, rules, seed)); v.Skill != 99 {
			t.Errorf("%s: %+v", rules.Case, v)
		}
	}
}

// The forecast of a first move is checked against playing it in every village.
func TestForecastsMatchBruteForce(t *testing.T) {
	for _, rules := range []village.Rules{
		{Cast: "NSAAMM"},
		{Cast: "NAETWM", LogOnly: true},
		{Cast: "NABGMP", Named: true},
		{Cast: "AKDGMC", Twists: village.Twists{Round: true, Fuse: 7, Room: 2}},
		{Cast: "NAWTMM", Open: true},
	} {
		for seed := range 12 {
			dice := minitest.Dice(seed)
			puzzle := village.Deal(rules, dice)
			day := village.Day{Program: append(minitest.Program(dice, 6), finish(1+dice.IntN(6))...), Start: 1 + dice.IntN(6)}
			type told struct {
				day    string
				ending village.Ending
			}
			var hit, wiped, villages float64
			reports := map[told]float64{}
			for n := range village.Seatings(rules.Cast) {
				puzzle.Village = village.Seating(rules.Cast, n)
				if rules.Open && puzzle.Village != rules.Cast {
					continue
				}
				c := must(village.NewCase(puzzle))
				d := c.Send(day.Program, day.Start)
				secret := c.Secrets[0]
				hit += float64((secret.Blasted & c.Now.Murderers).Len())
				if secret.Fate == village.Murdered {
					wiped++
				}
				reports[told{fmt.Sprint(d.Log, d.Fate, d.Hit, d.Blasted), secret.Dusk.Ending(secret.Blasted)}]++
				villages++
			}
			var got, want []float64
			for _, n := range reports {
				want = append(want, rounded(n/villages))
			}
			tried := try(&rules, must(openingWorlds(rules)), day, 0, math.MaxInt)
			for _, o := range tried.spread(0).outcomes {
				got = append(got, rounded(o.chance))
			}
			slices.Sort(got)
			slices.Sort(want)
			got = append(got, rounded(tried.hit/tried.weight), rounded(tried.wiped/tried.weight))
			want = append(want, rounded(hit/villages), rounded(wiped/villages))
			if !slices.Equal(got, want) {
				t.Fatalf("%+v, %s from %d: got %v, want %v", rules, day.Program, day.Start, got, want)
			}
		}
	}
}

func TestADaysSkillIgnoresWhatThenHappened(t *testing.T) {
	guess := move{3, "set 4 visit set 5 visit set 6 visit set 7 detonate"}
	hit := verdictOn(playOut(t, village.Rules{}, "NNNNSSMAANNM", guess)).Days[0]
	wiped := verdictOn(playOut(t, village.Rules{}, "NNMNSSNAANNM", guess, guess)).Days[0]
	scared := verdictOn(playOut(t, village.Rules{}, "NNANSSMNANNM", guess)).Days[0]
	if hit.Skill != scared.Skill || hit.Cost != wiped.Cost || hit.Cost == 0 {
		t.Errorf("one move was rated %+v, %+v and %+v", hit, wiped, scared)
	}
	if hit.Luck < 85 || hit.Swing <= 0 || scared.Luck > 30 || scared.Swing >= 0 {
		t.Errorf("a hit was %+v, and a scare %+v", hit, scared)
	}
	if hit.Wiped <= hit.Hit || hit.Hit != rounded(2.0/12*8/11*7/10*6/9*5/8) {
		t.Errorf("the odds were %+v", hit)
	}
}

func TestTheOpeningIsAsGoodAnywhere(t *testing.T) {
	for _, m := range []move{
		{8, "set 7 post register visit set 6 detonate"},
		{1, "set 2 post flare visit incr detonate"},
	} {
		if v := verdictOn(playOut(t, village.Rules{}, "NNNNSSMAANNM", m)); v.Skill != 99 {
			t.Errorf("%v: %+v", m, v)
		}
	}
}

func TestPaddingNeverHelps(t *testing.T) {
	// By the third day the murderer is found. Two are then wasted, and the last is a sure kill.
	c := playOut(t, village.Rules{}, "NNNNNNNNNNNM",
		move{1, "post flare"}, move{12, "post flare"}, move{1, "post flare"}, move{1, "set 1 detonate"}, move{1, "set 12 detonate"})
	v := verdictOn(c)
	if got := []int{v.Days[2].Skill, v.Days[3].Skill, v.Days[4].Skill, v.Days[4].Luck}; !slices.Equal(got, []int{0, 0, 99, 50}) {
		t.Errorf("got %v from %+v", got, v)
	}
	found := must(Judge(t.Context(), c.Puzzle.Rules, c.Days[:2], village.Unsolved)).Skill
	killed := verdictOn(playOut(t, village.Rules{}, c.Puzzle.Village,
		move{1, "post flare"}, move{12, "post flare"}, move{1, "set 12 detonate"})).Skill
	wasted := must(Judge(t.Context(), c.Puzzle.Rules, c.Days[:4], village.Unsolved)).Skill
	if killed != found || wasted >= found || v.Skill > found {
		t.Errorf("skill was %d, then %d with a sure kill, %d with wasted days, and %d with both", found, killed, wasted, v.Skill)
	}
}

func TestSuspectsAreOnlyTheLiving(t *testing.T) {
	for rules, want := range map[village.Rules]Suspects{
		{}:              {Ways: 6, AtLarge: 1},
		{LogOnly: true}: {Ways: 6 + 15, AtLarge: 0},
	} {
		c := playOut(t, rules, "NNNMNMNN", move{1, "post flare set 4 detonate"})
		if got := must(Deduce(t.Context(), c.Puzzle.Rules, c.Days)).Suspects(); got != want {
			t.Errorf("%+v: got %+v, want %+v", rules, got, want)
		}
	}
}

func TestAHostileGameIsSampledTheSameWayEachTime(t *testing.T) {
	c := stall(12, "incr decr").game(t, village.Rules{Cast: village.DailyCast, LogOnly: true, Deadline: 6}, 1)
	if v := verdictOn(c); !v.Sampled || len(v.Days) != len(c.Days) || !reflect.DeepEqual(v, verdictOn(c)) {
		t.Errorf("got %+v, and then %+v", v, verdictOn(c))
	}
}

func TestJudgeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := player(winBlind).game(t, dailyRules, 1)
	if _, err := Judge(ctx, dailyRules, c.Days[:1], village.Unsolved); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
