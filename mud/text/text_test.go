package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/text"
)

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		"plain café 👩‍💻":           "plain café 👩‍💻",
		"a\x1b[31mb\x07\x7f":       "a[31mb",
		"a\u009b2J\u0085b":         "a2Jb",
		"a\u202eb\u2066c\u200fd":   "abcd",
		"a\r\nb\tc\u2028d":         "a  b c d",
		"Ren\xe9 \xff\xf4":         "Ren\ufffd \ufffd\ufffd",
		"\ufeffa\u200bb\U000e0041": "ab",
	} {
		if got := text.Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	choices := []string{"alive", "dead", "eq", "look", "mystery"}
	for in, want := range map[string]string{"alvie": "alive", "LOKO": "look", "mistry": "mystery", "x": "", "banana": "", "": ""} {
		if got := text.Nearest(in, choices); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", in, got, want)
		}
	}
}

func ExampleCut() {
	word, rest := text.Cut("  tell  Bob hello ")
	fmt.Printf("%q %q\n", word, rest)
	// Output: "tell" "Bob hello"
}

func Example() {
	doc := text.Doc{
		text.Line{text.Good.Str("Solved"), text.Strf(" in %s.", text.Count(2, "guess"))},
		text.Picture{
			Rows:   []text.Line{{{Text: "A", Plain: "[A]", Role: text.TileGood}, {Text: "B", Plain: "(B)", Role: text.TileNear}}},
			Spoken: []string{"A is in place. B is elsewhere."},
		},
		text.Linef("Thanks to %s.", text.List([]string{"luck", "wit", "tea"}, "and")),
	}
	fmt.Println(doc)
	// Output:
	// Solved in 2 guesses.
	// [A](B)
	// Thanks to luck, wit and tea.
}

func TestComplete(t *testing.T) {
	for word, want := range map[string]string{"bo": "Bob Bot1 Bot10", "BOT1": "Bot1", "a": "ann", "x": ""} {
		if got := strings.Join(text.Complete(word, []string{"Bot10", "Bob", "ann", "Bot1"}), " "); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
