package mystery

import (
	"context"
	"strconv"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// Controls implements [game.Controller]. A seat's key has the colour of its tile.
func (n *notebook) Controls(context.Context, int) (text.Doc, error) {
	seats := make([]text.Span, n.cast.Size)
	for i, r := range n.records {
		seats[i] = text.Span{Text: strconv.Itoa(i + 1), Role: r.role}
		if r.meaning != "" {
			seats[i].Spoken = seats[i].Text + ", " + r.meaning
		}
	}
	var marks []text.Span
	for _, note := range []string{"suspect", "murderer", "innocent", "afraid", "strong", "dead"} {
		mark, _ := noteMark(note)
		marks = append(marks, mark.Role.Str(note))
	}
	form := func(label, verb string, fields ...text.Field) text.Form {
		return text.Form{Label: label, Command: string(n.command) + " " + verb, Fields: fields}
	}
	start := text.Field{Label: "Start at", Choices: seats, Least: 1}
	return append(n.guide(),
		form("Scan", "scan",
			text.Field{Label: "Visit, in order", Choices: seats, Least: 1, Most: len(seats)},
			text.Field{Label: "Then blow up (optional)", Prefix: "detonate", Choices: seats}),
		form("Blast", "scan", start, text.Field{Label: "Blow up", Prefix: "detonate", Choices: seats, Least: 1}),
		form("Note", "note",
			text.Field{Label: "Seats", Choices: seats, Least: 1, Most: len(seats)},
			text.Field{Label: "Mark (none rubs out)", Choices: marks}),
		form("Program", "submit", start),
	), nil
}

// guide is [notebook.next] for someone who taps.
func (n *notebook) guide() text.Doc {
	caption := func(words string) text.Line { return text.Line{text.Faint.Str(words)} }
	switch {
	case len(n.entries) == 0 && n.level.Try != "":
		example := n.link(n.level.Try)
		example.Text = n.level.Try
		return text.Doc{caption("Tap the example, and then Send."), text.Line{example}}
	case len(n.entries) == 0:
		return text.Doc{caption("Tap Scan, and pick the seats to visit.")}
	case n.level.Then != "":
		return text.Doc{caption("Sure of a seat? Tap Blast, and start at another.")}
	}
	switch last := &n.entries[len(n.entries)-1]; {
	case last.sighting.Wiped != 0 && n.cast.Thieves == 0:
		return text.Doc{caption("Found one. Tap Blast, and start at another seat.")}
	case last.Fate == village.Murdered:
		return text.Doc{caption("Tap Blast to hit a suspect without visiting it.")}
	}
	return text.Doc{caption("Tap Scan to find bodies, and Blast beside them.")}
}
