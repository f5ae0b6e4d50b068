package worldfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud/private/textfile"
	"github.com/parlor-mud/parlor/mud/text"
)

// A reader takes typed values from TOML, and collects mistakes as it goes.
type reader struct {
	name     string
	rooms    []string          // sorted
	guesses  map[string]string // what was suggested for each missing room
	mistakes []mistake
	warnings []string
}

type mistake struct {
	line  int
	cause string
}

// A node is a TOML table.
type node struct {
	name   string // quoted
	line   int
	fields []textfile.Entry
}

func (r *reader) mistake(line int, format string, args ...any) {
	r.mistakes = append(r.mistakes, mistake{line, fmt.Sprintf(format, args...)})
}

func (r *reader) err() error {
	slices.SortStableFunc(r.mistakes, func(a, b mistake) int { return a.line - b.line })
	var errs []error
	for _, m := range r.mistakes {
		errs = append(errs, fmt.Errorf("%s:%d: %s", r.name, m.line, m.cause))
	}
	return errors.Join(errs...)
}

// field returns the entry with a key. One that is absent has no Value, and its table's line.
func (n node) field(key string) textfile.Entry {
	if i := slices.IndexFunc(n.fields, func(e textfile.Entry) bool { return e.Key == key }); i >= 0 {
		return n.fields[i]
	}
	return textfile.Entry{Key: key, Line: n.line}
}

func (r *reader) only(n node, kind string, allowed ...string) {
	for _, e := range n.fields {
		if !slices.Contains(allowed, e.Key) {
			r.mistake(e.Line, "unknown %s %q%s", kind, e.Key, suggest(e.Key, allowed))
		}
	}
}

// value returns the zero T for an entry that is absent, and false too for one of the wrong type.
func value[T any](r *reader, e textfile.Entry, want string) (T, bool) {
	v, ok := e.Value.(T)
	if !ok && e.Value != nil {
		r.mistake(e.Line, "%q must be %s", e.Key, want)
		return v, false
	}
	return v, true
}

func (r *reader) table(e textfile.Entry) node {
	fields, _ := value[[]textfile.Entry](r, e, "a table")
	return node{strconv.Quote(e.Key), e.Line, fields}
}

func (r *reader) flag(n node, key string) bool {
	on, _ := value[bool](r, n.field(key), "true or false")
	return on
}

// text returns a string with its line breaks made spaces, since viewers wrap it.
func (r *reader) text(n node, e textfile.Entry, required bool) string {
	s, ok := value[string](r, e, "text in quotes")
	if ok && required && strings.TrimSpace(s) == "" {
		r.mistake(n.line, `%s needs %s = "..."`, cmp.Or(n.name, "the file"), e.Key)
	}
	return strings.Join(strings.Fields(s), " ")
}

// mostGuesses keeps a file with thousands of mistakes quick, since each guess looks at every room.
const mostGuesses = 20

func (r *reader) suggestRoom(id string) string {
	if _, guessed := r.guesses[id]; !guessed && len(r.guesses) < mostGuesses {
		r.guesses[id] = suggest(id, r.rooms)
	}
	return r.guesses[id]
}

func suggest(word string, choices []string) string {
	nearest := text.Nearest(word, choices)
	if longer := text.Complete(word, choices); len(longer) > 0 {
		nearest = longer[0]
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
