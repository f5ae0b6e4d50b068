package textfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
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

func TestOtherSpellingsGiveTheSameValues(t *testing.T) {
	values := cmpopts.IgnoreFields(Entry{}, "Line")
	byKey := cmpopts.SortSlices(func(a, b Entry) bool { return a.Key < b.Key })
	want := []Entry{{Key: "den", Value: []Entry{{Key: "exits", Value: []Entry{{Key: "up", Value: "é\x1b"}, {Key: "down", Value: true}}}}}}
	for name, content := range map[string]string{
		"TOML 1.1":                   "[den]\nexits = {\n up = \"\\xe9\\e\", # a comment\n down = true,\n}",
		"an inline table added to":   "[den]\nexits = { up = \"é\\u001b\" }\nexits.down = true",
		"a header after dotted keys": "den.exits.up = \"é\\u001b\"\n[den.exits]\ndown = true",
		"dotted keys after a header": "[den.exits]\nup = \"é\\u001b\"\n[den]\nexits.down = true",
	} {
		got, err := ParseTOML("f", content)
		if diff := cmp.Diff(want, got, values, byKey); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAMistakeInTOMLHasItsLineAndCause(t *testing.T) {
	const quotes = `f:2: a backslash in "double quotes" starts an escape; put a path in 'single quotes'`
	for line, want := range map[string]string{
		`world = "C:\Users\me\world.toml"`: quotes,
		`world = "C:\parlor\world.toml"`:   quotes,
		`world = "D:\"`:                    quotes,
		`world = C:\parlor`:                `(a line looks like: key = "value")`,
		`first = 2`:                        `f:2: "first" is already defined, on line 1`,
		`first.second = 2`:                 `f:2: "first" is already defined, on line 1`,
		`[first]`:                          `f:2: "first" is already defined, on line 1`,
		`[[first]]`:                        `f:2: "first" is already defined, on line 1`,
		"[a]\n[a]":                         `f:3: "a" is already defined, on line 2`,
		"a = {}\n[a]":                      `f:3: "a" is already defined, on line 2`,
		"a.b = 1\na = 2":                   `f:3: "a" is already defined, on line 2`,
		"a = {b = 1, b = 2}":               `f:2: "b" is already defined, on line 2`,
		`start = “den”`:                    `f:2: unexpected character '“' at start of value`,
		`start = north`:                    `f:2: text must be in quotes`,
		`secret = 99999999999999999999`:    `f:2: secret has a number or date that is not valid`,
		"secret = '''\nsesame\x7f":         `f:3: bad syntax at or after the secret`,
		"#secret = 1\n[a":                  `f:3: expected ']'`,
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
