package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A table's options are written as "wild=off dice=3": those that differ from their
// defaults, in the game's order.

const mostOptions, mostOptionChoices = 8, 8

var choiceName = regexp.MustCompile(`^[a-z0-9]{1,16}$`)

var spacedSign = regexp.MustCompile(`\s*=\s*`)

// OptionWords splits a line so that each choice is one word, however it was spaced.
func OptionWords(line string) []string {
	return strings.Fields(strings.ReplaceAll(spacedSign.ReplaceAllString(strings.ToLower(line), "="), ",", " "))
}

// Choice returns what some options choose for one of a game's. One that it no longer has
// gives the default.
func Choice(option game.Option, options string) string {
	if choice := (game.Deal{Options: options}).Option(option.Name); slices.Contains(option.Choices, choice) {
		return choice
	}
	return option.Choices[0]
}

// AllOptions spells out the defaults too, for a deal.
func AllOptions(info game.Info, options string) string {
	var all []string
	for _, option := range info.Options {
		all = append(all, option.Name+"="+Choice(option, options))
	}
	return strings.Join(all, " ")
}

// ChangeOptions applies words such as "wild=off" to some options, or refuses.
func ChangeOptions(info game.Info, options string, words []string) (string, error) {
	for _, word := range words {
		name, choice, _ := strings.Cut(word, "=")
		i := slices.IndexFunc(info.Options, func(option game.Option) bool { return option.Name == name })
		switch {
		case len(info.Options) == 0:
			return "", text.Refusef("%s has no options.", info.Title)
		case i < 0 || !slices.Contains(info.Options[i].Choices, choice):
			return "", text.Refusal(append(text.Doc{text.Linef("%s has no such option. It has:", info.Title)}, OptionHelp(info)))
		}
		options = name + "=" + choice + " " + options // the first one counts
	}
	return Chosen(info, options), nil
}

// Chosen keeps of some options those that a game still has, and that are not defaults.
func Chosen(info game.Info, options string) string {
	var chosen []string
	for _, option := range info.Options {
		if choice := Choice(option, options); choice != option.Choices[0] {
			chosen = append(chosen, option.Name+"="+choice)
		}
	}
	return strings.Join(chosen, " ")
}

// OptionHelp lists a game's options, each with its default first.
func OptionHelp(info game.Info) (table text.Table) {
	for _, option := range info.Options {
		table = append(table, []text.Line{{text.Code.Str(option.Name + "=" + strings.Join(option.Choices, "|"))}, {text.Str(option.Help)}})
	}
	return table
}

func (g Game) validateOptions() error {
	if len(g.Info.Options) > mostOptions {
		return fmt.Errorf("a game has at most %d Options", mostOptions)
	}
	seen := map[string]bool{}
	for _, option := range g.Info.Options {
		choices := slices.Compact(slices.Sorted(slices.Values(option.Choices)))
		switch {
		case !verbName.MatchString(option.Name) || len(option.Name) > 16 || seen[option.Name]:
			return fmt.Errorf("the option %.40q needs a name of its own, of up to 16 lower-case letters", option.Name)
		case len(choices) < max(len(option.Choices), 2) || len(choices) > mostOptionChoices:
			return fmt.Errorf("the option %q needs from 2 to %d different choices", option.Name, mostOptionChoices)
		case slices.ContainsFunc(choices, func(choice string) bool { return !choiceName.MatchString(choice) }):
			return fmt.Errorf("each choice of the option %q must be up to 16 lower-case letters and digits", option.Name)
		case len(option.Help) > 200:
			return fmt.Errorf("the Help of the option %q must be at most 200 bytes", option.Name)
		}
		seen[option.Name] = true
	}
	return nil
}
