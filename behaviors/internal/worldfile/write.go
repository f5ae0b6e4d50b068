package worldfile

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Write prints a world in the form that [Parse] reads.
func Write(out io.Writer, world World) error {
	var b strings.Builder
	field := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%s = %s\n", key, quote(value))
		}
	}
	field("start", world.Start)
	for _, id := range slices.Sorted(maps.Keys(world.Rooms)) {
		room := world.Rooms[id]
		fmt.Fprintf(&b, "\n[rooms.%s]\n", spellKey(id))
		field("name", room.Name)
		field("description", room.Description)
		var exits []string
		for _, direction := range Directions() {
			if to := room.Exits[direction]; to != "" {
				exits = append(exits, direction+" = "+quote(to))
			}
		}
		if exits != nil {
			fmt.Fprintf(&b, "exits = { %s }\n", strings.Join(exits, ", "))
		}
	}
	for _, thing := range world.Things {
		fmt.Fprintf(&b, "\n[things.%s]\n", spellKey(thing.ID))
		field("room", thing.Room)
		field("name", thing.Name)
		field("description", thing.Description)
		field("behavior", thing.Behavior)
		if thing.Optional {
			b.WriteString("optional = true\n")
		}
		if thing.Portable {
			b.WriteString("portable = true\n")
		}
	}
	_, err := io.WriteString(out, b.String())
	return err
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func spellKey(id string) string {
	if bareKey.MatchString(id) {
		return id
	}
	return quote(id)
}

// quote always uses double quotes, as the manual does. The library would choose single ones.
func quote(s string) string {
	const special, letters = "\"\\\b\t\n\f\r", `"\btnfr`
	var b strings.Builder
	for _, r := range s {
		switch i := strings.IndexRune(special, r); {
		case i >= 0:
			b.WriteString(`\` + letters[i:i+1])
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
