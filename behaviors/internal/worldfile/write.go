package worldfile

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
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
		fmt.Fprintf(&b, "\n[%s]\n", toml.Key{"rooms", id})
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
		fmt.Fprintf(&b, "\n[%s]\n", toml.Key{"things", thing.ID})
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

func quote(s string) string {
	quoted, _ := toml.Marshal(s) // a string cannot fail
	return string(quoted)
}
