package worldfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/parlor-mud/parlor/mud/text"
)

// A reader takes typed values from TOML, and collects mistakes as it goes.
type reader struct {
	name     string
	meta     toml.MetaData
	rooms    []string
	mistakes []mistake
}

type mistake struct {
	line  int
	cause string
}

// A node is a TOML table.
type node struct {
	name   string // quoted
	line   int
	fields map[string]toml.Primitive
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

// A probe refuses to be decoded: the library tells a key's line only in an error.
type probe struct{}

func (*probe) UnmarshalTOML(any) error { return errors.New("probe") }

func (r *reader) line(n node, key string) int {
	if located, ok := errors.AsType[toml.ParseError](r.meta.PrimitiveDecode(n.fields[key], &probe{})); ok {
		return cmp.Or(located.Position.Line, n.line)
	}
	return n.line
}

// keys returns a table's keys in the order of the file.
func (r *reader) keys(n node) []string {
	lines := map[string]int{}
	for key := range n.fields {
		lines[key] = r.line(n, key)
	}
	return slices.SortedFunc(maps.Keys(lines), func(a, b string) int { return cmp.Or(lines[a]-lines[b], cmp.Compare(a, b)) })
}

func (r *reader) only(n node, kind string, allowed ...string) {
	for _, key := range slices.Sorted(maps.Keys(n.fields)) {
		if !slices.Contains(allowed, key) {
			r.mistake(r.line(n, key), "unknown %s %q%s", kind, key, suggest(key, allowed))
		}
	}
}

// decode fills in target if the key is there, and reports false if it is of the wrong type.
func (r *reader) decode(n node, key string, target any, want string) bool {
	value, present := n.fields[key]
	if present && r.meta.PrimitiveDecode(value, target) != nil {
		r.mistake(r.line(n, key), "%q must be %s", key, want)
		return false
	}
	return true
}

func (r *reader) table(n node, key string) node {
	child := node{name: strconv.Quote(key), line: n.line}
	if _, present := n.fields[key]; !present {
		return child
	}
	child.line = r.line(n, key)
	// Asked for a map, the library passes over any other value in silence.
	var value any
	r.decode(n, key, &value, "a table")
	if _, isTable := value.(map[string]any); !isTable {
		r.mistake(child.line, "%q must be a table", key)
		return child
	}
	r.decode(n, key, &child.fields, "a table")
	return child
}

// text returns a string with its line breaks made spaces, since viewers wrap it.
func (r *reader) text(n node, key string, required bool) string {
	var s string
	if r.decode(n, key, &s, "text in quotes") && required && strings.TrimSpace(s) == "" {
		r.mistake(n.line, `%s needs %s = "..."`, cmp.Or(n.name, "the file"), key)
	}
	return strings.Join(strings.Fields(s), " ")
}

func suggest(word string, choices []string) string {
	nearest := text.Nearest(word, choices)
	if i := slices.IndexFunc(choices, func(c string) bool { return strings.HasPrefix(c, word) }); i >= 0 {
		nearest = choices[i]
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
