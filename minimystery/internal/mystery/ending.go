package mystery

import (
	"context"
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
	view.Outcome, view.Summary = game.Lost, "on day "+strconv.Itoa(days)
	switch c.Ending {
	case village.Unsolved:
		view.Outcome, view.Summary = game.Playing, "on day "+strconv.Itoa(days+1)
	case village.Solved:
		view.Outcome, view.Summary = game.Won, "in "+text.Count(days, "day")
		view.Status = append(m.verdict(), text.Strf(" Survivors: %d. Innocents blown up: %d.", survivors, blownUp))
	default:
		view.Status = m.verdict()
	}
}

// verdict says how a case has ended, in its first span.
func (m *match) verdict() text.Line {
	switch m.truth.Ending {
	case village.Solved:
		return text.Line{text.Good.Str("Case closed.")}
	case village.NoSurvivors:
		return text.Line{text.Bad.Str("The village has fallen silent."), text.Str(" No innocent is left.")}
	case village.ElderKilled:
		return text.Line{text.Bad.Str("You blew up an elder."), text.Str(" The village will not forgive it.")}
	}
	return text.Line{text.Bad.Str("Time is up."), text.Str(" The case goes cold.")}
}

// End implements [game.Ender].
func (m *match) End(context.Context, int) (shared, reveal text.Doc, err error) {
	c := m.truth
	reveal = text.Doc{text.Linef("The %s at %s.", plural(c.Now.Murderers.Len(), "murderer sat", "murderers sat"), seatsNamed(c.Now.Murderers))}
	if c.Ending == village.Unsolved { // it was given up, so the board still hides them
		reveal = append(reveal, m.unveiled("The village as you left it", c.Now))
	}
	return share(c.Secrets), append(reveal, villageLine(c.Now)), nil
}

func villageLine(v village.Village) text.Line { return labelled("Village:", text.Str(v.String())) }

// revealedPicture draws a village with nothing hidden.
func revealedPicture(v village.Village, strips ...strip) text.Picture {
	tiles, said := make([]tile, v.Size), make([]string, v.Size)
	for i := range tiles {
		t := kindTile(v, i+1)
		said[i] = strconv.Itoa(i+1) + " " + t.meaning
		if v.Dead.Has(i + 1) {
			said[i] += " and dead"
			meaning := ""
			if t.mark != "N" && !strings.Contains(v.String(), t.mark) { // no capital explains it
				meaning = "dead " + t.meaning
			}
			t = newTile(strings.ToLower(t.mark), t.role, meaning)
			if t.role != text.TileBad {
				t.role = text.TileFaint
			}
		}
		tiles[i] = t
	}
	pic := seatsPicture(tiles, strips...)
	if v.Dead != 0 {
		pic.Legend = append(pic.Legend, text.Faint.Str("  small letters are dead"))
	}
	pic.Spoken = []string{"Seats: " + strings.Join(said, "; ") + "."}
	return pic
}
