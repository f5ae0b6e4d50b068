package detective

import (
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
)

// A Plan is the detective's move: call at some seats in turn, and detonate on
// finding a body or after the last. A body lies next to its murderer, so the
// mini can act on it the same day.
type Plan struct {
	Calls  []Call
	Target int // to detonate after the last call; 0 to come home
}

// A Call is one seat on a plan's way.
type Call struct {
	Seat   int
	Look   bool // stop here if the villager is dead
	Target int  // and detonate this; 0 to come home
}

// Start returns the seat that the mini is sent from.
func (p Plan) Start() int { return p.Calls[0].Seat }

// Program writes the plan so that its log tells where the mini stopped.
func (p Plan) Program() lang.Program {
	var program lang.Program
	for i, call := range p.Calls {
		if i > 0 {
			program = append(program, set(call.Seat), lang.Instruction{Op: lang.PostRegister}, lang.Instruction{Op: lang.Visit})
		}
		if call.Look {
			program = append(program, lang.Instruction{Op: lang.IfDead, Body: finish(call.Target)})
		}
	}
	if p.Calls[len(p.Calls)-1].Look || p.Target == 0 {
		program = append(program, lang.Instruction{Op: lang.PostFlare})
	}
	if p.Target == 0 {
		return program
	}
	return append(program, finish(p.Target)...)
}

func set(seat int) lang.Instruction { return lang.Instruction{Op: lang.Set, Number: uint8(seat)} }

func finish(target int) lang.Program {
	if target == 0 {
		return lang.Program{{Op: lang.Break}}
	}
	return lang.Program{set(target), {Op: lang.Detonate}}
}

// String returns the plan in words, as part of a sentence.
func (p Plan) String() string {
	last := func(target int) string {
		if target == 0 {
			return "come home"
		}
		return fmt.Sprintf("detonate %d", target)
	}
	var parts []string
	verb := "start at"
	for _, call := range p.Calls {
		part := fmt.Sprintf("%s %d", verb, call.Seat)
		if call.Look {
			part += " (if dead, " + last(call.Target) + ")"
		}
		parts, verb = append(parts, part), "visit"
	}
	return strings.Join(parts, ", ") + ", then " + last(p.Target)
}
