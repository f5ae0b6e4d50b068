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
	limit := "before everyone is dead"
	if n.rules.Deadline > 0 {
		limit = fmt.Sprintf("within %d days", n.rules.Deadline)
	}
	goal := text.Strf("Blow up %s %s.", whom, limit)
	if n.level.isCase {
		return text.Line{text.Title.Str(n.level.Label + "."), text.Str(" "), goal}
	}
	return text.Line{goal}
}

// briefing is all that there is to know before the first day.
func (n *notebook) briefing() text.Doc {
	doc := text.Doc{n.heading}
	for _, paragraph := range n.level.Lesson {
		doc = append(doc, text.Line{}, n.prose(paragraph))
	}
	return append(doc, text.Line{}, text.Linef("Each day you send one mini, a tiny robot, to visit some of the %d seats. "+
		"If it survives, it can blow up any one seat. %s", n.cast.Size, n.morningRule()), n.castTable(),
		text.Line{}, n.prose("For the language of minis: `$ rules`"))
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
	died := 0
	for i := range n.entries {
		died += n.entries[i].Died
	}
	rest := "."
	if died > 0 {
		rest = ". " + text.Count(died, "villager") + " murdered so far."
	}
	return text.Line{day, text.Str(". "), text.Strong.Str(text.Count(n.atLarge(), "murderer") + " left"), text.Str(rest)}
}

// atLarge counts the murderers who are not known to be dead.
func (n *notebook) atLarge() int {
	left := n.cast.Murderers.Len()
	for i := range n.entries {
		if n.entries[i].Hit {
			left--
		}
	}
	return left
}

// footer follows the board and the days so far. It is kept short, so that the board stays
// on a small screen, and leaves the rest to the briefing.
func (n *notebook) footer() text.Doc {
	doc, first := text.Doc{text.Line{}}, len(n.entries) == 0
	switch {
	case len(n.level.Lesson) > 0 && !n.level.isCase:
		doc = append(doc, n.prose(n.level.Lesson[0]))
	case first && !n.level.isCase:
		return append(doc, text.Linef("Each day your mini, a tiny robot, visits some seats and can blow up one. "+
			"Murderers wreck minis that visit, and kill a neighbour each night."))
	}
	switch {
	case n.level.Try != "":
		doc = append(doc, n.prose("More: `$ briefing`"))
	case n.cast.Elders != 0:
		doc = append(doc, n.prosef("Blow up the elder and you lose. Here: %s. For their rules: `$ briefing`", names(n.features())))
	case len(n.level.Lesson) > 0:
		doc = append(doc, n.prosef("Here: %s. For their rules: `$ briefing`", names(n.features())))
	}
	if len(n.entries) != 1 || n.level.teachesLanguage() { // once is enough
		return doc
	}
	return append(doc, n.prose("Also: `$ submit SEAT PROGRAM`, `$ note SEAT suspect`, `$ hint`"))
}
