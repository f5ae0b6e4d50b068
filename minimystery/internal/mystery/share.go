package mystery

import (
	"slices"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	marksInRow = 13
	otherMark  = "-"
)

// A dayMark stands for a day in the share grid. It never tells a seat.
type dayMark struct {
	emoji, plain string
	role         text.Role
	meaning      string
}

func (m dayMark) span() text.Span { return text.Span{Text: m.emoji, Plain: m.plain, Role: m.role} }

func markOf(fate village.Fate, hit bool) dayMark {
	switch {
	case hit:
		return dayMark{"🟩", "#", text.Good, "murderer killed"}
	case fate == village.Detonated:
		return dayMark{"🟧", "x", text.Near, "blast missed"}
	case fate == village.Finished:
		return dayMark{"🟦", ".", text.Cool, "came home"}
	case fate == village.Murdered:
		return dayMark{"🟥", "?", text.Bad, "log wiped"}
	case fate == village.Scared:
		return dayMark{"🟨", "!", text.Near, "scared off"}
	}
	return dayMark{"⬜", otherMark, text.Faint, "other"}
}

// share draws one mark a day, over a legend of those that were used.
func share(days []village.Secret) text.Doc {
	if len(days) == 0 {
		return text.Doc{text.Linef("No mini was sent.")}
	}
	var marks, used []dayMark
	var meanings []string
	for _, day := range days {
		m := markOf(day.Fate, day.Blasted&day.Dusk.Murderers != 0)
		marks, meanings = append(marks, m), append(meanings, m.meaning)
		if !slices.Contains(used, m) {
			used = append(used, m)
		}
	}
	pic := text.Picture{Spoken: []string{"Day by day: " + text.List(meanings, "and") + "."}}
	for row := range slices.Chunk(marks, marksInRow) {
		var line text.Line
		for _, m := range row {
			line = append(line, m.span(), text.Str(" "))
		}
		pic.Rows = append(pic.Rows, line[:len(line)-1])
	}
	for pair := range slices.Chunk(used, 2) {
		line := text.Line{pair[0].span(), text.Faint.Str(" " + pair[0].meaning)}
		if len(pair) > 1 {
			line = append(line, text.Str("  "), pair[1].span(), text.Faint.Str(" "+pair[1].meaning))
		}
		pic.Rows = append(pic.Rows, line)
	}
	return text.Doc{pic}
}
