package screen

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Table is a table between games, as one person has it.
type Table struct {
	Game
	seating.Seating
	// Ready is how many a game would be dealt to, and Missing says of each of the rest
	// why not: "is away".
	Ready   int
	Missing map[mud.Thing]string
	// MakesWay says that one of those would give up their seat to a bot.
	MakesWay bool
	// Seated and Asked are about the viewer.
	Seated, Asked bool
	Position      string
}

// Remark says what someone has done at a table: " sits down at ".
func Remark(name, did, table string) text.Line {
	return text.Line{text.Name.Str(name), text.Str(did + table + ".")}
}

// Names lists players as [text.List] does, each as a span that a page can open.
func Names(names []string) (line text.Line) {
	for i, name := range names {
		if i == len(names)-1 && i > 0 {
			line = append(line, text.Str(" and "))
		} else if i > 0 {
			line = append(line, text.Str(", "))
		}
		line = append(line, text.Name.Str(name))
	}
	return line
}

// Vacancy says who sits at the table and, between games, whom it is waiting for.
func (t Table) Vacancy(underWay bool) text.Line {
	line := text.Linef("Nobody is sitting at %s.", t.Seating.Name)
	if len(t.Sitters) > 0 {
		line = slices.Concat(text.Linef("At %s: ", t.Seating.Name), Names(seating.Names(t.Sitters)), text.Linef("."))
	}
	if underWay || t.Info.Seats < 2 || t.Slow {
		return line
	}
	for _, who := range t.Sitters {
		if why := t.Missing[who.Thing]; why != "" {
			line = append(line, text.Strf(" %s %s.", who.Name, why))
		}
	}
	switch free := t.free(); {
	case t.lacking() > 0 && free <= 0:
		line = append(line, text.Str(" The game waits for them."))
	case t.lacking() > 0:
		line = append(line, text.Strf(" It needs %s.", text.Count(t.lacking(), "more player")))
	case free > 0:
		line = append(line, text.Strf(" There is room for %d more.", free))
	}
	return line
}

func (t Table) free() int { return seating.Capacity(t.Info) - len(t.Sitters) }

func (t Table) lacking() int { return max(seating.Quorum(t.Info)-t.Ready, 0) }

// Gathering is the whole screen.
func (t Table) Gathering(stage bool) text.Doc {
	var typed, buttons []text.Span
	offer := func(fits bool, command, label string) {
		if fits {
			typed, buttons = append(typed, text.Cmd(command)), append(buttons, text.Span{Text: label, Command: command})
		}
	}
	id, live := t.Info.ID, t.Seated && !t.Slow
	bots := min(t.lacking(), t.free())
	offer(t.Asked, "sit "+string(t.Code), "Accept")
	offer(t.Asked, "decline "+string(t.Code), "Decline")
	offer(t.Seated && t.Slow && !t.Asked, "matches", "My games")
	offer(t.Seated && t.Slow && !t.Asked, "decline "+string(t.Code), "Withdraw")
	offer(!t.Seated && !t.Slow && t.free() > 0, "sit "+t.Word(), "Sit down")
	offer(live && t.lacking() == 0, id+" start", "Start")
	offer(live && rules.Can(t.Info, game.Bots) && (t.free() > 0 || t.MakesWay), id+" bot", "Add a bot")
	offer(live && stage && len(t.People()) < len(t.Sitters), id+" bot off", removeBots(len(t.Sitters)-len(t.People())))
	offer(live && rules.Can(t.Info, game.Bots) && bots > 1, id+" bot "+strconv.Itoa(bots), "Add "+text.Count(bots, "bot"))
	offer(live && t.free() > 0, "invite", "Invite")
	offer(live && stage && t.Listed() && len(t.People()) > 1, "sit "+id+" private", "Friends only")
	offer(t.Seated, id+" rules", "Rules")
	if len(buttons) > 0 && slices.Contains([]string{"Accept", "Sit down", "Start"}, buttons[0].Text) {
		buttons[0].Role = text.Good
	}
	status := Lines(nil, t.Vacancy(false), Offer(t.Seating, t.Asked, stage))
	var controls text.Doc
	if stage && live {
		controls = t.optionButtons()
	} else {
		status = Lines(status, t.optionLine(live))
	}
	if !stage && typed == nil {
		return status
	} else if !stage {
		return append(status, Listed(text.Faint.Str("Next: "), typed))
	}
	var seats text.Table
	for i, who := range t.Sitters {
		seats = append(seats, []text.Line{{text.Faint.Strf("%d.", i+1)}, {text.Name.Str(who.Name)}})
	}
	var goal text.Line
	if rules.TableOnly(t.Info) { // or it may speak of playing alone
		goal = text.Line{text.Str(t.Info.Blurb)}
	}
	return text.Doc{text.Stage{
		Game: id, Address: string(t.Code), Match: string(t.Code), Position: t.Position, Shared: true,
		Title: text.Line{text.Title.Str(t.Info.Title)}, Goal: goal,
		Board: text.Doc{seats}, Status: status, Controls: controls, Buttons: append(buttons, leaveButton(t.Slow)),
	}}
}

