package mystery

import (
	"fmt"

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

// briefing is the opening screen, which has to be enough to play by.
func (n *notebook) briefing() text.Doc {
	if len(n.entries) > 0 || n.noted != nil {
		return nil
	}
	doc := text.Doc{text.Line{}}
	if n.level.Try == "" {
		doc = append(doc, text.Linef("Each day you send one mini, a tiny robot, to visit some of the %d seats. "+
			"If it survives, it can blow up any one seat. %s", n.cast.Size, n.news()), n.castTable())
	}
	for _, paragraph := range n.level.Lesson {
		if len(doc) > 1 {
			doc = append(doc, text.Line{})
		}
		doc = append(doc, prose(paragraph))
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
	day := text.Title.Strf("Day %d", len(n.entries)+1)
	if n.rules.Deadline > 0 {
		day.Text += fmt.Sprintf(" of %d", n.rules.Deadline)
	}
	left, died := n.cast.Murderers.Len(), 0
	if n.rules.LogOnly {
		return text.Line{day, text.Str(". The killing goes on.")}
	}
	for _, e := range n.entries {
		if died += e.Died; e.Hit {
			left--
		}
	}
	line := text.Line{day, text.Str(". "), text.Strong.Str(text.Count(left, "murderer") + " left"), text.Str(".")}
	if died > 0 {
		line = append(line, text.Strf(" %s murdered so far.", text.Count(died, "villager")))
	}
	return line
}

// next says what to type. A command comes last, where it is plain to see
// without colour.
func (n *notebook) next() text.Line {
	switch {
	case len(n.entries) == 0 && n.level.Try != "":
		return prosef("Type: `mystery %s`", n.level.Try)
	case len(n.entries) == 0 && n.cast.Elders != 0:
		return prose("Pick your seats. To visit 3 and 4, type: `mystery scan 3-4`")
	case len(n.entries) == 0:
		return prosef("Pick your seats. To visit %d and %d, then blow up %d, type: `mystery scan %[1]d-%[2]d detonate %[3]d`",
			n.cast.Size/2-1, n.cast.Size/2, n.cast.Size/2+1)
	case n.level.Then != "":
		return prose(n.level.Then)
	}
	advice := "Look for bodies, and strike beside them"
	if last := n.entries[len(n.entries)-1]; last.sighting.Wiped != 0 && n.cast.Thieves == 0 {
		return prosef("Found one. Strike from another seat: `mystery scan SEAT detonate %d`", last.Start)
	} else if last.Fate == village.Murdered {
		advice = "Blow up a suspect without visiting it"
	}
	return prose(advice + ": `mystery scan SEATS detonate SEAT`")
}

// otherVerbs points to what the Next line leaves out.
func (n *notebook) otherVerbs() text.Doc {
	row := func(command, help string) []text.Line { return []text.Line{prose(command), {text.Faint.Str(help)}} }
	switch {
	case n.level.Try != "" && len(n.entries) == 0:
		return nil
	case len(n.entries) == 0:
		return text.Doc{text.Table{
			row("`mystery rules`", "program your own minis"),
			row("`mystery level 1`", "learn step by step"),
			row("`mystery hint`", "ask the detective"),
		}, text.Line{}}
	}
	return text.Doc{prose("Also: `mystery submit SEAT PROGRAM`, `mystery note SEAT suspect`, `mystery hint`")}
}

// rulesPage is how to play, with the whole language.
func rulesPage() text.Doc {
	row := func(left, right string) []text.Line { return []text.Line{prose(left), prose(right)} }
	heading := func(s string) text.Line { return text.Line{text.Title.Str(s)} }
	return text.Doc{
		prose("Twelve villagers sit in a row, and two are murderers. Blow up both before everyone else is dead, in as few days as you can."),
		text.Table{
			row("6 normal, `N`", "Nothing special."),
			row("2 strong, `S`", strongRule),
			row("2 afraid, `A`", afraidRule),
			row("2 murderers, `M`", murdererRule+" A coin picks the side, and the row does not wrap round."),
		},
		text.Line{}, heading("A day"),
		prose("You send one mini, a tiny robot, which starts by visiting a seat of your choice. You get its log, its fate, " +
			"whether its blast killed a murderer, and how many died that night, but never who. The dead are harmless."),
		text.Table{
			row("`mystery scan 3-6 detonate 7`", "Visit 3 to 6, then blow up 7."),
			row("`mystery scan 2:1,5:6`", "If 2 is dead, blow up 1. If not, go on: if 5 is dead, blow up 6."),
			row("`mystery submit 1 set 7 detonate`", "Run your own program from seat 1."),
			row("`mystery submit 1`", "Type or paste it over several lines."),
		},
		text.Line{}, heading("Programs"),
		prose("A mini has one register, which holds 0 to 255 and starts at 0. It has 10,000 steps."),
		text.Table{
			row("`set 5`, `incr`, `decr`", "Change the register."),
			row("`visit`", "Go to the seat in the register."),
			row("`detonate`", "Blow up the seat in the register, from anywhere. This ends the mini."),
			row("`post register`", "Write the register in the log."),
			row("`post flare`", "Write a flare in the log."),
			row("`if alive { ... }`", "If the villager here is alive."),
			row("`if dead { ... }`", "If the villager here is dead."),
			row("`if eq 5 { ... }`", "If the register is 5."),
			row("`repeat { ... }`", "Go round, up to 255 times."),
			row("`break`", "Leave the loop, or end the program."),
		},
		prose("Try things for free with `mystery check` and `mystery test`, or learn step by step from `mystery level 1`."),
		text.Line{}, heading("The idea"),
		prose("There are 66 pairs of suspects, and every report rules some out. Even a wiped log is news. " +
			"The dead lie in unbroken rows beside their murderers, so a mini that finds a body can strike the same day."),
	}
}
