package mystery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// shortLog is how many folded entries of a log a report shows.
const shortLog = 60

// report says what the last move did.
func (n *notebook) report() text.Doc {
	switch {
	case n.noted != nil:
		return text.Doc{n.noted}
	case len(n.entries) == 0:
		return nil
	}
	day := len(n.entries)
	e := &n.entries[day-1]
	doc := append(make(text.Doc, 0, 8), dayHeading(day, e))
	var pointer text.Line
	if len(e.Log) > shortLog {
		pointer = n.prosef("`$ log %d` has them all", day)
	}
	doc = n.appendOutcome(append(doc, logLine(e.Log, shortLog, pointer)), e)
	if e.scan != nil { // last, so that on a small screen it is what goes unseen
		doc = append(doc, text.Line{text.Faint.Str("Program: " + e.source)})
	}
	return doc
}

// log answers the verb of that name.
func (n *notebook) log(args string) (text.Doc, error) {
	day := len(n.entries)
	if args != "" {
		day = number(args)
	}
	switch {
	case len(n.entries) == 0:
		return nil, n.refuse("There is no log yet: you have not sent a mini.")
	case day < 1 || day > len(n.entries):
		return nil, n.refuse("Give a day from 1 to %d, as in `$ log 1`.", len(n.entries))
	}
	e := &n.entries[day-1]
	doc := append(text.Doc{dayHeading(day, e)}, Listing(e.source)...)
	return n.appendOutcome(append(doc, logLine(e.Log, len(e.Log), nil)), e), nil
}

func dayHeading(day int, e *entry) text.Line {
	return text.Line{text.Title.Str("Day " + strconv.Itoa(day)), text.Str(". Your mini set out from seat " + strconv.Itoa(e.start) + ".")}
}

// appendOutcome adds the lines of a report that follow the log.
func (n *notebook) appendOutcome(doc text.Doc, e *entry) text.Doc {
	if e.scan != nil {
		doc = append(doc, n.seen(e))
	}
	if e.Fate != "" {
		doc = append(doc, fateLine(e.Fate, n.cast))
	}
	if e.Hit {
		doc = append(doc, labelled("Blast:", text.Good.Str("murderer")))
	} else if e.Fate == village.Detonated {
		doc = append(doc, labelled("Blast:", text.Near.Str("no murderer")))
	}
	if e.Night {
		doc = append(doc, labelled("Night:", text.Str(strconv.Itoa(e.Died)+" died")))
	}
	if e.Victims != 0 {
		doc = append(doc, labelled("Victims:", text.Bad.Str(seatsNamed(e.Victims))))
	}
	if warning := ownTarget(n.cast, e); warning != nil {
		doc = append(doc, warning)
	}
	return doc
}

func labelled(label string, spans ...text.Span) text.Line {
	return append(append(make(text.Line, 0, 2+len(spans)), text.Strong.Str(label), text.Str(" ")), spans...)
}

// logLine folds equal neighbours, and after limit entries gives the pointer.
func logLine(log []village.Event, limit int, pointer text.Line) text.Line {
	if len(log) == 0 {
		return labelled("Log:", text.Str("empty"))
	}
	folded := make([]string, 0, 8)
	for len(log) > 0 && len(folded) < limit {
		alike := 1
		for alike < len(log) && log[alike] == log[0] {
			alike++
		}
		folded = append(folded, log[0].String())
		if alike > 1 {
			folded[len(folded)-1] += fmt.Sprintf(" x%d", alike)
		}
		log = log[alike:]
	}
	line := labelled("Log:", text.Str(strings.Join(folded, ", ")))
	if len(log) > 0 {
		line = slices.Concat(line, text.Line{text.Strf(" ... (%d more; ", len(log))}, pointer, text.Line{text.Str(")")})
	}
	return line
}

// wiper says who can have wiped a log.
func (n *notebook) wiper() string { return wiperIn(n.cast) }

func wiperIn(v village.Village) string {
	if v.Thieves != 0 {
		return "a murderer or thief"
	}
	return "a murderer"
}

func fateLine(fate village.Fate, v village.Village) text.Line {
	role, sentence := text.Near, ""
	switch fate {
	case village.Finished:
		role, sentence = text.Good, "it came home safely."
	case village.Detonated:
		role, sentence = text.Cool, "it went off with a bang."
	case village.Scared:
		sentence = "an afraid villager panicked and smashed it."
	case village.Murdered:
		role, sentence = text.Bad, "it met "+wiperIn(v)+", who wiped its log."
	case village.Overflow:
		sentence = "its register went above 255."
	case village.Underflow:
		sentence = "its register went below 0."
	case village.Strayed:
		sentence = "it went to visit a seat that is not there."
	case village.Exhausted:
		sentence = "it ran down after 10,000 steps."
		if v.Fuse > 0 {
			sentence = fmt.Sprintf("its fuse ran out after %d steps.", v.Fuse)
		}
	}
	return labelled("Fate:", role.Str(string(fate)), text.Str(" - "+sentence))
}
