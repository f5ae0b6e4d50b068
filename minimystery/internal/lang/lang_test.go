package lang_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
)

func TestErrorVectors(t *testing.T) {
	for _, c := range minitest.Vectors(t).Errors {
		_, err := lang.Parse(c.Program)
		if syntax, ok := errors.AsType[*lang.SyntaxError](err); !ok || syntax.Line != c.Line {
			t.Errorf("%q: got %v, want an error on line %d", c.Program, err, c.Line)
		}
	}
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for source, want := range map[string]string{
		"set 256": `line 1, column 5: expected a number from 0 to 255, but found "256".`,
		"set 1\r\nvisit\rif alvie": `line 3, column 4: expected "alive", "dead" or "eq" after "if", but found "alvie". ` +
			`Did you mean "alive"?`,
		"\u00a0vist":          `line 1, column 2: expected an instruction, but found "vist". Did you mean "visit"?`,
		"incr increment":      `line 1, column 6: expected an instruction, but found "increment". Did you mean "incr"?`,
		"post\n\n":            `line 1, column 5: expected "register" or "flare" after "post", but the program ended.`,
		"incr\nrepeat { incr": `line 2, column 8: expected a "}" to close this "{", but the program ended.`,
		"visit 5": `line 1, column 7: expected an instruction, but found "5". ` +
			`Only "set" and "if eq" take a number, as in "set 5 visit".`,
		"incr # up":  `line 1, column 6: expected an instruction, but found "#". Programs have no comments.`,
		"\u017fet 1": `line 1, column 1: expected an instruction, but found "\u017f".`,
		" \n\ufeff":  lang.ErrEmpty.Error(),
	} {
		if _, err := lang.Parse(source); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", source, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return strings.Repeat("repeat{", n) + strings.Repeat("}", n) }
	longest := strings.Repeat("incr", lang.MaxBytes/4)
	for source, ok := range map[string]bool{nested(16): true, nested(17): false, longest: true, longest + " ": false} {
		if _, err := lang.Parse(source); (err == nil) != ok {
			t.Errorf("%.20s... of %d bytes: %v", source, len(source), err)
		}
	}
}

func TestPrintingThenParsingGivesTheSameProgram(t *testing.T) {
	for seed := range 3000 {
		program := minitest.Program(minitest.Dice(seed), 12)
		for _, source := range []string{
			program.String(),
			strings.Join(program.Lines(), "\r\n"),
			strings.ToUpper(strings.ReplaceAll(program.String(), " ", "")),
			"\ufeff" + strings.ReplaceAll(program.String(), " ", "\u00a0\t"),
		} {
			if got := minitest.Parse(t, source); !reflect.DeepEqual(got, program) {
				t.Fatalf("%q came back as %q", source, got)
			}
		}
	}
}

func TestLint(t *testing.T) {
	for source, want := range map[string][]string{
		"set 1 repeat { visit post register if eq 4 { break } incr } set 7 detonate": nil,
		"set 6 visit repeat { post register incr if dead { detonate } visit }":       nil,
		"repeat { if eq 200 { break } incr } post register":                          nil,

		"visit post flare":                            {`1 "visit" while the register is still 0`},
		"detonate":                                    {`1 "detonate" while the register is still 0`},
		"set 13 detonate incr incr":                   {`2 "detonate" with the register outside`, `3 "incr" can never`},
		"post flare decr":                             {`2 "decr" while`},
		"post flare set 255 incr":                     {`3 "incr" while`},
		"set 2 if eq 3 { incr } if dead { } detonate": {`3 "incr" can never`, `5 "if dead" has an empty`},
		"repeat { post flare }":                       {`1 "repeat" has no "break"`},
		"repeat { break post flare } set 3 detonate":  {`3 "post flare" can never`},
		"set 2 visit":                                 {`0 Nothing is posted`},
	} {
		got := minitest.Parse(t, source).Lint(12, false)
		ok := len(got) == len(want)
		for i := 0; ok && i < len(got); i++ {
			ok = strings.HasPrefix(fmt.Sprint(got[i].Line, " ", got[i].Text), want[i])
		}
		if !ok {
			t.Errorf("%q:\n got %v\nwant %q", source, got, want)
		}
	}
}

// checkParse holds for any input at all.
func checkParse(t *testing.T, source string) {
	program, err := lang.Parse(source)
	if syntax, ok := errors.AsType[*lang.SyntaxError](err); ok {
		if syntax.Line > len(lang.SplitLines(source)) || syntax.Column > utf8.RuneCountInString(syntax.Source)+1 {
			t.Fatalf("%q: %v is outside the source", source, err)
		}
	}
	if err != nil {
		return
	}
	program.Lint(12, false)
	if again := minitest.Parse(t, strings.ReplaceAll(program.String(), " ", "")); !reflect.DeepEqual(again, program) {
		t.Fatalf("%q came back as %q", source, again)
	}
}

func TestDamagedProgramsNeverPanic(t *testing.T) {
	for seed := range 10_000 {
		dice := minitest.Dice(seed)
		source := []byte(minitest.Program(dice, 12).String())
		for range dice.IntN(3) {
			source[dice.IntN(len(source))] = byte(dice.Uint32())
		}
		checkParse(t, string(source[:1+dice.IntN(len(source))]))
	}
}

func FuzzParse(f *testing.F) {
	cases := minitest.Vectors(f)
	for _, c := range cases.Runs {
		f.Add(c.Program)
	}
	for _, c := range cases.Errors {
		f.Add(c.Program)
	}
	f.Fuzz(checkParse)
}
