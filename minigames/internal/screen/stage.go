package screen

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud/text"
)

// Stage returns the whole scene, for a client that keeps it in place.
func (sc Scene) Stage(t Telling) text.Stage {
	stage := text.Stage{
		Game: sc.Info.ID, Address: sc.Address, Position: sc.Position, Title: sc.heading(), Goal: sc.View.Goal, Board: sc.View.Board,
		Status: Lines(nil, sc.status()), Report: t.Lead, Controls: sc.View.Controls, Buttons: sc.buttons(),
		Left: sc.Left, Shared: sc.Mode == match.Table, Over: sc.Over(),
	}
	if t.Parts&(Report|Heading) != 0 {
		stage.Report = slices.Concat(t.Lead, sc.View.Report)
	}
	stage.Report = slices.Concat(stage.Report, t.Tail)
	if sc.View.Redundant || slices.ContainsFunc(stage.Controls, speaksForItself) {
		sc.View.Next = nil
	}
	stage.Status = append(stage.Status, sc.prospect()...)
	return stage
}

// speaksForItself reports whether a control says what to do next, as keys or a caption do.
func speaksForItself(control text.Block) bool {
	line, isLine := control.(text.Line)
	_, isKeypad := control.(text.Keypad)
	return isKeypad || isLine && len(line) > 0 && !slices.ContainsFunc(line, func(s text.Span) bool { return s.Command != "" })
}

// Button returns a button that runs one of the game's verbs.
func (g Game) Button(verb, label string) text.Span {
	return text.Span{Text: label, Command: g.Info.ID + " " + verb}
}

// buttons stay the same from move to move, so that the stage keeps still. One
// that would lose something has the role Bad, and is confirmed.
func (sc Scene) buttons() (buttons []text.Span) {
	table, daily, level := sc.Mode == match.Table, sc.Mode == match.Daily, sc.Mode == match.Level
	plays := sc.Seat != game.Spectator
	o := &offers{game: sc.Game}
	switch {
	case sc.Over() && sc.belongs():
		o = sc.afterwards()
		o.add(!level && !table, "stats", "Stats")
		if sc.Asked {
			buttons = append(buttons, text.Span{Text: "Accept", Command: "rematch"})
		} else if sc.rematches() && sc.Offer == nil {
			buttons = append(buttons, text.Span{Text: "Play again", Command: "rematch"})
		}
	case sc.Over():
		o.add(true, "replay", "Replay")
	case plays:
		o.add(!sc.Opposed(), "hint", "Hint")
		o.add(!daily && !table, "undo", "Undo")
		o.add(level, "clear", "Clear")
		o.add(!sc.Opposed() || sc.Slow && !sc.View.Out, "giveup", "Give up")
		o.add(sc.Opposed(), "cancel", "Call off")
	}
	o.add(!table && !slices.Contains(o.list, offer{"levels", "Levels"}), "levels", "Levels")
	o.add(sc.Info.Daily && !daily && !table, "start", "Daily")
	o.add(true, "rules", "Rules")
	for _, offer := range o.list {
		button := sc.Button(offer.verb, offer.label)
		button.Plain = sc.cost(offer.verb)
		if button.Plain != "" {
			button.Role = text.Bad
		}
		buttons = append(buttons, button)
	}
	if table {
		buttons = append(buttons, sc.tableButtons()...)
	} else if sc.Info.Seats > 1 {
		buttons = append(buttons, text.Span{Text: "Play a friend", Command: "sit " + sc.Info.ID + " private"})
	}
	return buttons
}

func (sc Scene) tableButtons() (buttons []text.Span) {
	if sc.Vacant {
		buttons = append(buttons, text.Span{Text: "Sit down", Command: "sit " + sc.Address})
	}
	if !sc.Visiting && (!sc.Opposed() || sc.Over() && sc.Terms.Party) {
		buttons = append(buttons, text.Span{Text: "Invite", Command: "invite"})
	}
	leave := leaveButton(sc.Slow)
	if sc.Seat != game.Spectator && !sc.Visiting && sc.Opposed() && !sc.Over() && !sc.View.Out {
		leave.Role, leave.Plain = text.Bad, "You lose this game."
		if sc.Last() {
			leave.Plain = "The game ends, and is not counted."
		}
	}
	return append(buttons, leave)
}

// cost says what a verb would lose, if anything.
func (sc Scene) cost(verb string) string {
	switch {
	case sc.Over():
	case verb == "cancel":
		return "Once every person agrees, this game ends and is not counted."
	case verb == "giveup":
		return "This game counts as lost."
	case verb == "clear" && len(sc.Rounds) > 0:
		return "Your moves on this level are wiped."
	case verb == "hint" && sc.Hints > 0 && !sc.Assisted:
		return "Another hint marks this game as assisted."
	}
	return ""
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
