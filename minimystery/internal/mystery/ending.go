package mystery

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// conclude fills in the parts of a view that are shown only once it is all over.
func (m *match) conclude(view *game.View) {
	c := m.truth
	days, blownUp := len(c.Days), 0
	for _, day := range c.Secrets {
		blownUp += (day.Blasted &^ c.Now.Murderers).Len()
	}
	survivors := c.Now.Innocents().Len()
	view.Score, view.Ties = days, []int{blownUp, -survivors}
	view.Share, view.Reveal, _ = m.End(context.Background(), 0)
	view.Outcome, view.Summary = game.Lost, "on day "+strconv.Itoa(days)
	switch c.Ending {
	case village.Unsolved:
		view.Outcome, view.Summary = game.Playing, "on day "+strconv.Itoa(days+1)
	case village.Solved:
		view.Outcome, view.Summary = game.Won, "in "+text.Count(days, "day")
		view.Status = text.Line{text.Good.Str("Case closed."), text.Strf(" Survivors: %d. Innocents blown up: %d.", survivors, blownUp)}
	case village.NoSurvivors:
		view.Status = text.Line{text.Bad.Str("The village has fallen silent."), text.Str(" No innocent is left.")}
	case village.ElderKilled:
		view.Status = text.Line{text.Bad.Str("You blew up an elder."), text.Str(" The village will not forgive it.")}
	case village.OutOfTime:
		view.Status = text.Line{text.Bad.Str("Time is up."), text.Str(" The case goes cold.")}
	}
}

// End implements [game.Ender].
func (m *match) End(context.Context, int) (shared, reveal text.Doc, err error) {
	c := m.truth
	return share(c.Secrets), text.Doc{
		text.Linef("The %s at %s.", plural(c.Now.Murderers.Len(), "murderer sat", "murderers sat"), seatsNamed(c.Now.Murderers)),
		portrait(c.Now),
		villageLine(c.Now),
	}, nil
}

func villageLine(v village.Village) text.Line { return labelled("Village:", text.Str(v.String())) }

// kindTile shows who really sits in a seat.
func kindTile(v village.Village, seat int) tile {
	t := newTile(string(v.Kind(seat)), text.TileCool, "")
	switch t.mark {
	case "N":
		t.role, t.meaning = text.Tile, "normal"
	case "S":
		t.role, t.meaning = text.TileGood, "strong"
	case "A":
		t.role, t.meaning = text.TileNear, "afraid"
	case "M":
		t.role, t.meaning = text.TileBad, "murderer"
	case "E":
		t.meaning = "elder"
	case "T":
		t.meaning = "thief"
	case "W":
		t.meaning = "witness"
	}
	return t
}

// portrait draws a village with nothing hidden.
func portrait(v village.Village, strips ...strip) text.Picture {
	tiles, said := make([]tile, v.Size), make([]string, v.Size)
	for i := range tiles {
		t := kindTile(v, i+1)
		if said[i] = strconv.Itoa(i+1) + " " + t.meaning; v.Dead.Has(i + 1) {
			said[i] += " and dead"
			if t = newTile(strings.ToLower(t.mark), t.role, ""); t.role != text.TileBad {
				t.role = text.TileFaint
			}
		}
		tiles[i] = t
	}
	pic := street(tiles, strips...)
	if v.Dead != 0 {
		pic.Legend = append(pic.Legend, text.Faint.Str("  small letters are dead"))
	}
	pic.Spoken = []string{"Seats: " + strings.Join(said, "; ") + "."}
	return pic
}

// Frames implements [game.Replayer].
func (m *match) Frames(context.Context) ([]text.Doc, error) {
	c := m.truth
	frames := []text.Doc{{text.Line{text.Title.Str("The village as you found it")}, portrait(c.Opening)}}
	for i, day := range c.Secrets {
		frames = append(frames, dayFrame(i+1, day))
		if day.Attacks != nil {
			frames = append(frames, nightFrame(i+1, day))
		}
	}
	return frames, nil
}

func dayFrame(number int, day village.Secret) text.Doc {
	mini := strip{"  Mini", make([]text.Span, day.Dusk.Size)}
	var route []int
	for _, visit := range day.Route {
		mini.cells[visit.Seat-1], route = text.Cool.Str("^"), append(route, visit.Seat)
	}
	story := "Your mini visited " + seatList(route, "and")
	switch last := route[len(route)-1]; {
	case day.Blasted != 0:
		mini.cells[day.Target-1] = text.Bad.Str("***")
		story += fmt.Sprintf(", then blew up %d (%s).", day.Target, kindTile(day.Dusk, day.Target).meaning)
	case day.Fate == village.Detonated:
		story += fmt.Sprintf(", then wasted its blast on %d.", day.Target)
	case day.Fate == village.Murdered, day.Fate == village.Scared:
		mini.cells[last-1] = text.Bad.Str("X")
		story += fmt.Sprintf(", and %d (%s) destroyed it.", last, kindTile(day.Dusk, last).meaning)
	case day.Fate == village.Finished:
		story += ", and came home."
	default:
		story += fmt.Sprintf(", and never came back (%s).", day.Fate)
	}
	return text.Doc{text.Line{text.Title.Strf("Day %d", number), text.Str(". " + story)}, portrait(day.Dusk, mini)}
}

func nightFrame(number int, day village.Secret) text.Doc {
	knives := strip{"  Dark", make([]text.Span, day.Dawn.Size)}
	line := text.Line{text.Title.Strf("Night %d", number), text.Str(".")}
	for _, attack := range day.Attacks {
		arrow, way := "<--", "down"
		if attack.Up {
			arrow, way = "-->", "up"
		}
		knives.cells[attack.Murderer-1] = text.Bad.Str(arrow)
		deed := fmt.Sprintf("killed %d", attack.Victim)
		if attack.Victim == 0 {
			deed = "found nobody"
		} else if attack.Survived {
			deed = fmt.Sprintf("attacked %d, who survived", attack.Victim)
		}
		line = append(line, text.Strf(" Murderer %d went %s and %s.", attack.Murderer, way, deed))
	}
	return text.Doc{line, portrait(day.Dawn, knives)}
}
