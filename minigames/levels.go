package minigames

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (g *hosted) level(s *mud.Session, args string) error {
	n, err := strconv.Atoi(args)
	if err != nil || n < 1 || n > len(g.Info.Levels) {
		return g.refuse(fmt.Sprintf("There is no such level: they run from 1 to %d.", len(g.Info.Levels)), "levels")
	}
	if t := g.tableOf(s); t != nil {
		return t.begin(s, n)
	}
	return g.openLevel(s, n)
}

func (g *hosted) openLevel(s *mud.Session, n int) error {
	return g.open(s, attempt{Mode: modeLevel, Level: n}, nil)
}

// levelToPlay is the level last opened or, if that is won, the next that is not.
func (g *hosted) levelToPlay(r record) int {
	last, _ := strconv.Atoi(strings.TrimPrefix(r.Current, string(modeLevel)+"/"))
	count := len(g.Info.Levels)
	last = min(max(last, 1), count)
	for i := range count {
		n := (last-1+i)%count + 1
		if _, won := r.Levels[n]; !won {
			return n
		}
	}
	return last
}

func (g *hosted) clear(s *mud.Session, _ string) error {
	a, _, err := g.current(s)
	switch {
	case g.tableOf(s) != nil:
		return errAtTable("Clearing is not")
	case err != nil:
		return err
	case a.Mode != modeLevel || a.Level > len(g.Info.Levels):
		return g.refuse("Only a level can be cleared.", "levels")
	}
	// What a hint gave away is still known, until the level has been seen through.
	return g.openAfresh(s, attempt{Mode: modeLevel, Level: a.Level, Assisted: a.Assisted && a.Result == nil}, nil)
}

func (g *hosted) levels(s *mud.Session, _ string) error {
	r, err := g.record(s.Player().Thing)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(g.Info.Title + " levels"), text.Faint.Str(" (" + g.levelTally(r) + ")")}}
	var rows text.Table
	for i, level := range g.Info.Levels {
		n := i + 1
		name := text.Line{{Text: fmt.Sprintf("%2d. %s", n, level.Label), Command: g.Info.ID + " level " + strconv.Itoa(n)}}
		rows = append(rows, []text.Line{name, levelState(level.Par, r.Levels, n)})
		if n == len(g.Info.Levels) || g.Info.Levels[n].Group != level.Group {
			if level.Group != "" {
				doc = append(doc, text.Line{text.Strong.Str(level.Group)})
			}
			doc, rows = append(doc, rows), nil
		}
	}
	s.Send(append(doc, g.suggest("Next: ", "level "+strconv.Itoa(g.levelToPlay(r))))...)
	return nil
}

func levelState(par int, bests map[int]best, n int) text.Line {
	state := text.Line{text.Faint.Str("par varies")}
	if par > 0 {
		state = text.Line{text.Faint.Strf("par %d", par)}
	}
	switch b, won := bests[n]; {
	case !won:
		return state
	case b.Assisted:
		return append(state, text.Faint.Str(", "), text.Near.Str("won assisted"))
	case b.Perfect:
		return append(state, text.Faint.Str(", "), text.Good.Strf("best %d, perfect", b.Score))
	default:
		return append(state, text.Faint.Str(", "), text.Strf("best %d", b.Score))
	}
}

// levelTally is "3 of 24 won, 2 perfect".
func (g *hosted) levelTally(r record) string {
	perfect := 0
	for _, b := range r.Levels {
		if b.Perfect {
			perfect++
		}
	}
	tally := fmt.Sprintf("%d of %d won", len(r.Levels), len(g.Info.Levels))
	if perfect > 0 {
		tally += fmt.Sprintf(", %d perfect", perfect)
	}
	return tally
}
