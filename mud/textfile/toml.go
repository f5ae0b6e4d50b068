package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/parlor-mud/parlor/mud/text"
)

// An Entry is a key of a TOML table, with the line that it is on.
type Entry struct {
	Key  string
	Line int
	// Value is a []Entry for a table. Otherwise it is a string, an int64, a
	// float64, a bool, a time.Time, or an array as the file has it: a []any or a
	// []map[string]any.
	Value any
}

// ParseTOML returns the top table of the file called name, whose text is
// content. Every table is in the order of the file. An error begins "NAME:LINE: ",
// and never quotes the value of a key that ends in "secret".
func ParseTOML(name, content string) ([]Entry, error) {
	var top map[string]toml.Primitive
	meta, err := toml.Decode(content, &top)
	if err != nil {
		line, cause := explainSyntax(content, err)
		return nil, fmt.Errorf("%s:%d: %s", name, line, cause)
	}
	return entriesOf(name, &meta, top)
}

func entriesOf(name string, meta *toml.MetaData, table map[string]toml.Primitive) ([]Entry, error) {
	entries := make([]Entry, 0, len(table))
	for key, raw := range table {
		var found probe
		failure, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(raw, &found))
		entries = append(entries, Entry{key, failure.Position.Line, found.value})
	}
	sortByLine(entries)
	for i, entry := range entries {
		if _, isTable := entry.Value.(map[string]any); !isTable {
			// A secret or a path with a character lost would be another one.
			if strings.ContainsRune(fmt.Sprint(entry.Key, entry.Value), utf8.RuneError) {
				return nil, fmt.Errorf("%s:%d: %s has a character that is not UTF-8; save the file as UTF-8", name, max(entry.Line, 1), text.Clean(entry.Key))
			}
			continue
		}
		var fields map[string]toml.Primitive
		if err := meta.PrimitiveDecode(table[entry.Key], &fields); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, max(entry.Line, 1), err)
		}
		inner, err := entriesOf(name, meta, fields)
		if err != nil {
			return nil, err
		}
		if entries[i].Value = inner; entry.Line == 0 && len(inner) > 0 { // only implied, as a is by [a.b]
			entries[i].Line = inner[0].Line
		}
	}
	for i := range entries {
		entries[i].Line = max(entries[i].Line, 1)
	}
	sortByLine(entries)
	return entries, nil
}

func sortByLine(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Key, b.Key)) })
}

// A probe keeps a value and then fails, since the parser tells a key's line only in an error.
type probe struct{ value any }

// UnmarshalTOML implements [toml.Unmarshaler].
func (p *probe) UnmarshalTOML(value any) error {
	p.value = value
	return errors.ErrUnsupported
}

func explainSyntax(content string, err error) (line int, cause string) {
	syntax, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return 1, text.Clean(err.Error())
	}
	line, cause = max(syntax.Position.Line, 1), text.Clean(syntax.Message)
	switch {
	case backslashesSpoil(content, line):
		return line, `a backslash in "double quotes" starts an escape; put a path in 'single quotes'`
	case strings.HasSuffix(syntax.LastKey, "secret"): // the parser would quote the value
		cause = "bad syntax at or after the secret"
	}
	return line, cause + ` (a line looks like: key = "value")`
}

// backslashesSpoil reports whether a faulty line would do without its backslashes.
func backslashesSpoil(content string, line int) bool {
	lines := strings.Split(content, "\n")
	if line > len(lines) || !strings.Contains(lines[line-1], `\`) {
		return false
	}
	lines[line-1] = strings.ReplaceAll(lines[line-1], `\`, "/")
	_, err := toml.Decode(strings.Join(lines, "\n"), &struct{}{})
	syntax, failed := errors.AsType[toml.ParseError](err)
	return !failed || syntax.Position.Line > line
}
