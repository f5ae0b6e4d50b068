package mystery

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	testExample   = "`$ test NNSNMANNSAMN 1 set 5 detonate`"
	longestTrace  = 100 // instructions
	longestFormat = 400 // lines
	mostWarnings  = 20
)

// Answer implements [game.Answerer], for the verbs that need no game.
func (Game) Answer(_ context.Context, question game.Move) (text.Doc, error) {
	if question.Verb == "check" {
		return check(question.Body)
	}
	return mystery.test(question.Args, question.Body, question.Verb == "trace")
}

// check formats a program and lists its likely slips.
func check(source string) (text.Doc, error) {
	program, err := Compile(source)
	if err != nil {
		return nil, err
	}
	var doc text.Doc
	lines := program.Lines()
	for i, line := range lines[:min(len(lines), longestFormat)] {
		doc = append(doc, text.Line{text.Faint.Strf("%3d  ", i+1), text.Code.Str(line)})
	}
	if more := len(lines) - longestFormat; more > 0 {
		doc = append(doc, text.Line{text.Faint.Strf("... and %s.", text.Count(more, "more line"))})
	}
	warnings := program.Lint(len(village.DailyCast))
	for _, w := range warnings[:min(len(warnings), mostWarnings)] {
		if w.Line > 0 {
			w.Text = fmt.Sprintf("line %d: %s", w.Line, w.Text)
		}
		doc = append(doc, text.Line{text.Near.Str("Warning:"), text.Str(" " + w.Text)})
	}
	if more := len(warnings) - mostWarnings; more > 0 {
		doc = append(doc, text.Linef("... and %s.", text.Count(more, "more warning")))
	} else if len(warnings) == 0 {
		doc = append(doc, text.Line{text.Good.Str("No slips found.")})
	}
	return doc, nil
}

// test runs a program on a village that the player spells out.
func (c command) test(args, source string, traced bool) (text.Doc, error) {
	written, seat := text.Cut(args)
	v, err := village.Parse(written)
	if err != nil {
		return nil, text.Refusal{
			text.Line{text.Str("That is not a village: "), text.Quote.Str(err.Error() + ".")},
			c.prose("Write a letter for each seat, usually 12: N normal, S strong, A afraid, M murderer " +
				"(or E elder, T thief, W witness), in lower case for the dead. For example, " + testExample + "."),
		}
	}
	start, err := c.parseSeat(seat, v.Size, testExample)
	if err != nil {
		return nil, err
	}
	program, err := Compile(source)
	if err != nil {
		return nil, err
	}
	var doc text.Doc
	if usual := len(village.DailyCast); v.Size != usual {
		doc = append(doc, text.Line{text.Faint.Strf("This village has %d seats; the daily one has %d.", v.Size, usual)})
	}
	var mini village.Mini
	var steps []village.Step
	if traced {
		mini.Trace = func(step village.Step) { steps = append(steps, step) }
	}
	if mini.Run(program, v.Scene(), start); traced {
		doc = append(doc, trace(v, start, steps)...)
	}
	v.Blast(mini.Target)
	pointer := c.prose("in a game, `$ log` has them all")
	doc = append(doc, logLine(mini.Log, shortLog, pointer), fateLine(mini.Fate, wiperIn(v)), villageLine(v))
	if !traced {
		doc = append(doc, c.prose("To watch each step, use `trace` in place of `test`."))
	}
	return doc, nil
}

// trace lists the first instructions of a run, with what each one met.
func trace(v village.Village, start int, steps []village.Step) text.Doc {
	table := text.Table{{nil, {text.Str("start")}, {text.Str(whoIsAt(v, start))}}}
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
	case lang.Visit, lang.Detonate:
		return whoIsAt(v, register)
	case lang.Incr:
		return fmt.Sprintf("register %d", register+1)
	case lang.Decr:
		return fmt.Sprintf("register %d", register-1)
	case lang.Set:
		return fmt.Sprintf("register %d", in.Number)
	case lang.IfAlive, lang.IfDead:
		return answer(v.Dead.Has(step.Seat) == (in.Op == lang.IfDead))
	case lang.IfEq:
		return answer(step.Register == in.Number)
	}
	return ""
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