// optionLine says what has been chosen and, to someone who may, how to choose otherwise.
func (t Table) optionLine(mayChoose bool) text.Line {
	if len(t.Info.Options) == 0 || t.Options == "" && !mayChoose {
		return nil
	}
	line := text.Line{text.Faint.Str("Options: " + rules.AllOptions(t.Info, t.Options) + ".")}
	if mayChoose {
		line = append(line, text.Faint.Str(" See "), t.Cmd("options"), text.Faint.Str("."))
	}
	return line
}

func (t Table) optionButtons() (doc text.Doc) {
	for _, option := range t.Info.Options {
		row := text.Line{text.Str(cmp.Or(option.Help, option.Name))}
		for _, choice := range option.Choices {
			button := t.Button("options "+option.Name+"="+choice, choice)
			if choice == rules.Choice(option, t.Options) {
				button.Role, button.Spoken = text.Strong, choice+", chosen"
			}
			row = append(row, button)
		}
		doc = append(doc, row)
	}
	return doc
}

// WithOptions is a game's title with what has been chosen for it.
func WithOptions(title, options string) string { return title + bracketed(strings.Fields(options)) }

func removeBots(count int) string {
	if count == 1 {
		return "Remove bot"
	}
	return "Remove bots"
}

func leaveButton(slow bool) text.Span {
	if slow {
		return text.Span{Text: "Close", Command: "stand"}
	}
	return text.Span{Text: "Leave", Command: "stand"}
}

// Offer says how an offer of a game stands, if there is one. A stage has a button to accept it.
func Offer(s seating.Seating, asked, stage bool) text.Line {
	switch undecided := seating.Names(s.Undecided()); {
	case s.Asker == "":
		return nil
	case asked && s.Slow && s.Dealt == 0:
		return text.Line{text.Name.Str(s.AskerName()), text.Good.Str(" challenges you to a slow game.")}
	case asked && stage:
		return text.Line{text.Name.Str(s.AskerName()), text.Good.Str(" offers a rematch.")}
	case asked:
		return text.Line{text.Name.Str(s.AskerName()), text.Good.Str(" offers a rematch."), text.Str(" To accept, "), text.Cmd("rematch"), text.Str(".")}
	case undecided != nil:
		return text.Linef("Waiting for %s to accept.", text.List(undecided, "and"))
	case !s.Agreed():
		return text.Linef("The rematch waits for the others to come back.")
	}
	return nil
}

// Answer says how to answer an offer.
func Answer(code seating.Code) text.Line {
	return text.Line{text.Str("To accept, "), text.Cmd("sit " + string(code)), text.Str("; if not, "), text.Cmd("decline " + string(code)), text.Str(".")}
}

// Code gives a table's code, and its link if it has one.
func Code(code seating.Code, link string) text.Doc {
	doc := text.Doc{text.Line{text.Str("Code: "), text.Strong.Str(string(code))}}
	if link != "" {
		doc = append(doc, text.Line{text.Str("Link: "), text.Code.Str(link)})
	}
	return doc
}

// Length rounds a time to what is worth saying.
func Length(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day || d == day:
		return text.Count(int(d.Round(day)/day), "day")
	case d >= 2*time.Hour || d == time.Hour:
		return text.Count(int(d.Round(time.Hour).Hours()), "hour")
	case d >= 2*time.Minute || d == time.Minute:
		return text.Count(int(d.Round(time.Minute).Minutes()), "minute")
	}
	return text.Count(int(math.Ceil(d.Seconds())), "second")
}
