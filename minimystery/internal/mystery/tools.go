package mystery

import (
	"cmp"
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

// A testBench is where programs are tried for free. It has the cast of the
// player's open attempt, or one of no size.
type testBench struct {
	command
	cast village.Village
}

func (b testBench) answer(question game.Move) (text.Doc, error) {
	switch question.Verb {
	case "check":
		return b.check(question.Body)
	case "step":
		return b.step(question.Args, question.Body)
	}
	return b.test(question.Args, question.Body, question.Verb == "trace")
}

// seats is the size of village that a program is taken to be for.
func (b testBench) seats() int {
	if b.command == whodunit {
		return cmp.Or(b.cast.Size, village.MaxSeats)
	}
	return cmp.Or(b.cast.Size, len(village.DailyCast))
}

// check formats a program and lists its likely slips.
func (b testBench) check(source string) (text.Doc, error) {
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
	warnings := program.Lint(b.seats(), b.cast.Tinkerers != 0 || b.command == whodunit && b.cast.Size == 0)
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

// setUp reads the village that the player spells out, the starting seat and the program.
func (b testBench) setUp(args, source string) (v village.Village, start int, program lang.Program, err error) {
	written, seat := text.Cut(args)
	v, err = village.Parse(written)
	if err != nil {
		return v, 0, nil, text.Refusal{
			text.Line{text.Str("That is not a village: "), text.Quote.Str(err.Error() + ".")},
			b.prose("Write a letter for each seat, usually 12: N normal, S strong, A afraid, M murderer " +
				"(or E elder, T thief, W witness" + b.otherLetters() + "), in lower case for the dead. For example, " + testExample + "."),
		}
	}
	v.Twists = b.cast.Twists
	start, err = b.parseSeat(seat, v.Size, testExample)
	if err == nil {
		program, err = Compile(source)
	}
	return v, start, program, err
}

// test runs a program to its end.
func (b testBench) test(args, source string, traced bool) (text.Doc, error) {
	v, start, program, err := b.setUp(args, source)
	if err != nil {
		return nil, err
	}
	var doc text.Doc
	if v.Twists != (village.Twists{}) {
		doc = append(doc, text.Line{text.Faint.Strf("As in your case: %s.", names(twists(v.Twists, v.Size)))})
	}
	if usual := len(village.DailyCast); b.command == mystery && v.Size != usual && v.Size != b.cast.Size {
		doc = append(doc, text.Line{text.Faint.Strf("This village has %d seats; the daily one has %d.", v.Size, usual)})
	}
	var mini village.Mini
	var steps []village.Step
	if traced {
		mini.Trace = func(step village.Step) { steps = append(steps, step) }
	}
	mini.Run(program, v.Scene(), start)
	if traced {
		doc = append(doc, trace(v, start, steps)...)
	}
	blasted := v.Blast(mini.Target)
	pointer := b.prose("in a game, `$ log` has them all")
	doc = append(doc, logLine(mini.Log, shortLog, pointer), fateLine(mini.Fate, v), villageLine(v))
	if blasted != 0 && !blasted.Has(mini.Target) {
		doc = append(doc, text.Linef("The bodyguard at %d took the blast that was meant for %d.", blasted.First(), mini.Target))
	}
	if b.command == whodunit && v.Ending(blasted) == village.Unsolved {
		doc = append(doc, forecast(v)...)
	}
	if !traced {
		doc = append(doc, b.prose("To watch each step, use `trace` in place of `test`."))
	}
	return doc, nil
}

func (b testBench) otherLetters() string {
	if b.command != whodunit {
		return ""
	}
	return ", P possum, C accomplice, D doctor, B bodyguard, G gossip, K tinkerer"
}

// forecast shows the kinds that matter only after dark, with no coin to toss.
func forecast(v village.Village) text.Doc {
	var table text.Table
	for seat := range v.Active().All() {
		who := text.Strf("%s %d", kindTile(v, seat).meaning, seat)
		table = append(table,
			[]text.Line{{who}, {text.Str("down: " + outcomeOf(v.Aim(seat, false)))}},
			[]text.Line{{who}, {text.Str("up: " + outcomeOf(v.Aim(seat, true)))}})
	}
	return text.Doc{text.Line{text.Faint.Str("Had night come, and each struck alone:")}, table}
}
