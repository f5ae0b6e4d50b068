package textfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEntriesKeepTheirLinesAndOrder(t *testing.T) {
	got, err := ParseTOML("f", "z = 1 # caf\ufffd\n\n[rooms.b]\nexits = { up = 'a' }\n[rooms.a]\n[empty]\n")
	want := []Entry{
		{"z", 1, int64(1)},
		{"rooms", 3, []Entry{
			{"b", 3, []Entry{{"exits", 4, []Entry{{"up", 4, "a"}}}}},
			{"a", 5, []Entry{}},
		}},
		{"empty", 6, []Entry{}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestAMistakeInTOMLHasItsLineAndCause(t *testing.T) {
	const quotes = `f:2: a backslash in "double quotes" starts an escape; put a path in 'single quotes'`
	for line, want := range map[string]string{
		`world = "C:\Users\me\world.toml"`: quotes,
		`world = "C:\parlor\world.toml"`:   quotes,
		`world = "D:\"`:                    quotes,
		`world = C:\parlor`:                `(a line looks like: key = "value")`,
		`first = 2`:                        `f:2: Key 'first' has already been defined.`,
		`secret = sesame`:                  `f:2: bad syntax at or after the secret`,
		"secret = 'sesame\ufffd'":          `f:2: secret has a character that is not UTF-8; save the file as UTF-8`,
		"a.b = ['\ufffd']":                 `f:2: b has a character that is not UTF-8`,
	} {
		_, err := ParseTOML("f", "first = 1\n"+line+"\nlast = 1\n")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s gives %v, want %s", line, err, want)
		}
	}
}
