package mystery

import (
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/mud/text"
)

func (n *notebook) goal() text.Line {
	whom := "the murderer"
	if count := n.cast.Murderers.Len(); count == 2 {
		whom = "both murderers"
	} else if count > 2 {
		whom = fmt.Sprintf("all %d murderers", count)
	}
	limit := "before the village is dead"
	if n.rules.Deadline > 0 {
		limit = fmt.Sprintf("within %d days", n.rules.Deadline)
	}
	goal := text.Strf("Find and blow up %s %s.", whom, limit)
	if n.level.isCase {
		return text.Line{text.Title.Str(n.level.Label + "."), text.Str(" "), goal}
	}
	return text.Line{goal}
}

// briefing follows the board on the opening screen, which has to be enough to play by.
func (n *notebook) briefing(withCast bool) (doc text.Doc) {
	if n.level.isCase {
		return append(n.lesson(), n.castTable(),
			text.Linef("Each day your mini, a tiny robot, visits some of the %d seats and can blow up one. %s",
				n.cast.Size, n.morningRule()))
	}
	if withCast {
		doc = append(doc, text.Line{}, text.Linef("Each day you send one mini, a tiny robot, to visit some of the %d seats. "+
			"If it survives, it can blow up any one seat. %s", n.cast.Size, n.morningRule()), n.castTable())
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

func (n *notebook) morningRule() string {
	switch {
	case n.rules.LogOnly:
		return "You get its log and nothing else: no word of its fate, its blast or the night."
	case n.rules.Named:
		return "Each morning you hear who died."
	}
	return "Each morning you hear how many died, but not who: the bodies are your clues."
}

func (n *notebook) castTable() (table text.Table) {
	for _, f := range n.features() {
		table = append(table, []text.Line{{f.name}, {text.Str(f.rule)}})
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
		died += n.entries[i].Died
		if n.entries[i].Hit {
			left--
		}
	}
	rest := "."
	if died > 0 {
		rest = ". " + text.Count(died, "villager") + " murdered so far."
	}
	return text.Line{day, text.Str(". "), text.Strong.Str(text.Count(left, "murderer") + " left"), text.Str(rest)}
}

// levelsPurpose says what the game's levels are for.
func (c command) levelsPurpose() string {
	if c == whodunit {
		return "meet each kind of villager"
	}
	return "learn step by step"
}

// footer is all that follows the board and the days so far.
func (n *notebook) footer() text.Doc {
	if len(n.entries) > 0 {
		doc := append(n.lesson(), text.Line{})
		if n.level.isCase {
			doc = text.Doc{text.Line{}, n.prosef("This case: %s. For their rules: `$ briefing`", names(n.features()))}
		}
		return append(doc, n.prose("Also: `$ submit SEAT PROGRAM`, `$ note SEAT suspect`, `$ hint`"))
	}
	doc := append(n.briefing(n.level.Try == "" || n.command == whodunit), text.Line{})
	if n.level.Try != "" {
		return doc
	}
	row := func(command, help string) []text.Line { return []text.Line{n.prose(command), {text.Faint.Str(help)}} }
	return append(doc, text.Table{
		row("`$ rules`", "program your own minis"),
		row("`$ level 1`", n.levelsPurpose()),
		row("`$ hint`", "ask the detective"),
	}, text.Line{})
}
