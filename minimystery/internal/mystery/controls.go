package mystery

import (
	"context"
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/mud/text"
)

// Controls implements [game.Controller]. Seats are chosen by tapping their houses.
func (n *notebook) Controls(context.Context, int) (text.Doc, error) {
	seats := make([]text.Span, n.cast.Size)
	for i := range seats {
		seats[i].Text = strconv.Itoa(i + 1)
	}
	if len(n.entries) == 0 && n.level.Task != "" { // a tapped route would write it for them
		write := text.Span{Text: "Program", Role: text.Good, Command: n.verb("draft")}
		buttons := text.Line{write, n.button("Briefing", "briefing")}
		return text.Doc{text.Linef("Your turn to write a mini: tap Program."), buttons, n.editor(seats)}, nil
	}
	var marks []text.Span
	for _, note := range []string{"suspect", "murderer", "innocent", "afraid", "strong", "dead"} {
		mark, _ := noteMark(note)
		marks = append(marks, mark.Role.Str(note))
	}
	visit := text.Field{Label: "Visit", Choices: seats, Least: 1, Most: len(seats), OnBoard: true}
	blast := text.Field{Label: "Blow up", Prefix: "detonate", Choices: seats, OnBoard: true}
	mini := text.Form{Label: "Send mini", Command: n.verb("scan"), Fields: []text.Field{visit, blast}, Also: []text.Span{n.button("Program", "draft")}}
	if n.level.teachesLanguage() { // so every mini is seen as a program before it goes
		mini.Label, mini.Command, mini.Also, mini.Fields[0].Least = "Program", n.verb("draft"), nil, 0
	}
	if n.rules.Open {
		mini.Fields = mini.Fields[1:]
	}
	controls := text.Doc{
		n.guide(), mini,
		text.Form{Label: "Mark", Command: n.verb("note"), Fields: []text.Field{
			{Label: "Houses", Choices: seats, Least: 1, Most: len(seats), OnBoard: true},
			{Label: "As (blank to rub out)", Choices: marks},
		}},
		text.Form{Label: "Briefing", Command: n.verb("briefing")},
		n.editor(seats),
	}
	if len(n.entries) == 0 && (n.level.isCase || n.level.Label == "") {
		controls = append(controls, text.Form{Label: "Learn", Command: n.verb("level 1")})
	}
	return controls, nil
}

func (c command) verb(rest string) string { return string(c) + " " + rest }

func (c command) button(label, rest string) text.Span {
	return text.Span{Text: label, Command: c.verb(rest)}
}

// editor equips the program box. The verbs for saving are the module's.
func (n *notebook) editor(seats []text.Span) text.Editor {
	save := n.button("Save", "save ")
	save.Spoken = "A name for it"
	return text.Editor{
		Keys: [][]string{
			{"set", "visit", "detonate", "incr", "decr"},
			{"post register", "post flare", "break", "{ }"},
			{"if dead { }", "if alive { }", "if eq", "repeat { }"},
			{"1", "2", "3", "4", "5", "6", "7", "8", "9", "0"},
		},
		Field:   text.Field{Label: "Start at", Choices: seats, Least: 1},
		Actions: []text.Span{n.button("Try it", "step 0 "+n.madeUp().String()), n.button("Send", "submit")},
		Tools:   []text.Span{n.button("Saved", "programs"), save},
	}
}

// guide is [notebook.next] for someone who taps.
func (n *notebook) guide() text.Line {
	_, example := n.level.example()
	switch {
	case len(n.entries) == 0 && example != "":
		return text.Line{text.Str("Tap Program, to send "), text.Code.Str(example)}
	case len(n.entries) == 0:
		return text.Linef("Tap houses to visit, then Blow up and a house.")
	case n.rules.Open:
		return text.Linef("Tap the murderer, and then Program.")
	}
	advice, s := n.suggestion()
	if s != nil && s.target != 0 {
		advice += fmt.Sprintf(" Try: visit %s, blow up %d.", seatList(s.seats, "and"), s.target)
	}
	if n.level.teachesLanguage() {
		advice += " Then tap Program."
	}
	return text.Linef("%s", advice)
}
