package mystery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// madeUp returns a village of the player's cast, after a night so that it has bodies. It has
// nothing to do with the puzzle, unless that is open. A lesson's example gets well into it.
func (n *notebook) madeUp() (v village.Village) {
	if n.rules.Open {
		return n.cast
	}
	const tries, scatter = 50, 2654435761 // so that near numbers give unlike villages
	letters := n.cast.String()
	from, example := n.level.example()
	program, _ := lang.Parse(example)
	most := -1
	for try := uint64(0); try < tries && (most < 0 || example != ""); try++ {
		another, _ := village.Parse(village.Seating(letters, int((try+1)*scatter%uint64(village.Seatings(letters)))))
		another.Night(village.Seats(try))
		var mini village.Mini
		mini.Run(program, another.Scene(), number(from))
		if mini.Fate == village.Murdered {
			mini.Steps = 0
		}
		if mini.Steps > most {
			v, most = another, mini.Steps
		}
	}
	return v
}

// A pause is a run on a made-up village, stopped after some of its steps.
type pause struct {
	village.Village // as it was at first
	start           int
	mini            village.Mini // after the whole run
	steps           []village.Step
	logs            [][]village.Event // before each step
	done            int
}

// step answers the verb of that name.
func (b testBench) step(args, source string) (text.Doc, error) {
	count, rest := text.Cut(args)
	if number(count) < 0 {
		return nil, b.refuse("Give a number of steps first, as in `$ step 2 NNSNMANNSAMN 1 set 5 detonate`.")
	}
	v, start, program, err := b.setUp(rest, source)
	if err != nil {
		return nil, err
	}
	p := pause{Village: v, start: start}
	p.mini.Trace = func(step village.Step) { p.steps, p.logs = append(p.steps, step), append(p.logs, p.mini.Log) }
	p.mini.Run(program, v.Scene(), start)
	p.done = min(number(count), len(p.steps))

	drawing, story := b.drawPause(p), p.story()
	edit := text.Edit{Lines: lang.SplitLines(source), Choice: strconv.Itoa(start), Shown: text.Doc{drawing, b.stepButtons(p), story}}
	if p.done > 0 {
		edit.From, edit.To = lang.Locate(strings.Join(edit.Lines, "\n"), program.Index(p.steps[p.done-1].Instruction))
	}
	return text.Doc{drawing.Picture, story, logLine(p.log(), shortLog, b.prose("in a game, `$ log` has them all")), edit}, nil
}

func (p *pause) over() bool { return p.done == len(p.steps) }

func (p *pause) log() []village.Event {
	if p.over() {
		return p.mini.Log
	}
	return p.logs[p.done]
}

// story says what the last step did.
func (p *pause) story() text.Line {
	line := text.Line{text.Strong.Str("Start"), text.Str(" at " + welcome(p.Village, p.start) + ".")}
	if p.done > 0 {
		last := p.steps[p.done-1]
		line = text.Line{text.Strong.Strf("Step %d of %d: ", p.done, len(p.steps)), text.Code.Str(last.Instruction.Head())}
		if did := effect(p.Village, last); did != "" {
			line = append(line, text.Str(" - "+did))
		}
		line = append(line, text.Str("."))
	}
	if p.over() {
		line = append(append(line, text.Str(" ")), fateLine(p.mini.Fate, p.Village)...)
	}
	if len(p.steps) == 0 {
		line = append(line, text.Strf(" Change who lives at %d, or start elsewhere.", p.start))
	}
	return line
}

// drawPause shows where the mini stands. A tap on a house puts someone else in it.
func (b testBench) drawPause(p pause) text.Drawing {
	seat, register := p.mini.Place()
	now := p.Village
	if p.over() {
		now.Blast(p.mini.Target)
	} else {
		seat, register = p.steps[p.done].Seat, p.steps[p.done].Register
	}
	f := b.street(now).film(facades(now))
	f.add(standing("A made-up village. Tap a house to change it."))
	f.add(headline(canvasWidth/2, frost, fmt.Sprintf("Register %d \u00b7 %s", register, lastEntries(p.log()))))
	for i, part := range robot(f.kerb(seat)) {
		part.ID = "mini " + strconv.Itoa(i)
		f.add(part)
	}
	if target := p.mini.Target; p.over() && village.UpTo(now.Size).Has(target) {
		f.burst(f.window(target), 34)
		f.now = 0
	}
	for house := range village.UpTo(now.Size).All() {
		bell := f.doorbell(house, whoIsAt(p.Village, house))
		bell.Command = b.stepCommand(0, nextTenant(p.Village, house, house == p.start), p.start)
		f.add(bell)
	}
	here := strip{"  Mini", make([]text.Span, now.Size)}
	here.cells[seat-1] = text.Cool.Str("^")
	return f.drawing("", revealedPicture(now, here))
}

// lastEntries is the end of a log, in few enough letters for a headline.
func lastEntries(log []village.Event) string {
	const most = 3
	words := "Log:"
	if len(log) > most {
		words, log = "Log: \u2026", log[len(log)-most:]
	} else if len(log) == 0 {
		return "Log: empty"
	}
	for _, event := range log {
		words += " " + strings.TrimPrefix(strings.TrimPrefix(event.String(), "register "), "gossip says ")
	}
	return words
}

// nextTenant returns the letters of a village in which one seat has the next of a few kinds. The
// seat where a mini starts gets only those who let it by.
func nextTenant(v village.Village, seat int, start bool) string {
	round := "NnAMN"
	if start {
		round = "NnN"
	}
	letters := []byte(v.String())
	letters[seat-1] = round[strings.IndexByte(round, letters[seat-1])+1]
	return string(letters)
}

func (b testBench) stepCommand(steps int, letters string, start int) string {
	return b.verb(fmt.Sprintf("step %d %s %d", steps, letters, start))
}

func (b testBench) stepButtons(p pause) text.Line {
	letters := p.String()
	to := func(label string, steps int) text.Span {
		return text.Span{Text: label, Command: b.stepCommand(min(max(steps, 0), len(p.steps)), letters, p.start)}
	}
	return text.Line{
		to("Back", p.done-1), to("Next step", p.done+1), to("End", len(p.steps)),
		{Text: "Shift", Spoken: "Move everyone along", Command: b.stepCommand(0, letters[1:]+letters[:1], p.start)},
	}
}
