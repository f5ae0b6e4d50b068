package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud/text"
)

// vacancy says who sits at the table, and whom it is waiting for.
func (t *table) vacancy() text.Line {
	line := text.Linef("Nobody is sitting at %s.", t.name())
	if len(t.Sitters) > 0 {
		line = text.Line{text.Strf("At %s: ", t.name()), text.Name.Str(text.List(namesOf(t.Sitters), "and")), text.Str(".")}
	}
	for _, who := range people(t.Sitters) {
		if t.party() && !t.underWay() && !slices.Contains(t.ready(), who) {
			line = append(line, text.Strf(" %s is away.", who.Name))
		}
	}
	switch free := t.capacity() - len(t.Sitters); {
	case !t.opposed() || t.underWay():
	case t.lacking() > 0:
		line = append(line, text.Strf(" It needs %s.", text.Count(t.lacking(), "more player")))
	case free > 0:
		line = append(line, text.Strf(" There is room for %d more.", free))
	}
	return line
}

func gatheringState(key string, names []string) string { return key + " " + strings.Join(names, " ") }

// gathering is the screen of a table between games.
func (t *table) gathering(stage, seated bool) text.Doc {
	g := t.game
	var offers, buttons []text.Span
	offer := func(fits bool, typed text.Span, label string) {
		if fits && seated {
			offers, buttons = append(offers, typed), append(buttons, text.Span{Text: label, Command: typed.Command})
		}
	}
	room := len(t.Sitters) < t.capacity()
	offer(t.lacking() == 0, g.Cmd("start"), "Start")
	offer(g.Can(game.Bots) && room, g.Cmd("bot"), "Add a bot")
	offer(g.Can(game.Bots) && t.lacking() > 1, g.Cmd("bot "+strconv.Itoa(t.lacking())), "Add "+text.Count(t.lacking(), "bot"))
	offer(room, text.Usage("invite", "NAME"), "Invite")
	offer(true, g.Cmd("rules"), "Rules")
	if !stage {
		if !seated {
			return text.Doc{t.vacancy()}
		}
		return text.Doc{t.vacancy(), screen.Listed(text.Faint.Str("Next: "), offers)}
	}
	var seats text.Table
	for i, who := range t.Sitters {
		seats = append(seats, []text.Line{{text.Faint.Strf("%d.", i+1)}, {text.Name.Str(who.Name)}})
	}
	return text.Doc{text.Stage{
		Game: t.gameID, Position: place.Position(g, gatheringState(t.key, namesOf(t.Sitters))), Shared: true,
		Title: text.Line{text.Title.Str(g.Info.Title)}, Goal: text.Line{text.Str(g.Info.Blurb)},
		Board: text.Doc{seats}, Status: text.Doc{t.vacancy()}, Buttons: append(buttons, text.Span{Text: "Leave", Command: "stand"}),
	}}
}
