package doorway

import (
	"slices"
	"strings"
)

// TrueColor is the number of colours that a terminal with 24 bits has.
const TrueColor = 1 << 24

// ColorsOf takes any terminal to have the basic colours unless its name says otherwise.
func ColorsOf(name string) int {
	name = strings.ToUpper(name)
	begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case strings.Contains(name, "TRUECOLOR") || strings.HasSuffix(name, "-DIRECT"):
		return TrueColor
	case strings.Contains(name, "256COLOR"),
		slices.Contains([]string{"XTERM-KITTY", "XTERM-GHOSTTY", "ALACRITTY", "FOOT", "WEZTERM"}, name):
		return 256
	case name == "" || strings.HasSuffix(name, "-MONO") || strings.HasSuffix(name, "-M"),
		slices.ContainsFunc([]string{"DUMB", "UNKNOWN", "NETWORK", "IBM-", "DEC-", "VT1", "VT2", "VT3", "VT4", "VT5"}, begins):
		return 0
	}
	return 16
}
