package verbs

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func startVerbs(g *registry.Game) []verb {
	help := "Begin or resume today's puzzle"
	if rules.TableOnly(g.Info) {
		help = "Begin the game at your table"
	} else if !g.Info.Daily {
		help = "Begin or resume your next level"
	}
	return []verb{engineVerb("start", "", opens, start, help)}
}

func openVerbs(g *registry.Game) []verb {
	which, back := "", "Go back to another unfinished level"
	if g.Info.Daily {
		which, back = "[WHICH]", "Go back to your last unfinished game, or to yesterday or practice"
	}
	wipe := engineVerb("clear", "", touches, clearLevel, "Start this level afresh")
	wipe.exact = true
	return []verb{
		engineVerb("practice", "", opens, practice, "A fresh puzzle, unranked"),
		engineVerb("archive", "[DATE]", opens, archive, "A past day's puzzle, unranked"),
		engineVerb("levels", "", reads, levels, "List the levels"),
		engineVerb("level", "N", opens, level, "Open or resume a level"),
		wipe,
		engineVerb("resume", which, opens, resume, back),
	}
}

func start(c *call) error {
	if c.place == nil {
		return c.Cardroom.Sit(c.Session, c.Game.Info.ID)
	}
	return c.place.Open(match.Match{}, false)
}

// practice deals afresh, but a click does not throw away one that is half played.
func practice(c *call) error {
	blank, afresh := match.Match{Mode: match.Practice}, true
	if c.clicked {
		old, _ := c.Game.Book.Find(c.Player().Thing, blank.Slot()) // one that cannot be read is no loss
		afresh = old == nil || old.Over() || len(old.Rounds) == 0
	}
	return c.place.Open(blank, afresh)
}

func archive(c *call) error {
	if c.place.Policy().Table {
		return errAtTable("The archive is not")
	}
	now := c.Game.Book.Calendar()
	oldest, newest := now.Today-game.ArchiveDays, now.OldestRanked-1
	date, ok := calendar.Parse(c.args())
	switch {
	case c.args() == "":
		date = newest
	case c.args() == "yesterday":
		date = now.Today - 1
	case !ok:
		return c.Game.Refuse("A date is written as year, month and day.", "archive "+newest.String())
	}
	if date > newest || date < oldest {
		return text.Refusef("The archive runs from %s to %s.", oldest, newest)
	}
	return c.place.Open(match.Match{Mode: match.Archive, Date: date}, false)
}

func level(c *call) error {
	n, err := strconv.Atoi(c.args())
	if count := len(c.Game.Info.Levels); err != nil || n < 1 || n > count {
		return c.Game.Refuse(fmt.Sprintf("There is no such level: they run from 1 to %d.", count), "levels")
	}
	return c.place.Open(match.OfLevel(c.Game.Info, n), false)
}

func clearLevel(c *call) error {
	sight, err := c.alone("Clearing is not")
	switch {
	case err != nil:
		return err
	case sight.Mode != match.Level || sight.Level == 0:
		return c.Game.Refuse("Only a level can be cleared.", "levels")
	}
	if len(sight.Rounds) > 0 && !sight.Over() {
		if err := c.Confirm("Clear", "Your moves on this level are wiped."); err != nil {
			return err
		}
	}
	// What a hint gave away is still known, until the level has been seen through.
	blank := match.OfLevel(c.Game.Info, sight.Level)
	blank.Assisted = sight.Assisted && !sight.Over()
	return c.place.Open(blank, true)
}

func resume(c *call) error {
	if c.place.Policy().Table {
		return errAtTable("Resuming is not")
	}
	r, err := c.record()
	if err != nil {
		return err
	}
	info, now := c.Game.Info, c.Game.Book.Calendar()
	practice, current := match.Match{Mode: match.Practice}, match.OfSlot(info, r.Current)
	var blanks []match.Match
	switch which := text.Complete(c.args(), []string{"yesterday", "practice", "today"}); {
	case c.args() == "": // a record from storage format 1 does not list its practice
		others := slices.DeleteFunc(append(r.UnderWay(info, now), practice), func(a match.Match) bool { return a.Slot() == r.Current })
		blanks = append(others, current)
	case len(which) != 1:
		return text.Refusal{c.Game.Suggest("You can type: ", "resume", "resume yesterday", "resume practice")}
	case which[0] == "practice":
		blanks = append(blanks, practice)
	case which[0] == "today":
		blanks = append(blanks, match.Match{Mode: match.Daily, Date: r.Today(now)})
	default:
		blanks = append(blanks, match.Match{Mode: match.Daily, Date: r.Today(now) - 1})
	}
	for _, blank := range blanks {
		if sheet, err := c.Game.Book.Find(c.Player().Thing, blank.Slot()); err != nil || sheet != nil && !sheet.Over() {
			return c.place.Open(blank, false)
		}
	}
	return c.Game.Refuse("You have no such game under way.", "start")
}

func levels(c *call) error {
	r, err := c.record()
	if err != nil {
		return err
	}
	info := c.Game.Info
	doc := text.Doc{text.Line{text.Title.Str(info.Title + " levels"), text.Faint.Str(" (" + r.LevelTally(info) + ")")}}
	var rows text.Table
	for i, level := range info.Levels {
		n := i + 1
		name := text.Line{{Text: fmt.Sprintf("%2d. %s", n, level.Label), Command: info.ID + " level " + strconv.Itoa(n)}}
		best, won := r.Best(info, n)
		rows = append(rows, []text.Line{name, levelState(level.Par, best, won)})
		if n == len(info.Levels) || info.Levels[n].Group != level.Group {
			if level.Group != "" {
				doc = append(doc, text.Line{text.Strong.Str(level.Group)})
			}
			doc, rows = append(doc, rows), nil
		}
	}
	c.reply(append(doc, c.Game.Suggest("Next: ", "level "+strconv.Itoa(r.LevelToPlay(info))))...)
	return nil
}

func levelState(par int, best ledger.Best, won bool) text.Line {
	state := text.Line{text.Faint.Str("par varies")}
	if par > 0 {
		state = text.Line{text.Faint.Strf("par %d", par)}
	}
	switch {
	case !won:
		return state
	case best.Assisted:
		return append(state, text.Faint.Str(", "), text.Near.Str("won assisted"))
	case best.Perfect:
		return append(state, text.Faint.Str(", "), text.Good.Strf("best %d, perfect", best.Score))
	default:
		return append(state, text.Faint.Str(", "), text.Strf("best %d", best.Score))
	}
}
