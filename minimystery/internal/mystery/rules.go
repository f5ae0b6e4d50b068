package mystery

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

func heading(s string) text.Line { return text.Line{text.Title.Str(s)} }

func (c command) row(left, right string) []text.Line {
	return []text.Line{c.prose(left), c.prose(right)}
}

// rulesPage is how to play, with the whole language.
func (c command) rulesPage() text.Doc {
	if c == whodunit {
		return slices.Concat(c.casesPage(), c.programsPage(), text.Doc{
			c.prose("Try things for free with `$ check` and `$ test`. Meet each kind from `$ level 1`. " +
				"Mini Mystery's levels teach the language."),
			text.Line{}, heading("The idea"),
			c.prose("No one opening serves every day, so read the briefing. " +
				"Ask what this cast lets a mini learn, and whether it can act on that the same day."),
		})
	}
	return slices.Concat(text.Doc{
		c.prose("Twelve villagers sit in a row, and two are murderers. " +
			"Blow up both before everyone else is dead, in as few days as you can."),
		text.Table{
			c.row("6 normal, `N`", "Nothing special."),
			c.row("2 strong, `S`", strongRule),
			c.row("2 afraid, `A`", afraidRule),
			c.row("2 murderers, `M`", murdererRule+" A coin picks the side, and the row does not wrap round."),
		},
	}, c.programsPage(), text.Doc{
		c.prose("Try things for free with `$ check` and `$ test`, or learn step by step from `$ level 1`."),
		text.Line{}, heading("The idea"),
		c.prose("There are 66 pairs of suspects, and every report rules some out. Even a wiped log is news. " +
			"The dead lie in unbroken rows beside their murderers, so a mini that finds a body can strike the same day."),
	})
}

// casesPage lists all that one of Whodunit's cases can hold.
func (c command) casesPage() text.Doc {
	table := text.Table{c.row("normal, `N`", "Nothing special.")}
	for _, k := range kinds() {
		table = append(table, c.row(village.KindName(k.letter)+", `"+string(k.letter)+"`", k.rule))
	}
	return text.Doc{
		c.prose("Each day brings a different case: gentle on Monday, and hard by Saturday. " +
			"Blow up all its murderers in as few days as you can. " +
			"A case has a few of these kinds, and `$ briefing` says which."),
		table,
		c.prose("A case may also have a round table, a short fuse on a mini's steps, or a log with little room."),
	}
}

func (c command) programsPage() text.Doc {
	row := c.row
	return text.Doc{
		text.Line{}, heading("A day"),
		c.prose("You send one mini, a tiny robot, which starts by visiting a seat of your choice. You get its log, its fate, " +
			"whether its blast killed a murderer, and how many died that night, but never who. The dead are harmless."),
		text.Table{
			row("`$ scan 3-6 detonate 7`", "Visit 3 to 6, then blow up 7."),
			row("`$ scan 2:1,5:6`", "If 2 is dead, blow up 1. If not, go on: if 5 is dead, blow up 6."),
			row("`$ submit 1 set 7 detonate`", "Run your own program from seat 1."),
			row("`$ submit 1`", "Type or paste it over several lines."),
			row("`$ save NAME PROGRAM`", "Keep a program, to send by name. `$ programs` lists yours."),
		},
		text.Line{}, heading("Programs"),
		c.prose("A mini has one register, which holds 0 to 255 and starts at 0. It has 10,000 steps."),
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
	}
}
