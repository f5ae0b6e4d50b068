package lasertag

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	parlour      = mud.Thing("room/parlour")
	side         = 3 // the arena is a square of rooms
	blastersEach = 4 // for a team
)

// A cellar is the rooms and things that the game adds to the world.
type cellar struct {
	armoury  mud.Thing
	arena    []mud.Thing // row by row, from the northwest
	posts    []mud.Thing // the rooms that have one
	blasters []blaster
}

type blaster struct {
	thing mud.Thing
	team  team
}

func directions() []string { return []string{"north", "east", "south", "west"} }

func (c *cellar) base(t team) mud.Thing {
	if t == red {
		return c.arena[0]
	}
	return c.arena[len(c.arena)-1]
}

func (c *cellar) inArena(room mud.Thing) bool { return slices.Contains(c.arena, room) }

func (g *game) build() {
	g.armoury = g.world.AddRoom(g.host, behaviors.Room{
		ID: "armoury", Name: "The Laser Tag Armoury", Look: g.lookInArmoury,
		Description: "Somebody has cleared the cellar of wine and filled it with fog. The arena hums at the foot of the next stair.",
	})
	for _, r := range [side * side][3]string{
		{"red", "Red Base", "Sandbags, under a red bulb."},
		{"racks", "The Wine Racks", "Empty bottles wink in the fog."},
		{"coal", "The Coal Hole", "Black, but for one green light."},
		{"laundry", "The Laundry", "Wet sheets hang like ghosts."},
		{"well", "The Old Well", "Every footstep echoes twice."},
		{"boiler", "The Boiler Room", "The pipes knock for attention."},
		{"apples", "The Apple Store", "It smells of autumn and ozone."},
		{"arches", "The Arches", "Low brick vaults. Mind your head."},
		{"blue", "Blue Base", "Sandbags, under a blue bulb."},
	} {
		g.arena = append(g.arena, g.world.AddRoom(g.host, behaviors.Room{ID: r[0], Name: r[1], Description: r[2], Look: g.lookInArena}))
	}
	both := func(a mud.Thing, there string, b mud.Thing, back string) {
		g.world.AddExit(a, there, b)
		g.world.AddExit(b, back, a)
	}
	for i, room := range g.arena {
		if i/side < side-1 {
			both(room, "south", g.arena[i+side], "north")
		}
		if i%side < side-1 && i/side != side/2 { // walls in the middle row give cover
			both(room, "east", g.arena[i+1], "west")
		}
	}
	both(parlour, "down", g.armoury, "up")
	both(g.armoury, "down", g.arena[len(g.arena)/2], "up")
	g.furnish()
}

func (g *game) furnish() {
	g.world.AddItem(g.host, behaviors.Item{
		ID: "rack", Room: g.armoury, Name: "a rack", Description: "A notice says: ONE EACH. Its colour is your team.",
		Attachment: behaviors.Attachment{Look: func(*mud.Session) (text.Doc, error) {
			return text.Doc{text.Line{text.Cmd("get red blaster"), text.Str(" or "), text.Cmd("get blue blaster")}}, nil
		}},
	})
	g.world.AddItem(g.host, behaviors.Item{
		ID: "scoreboard", Room: g.armoury, Name: "a scoreboard", Description: "Its bulbs came from a fairground.",
		Attachment: behaviors.Attachment{Look: func(*mud.Session) (text.Doc, error) { return g.scoreboard(), nil }},
	})
	shoot := mud.Command{
		Name: "shoot", Args: "[DIRECTION]", Group: title, Summary: "Fire along an exit, or across your own room", Run: g.shoot,
	}
	for i := range 2 * blastersEach { // the colours alternate, so that "get blaster" makes even teams
		t := team(i % 2)
		g.blasters = append(g.blasters, blaster{team: t, thing: g.world.AddItem(g.host, behaviors.Item{
			ID: t.word() + strconv.Itoa(i/2+1), Room: g.armoury, Name: "a " + t.word() + " blaster", Portable: true,
			Description: "Chunky plastic, and quite harmless. It says PEW on the side.",
			Attachment:  behaviors.Attachment{Held: []mud.Command{shoot}},
		})})
	}
	recharge := mud.Command{Name: "recharge", Bare: true, Group: title, Summary: "Fill your blaster", Run: g.recharge}
	g.posts = []mud.Thing{g.arena[side-1], g.arena[len(g.arena)-side]}
	for i, room := range g.posts {
		g.world.AddItem(g.host, behaviors.Item{
			ID: "post" + strconv.Itoa(i+1), Room: room, Name: "a charging post", Description: "It crackles invitingly.",
			Attachment: behaviors.Attachment{Command: "recharge", Near: []mud.Command{recharge}},
		})
	}
}

// lineOfFire returns the rooms that a shot passes through, beginning with its own.
// It follows the world's exits, which an admin may have changed.
func (g *game) lineOfFire(from mud.Thing, direction string) (rooms []mud.Thing) {
	for room := from; g.inArena(room) && !slices.Contains(rooms, room); room = g.world.Exits(room)[direction] {
		rooms = append(rooms, room)
	}
	return rooms
}

// sight returns the direction and distance from one room to another in line with it.
// The direction is "" within one room.
func (g *game) sight(from, to mud.Thing) (direction string, distance int, inLine bool) {
	if from == to {
		return "", 0, g.inArena(from)
	}
	for _, direction := range directions() {
		if distance := slices.Index(g.lineOfFire(from, direction), to); distance > 0 {
			return direction, distance, true
		}
	}
	return "", 0, false
}

// stepTo returns the first direction of a shortest way to any of some rooms, or "".
func (g *game) stepTo(from mud.Thing, goals []mud.Thing) string {
	first := map[mud.Thing]string{from: ""}
	for queue := []mud.Thing{from}; len(queue) > 0; queue = queue[1:] {
		if slices.Contains(goals, queue[0]) {
			return first[queue[0]]
		}
		exits := g.world.Exits(queue[0])
		for _, direction := range directions() {
			if _, seen := first[exits[direction]]; !seen && g.inArena(exits[direction]) {
				first[exits[direction]], queue = cmp.Or(first[queue[0]], direction), append(queue, exits[direction])
			}
		}
	}
	return ""
}
