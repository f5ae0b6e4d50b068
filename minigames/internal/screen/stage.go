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
		Game: sc.Info.ID, Address: sc.Address, Match: sc.Attempt, Position: sc.Position,
		Title: sc.heading(), Goal: sc.View.Goal, Board: sc.View.Board,
		Status: Lines(nil, sc.status()), Report: t.Lead, Controls: sc.View.Controls, Buttons: sc.buttons(),
		Left: sc.Left, Shared: sc.Mode == match.Table, Over: sc.Over(), Due: sc.Opposed() && sc.Due(sc.Seat),
		Stays: sc.Over() && sc.Mode == match.Table && sc.Seat != game.Spectator && (sc.Asked || sc.Offer == nil),
	}
	if t.Parts&(Report|Heading) != 0 {
		stage.Report = slices.Concat(t.Lead, sc.View.Report)
	}
	stage.Report = slices.Concat(Lines(nil, sc.lateness()), stage.Report, t.Tail)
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

// buttons stay the same from move to move, so that the stage keeps still. One that
// would be refused just now has no command.
func (sc Scene) buttons() (buttons text.Buttons) {
	table, daily, level := sc.Mode == match.Table, sc.Mode == match.Daily, sc.Mode == match.Level
	o := &offers{game: sc.Game}
	o.add(daily && sc.Date < sc.Today && !sc.Over(), "start", "Today's puzzle")
	switch {
	case sc.Over() && sc.belongs():
		o = sc.afterwards()
		o.add(!level && !table, "stats", "Stats")
		if sc.Asked {
			buttons = append(buttons, text.Span{Text: "Accept", Role: text.Good, Command: "rematch"})
		} else if sc.rematches() && sc.Offer == nil {
			buttons = append(buttons, text.Span{Text: "Play again", Role: text.Good, Command: "rematch"})
		}
	case sc.Over():
		o.add(sc.Moved(), "replay", "Replay")
	case sc.Seat != game.Spectator:
		o.add(!sc.Opposed(), "hint", "Hint")
		o.add(!daily && !table, "undo", "Undo")
		o.add(level, "clear", "Clear")
		o.add(!sc.Opposed() || sc.Slow && !sc.View.Out, "giveup", "Give up")
		o.add(sc.Opposed(), "cancel", "Call off")
		o.add(daily && sc.Date >= sc.Today, "top", "Ranking")
	}
	o.add(!table && !slices.Contains(o.list, offer{"levels", "Levels"}), "levels", "Levels")
	o.add(sc.Info.Daily && !daily && !table, "start", "Daily")
	o.add(true, "rules", "Rules")
	for _, offer := range o.list {
		button := sc.Button(offer.verb, offer.label)
		switch {
		case offer.verb == "undo" && !sc.Over() && len(sc.Rounds) == 0:
			button.Command = ""
		case offer.verb == "start" && (daily || table), strings.HasPrefix(offer.verb, "level "):
			button.Role = text.Good
		}
		buttons = append(buttons, button)
	}
	if table {
		buttons = append(buttons, sc.tableButtons()...)
	} else if sc.Info.Seats > 1 {
		buttons = append(buttons, sc.FriendButton())
	}
	return buttons
}

// FriendButton opens a table to which a friend can be asked.
func (g Game) FriendButton() text.Span {
	return text.Span{Text: "Play a friend", Command: "sit " + g.Info.ID + " private"}
}

func (sc Scene) tableButtons() (buttons text.Buttons) {
	if sc.Vacant {
		buttons = append(buttons, text.Span{Text: "Sit down", Role: text.Good, Command: "sit " + sc.Address})
	}
	if !sc.Visiting && (!sc.Opposed() || sc.Over() && sc.Terms.Party) {
		buttons = append(buttons, text.Span{Text: "Invite", Command: "invite"})
	}
	if !sc.Visiting && sc.Over() && sc.Bots > 0 {
		buttons = append(buttons, sc.Button("bot off", removeBots(sc.Bots)))
	}
	return append(buttons, leaveButton(sc.Slow))
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
