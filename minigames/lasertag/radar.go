package lasertag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// radar returns a player's display, or nil if they are not in a round.
func (g *game) radar(s *mud.Session) text.Doc {
	g.mu.Lock()
	defer g.mu.Unlock()
	if f := g.playing(s.Player().Thing); f != nil && g.inArena(g.roomOf(f)) {
		return g.display(f)
	}
	return nil
}

func (g *game) lookInArena(s *mud.Session) (text.Doc, error) {
	if radar := g.radar(s); radar != nil {
		return radar, nil
	}
	return g.lookInArmoury(s)
}

func (g *game) lookInArmoury(*mud.Session) (text.Doc, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	lead := "To play: "
	if g.round != nil {
		lead = "A round is on. To join it: "
	}
	return text.Doc{text.Line{text.Faint.Str(lead), command("start"), text.Str(", or see "), command("help")}}, nil
}

// display is the map, the score and what to do next. It and all below need mu.
func (g *game) display(f *fighter) text.Doc {
	// The link only fills the input box, as it lies among those that are tapped in haste.
	picture := text.Picture{Spoken: g.spoken(f), Legend: text.Line{text.Faint.Str("To stop: "), text.Example(id + " leave")}}
	loaded, spent := strings.Repeat("●", f.charge), strings.Repeat("·", fullCharge-f.charge)
	beside := []text.Line{
		g.round.score(),
		{text.Str(clock(g.round.ends.Sub(g.host.Now())) + " left")},
		{text.Faint.Str("Shots "), text.Good.Str(loaded), text.Faint.Str(spent)},
		{text.Faint.Str("@ you  X enemy")},
		{text.Faint.Str("+ ally c charger")},
	}
	for rooms := range slices.Chunk(g.arena, side) {
		var cells, stairs text.Line
		for i, room := range rooms {
			exits := g.world.Exits(room)
			cells, stairs = append(cells, g.cell(f, room)), append(stairs, passage(g.inArena(exits["south"]), " │ "))
			if i < side-1 {
				cells, stairs = append(cells, passage(g.inArena(exits["east"]), "─")), append(stairs, text.Str(" "))
			}
		}
		picture.Rows = append(picture.Rows, cells, stairs)
	}
	picture.Rows = picture.Rows[:len(beside)]
	for i, row := range picture.Rows {
		picture.Rows[i] = slices.Concat(row, text.Line{text.Str("  ")}, beside[i])
	}
	return text.Doc{picture, g.advice(f)}
}

func passage(open bool, mark string) text.Span {
	if !open {
		mark = strings.Repeat(" ", len([]rune(mark)))
	}
	return text.Faint.Str(mark)
}

func clock(left time.Duration) string {
	seconds := int((max(left, 0) + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// cell is one room. A tap on it shoots an enemy who is in line, or else steps next door.
func (g *game) cell(f *fighter, room mud.Thing) text.Span {
	holds := func(t team) bool {
		return slices.ContainsFunc(g.round.fighters, func(o *fighter) bool { return o.team == t && g.roomOf(o) == room })
	}
	direction, distance, inLine := g.sight(g.roomOf(f), room)
	mark, role, tap := " ", text.TileFaint, ""
	switch {
	case holds(f.team.other()) && room == g.roomOf(f):
		mark, role = "!", text.TileBad
	case holds(f.team.other()):
		mark, role = "X", text.TileBad
	case room == g.roomOf(f):
		mark, role = "@", text.TileGood
	case holds(f.team):
		mark, role = "+", text.TileCool
	case slices.Contains(g.posts, room) && room != f.lastPost:
		mark, role = "c", text.TileNear
	}
	switch {
	case inLine && holds(f.team.other()) && f.charge > 0:
		tap = shot(direction)
	case distance == 1:
		tap = direction
	}
	return text.Span{Text: mark, Plain: "[" + mark + "]", Role: role, Command: tap, Spoken: g.world.RoomName(room)}
}

func shot(direction string) string { return strings.TrimSpace("shoot " + direction) }

func (g *game) spoken(f *fighter) []string {
	r := g.round
	left := text.Count(int(r.ends.Sub(g.host.Now()).Seconds()), "second")
	sentences := []string{fmt.Sprintf("%s. %s left. %s.", r.score(), left, text.Count(f.charge, "shot"))}
	for _, other := range r.fighters {
		if room := g.roomOf(other); !other.isDrone() && other != f && g.inArena(room) {
			sentences = append(sentences, fmt.Sprintf("%s, %s, is in %s.", other.name, other.team.name(), g.world.RoomName(room)))
		}
	}
	return sentences
}

// advice offers a shot at each enemy in line, or else the way to one or to a post.
func (g *game) advice(f *fighter) text.Line {
	here := g.roomOf(f)
	if f.charge == 0 {
		posts := slices.DeleteFunc(slices.Clone(g.posts), func(post mud.Thing) bool { return post == f.lastPost })
		if slices.Contains(posts, here) {
			return text.Line{text.Near.Str("Empty! "), text.Cmd("recharge")}
		}
		return text.Line{text.Near.Str("Empty! "), text.Str("To a charging post: "), text.Cmd(cmp.Or(g.stepTo(here, posts), "exits"))}
	}
	var line text.Line
	var enemies []mud.Thing
	for _, enemy := range g.exposed(f.team) {
		enemies = append(enemies, g.roomOf(enemy))
		if direction, _, inLine := g.sight(here, g.roomOf(enemy)); inLine {
			if line != nil {
				line = append(line, text.Str("; "))
			}
			line = append(line, enemy.label(), text.Str(": "), text.Cmd(shot(direction)))
		}
	}
	switch {
	case line != nil:
		return line
	case enemies == nil:
		return text.Line{text.Faint.Str("Nobody to shoot, for the moment.")}
	}
	return text.Line{text.Faint.Str("Nobody is in line. To hunt: "), text.Cmd(cmp.Or(g.stepTo(here, enemies), "exits"))}
}
