package screen

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// Cmd returns one of the game's commands, ready to type.
func (g Game) Cmd(rest string) text.Span { return text.Cmd(g.Info.ID + " " + rest) }

// Refuse says why not, and what to type instead.
func (g Game) Refuse(why, instead string) error {
	return text.Refuse(text.Str(why+" Type "), g.Cmd(instead), text.Str("."))
}

// Suggest lists some of the game's commands after a label.
func (g Game) Suggest(label string, verbs ...string) text.Line {
	var commands []text.Span
	for _, verb := range verbs {
		commands = append(commands, g.Cmd(verb))
	}
	return Listed(text.Faint.Str(label), commands)
}

// Listed joins spans with commas, after a label.
func Listed(label text.Span, items []text.Span) text.Line {
	line, comma := text.Line{label}, text.Str(", ")
	if label.Role == text.Faint {
		comma.Role = text.Faint
	}
	for i, item := range items {
		if i > 0 {
			line = append(line, comma)
		}
		line = append(line, item)
	}
	return line
}

// Reopen returns the verb that goes back to an attempt.
func Reopen(a match.Match, today calendar.Day) string {
	switch {
	case a.Mode == match.Daily && a.Date >= today:
		return "start"
	case a.Mode == match.Daily && a.Date == today-1:
		return "resume yesterday"
	case a.Mode == match.Archive:
		return "archive " + a.Date.String()
	case a.Mode == match.Practice:
		return "resume practice"
	case a.Level > 0:
		return "level " + strconv.Itoa(a.Level)
	}
	return "resume"
}

// An offer is a verb to suggest, and what its button says.
type offer struct{ verb, label string }

type offers struct {
	game Game
	list []offer
}

func (o *offers) add(fits bool, verb, label string) {
	if word, _ := text.Cut(verb); fits && slices.Contains(o.game.Verbs, word) {
		o.list = append(o.list, offer{verb, label})
	}
}

// Afterwards says what to type once an attempt is over.
func (sc Scene) Afterwards() text.Line {
	var commands []text.Span
	if sc.rematches() {
		commands = append(commands, text.Cmd("rematch"))
	}
	for _, o := range sc.afterwards().list {
		commands = append(commands, sc.Cmd(o.verb))
	}
	return Listed(text.Faint.Str("Next: "), commands)
}

// rematches reports whether another game has to be offered. At a live party or a shared
// board, anyone may just start one.
func (sc Scene) rematches() bool {
	return sc.Opposed() && (sc.Asked || sc.Seat != game.Spectator && (sc.Visiting || sc.People() > 1 && !sc.Terms.Party))
}

func (sc Scene) afterwards() *offers {
	o := &offers{game: sc.Game}
	level, daily, table := sc.Mode == match.Level, sc.Mode == match.Daily, sc.Mode == match.Table
	top := "top"
	switch {
	case daily && sc.Date == sc.Today-1:
		top = "top yesterday"
	case daily && sc.Date < sc.Today:
		top = "top " + sc.Date.String()
	}
	o.add(table && !sc.Visiting && !sc.rematches(), "start", "Play again")
	o.add(level && sc.Won() && sc.Level < len(sc.Info.Levels), "level "+strconv.Itoa(sc.Level+1), "Next level")
	o.add(!sc.Won() && !sc.Info.Hidden && !daily && !table, "undo", "Undo")
	o.add(level && !sc.Perfect(), "clear", "Try again")
	o.add(!table && !sc.Guest && (sc.Won() || daily), "boast", "Boast")
	o.add(daily, "share", "Share")
	o.add(daily || table && !sc.Info.Daily, top, "Ranking")
	o.add(daily || sc.Perfect() && !table, "solutions", "Solutions")
	for _, v := range sc.Info.Verbs {
		o.add(v.Kind == game.Review && len(sc.Rounds) > 0, v.Name, capitalised(v.Name))
	}
	o.add(table && sc.Moved() || rules.Can(sc.Info, game.Replay), "replay", "Replay")
	o.add(!table && !level, "practice", "Practice")
	o.add(daily && sc.Date < sc.Today, "start", "Today's puzzle")
	o.add(level && len(o.list) == 0, "levels", "Levels")
	return o
}
