package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/parlor-mud/parlor/cmd/internal/textfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const largestFile = 1 << 20

// A file is a parsed config file.
type file struct {
	path     string
	settings []mud.Setting
	top      toml.Primitive
	meta     toml.MetaData
}

func readFile(path string, settings []mud.Setting) (Values, error) {
	content, err := textfile.Read(path, largestFile)
	if err != nil {
		return nil, fmt.Errorf("config file %s %w", path, err)
	}
	f := &file{path: path, settings: slices.DeleteFunc(slices.Clone(settings), func(s mud.Setting) bool { return s.Key == "config" })}
	if f.meta, err = toml.Decode(content, &f.top); err != nil {
		return nil, f.explainSyntax(err)
	}
	values := Values{}
	for _, key := range f.meta.Keys() {
		value, line, err := f.lookUp(key)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		name, origin := strings.Join(key, "."), fmt.Sprintf("%s:%d", path, line)
		if _, isTable := value.(map[string]any); isTable && f.isSection(name) {
			continue
		}
		spelt, err := f.spell(name, value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin, err)
		}
		values[name] = Value{spelt, origin}
	}
	return values, nil
}

func (f *file) explainSyntax(err error) error {
	syntax, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	if strings.HasSuffix(syntax.LastKey, "secret") { // the parser would quote the value
		syntax.Message = "bad syntax at or after the secret"
	}
	return fmt.Errorf(`%s:%d: %s (a line looks like: key = "value")`, f.path, syntax.Position.Line, syntax.Message)
}

// A probe keeps a value and then fails, since the parser tells a key's line only in an error.
type probe struct{ value any }

// UnmarshalTOML implements [toml.Unmarshaler].
func (p *probe) UnmarshalTOML(value any) error {
	p.value = value
	return errors.ErrUnsupported
}

func (f *file) lookUp(key toml.Key) (value any, line int, err error) {
	at := f.top
	for _, part := range key {
		var table map[string]toml.Primitive
		if err := f.meta.PrimitiveDecode(at, &table); err != nil {
			return nil, 0, err
		}
		at = table[part]
	}
	var found probe
	failure, _ := errors.AsType[toml.ParseError](f.meta.PrimitiveDecode(at, &found))
	return found.value, failure.Position.Line, nil
}

func (f *file) isSection(name string) bool {
	return slices.ContainsFunc(f.settings, func(s mud.Setting) bool { return strings.HasPrefix(s.Key, name+".") })
}

// spell returns a key's value as it would be written after a flag.
func (f *file) spell(key string, value any) (string, error) {
	i := slices.IndexFunc(f.settings, func(s mud.Setting) bool { return s.Key == key })
	if i < 0 {
		return "", f.unknown(key)
	}
	isPath := f.settings[i].Arg == "FILE" || f.settings[i].Arg == "DIR"
	if path, ok := value.(string); ok && isPath {
		if strings.ContainsFunc(path, unicode.IsControl) {
			return "", fmt.Errorf("%s has a backslash that was read as an escape; put the path in 'single quotes'", key)
		}
		if path != "" && !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(f.path), path)
		}
		return path, nil
	} else if isPath {
		return "", fmt.Errorf("%s must be one path in quotes", key)
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	items := make([]string, len(list))
	for i, item := range list {
		switch item := item.(type) {
		case string, int64, float64, bool:
			items[i] = fmt.Sprint(item)
		case time.Time:
			if strings.HasSuffix(item.Location().String(), "-local") {
				return "", fmt.Errorf("%s needs a date, a time and a zone, as in 2027-01-31T09:00:00Z", key)
			}
			items[i] = item.Format(time.RFC3339Nano)
		default:
			return "", fmt.Errorf(`%s takes a plain value, as in: key = "value"`, key)
		}
	}
	return strings.Join(items, ","), nil
}

// unknown names the likeliest meaning of a key: a slip, or a key in the wrong section.
func (f *file) unknown(key string) error {
	lastPart := func(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
	var names, lastParts []string
	for _, s := range f.settings {
		names, lastParts = append(names, s.Key), append(lastParts, lastPart(s.Key))
	}
	for _, s := range f.settings {
		if section, _, ok := strings.Cut(s.Key, "."); ok {
			names = append(names, section)
		}
	}
	nearest := text.Nearest(key, names)
	if i := slices.Index(lastParts, text.Nearest(lastPart(key), lastParts)); nearest == "" && i >= 0 {
		nearest = names[i]
	}
	switch {
	case nearest == "":
		return fmt.Errorf("unknown key %q; --help lists the keys", key)
	case f.isSection(nearest):
		return fmt.Errorf("unknown key %q; did you mean the section [%s]?", key, nearest)
	case strings.Contains(key, ".") && !strings.Contains(nearest, "."):
		return fmt.Errorf("unknown key %q; did you mean %q, above the first [section]?", key, nearest)
	}
	return fmt.Errorf("unknown key %q; did you mean %q?", key, nearest)
}
