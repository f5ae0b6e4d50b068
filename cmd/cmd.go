// Package cmd is Parlor's command line as a library, so that a host is only a
// list of modules:
//
//	func main() {
//		cmd.Main(telnet.Module(), behaviors.Module(), minigames.Module(mygame.New()))
//	}
//
// Flags, PARLOR_ variables and config keys are made from the modules' settings.
package cmd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/config"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Main runs the command in [os.Args] with these modules. It returns on success,
// and otherwise exits: with 1 for a failure, or 2 for a command line that makes
// no sense.
func Main(modules ...mud.Module) {
	dropin.Sandbox()
	err := new(program).run(modules, os.Args[1:])
	if err == nil {
		return
	}
	complain(strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; "))
	if _, ok := errors.AsType[usageError](err); ok {
		os.Exit(2)
	}
	os.Exit(1)
}

func complain(line string) { fmt.Fprintln(os.Stderr, "parlor:", text.Clean(line)) }

// A usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A program is one run of the command line.
type program struct {
	modules   []mud.Module
	settings  []mud.Setting
	displaced map[string]string // see [mud.Settings]
	values    config.Values
	own       map[string]string // the subcommand's own flags
}

// A subcommand is a word or two that may follow "parlor".
type subcommand struct {
	name    string
	args    string // one word for each argument; a last one in brackets may be left out
	summary string
	flags   []mud.Setting
	bare    bool // it reads no settings, so a bad config cannot stop it
	run     func(p *program, args []string) error
}

func subcommands() []subcommand {
	return slices.Concat([]subcommand{
		{name: "serve", summary: "Open the doors (the default)", run: (*program).serve},
		{name: "play", summary: "Play on this terminal, with no login", run: (*program).play,
			flags: []mud.Setting{{Key: "name", Default: "Local", Arg: "NAME", Help: "The player to be"}}},
	}, choreCommands(), authorCommands(), []subcommand{
		{name: "version", summary: "Show the version", bare: true, run: (*program).version},
	})
}

// install makes the modules the program's, with their settings.
func (p *program) install(modules []mud.Module) (err error) {
	p.modules = modules
	p.settings, p.displaced, err = mud.Settings(append(slices.Clone(modules), ownModule(nil))...)
	return err
}

func (p *program) run(modules []mud.Module, args []string) error {
	if err := p.install(modules); err != nil {
		return err
	}
	flags := slices.Clone(p.settings)
	for _, sub := range subcommands() {
		flags = append(flags, sub.flags...)
	}
	parsed, err := config.ParseArguments(flags, args)
	switch {
	case err != nil:
		return usageError{err}
	case parsed.Help || len(parsed.Words) > 0 && parsed.Words[0] == "help":
		return p.help()
	case parsed.Version:
		parsed.Words = []string{"version"}
	case len(parsed.Words) == 0:
		parsed.Words = []string{"serve"}
	}
	sub, err := choose(parsed.Words)
	if err != nil {
		return err
	}
	if err := p.takeOwnFlags(sub, parsed.Flags); err != nil {
		return err
	}
	if !sub.bare {
		p.values = config.Given(p.settings, parsed.Flags, os.Getenv)
		p.values, err = config.Load(p.settings, p.values, p.setting("config"))
		if err != nil {
			return err
		}
		if p.setting("db") == "" {
			return usagef("db is empty, but must name a file")
		}
	}
	return sub.run(p, parsed.Words[len(strings.Fields(sub.name)):])
}

func choose(words []string) (subcommand, error) {
	var names, usages []string
	var chosen subcommand // of those that fit, the one with the longest name
	for _, sub := range subcommands() {
		name := strings.Fields(sub.name)
		names = append(names, name[0])
		if name[0] != words[0] {
			continue
		}
		missing := len(name) + len(strings.Fields(sub.args)) - len(words)
		enough := missing == 0 || missing == 1 && strings.HasSuffix(sub.args, "]")
		if enough && slices.Equal(words[:len(name)], name) && len(sub.name) > len(chosen.name) {
			chosen = sub
		}
		usages = append(usages, strings.TrimSpace("parlor "+sub.name+" "+sub.args))
	}
	if chosen.run != nil {
		return chosen, nil
	}
	if len(usages) > 0 {
		return subcommand{}, usagef("usage: %s", strings.Join(usages, ", or "))
	}
	if nearest := text.Nearest(words[0], append(names, "help")); nearest != "" {
		return subcommand{}, usagef("unknown command %q; did you mean %s?", words[0], nearest)
	}
	return subcommand{}, usagef("unknown command %q; --help lists them", words[0])
}

// takeOwnFlags moves the subcommand's flags out of given, and refuses another's.
func (p *program) takeOwnFlags(sub subcommand, given map[string]string) error {
	p.own = map[string]string{}
	for _, flag := range sub.flags {
		p.own[flag.Key] = flag.Default
		if value, ok := given[flag.Key]; ok {
			p.own[flag.Key] = value
			delete(given, flag.Key)
		}
	}
	for key := range given {
		if !slices.ContainsFunc(p.settings, func(s mud.Setting) bool { return s.Key == key }) {
			return usagef("--%s does not go with %s", key, sub.name)
		}
	}
	return nil
}

// setting returns what the operator gave for a key, or else its default.
func (p *program) setting(key string) string {
	if value, displaced := p.displaced[key]; displaced {
		return value
	}
	if value, ok := p.values[key]; ok {
		return value.Text
	}
	for _, s := range p.settings {
		if s.Key == key {
			return s.Default
		}
	}
	return ""
}

// override sets one of Parlor's settings, unless a host's module has taken its key.
func (p *program) override(key, value string) {
	if _, displaced := p.displaced[key]; !displaced {
		p.values[key] = config.Value{Text: value}
	}
}
