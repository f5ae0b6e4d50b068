package config

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Arguments are a command line, taken apart.
type Arguments struct {
	Words   []string // the subcommand and its arguments
	Flags   map[string]string
	Help    bool
	Version bool
}

// ParseArguments takes flags from anywhere before a "--". A flag given twice
// keeps its last value, unless it is a list of address ranges, which grows.
func ParseArguments(settings []mud.Setting, args []string) (Arguments, error) {
	parsed := Arguments{Flags: map[string]string{}}
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, s := range settings {
		if !IsFlag(s) || set.Lookup(s.Key) != nil {
			continue
		}
		set.Func(s.Key, s.Help, func(value string) error {
			if earlier := parsed.Flags[s.Key]; earlier != "" && s.Arg == "CIDR" {
				value = earlier + "," + value
			}
			parsed.Flags[s.Key] = value
			return nil
		})
	}
	if set.Lookup("version") == nil {
		set.BoolVar(&parsed.Version, "version", false, "")
	}
	for len(args) > 0 {
		err := set.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			parsed.Help = true
			break
		}
		if err != nil {
			return parsed, explainFlag(err, set, args, settings)
		}
		rest, words := set.Args(), min(1, set.NArg())
		if used := args[:len(args)-len(rest)]; len(used) > 0 && used[len(used)-1] == "--" {
			words = len(rest)
		}
		parsed.Words, args = append(parsed.Words, rest[:words]...), rest[words:]
	}
	return parsed, nil
}

// explainFlag rewords the flag package's errors. They have no types, so it looks
// at the argument where parsing stopped.
func explainFlag(err error, set *flag.FlagSet, args []string, settings []mud.Setting) error {
	if next := set.Arg(0); strings.HasPrefix(next, "---") || strings.HasPrefix(next, "-=") || strings.HasPrefix(next, "--=") {
		return fmt.Errorf("%s is not how a flag is written; --help lists them", next)
	}
	name, _, hasValue := strings.Cut(strings.TrimLeft(args[len(args)-set.NArg()-1], "-"), "=")
	if known := set.Lookup(name) != nil; known && hasValue {
		return err
	} else if known {
		return fmt.Errorf("--%s needs a value", name)
	}
	names := []string{"help"}
	for _, s := range settings {
		names = append(names, s.Key)
	}
	if slices.Contains(names, name) {
		return fmt.Errorf("%s is not a flag; set it in the file given with --config", name)
	}
	if nearest := text.Nearest(name, names); nearest != "" && !strings.Contains(nearest, ".") {
		return fmt.Errorf("unknown flag --%s; did you mean --%s?", name, nearest)
	}
	return fmt.Errorf("unknown flag --%s; --help lists them", name)
}
