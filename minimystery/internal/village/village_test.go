package village_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

func parse(t *testing.T, written string) village.Village {
	t.Helper()
	v, err := village.Parse(written)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func run(t *testing.T, written string, start int, source string) string {
	t.Helper()
	v := parse(t, written)
	var mini village.Mini
	mini.Run(minitest.Parse(t, source), v.Scene(), start)
	v.Blast(mini.Target)
	return fmt.Sprint(mini.Log, " ", mini.Fate, " ", v)
}

func TestRunVectors(t *testing.T) {
	for _, c := range minitest.Vectors(t).Runs {
		if got, want := run(t, c.Village, c.Start, c.Program), fmt.Sprint(c.Log, " ", c.Fate, " ", c.After); got != want {
			t.Errorf("%q on %s:\n got %s\nwant %s", c.Program, c.Village, got, want)
		}
	}
}

func TestNightVectors(t *testing.T) {
	for _, c := range minitest.Vectors(t).Nights {
		v := parse(t, c.Village)
		var up village.Seats
		for i, seat := range slices.Collect(v.AtLarge().All()) {
			if c.Coins[i] == 'U' {
				up |= village.Seat(seat)
			}
		}
		v.Night(up)
		if v.String() != c.After {
			t.Errorf("%s with %s became %s, want %s", c.Village, c.Coins, v, c.After)
		}
	}
}

func TestThiefAndWitness(t *testing.T) {
	for written, want := range map[string]string{
		"NTNNNM": "[] murdered", "NtNNNM": "[flare finished]",
		"NWMNNN": "[flare alarm finished]", "NWnnMN": "[flare alarm finished]",
		"NWNMNN": "[flare finished]", "NWmNNM": "[flare finished]", "NwMNNN": "[flare finished]", "NWTNNM": "[flare finished]",
	} {
		if got := run(t, written, 1, "post flare set 2 visit"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestTheBudgetIsExactly10000Steps(t *testing.T) {
	spend := strings.Repeat("repeat {} ", 39) + strings.Repeat("set 1 ", 16) // 39*256 + 16
	for source, want := range map[string]string{spend: "[finished]", spend + "post flare": "[] exhausted"} {
		if got := run(t, "NNNNNM", 1, source); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRunsKeepToTheBudgetAndToWhatLintFoundReachable(t *testing.T) {
	fates := map[village.Fate]bool{}
	for seed := range 20_000 {
		dice := minitest.Dice(seed)
		v := parse(t, village.Deal(village.Rules{Cast: "NNNNnnnnnnAM"}, dice).Village)
		program := minitest.Program(dice, v.Size)
		reached := map[*lang.Instruction]bool{}
		mini := village.Mini{Trace: func(s village.Step) { reached[s.Instruction] = true }}
		mini.Run(program, v.Scene(), 1+dice.IntN(v.Size))
		fates[mini.Fate] = true
		if mini.Steps > village.MaxSteps || mini.Fate == village.Exhausted && mini.Steps < village.MaxSteps {
			t.Fatalf("%q was %s after %d steps", program, mini.Fate, mini.Steps)
		}
		for _, w := range program.Lint(v.Size, false) {
			if strings.Contains(w.Text, "never be reached") && reached[byLine(program)[w.Line-1]] {
				t.Fatalf("%q on %s reached line %d", program, v, w.Line)
			}
		}
	}
	if len(fates) != 8 {
		t.Errorf("the random programs met only these fates: %v", fates)
	}
}

// byLine returns the instruction on each line of a formatted program.
func byLine(program lang.Program) (lines []*lang.Instruction) {
	for i, in := range program {
		lines = append(lines, &program[i])
		if in.Op.HasBlock() {
			lines = append(append(lines, byLine(in.Body)...), nil)
		}
	}
	return lines
}

func TestAll83160VillagesCanBeDealt(t *testing.T) {
	seen := map[string]bool{}
	for n := range village.Seatings(village.DailyCast) {
		written := village.Seating(village.DailyCast, n)
		v := parse(t, written)
		seen[written] = true
		if v.Size != 12 || v.Murderers.Len() != 2 || v.Afraid.Len() != 2 || v.Strong.Len() != 2 {
			t.Fatalf("village %d is %s", n, written)
		}
	}
	if len(seen) != 83_160 {
		t.Errorf("%d different villages", len(seen))
	}
}

// fixed starts a puzzle whose coins all say down.
func fixed(t *testing.T, written string, rules village.Rules) *village.Case {
	t.Helper()
	rules.Cast = written
	c, err := village.NewCase(village.Puzzle{Rules: rules, Village: written, Coins: make([]byte, 13*strings.Count(written, "M"))})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEndings(t *testing.T) {
	for _, want := range []struct {
		village, program string
		deadline, days   int
		ending           village.Ending
		night            bool
	}{
		{"NNNNNM", "set 6 detonate", 1, 1, village.Solved, false},
		{"NNNNNM", "incr", 0, 5, village.NoSurvivors, true},
		{"nnnnNM", "set 5 detonate", 0, 1, village.NoSurvivors, false},
		{"NENNNM", "set 2 detonate", 0, 1, village.ElderKilled, false},
		{"NNNNEM", "set 5 if dead { detonate }", 0, 5, village.NoSurvivors, true},
		{"MNNNNN", "incr", 7, 7, village.OutOfTime, true},
		{"MNNNNN", "incr", 0, 99, village.OutOfTime, true},
	} {
		c := fixed(t, want.village, village.Rules{Deadline: want.deadline})
		var last village.Day
		for c.Ending == village.Unsolved {
			last = c.Send(minitest.Parse(t, want.program), 3)
		}
		if c.Ending != want.ending || len(c.Days) != want.days || last.Night != want.night {
			t.Errorf("%+v: ending %d on day %d, night %t", want, c.Ending, len(c.Days), last.Night)
		}
	}
}

func TestTheRulesDecideWhatIsTold(t *testing.T) {
	for rules, want := range map[village.Rules]string{
		{}:              "[flare] detonated true 1 0 0",
		{Named: true}:   "[flare] detonated true 1 3 5",
		{LogOnly: true}: "[flare]  false 0 0 0",
	} {
		d := fixed(t, "NNMNNM", rules).Send(minitest.Parse(t, "post flare set 3 detonate"), 1)
		if got := fmt.Sprint(d.Log, " ", d.Fate, " ", d.Hit, d.Died, d.Blasted.First(), d.Victims.First()); got != want {
			t.Errorf("%+v: got %q, want %q", rules, got, want)
		}
	}
}

func TestAMurderersCoinsDoNotShiftWhenAnotherDies(t *testing.T) {
	for seed := range 100 {
		puzzle := village.Deal(village.Rules{Cast: "NNMNNNNNMNNN", Open: true}, minitest.Dice(seed))
		both, err := village.NewCase(puzzle)
		if err != nil {
			t.Fatal(err)
		}
		one := both.Restarted()
		both.Send(minitest.Parse(t, "incr"), 1)
		one.Send(minitest.Parse(t, "set 3 detonate"), 1)
		if a, b := both.Secrets[0].Attacks[1], one.Secrets[0].Attacks[0]; a != b {
			t.Fatalf("seed %d: %+v and %+v", seed, a, b)
		}
	}
}

func TestUnsoundPuzzlesAreRefused(t *testing.T) {
	coins := make([]byte, 13)
	for _, p := range []village.Puzzle{
		{},
		{Rules: village.Rules{Cast: "NNNNNM"}, Village: "NNNNNM"},
		{Rules: village.Rules{Cast: "NNNNAM"}, Village: "NNNNNM", Coins: coins},
		{Rules: village.Rules{Cast: "NNNNNN"}, Village: "NNNNNN"},
		{Rules: village.Rules{Cast: "MNNNNN", Open: true}, Village: "NNNNNM", Coins: coins},
	} {
		if _, err := village.NewCase(p); err == nil {
			t.Errorf("%+v was accepted", p)
		}
	}
}
