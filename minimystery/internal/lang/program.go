// Package lang reads, prints and checks the programs that minis run.
package lang

import (
	"slices"
	"strconv"
	"strings"
)

// The limits of the language.
const (
	MaxBytes = 16 << 10 // of source text
	MaxDepth = 16       // of nested blocks
)

// A Program is instructions in order: a whole program, or the inside of a block.
type Program []Instruction

// An Instruction is one thing for a mini to do.
type Instruction struct {
	Op     Op
	Number uint8   // of Set and IfEq
	Body   Program // of Repeat and the ifs
}

// An Op is a kind of instruction.
type Op uint8

// The instructions. Those from Repeat on have a block.
const (
	PostRegister Op = iota
	PostFlare
	Visit
	Detonate
	Incr
	Decr
	Set
	Break
	Repeat
	IfAlive
	IfDead
	IfEq
)

// HasBlock reports whether the instruction is followed by braces.
func (o Op) HasBlock() bool { return o >= Repeat }

// HasNumber reports whether the instruction takes a number.
func (o Op) HasNumber() bool { return o == Set || o == IfEq }

// String returns the instruction's keywords.
func (o Op) String() string {
	return [...]string{
		"post register", "post flare", "visit", "detonate", "incr", "decr",
		"set", "break", "repeat", "if alive", "if dead", "if eq",
	}[o]
}

// Head returns the instruction without its block.
func (in Instruction) Head() string {
	if in.Op.HasNumber() {
		return in.Op.String() + " " + strconv.Itoa(int(in.Number))
	}
	return in.Op.String()
}

// String returns the program on one line.
func (p Program) String() string {
	var words []string
	for _, line := range p.Lines() {
		words = append(words, strings.TrimLeft(line, " "))
	}
	return strings.Join(words, " ")
}

// Lines returns the program with one instruction a line and blocks indented.
func (p Program) Lines() []string { return p.appendLines(nil, "") }

func (p Program) appendLines(lines []string, indent string) []string {
	for _, in := range p {
		if !in.Op.HasBlock() {
			lines = append(lines, indent+in.Head())
			continue
		}
		lines = append(lines, indent+in.Head()+" {")
		lines = append(in.Body.appendLines(lines, indent+"  "), indent+"}")
	}
	return lines
}

// Uses reports whether op appears anywhere in the program.
func (p Program) Uses(op Op) bool {
	for _, in := range p {
		if in.Op == op || in.Body.Uses(op) {
			return true
		}
	}
	return false
}

// Index returns how many instructions are written before one of the program's own, or -1.
func (p Program) Index(in *Instruction) int { return slices.Index(p.appendAll(nil), in) }

func (p Program) appendAll(all []*Instruction) []*Instruction {
	for i := range p {
		all = p[i].Body.appendAll(append(all, &p[i]))
	}
	return all
}

// SplitLines splits source text at every kind of line end.
func SplitLines(source string) []string {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(source, "\r", "\n"), "\n")
}
