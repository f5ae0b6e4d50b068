package lang

import "fmt"

// A Warning is a likely slip in a program that parses.
type Warning struct {
	Line int // in [Program.Lines], from 1; 0 for the program as a whole
	Text string
}

// Lint looks for slips, in a village of the given number of seats. It follows
// every value that the register can hold, so it warns only of what is certain
// to go wrong once the mini gets there. Where it may be tinkered with, any
// visit can leave any seat in the register.
func (p Program) Lint(seats int, tinkered bool) []Warning {
	l := linter{seats: seats, reached: map[*Instruction]values{}}
	for seat := 1; seat <= seats; seat++ {
		l.inVillage = l.inVillage.or(only(uint8(seat)))
	}
	if tinkered {
		l.pointers = l.inVillage
	}
	l.flow(p, only(0).or(l.pointers))
	l.check(p)
	if !p.Uses(PostRegister) && !p.Uses(PostFlare) && !p.Uses(Detonate) {
		l.warnings = append(l.warnings, Warning{Text: `Nothing is posted or detonated, so the mini will have little to tell.`})
	}
	return l.warnings
}

type linter struct {
	seats     int
	inVillage values
	pointers  values                  // what a visit can put in the register
	reached   map[*Instruction]values // what the register can hold on reaching each
	line      int
	warnings  []Warning
}

// flow follows register values through a block, and returns those that reach
// its end and those that leave by a break. An instruction is given each value
// only once, which bounds the work however loops nest.
func (l *linter) flow(block Program, v values) (end, broke values) {
	for i := range block {
		in := &block[i]
		v = v.without(l.reached[in])
		if v.empty() {
			break
		}
		l.reached[in] = l.reached[in].or(v)
		switch in.Op {
		case Set:
			v = only(in.Number)
		case Incr:
			v = v.plusOne()
		case Decr:
			v = v.minusOne()
		case Visit:
			v = v.or(l.pointers)
		case Detonate:
			v = values{}
		case Break:
			v, broke = values{}, broke.or(v)
		case Repeat:
			v = l.loop(in.Body, v)
		case IfAlive, IfDead, IfEq:
			enter, skip := v, v
			if in.Op == IfEq {
				enter, skip = v.and(only(in.Number)), v.without(only(in.Number))
			}
			out, left := l.flow(in.Body, enter)
			v, broke = skip.or(out), broke.or(left)
		}
	}
	return v, broke
}

// loop returns the values that can leave a repeat. Any pass may be the last.
func (l *linter) loop(body Program, v values) (out values) {
	if len(body) == 0 {
		return v
	}
	for !v.empty() {
		var broke values
		v, broke = l.flow(body, v)
		out = out.or(v).or(broke)
	}
	return out
}

// check warns about each instruction of a block that the mini can enter.
func (l *linter) check(block Program) {
	for i := range block {
		in := &block[i]
		v := l.reached[in]
		if v.empty() {
			l.warnings = append(l.warnings, Warning{l.line + 1, fmt.Sprintf("%q can never be reached.", in.Head())})
			l.line += len(block[i:].Lines())
			return
		}
		l.line++
		if slip := l.slip(in, v); slip != "" {
			l.warnings = append(l.warnings, Warning{l.line, slip})
		}
		if in.Op.HasBlock() {
			l.check(in.Body)
			l.line++
		}
	}
}

func (l *linter) slip(in *Instruction, v values) string {
	aims := in.Op == Visit || in.Op == Detonate
	result := "the mini would get lost"
	if in.Op == Detonate {
		result = "the blast would hit nobody"
	}
	switch {
	case aims && v.is(0):
		return fmt.Sprintf(`%q while the register is still 0: %s. Put "set SEAT" before it.`, in.Head(), result)
	case aims && v.and(l.inVillage).empty():
		return fmt.Sprintf("%q with the register outside 1 to %d: in a village of %[2]d, %s.", in.Head(), l.seats, result)
	case in.Op == Decr && v.is(0):
		return `"decr" while the register is 0 destroys the mini.`
	case in.Op == Incr && v.is(255):
		return `"incr" while the register is 255 destroys the mini.`
	case in.Op.HasBlock() && len(in.Body) == 0:
		return fmt.Sprintf("%q has an empty block.", in.Head())
	case in.Op == Repeat && !in.Body.Uses(Break) && !in.Body.Uses(Detonate):
		return `"repeat" has no "break", so it goes round 255 times or until the mini is destroyed.`
	}
	return ""
}
