package soldiers

import (
	"context"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) View(context.Context, int) (game.View, error) {
	size := text.Count(m.army.Len(), "soldier")
	v := game.View{
		Goal:    text.Linef("Place a small army behind the line, then leapfrog to %s.", m.target()),
		Score:   m.army.Len(),
		Summary: "with " + size,
		Share:   text.Doc{text.Linef("%s, %s", size, text.Count(len(m.jumps), "jump"))},
	}
	if m.report != "" {
		v.Report = text.Doc{text.Linef("%s", m.report)}
	}
	if m.won() {
		v.Board, v.Outcome = text.Doc{m.drawing(nil)}, game.Won
		return v, nil
	}
	legal := m.Jumps(m.now)
	v.Board = text.Doc{m.drawing(legal)}
	if len(legal) > 0 {
		v.Board = append(v.Board, listJumps(legal))
	}
	v.Status, v.Next = m.guide(legal)
	return v, nil
}

func (m *match) target() string {
	if m.Flags.Len() > 1 {
		return "any flag"
	}
	return "the flag on " + sayCells(m.Flags)
}

// guide says how things stand, and what to type next.
func (m *match) guide(legal []field.Jump) (status, next text.Line) {
	place, jump := text.Usage("soldiers place", "CELLS"), text.Usage("soldiers jump", "FROM-TO")
	regroup := text.Cmd("soldiers regroup")
	placed := text.Linef("%s placed.", text.Count(m.army.Len(), "soldier"))
	left := fmt.Sprintf("%d of %s left", m.now.Len(), text.Count(m.army.Len(), "soldier"))
	switch {
	case len(m.jumps) == 0 && len(legal) == 0:
		return placed, text.Line{text.Str("Type "), place, text.Str(", such as c1 c2, or b1-d2 for a block.")}
	case len(m.jumps) == 0:
		return placed, text.Line{
			text.Str("Type "), jump, text.Str(" to set off, or "),
			place, text.Str(" or "), text.Usage("soldiers remove", "CELLS"), text.Str("."),
		}
	case len(legal) == 0:
		return text.Line{text.Near.Strf("%s, and no jump to make.", left)},
			text.Line{text.Str("Type "), regroup, text.Str(" to get your army back, or "), text.Cmd("soldiers undo"), text.Str(".")}
	default:
		return text.Linef("%s.", left), text.Line{text.Str("Type "), jump, text.Str(", or "), regroup, text.Str(" to get your army back.")}
	}
}

// listJumps offers each legal jump, those that land furthest forward first.
func listJumps(legal []field.Jump) text.Line {
	legal = slices.Clone(legal)
	slices.SortStableFunc(legal, func(a, b field.Jump) int { return b.To.Row() - a.To.Row() })
	line := text.Line{text.Faint.Str("Jumps:")}
	for _, jump := range legal {
		line = append(line, text.Str(" "), text.Span{Text: jump.String(), Role: text.Code, Command: jumpCommand(jump)})
	}
	return line
}
