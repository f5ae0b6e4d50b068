// Package tty is for a front door whose far end is a bare terminal or a pipe,
// as with SSH and "parlor play". It makes lines of what is typed there.
package tty

import (
	"cmp"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

// Describe reads what a terminal says of itself in environment variables such as
// TERM, LANG and NO_COLOR. It leaves the width unknown.
func Describe(getenv func(string) string) mud.Terminal {
	kind, depth := getenv("TERM"), getenv("COLORTERM")
	windowsTerminal := getenv("WT_SESSION") != ""
	locale := strings.ToUpper(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	terminal := mud.Terminal{Unicode: windowsTerminal || strings.Contains(strings.ReplaceAll(locale, "-", ""), "UTF8")}
	switch {
	case getenv("NO_COLOR") != "" || kind == "dumb":
	case depth == "truecolor" || depth == "24bit" || windowsTerminal:
		terminal.Colors = doorway.TrueColor
	default:
		terminal.Colors = doorway.ColorsOf(kind)
	}
	return terminal
}
