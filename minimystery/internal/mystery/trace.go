package mystery

import (
	"fmt"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// trace lists the first instructions of a run, with what each one met.
func trace(v village.Village, start int, steps []village.Step) text.Doc {
	table := text.Table{{nil, {text.Str("start")}, {text.Str(welcome(v, start))}}}
	for i, step := range steps[:min(len(steps), longestTrace)] {
		table = append(table, []text.Line{
			{text.Faint.Strf("%d", i+1)}, {text.Code.Str(step.Instruction.Head())}, {text.Str(effect(v, step))},
		})
	}
	if more := len(steps) - longestTrace; more > 0 {
		return text.Doc{table, text.Line{text.Faint.Strf("... and %s.", text.Count(more, "more instruction"))}}
	}
	return text.Doc{table}
}

func effect(v village.Village, step village.Step) string {
	register := int(step.Register)
	answer := func(yes bool) string {
		if yes {
			return "yes"
		}
		return "no"
	}
	switch in := step.Instruction; in.Op {
	case lang.PostRegister:
		return fmt.Sprintf("logs %d", register)
	case lang.Visit:
		return welcome(v, register)
	case lang.Detonate:
		return whoIsAt(v, register)
	case lang.Incr:
		return fmt.Sprintf("register %d", register+1)
	case lang.Decr:
		return fmt.Sprintf("register %d", register-1)
	case lang.Set:
		return fmt.Sprintf("register %d", in.Number)
	case lang.IfAlive, lang.IfDead:
		return answer(v.Scene().Dead.Has(step.Seat) == (in.Op == lang.IfDead))
	case lang.IfEq:
		return answer(step.Register == in.Number)
	}
	return ""
}

// welcome says whom a mini meets in a seat, and what they do.
func welcome(v village.Village, seat int) string {
	if deed := reactionAt(v, seat); deed != "" {
		return whoIsAt(v, seat) + ", " + deed
	}
	return whoIsAt(v, seat)
}

func whoIsAt(v village.Village, seat int) string {
	switch {
	case seat < 1 || seat > v.Size:
		return fmt.Sprintf("no seat %d", seat)
	case v.Dead.Has(seat):
		return fmt.Sprintf("%d: dead", seat)
	}
	return fmt.Sprintf("%d: %s", seat, kindTile(v, seat).meaning)
}
