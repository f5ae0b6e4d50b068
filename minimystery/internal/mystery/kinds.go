package mystery

import (
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A kind is how one kind of villager is shown and explained.
type kind struct {
	letter     rune
	many, rule string
	role, tile text.Role
}

// kinds lists every kind but the normal, in the order of a briefing.
func kinds() []kind {
	return []kind{
		{'M', "murderers", murdererRule, text.Bad, text.TileBad},
		{'P', "possums", "A murderer who plays dead: kills at night, but lets a mini by and looks like a body.", text.Bad, text.TileBad},
		{'C', "accomplices", "A murderer who lies low, and harms nobody until another murderer is dead.", text.Bad, text.TileBad},
		{'A', "afraid", afraidRule, text.Near, text.TileNear},
		{'S', "strong", strongRule, text.Good, text.TileGood},
		{'E', "elders", "Blow one up and you lose.", text.Cool, text.TileCool},
		{'T', "thieves", "Innocent, but wipes logs just as a murderer does.", text.Cool, text.TileCool},
		{'W', "witnesses", "Adds alarm to the log if a nearest living neighbour is a murderer.", text.Cool, text.TileCool},
		{'D', "doctors", "Saves anyone next door who is attacked at night.", text.Cool, text.TileCool},
		{'B', "bodyguards", "Dies in place of anyone next door, by night or by your blast. Even for a murderer.", text.Cool, text.TileCool},
		{
			'G', "gossips", "Adds to the log the kind of the next living villager up the row. Calls the afraid and strong normal.",
			text.Cool, text.TileCool,
		},
		{'K', "tinkerers", "Sets a visitor's register to the nearest seat that would wipe its log.", text.Cool, text.TileCool},
	}
}

const (
	murdererRule = "Each wipes the log of a mini that visits, and at night kills its nearest innocent neighbour on one side."
	afraidRule   = "Each stops a mini that visits, but leaves its log."
	strongRule   = "Each survives one attack."
)

// count names a number of the kind: "2 thieves".
func (k kind) count(n int) string {
	return fmt.Sprintf("%d %s", n, plural(n, village.KindName(k.letter), k.many))
}

// kindTile shows who really sits in a seat.
func kindTile(v village.Village, seat int) tile {
	letter, role := v.Kind(seat), text.Tile
	for _, k := range kinds() {
		if k.letter == letter {
			role = k.tile
		}
	}
	return newTile(string(letter), role, village.KindName(letter))
}

// A feature is a kind or a twist of one case, and its rule.
type feature struct {
	name text.Span
	rule string
}

// features lists what the player has to know of a case.
func (n *notebook) features() (list []feature) {
	for _, k := range kinds() {
		count := strings.Count(n.rules.Cast, string(k.letter))
		if k.letter == 'P' && n.cast.Murderers == n.cast.Possums|n.cast.Accomplices { // so no other row says how
			k.rule = "A murderer who plays dead: lets a mini by and looks like a body. " +
				"At night it kills its nearest innocent neighbour on one side."
		}
		if count > 0 {
			list = append(list, feature{k.role.Str(k.count(count)), k.rule})
		}
	}
	if dead := n.cast.Dead.Len(); dead > 0 && n.rules.Case != "" {
		list = append(list, feature{
			text.Strong.Strf("%d %s", dead, plural(dead, "body", "bodies")),
			"Dead before you came, and could be anywhere.",
		})
	}
	return append(list, twists(n.rules.Twists, n.cast.Size)...)
}

func twists(t village.Twists, size int) (list []feature) {
	if t.Round {
		list = append(list, feature{text.Strong.Str("round table"), fmt.Sprintf("Seats %d and 1 are next door to each other.", size)})
	}
	if t.Fuse > 0 {
		list = append(list, feature{text.Strong.Strf("%d-step fuse", t.Fuse), fmt.Sprintf(
			"A mini runs down after %d instructions. Your own program can do more with them than a scan.", t.Fuse)})
	}
	if room := int(t.Room); room > 0 {
		list = append(list, feature{text.Strong.Strf("log of %d", room), fmt.Sprintf(
			"The log keeps only its first %s. Your own program can post just what matters.",
			plural(room, "entry", fmt.Sprint(room, " entries")))})
	}
	return list
}

func names(features []feature) string {
	list := make([]string, len(features))
	for i, f := range features {
		list[i] = f.name.Text
	}
	return strings.Join(list, ", ")
}
