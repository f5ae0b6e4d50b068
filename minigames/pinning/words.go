package pinning

import (
	"strings"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/mud/text"
)

func command(verb, args string) string { return strings.TrimSpace(id + " " + verb + " " + args) }

func example() text.Span { return text.Example(command(verbPin, "A C")) }

func letter(region int) string { return string(rune('A' + region)) }

func letters(regions loop.Set) (names []string) {
	for region := range regions.All() {
		names = append(names, letter(region))
	}
	return names
}

// list names regions as a sentence would: "A, C and D".
func list(regions loop.Set) string { return text.List(letters(regions), "and") }

func crossings(n int) string { return text.Count(n, "crossing") }

// kind returns what a region is called.
func (m *match) kind(region int) string {
	switch m.Regions[region].Corners {
	case board.Curl:
		return "curl"
	case board.Lens:
		return "lens"
	}
	return "region"
}
