package pinning

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const onlyPull = "A ranked daily has only one pull."

// View is the same for every seat, since nothing is hidden.
func (m *match) View(context.Context, int) (game.View, error) {
	view := game.View{Goal: m.goal(), Score: m.pins.Len(), Status: m.status()}
	if m.pulled == nil {
		view.Report, view.Next = m.lastChange(), m.next()
		view.Board = text.Doc{m.slackDrawing()}
		view.Summary, view.Share = "without pulling", share("-+--+--+-", text.Faint, "The rope lay slack.")
		return view, nil
	}
	p := m.pulled()
	view.Outcome, view.Summary = game.Won, "with "+text.Count(view.Score, "pin")
	view.Share = share("o=+=+=+=o", text.Good, "Every crossing held.")
	if p.lost > 0 {
		view.Outcome, view.Summary = game.Lost, "to a slip"
		view.Share = share("o~~~~~~~o", text.Bad, "The rope slipped.")
	}
	view.Status = m.verdict(p)
	view.Board = text.Doc{m.pulledDrawing(p, m.beforeAndAfter(p), 0, len(p.moments)-1)}
	return view, nil
}

// Controls offers the pull. Pins are placed on the board itself.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	button := text.Span{Text: "Pull it tight", Role: text.Good, Command: command(verbPull, "")}
	if m.Daily { // so that a browser asks first
		button.Role, button.Plain = text.Bad, onlyPull
	}
	caption := "Tap a region to pin it."
	if m.pins != 0 {
		caption = "Tap a region to pin it, or a pin to take it out."
	}
	return text.Doc{text.Line{text.Faint.Str(caption)}, text.Line{button}}, nil
}

func (m *match) goal() text.Line {
	if m.Lesson != "" { // a phone has three lines for both
		return text.Linef("Hold all %s with the fewest pins. %s", crossings(len(m.Crossings)), m.Lesson)
	}
	return text.Linef("Keep all %s when the rope is pulled tight, with as few pins as you can.", crossings(len(m.Crossings)))
}

func (m *match) lastChange() text.Doc {
	in, out := m.changed&m.pins, m.changed&^m.pins
	switch {
	case m.changed == 0:
		return nil
	case out == 0:
		return text.Doc{text.Linef("Pinned %s.", list(in))}
	case in == 0:
		return text.Doc{text.Linef("Unpinned %s.", list(out))}
	}
	return text.Doc{text.Linef("Pinned %s. Unpinned %s.", list(in), list(out))}
}

func (m *match) status() text.Line {
	if m.pins == 0 {
		return text.Linef("No pins yet. Pick a region to pin it.")
	}
	return text.Line{text.Strong.Str(text.Count(m.pins.Len(), "pin")), text.Strf(", in %s.", list(m.pins))}
}

func (m *match) next() text.Line {
	line := text.Line{text.Str("Pin regions by their letters, as in "), example(), text.Str(", then ")}
	if m.pins != 0 {
		line = text.Line{text.Str("Next: "), text.Usage(command(verbPin, ""), "REGIONS"), text.Str(" to pin or unpin, or ")}
	}
	line = append(line, text.Cmd(command(verbPull, "")), text.Str("."))
	if m.Daily {
		line = append(line, text.Near.Str(" "+onlyPull))
	}
	return line
}

// share depends on the outcome alone, so it cannot tell where the pins were.
func share(rope string, role text.Role, caption string) text.Doc {
	return text.Doc{text.Picture{Rows: []text.Line{{role.Str(rope), text.Str(" " + caption)}}, Spoken: []string{caption}}}
}
