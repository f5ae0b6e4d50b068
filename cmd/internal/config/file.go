package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/textfile"
	"github.com/parlor-mud/parlor/mud/text"
)

const largestFile = 1 << 20

// A file is a config file that is being read.
type file struct {
	path     string
	settings []mud.Setting
	values   Values
}

func readFile(path string, settings []mud.Setting) (Values, error) {
	content, err := textfile.Read(path, largestFile)
	if err != nil {
		return nil, fmt.Errorf("config file %s %w", path, err)
	}
	entries, err := textfile.ParseTOML(path, content)
	if err != nil {
		return nil, err
	}
	settings = slices.DeleteFunc(slices.Clone(settings), func(s mud.Setting) bool { return s.Key == "config" })
	f := &file{path, settings, Values{}}
	return f.values, f.take("", entries)
}

func (f *file) take(section string, entries []textfile.Entry) error {
	for _, entry := range entries {
		name, origin := section+entry.Key, fmt.Sprintf("%s:%d", f.path, entry.Line)
		if table, isTable := entry.Value.([]textfile.Entry); isTable && f.isSection(name) {
			if err := f.take(name+".", table); err != nil {
				return err
			}
			continue
		}
		spelt, err := f.spell(name, entry.Value)
		if err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
		f.values[name] = Value{spelt, origin}
	}
	return nil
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
	if arg := f.settings[i].Arg; arg == "FILE" || arg == "DIR" {
		return f.spellPath(key, value)
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	items := make([]string, len(list))
	for i, item := range list {
		switch item.(type) {
		case []any, []textfile.Entry:
			return "", fmt.Errorf(`%s takes a plain value, as in: key = "value"`, key)
		}
		items[i] = spellPlain(item)
	}
	return strings.Join(items, ","), nil
}

// spellPath starts a relative path from the file's own folder.
func (f *file) spellPath(key string, value any) (string, error) {
	path, isText := value.(string)
	switch {
	case !isText:
		return "", fmt.Errorf("%s must be one path in quotes", key)
	case strings.ContainsFunc(path, unicode.IsControl):
		return "", fmt.Errorf("%s has a backslash that was read as an escape; put the path in 'single quotes'", key)
	case path == "" || filepath.IsAbs(path):
		return path, nil
	}
	return filepath.Join(filepath.Dir(f.path), path), nil
}

func spellPlain(value any) string {
	if moment, isTime := value.(time.Time); isTime {
		return moment.Format(time.RFC3339Nano)
	}
	return fmt.Sprint(value)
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
