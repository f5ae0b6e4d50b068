// Package config gathers settings from flags, PARLOR_ variables and a TOML file,
// in falling priority. It knows no setting but "config": the modules declare them.
package config

import (
	"fmt"
	"maps"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/textfile"
)

// A Value is what the operator gave for a setting, and where.
type Value struct {
	Text   string
	Origin string // a variable's name or "FILE:LINE"; empty for a flag
}

// Values hold the settings that the operator gave, by key.
type Values map[string]Value

// Given returns the flags, over the environment.
func Given(settings []mud.Setting, flags map[string]string, getenv func(string) string) Values {
	given := Values{}
	for _, s := range settings {
		if value, ok := flags[s.Key]; ok {
			given[s.Key] = Value{Text: value}
		} else if value := getenv(Variable(s.Key)); value != "" && IsFlag(s) {
			given[s.Key] = Value{value, Variable(s.Key)}
		}
	}
	return given
}

// Load puts what was given over the config file at path, which may be "".
func Load(settings []mud.Setting, given Values, path string) (Values, error) {
	values := Values{}
	if path != "" {
		inFile, err := readFile(path, settings)
		if err != nil {
			return nil, err
		}
		values = inFile
	}
	maps.Copy(values, given)
	for _, s := range settings {
		if value, ok := values[s.Key]; ok {
			values[s.Key] = Value{asIfUnquoted(s, value.Text), value.Origin}
		}
	}
	return values, nil
}

// asIfUnquoted spells a number or a time as the config file would without quotes,
// so that 1_000 or 2027-01-31 09:00Z means the same wherever it is given.
func asIfUnquoted(s mud.Setting, given string) string {
	if s.Arg != "N" && s.Arg != "BYTES" && s.Arg != "RFC3339" {
		return given
	}
	if value, ok := textfile.Literal(given); ok {
		return spellPlain(value)
	}
	return given
}

// IsFlag reports whether a setting is a flag and a variable, not only a config key.
func IsFlag(s mud.Setting) bool { return !strings.Contains(s.Key, ".") }

// Variable returns the name of a flag's environment variable.
func Variable(key string) string {
	return "PARLOR_" + strings.ToUpper(strings.ReplaceAll(key, "-", "_"))
}

// Texts returns the values in the form that [mud.Options] takes.
func (v Values) Texts() map[string]string {
	texts := map[string]string{}
	for key, value := range v {
		texts[key] = value.Text
	}
	return texts
}

// Locate adds to an error that names a setting where that setting was given.
func (v Values) Locate(err error) error {
	for key, value := range v {
		named := strings.HasPrefix(err.Error(), key+" ") || strings.Contains(err.Error(), "(--"+key+")")
		if named && value.Origin != "" {
			return fmt.Errorf("%s: %w", value.Origin, err)
		}
	}
	return err
}
