package mathevle

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

func guess(t *testing.T, answer, equation string) (game.View, error) {
	t.Helper()
	m, err := New().Start(t.Context(), puzzle{answer})
	if err != nil {
		t.Fatal(err)
	}
	refusal := m.Play(t.Context(), game.Move{Verb: "guess", Args: equation})
	view, err := m.View(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return view, refusal
}

func TestAnswers(t *testing.T) {
	all := slices.Compact(slices.Sorted(slices.Values(answers())))
	if len(all) != 17723 || len(answers()) != len(all) {
		t.Errorf("%d answers, %d of them different; want 17,723", len(answers()), len(all))
	}
	shape := regexp.MustCompile(`^[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)$`)
	for _, answer := range all {
		if err := check(answer); err != nil || !shape.MatchString(answer) {
			t.Fatalf("%s is no fit answer (%v)", answer, err)
		}
	}
}

// Go's constant arithmetic is exact, and has the same precedence.
func TestArithmeticAgreesWithGo(t *testing.T) {
	number := regexp.MustCompile(`\d+`)
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.StringMatching(`-?\d{1,2}([-+*/][-+]?\d){0,3}`).Draw(t, "side")
		got := evaluate(parse(side))
		want, err := types.Eval(token.NewFileSet(), nil, token.NoPos,
			strings.NewReplacer("-", " - ", "+", " + ").Replace(number.ReplaceAllString(side, "$0.0")))
		if (err != nil) != (got.den == 0) {
			t.Fatalf("got %d/%d, and Go says %v", got.num, got.den, err)
		}
		if err == nil && got.String() != constant.ToFloat(want.Value).ExactString() {
			t.Fatalf("got %s, want %s", got, want.Value.ExactString())
		}
	})
}

func TestAnyTrueEquationMayBeGuessed(t *testing.T) {
	for _, equation := range []string{
		"3/2*8=12", "2+3*4=14", "1-23=-22", "-5+20=15", "5*-2=-10", "01+02=03", "0*1234=0", "1--10=11", "0012=012",
		"6 x 7 + 1 = 43", "9÷3×4=12",
	} {
		if v, err := guess(t, "52-34=18", equation); err != nil || v.Score != 1 {
			t.Errorf("%s: %v", equation, err)
		}
	}
}

func TestRefusalsExplainAndCostNothing(t *testing.T) {
	for equation, want := range map[string]string{
		"":         "as in mathevle guess",
		"2+3*4=20": "2+3*4 is 14, not 20",
		"14/4+1=4": "14/4+1 is 9/2, not 4",
		"1/-22=11": "is -1/22, not 11",
		"12/0+1=1": "divides by zero",
		"0/0*11=0": "divides by zero",
		"1+1=2":    "that has 5",
		"12345678": "exactly one =",
		"11=11=11": "exactly one =",
		"12=10+02": "just a number on the right",
		"1234+56=": "just a number on the right",
		"=1234567": "missing on the left",
		"2**4=016": "missing on the left",
		"120+=120": "missing on the left",
		"(1+2)=03": "only the digits",
		"1.5*2=03": "only the digits",
	} {
		if v, err := guess(t, "52-34=18", equation); err == nil || !strings.Contains(err.Error(), want) || v.Score != 0 {
			t.Errorf("%s: got %v and %d guesses used, want %q", equation, err, v.Score, want)
		}
	}
}

func TestOnlyAReorderingWins(t *testing.T) {
	for _, c := range []struct {
		answer, guess string
		wins          bool
	}{
		{"10+20=30", "20+10=30", true},
		{"2+3*4=14", "4*3+2=14", true},
		{"9+8-3=14", "8-3+9=14", true},
		{"20-9-3=8", "20-3-9=8", true},
		{"3/2*8=12", "8*3/2=12", true},
		{"48/2/3=8", "48/3/2=8", true},
		{"12+34=46", "14+32=46", false},
		{"2*2+9=13", "2+2+9=13", false},
		{"1*5+7=12", "1*7+5=12", false},
		{"9*1*2=18", "9/1*2=18", false},
		{"52-34=18", "52-18=34", false},
	} {
		v, err := guess(t, c.answer, c.guess)
		if err != nil || (v.Outcome == game.Won) != c.wins || strings.Contains(v.Report.String(), "another order") != c.wins {
			t.Errorf("%s for %s: outcome %q, report %q, error %v", c.guess, c.answer, v.Outcome, v.Report, err)
		}
	}
}

func TestDamagedPuzzleIsAnError(t *testing.T) {
	if _, err := New().Start(t.Context(), puzzle{"1+1=2"}); err == nil {
		t.Error("Start took a five-character answer")
	}
}
