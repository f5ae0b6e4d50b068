package cmd

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/config"
	"github.com/parlor-mud/parlor/cmd/internal/console"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const modulePath = "github.com/parlor-mud/parlor"

func (p *program) help() error {
	var commands, flags, keys text.Table
	for _, sub := range subcommands() {
		commands = append(commands, helpRow(sub.name, sub.args, sub.summary, ""))
		for _, s := range sub.flags {
			commands = append(commands, helpRow("  "+strings.Repeat("-", min(len(s.Key), 2))+s.Key, s.Arg, s.Help, s.Default))
		}
	}
	for _, s := range commonFirst(p.settings) {
		if config.IsFlag(s) {
			flags = append(flags, helpRow("--"+s.Key, s.Arg, s.Help, s.Default))
		} else {
			keys = append(keys, helpRow(s.Key, "", s.Help, s.Default))
		}
	}
	heading := func(title string) text.Line { return text.Line{text.Title.Str(title)} }
	return console.Print(os.Stdout, text.Doc{
		text.Line{text.Title.Str("Parlor"), text.Str(" is a small MUD of daily puzzles, played over telnet or in a browser.")},
		text.Line{}, text.Line{text.Title.Str("Usage: "), text.Code.Str("parlor"), text.Str(" [COMMAND] [FLAGS]")},
		text.Line{}, heading("Commands"), commands,
		text.Line{}, text.Linef("Backup, check, repair, export, world and admin also work while the server runs."),
		text.Line{}, heading("Flags"), flags,
		text.Line{}, text.Linef("A flag is also a variable, such as PARLOR_DB, and a key in the config file. " +
			"A flag beats a variable, which beats the file."),
		text.Line{}, heading("Keys for the config file only"), keys,
	})
}

func helpRow(name, arg, help, byDefault string) []text.Line {
	left, right := text.Line{text.Code.Str(name)}, text.Line{text.Str(help)}
	if arg != "" {
		left = append(left, text.Str(" "+arg))
	}
	if byDefault != "" {
		right = append(right, text.Faint.Strf(" (default %s)", byDefault))
	}
	return []text.Line{left, right}
}

// commonFirst lifts the flags that nearly every operator needs to the top.
func commonFirst(settings []mud.Setting) []mud.Setting {
	rank := func(s mud.Setting) int { return -slices.Index([]string{"config", "db", "web", "listen"}, s.Key) }
	return slices.SortedStableFunc(slices.Values(settings), func(a, b mud.Setting) int { return cmp.Compare(rank(a), rank(b)) })
}

func (p *program) version([]string) error {
	_, err := fmt.Printf("parlor %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version is Parlor's own, also in a host that is another module.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Replace == nil && strings.HasPrefix(module.Version, "v") {
				return module.Version
			}
		}
	}
	return "devel"
}
