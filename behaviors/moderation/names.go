package moderation

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostSwaps bounds the search for an admin whom a name resembles.
const mostSwaps = 3

// guardNames keeps a newcomer from passing for the staff. An account that exists
// keeps its name.
func guardNames(h *mud.Host) {
	mud.Guard(h, func(e mud.LoggingIn) error {
		if e.Player.Thing != "" || e.Player.Guest {
			return nil
		}
		name := strings.ToLower(e.Player.Name)
		if soundsOfficial(name) {
			return text.Refusef("That name is reserved, since it sounds official. Please choose another.")
		}
		return h.View(func(tx *mud.Tx) error {
			for _, like := range lookalikes(name) {
				if other, err := tx.Player(like); err == nil && other.Admin {
					return text.Refusef("That name looks too much like an admin's. Please choose another.")
				}
			}
			return nil
		})
	})
}

// skeleton is the same for names that a glance would not tell apart.
func skeleton(name string) string {
	return string(slices.Compact([]byte(strings.NewReplacer("l", "i", "rn", "m", "vv", "w").Replace(name))))
}

func soundsOfficial(name string) bool {
	name = skeleton(name)
	for _, title := range []string{"admin", "admins", "administrator", "sysop", "moderator", "parlor"} {
		if strings.HasPrefix(name, skeleton(title)) || strings.HasSuffix(name, skeleton(title)) {
			return true
		}
	}
	titles := []string{"announcement", "operator", "owner", "parlour", "server", "staff", "support", "system"}
	return slices.ContainsFunc(titles, func(title string) bool {
		return name == skeleton(title) || name == skeleton("the"+title)
	})
}

// lookalikes returns the names that differ from one by a few swaps of like letters,
// or by one letter doubled or undoubled.
func lookalikes(name string) []string {
	found, seen := []string{name}, map[string]bool{name: true}
	add := func(like string) {
		if !seen[like] {
			found, seen[like] = append(found, like), true
		}
	}
	for range mostSwaps {
		for _, from := range found {
			for i := range from {
				for _, swap := range [][2]string{{"i", "l"}, {"l", "i"}, {"m", "rn"}, {"rn", "m"}, {"w", "vv"}, {"vv", "w"}} {
					if rest, has := strings.CutPrefix(from[i:], swap[0]); has {
						add(from[:i] + swap[1] + rest)
					}
				}
			}
		}
	}
	for i := range name {
		add(name[:i+1] + name[i:])
		if i > 0 && name[i] == name[i-1] {
			add(name[:i] + name[i+1:])
		}
	}
	return found[1:]
}
