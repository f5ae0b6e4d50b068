package soldiers

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

// A match is never lost: an army that is stuck can always regroup.
type match struct {
	field.Field
	shipped []field.Plan // nil if another pack dealt the puzzle
	army    field.Set    // as it was placed
	now     field.Set
	jumps   []field.Jump
	report  string
}

func (m *match) won() bool { return m.now.Common(m.Flags).Len() > 0 }

func (m *match) Play(_ context.Context, move game.Move) error {
	switch move.Verb {
	case "place":
		return m.place(move.Args)
	case "remove":
		return m.remove(move.Args)
	case "jump":
		return m.jump(move.Args)
	case "regroup":
		return m.regroup(move.Args)
	default:
		return fmt.Errorf("soldiers has no verb %q", move.Verb)
	}
}

// deploy stands an army behind the line, with no jump made.
func (m *match) deploy(army field.Set, report string) {
	m.army, m.now, m.jumps, m.report = army, army, nil, report
}

// campCells reads the cells for a change to the army.
func (m *match) campCells(verb, args string) (field.Set, error) {
	if len(m.jumps) > 0 {
		return field.Set{}, text.Refuse(text.Str("Your army has set off. To change it, first "),
			text.Cmd("soldiers regroup"), text.Str("."))
	}
	return parseCamp(m.Field, verb, args)
}

func (m *match) place(args string) error {
	cells, err := m.campCells("place", args)
	if err != nil {
		return err
	}
	if cells.Within(m.army) {
		return text.Refusef("You have already filled %s.", sayCells(cells))
	}
	m.deploy(m.army.Union(cells), "Placed "+sayCells(cells.Minus(m.army))+".")
	return nil
}

func (m *match) remove(args string) error {
	cells, err := m.campCells("remove", args)
	if err != nil {
		return err
	}
	if cells.Common(m.army).Len() == 0 {
		return text.Refusef("You have no soldier on %s.", sayCells(cells))
	}
	m.deploy(m.army.Minus(cells), "Removed "+sayCells(cells.Common(m.army))+".")
	return nil
}

func (m *match) jump(args string) error {
	jumps, err := parseJumps(m.Field, m.now, args)
	if err != nil {
		return err
	}
	for _, jump := range jumps {
		m.now = m.now.Flip(jump)
	}
	m.jumps = append(m.jumps, jumps...)
	last := jumps[len(jumps)-1]
	m.report = fmt.Sprintf("From %s over %s to %s.", last.From, last.Over(), last.To)
	if len(jumps) > 1 {
		m.report = fmt.Sprintf("%d jumps, the last from %s to %s.", len(jumps), last.From, last.To)
	}
	if m.won() {
		m.report += " The flag is yours!"
	}
	return nil
}

func (m *match) regroup(args string) error {
	if args != "" {
		return text.Refuse(text.Example("soldiers regroup"), text.Str(" takes back every jump, and needs nothing after it."))
	}
	if len(m.jumps) == 0 {
		return text.Refusef("No one has jumped yet.")
	}
	m.deploy(m.army, "Your army is back as you placed it.")
	return nil
}
