package mystery

import (
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	murdererRule = "Each wipes the log of a mini that visits, and at night kills its nearest innocent neighbour on one side."
	afraidRule   = "Each stops a mini that visits, but leaves its log."
	strongRule   = "Each survives one attack."
	elderRule    = "Blow one up and you lose."
	thiefRule    = "Innocent, but wipes logs just as a murderer does."
	witnessRule  = "Adds alarm to the log if a nearest living neighbour is a murderer."
)

func (n *notebook) goal() text.Line {
	whom := "the murderer"
	if count := n.cast.Murderers.Len(); count == 2 {
		whom = "both murderers"
	} else if count > 2 {
		whom = fmt.Sprintf("all %d murderers", count)
	}
	if n.rules.Deadline > 0 {
		return text.Linef("Find and blow up %s within %d days.", whom, n.rules.Deadline)
	}
	return text.Linef("Find and blow up %s before the village is dead.", whom)
}

// briefing follows the board on the opening screen, which has to be enough to play by.
func (n *notebook) briefing() (doc text.Doc) {
	if n.level.Try == "" {
		doc = append(doc, text.Line{}, text.Linef("Each day you send one mini, a tiny robot, to visit some of the %d seats. "+
			"If it survives, it can blow up any one seat. %s", n.cast.Size, n.news()), n.castTable())
	}
	return append(doc, n.lesson()...)
}

// lesson stays under a level's board from the first day to the last.
func (n *notebook) lesson() (doc text.Doc) {
	for _, paragraph := range n.level.Lesson {
		doc = append(doc, text.Line{}, n.prose(paragraph))
	}
	return doc
}

func (n *notebook) news() string {
	switch {
	case n.rules.LogOnly:
		return "You get its log and nothing else: no word of its fate, its blast or the night."
	case n.rules.Named:
		return "Each morning you hear who died."
	}
	return "Each morning you hear how many died, but not who: the bodies are your clues."
}

func (n *notebook) castTable() (table text.Table) {
	for _, kind := range []struct {
		seats           village.Seats
		one, many, rule string
		role            text.Role
	}{
		{n.cast.Murderers, "murderer", "murderers", murdererRule, text.Bad},
		{n.cast.Afraid, "afraid", "afraid", afraidRule, text.Near},
		{n.cast.Strong, "strong", "strong", strongRule, text.Good},
		{n.cast.Elders, "elder", "elders", elderRule, text.Cool},
		{n.cast.Thieves, "thief", "thieves", thiefRule, text.Cool},
		{n.cast.Witnesses, "witness", "witnesses", witnessRule, text.Cool},
	} {
		if count := kind.seats.Len(); count > 0 {
			table = append(table, []text.Line{{kind.role.Strf("%d %s", count, plural(count, kind.one, kind.many))}, {text.Str(kind.rule)}})
		}
	}
	return table
}

func (n *notebook) status() text.Line {
	day := text.Title.Str("Day " + strconv.Itoa(len(n.entries)+1))
	if n.rules.Deadline > 0 {
		day.Text += " of " + strconv.Itoa(n.rules.Deadline)
	}
	if n.rules.LogOnly {
		return text.Line{day, text.Str(". The killing goes on.")}
	}
	left, died := n.cast.Murderers.Len(), 0
	for i := range n.entries {
		if died += n.entries[i].Died; n.entries[i].Hit {
			left--
		}
	}
	rest := "."
	if died > 0 {
		rest = ". " + text.Count(died, "villager") + " murdered so far."
	}
	return text.Line{day, text.Str(". "), text.Strong.Str(text.Count(left, "murderer") + " left"), text.Str(rest)}
}

// footer is all that follows the board and the days so far.
func (n *notebook) footer() text.Doc {
	if len(n.entries) > 0 {
		return append(n.lesson(), text.Line{}, n.prose("Also: `$ submit SEAT PROGRAM`, `$ note SEAT suspect`, `$ hint`"))
	}
	doc := append(n.briefing(), text.Line{})
	if n.level.Try != "" {
		return doc
	}
	row := func(command, help string) []text.Line { return []text.Line{n.prose(command), {text.Faint.Str(help)}} }
	return append(doc, text.Table{
		row("`$ rules`", "program your own minis"),
		row("`$ level 1`", "learn step by step"),
		row("`$ hint`", "ask the detective"),
	}, text.Line{})
}
