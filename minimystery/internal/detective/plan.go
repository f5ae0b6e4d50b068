package detective

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
)

// Pointed is the target of a blast that goes where a tinkerer has pointed.
const Pointed = -1

// A Plan is the detective's move: call at some seats in turn, and detonate on
// finding a body or after the last. A body lies next to its murderer, so the
// mini can act on it the same day.
type Plan struct {
	Calls  []Call
	Target int // to detonate after the last call; 0 to come home
	// Lean posts only where a look stops the mini, to spare steps and the log.
	Lean bool
}

// A Call is one seat on a plan's way.
type Call struct {
	Seat   int
	Follow bool // if a tinkerer is here, detonate where they point
	Look   bool // stop here if the villager is dead
	Target int  // and detonate this; 0 to come home
}

// Start returns the seat that the mini is sent from.
func (p Plan) Start() int { return p.Calls[0].Seat }

// Program writes the plan so that its log tells where the mini stopped.
func (p Plan) Program() lang.Program {
	program := p.from(0, false)
	if slices.ContainsFunc(p.Calls, func(c Call) bool { return c.Follow }) {
		program = append(program, finish(Pointed)...)
	}
	return program
}

// from writes what follows the arrival at a call. After a call that may meet a
// tinkerer the rest is a block, which a changed register skips.
func (p Plan) from(i int, inBlock bool) (program lang.Program) {
	call, post := p.Calls[i], lang.Instruction{Op: lang.PostRegister}
	inBlock = inBlock || call.Follow
	if call.Look {
		body := finish(call.Target)
		if p.Lean {
			body = slices.Insert(body, 0, post)
		}
		program = append(program, lang.Instruction{Op: lang.IfDead, Body: body})
	}
	if i+1 < len(p.Calls) {
		program = append(program, set(p.Calls[i+1].Seat))
		if !p.Lean {
			program = append(program, post)
		}
		program = append(append(program, lang.Instruction{Op: lang.Visit}), p.from(i+1, inBlock)...)
	} else {
		if !p.Lean && (call.Look || call.Follow || p.Target == 0) || p.Target == 0 && len(p.Calls) == 1 && !call.Look {
			program = append(program, lang.Instruction{Op: lang.PostFlare})
		}
		if p.Target != 0 || inBlock {
			program = append(program, finish(p.Target)...)
		}
	}
	if !call.Follow {
		return program
	}
	unchanged := lang.Instruction{Op: lang.IfEq, Body: program}
	if i > 0 { // the first visit does not set the register
		unchanged.Number = uint8(call.Seat)
	}
	return lang.Program{unchanged}
}

func set(seat int) lang.Instruction { return lang.Instruction{Op: lang.Set, Number: uint8(seat)} }

func finish(target int) lang.Program {
	switch target {
	case 0:
		return lang.Program{{Op: lang.Break}}
	case Pointed:
		return lang.Program{{Op: lang.PostRegister}, {Op: lang.Detonate}}
	}
	return lang.Program{set(target), {Op: lang.Detonate}}
}

// mostSteps returns the length of the longest way through a plan's program, if
// whatever is left after a block ends with tail more.
func mostSteps(program lang.Program, tail int) int {
	for i, in := range program {
		switch {
		case in.Op == lang.Detonate, in.Op == lang.Break:
			return i + 1
		case in.Op.HasBlock():
			rest := mostSteps(program[i+1:], tail)
			return i + 1 + max(mostSteps(in.Body, rest), rest)
		}
	}
	return len(program) + tail
}

// highest returns the highest seat that the plan names.
func (p Plan) highest() int {
	seat := p.Target
	for _, call := range p.Calls {
		seat = max(seat, call.Seat, call.Target)
	}
	return seat
}

// moved returns the same plan on other seats.
func (p Plan) moved(to func(seat int) int) Plan {
	target := func(seat int) int {
		if seat < 1 {
			return seat
		}
		return to(seat)
	}
	p.Calls, p.Target = slices.Clone(p.Calls), target(p.Target)
	for i, call := range p.Calls {
		p.Calls[i].Seat, p.Calls[i].Target = to(call.Seat), target(call.Target)
	}
	return p
}

// String returns the plan in words, as part of a sentence.
func (p Plan) String() string {
	last := func(target int) string {
		switch target {
		case 0:
			return "come home"
		case Pointed:
			return "detonate where the tinkerer points"
		}
		return fmt.Sprintf("detonate %d", target)
	}
	var parts []string
	verb, follow := "start at", ""
	for _, call := range p.Calls {
		part := fmt.Sprintf("%s %d", verb, call.Seat)
		if call.Look {
			part += " (if dead, " + last(call.Target) + ")"
		}
		parts, verb = append(parts, part), "visit"
		if call.Follow {
			follow = ", but on meeting a tinkerer detonate where they point"
		}
	}
	return strings.Join(parts, ", ") + ", then " + last(p.Target) + follow
}
