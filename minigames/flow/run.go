package flow

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

// runReport tells the water's spread step by step, and then how it ended.
func (m *match) runReport(spread network.Spread) text.Doc {
	steps := make(text.Table, len(spread.Steps))
	for step := range steps {
		label := text.Faint.Strf("Step %d", step)
		if step == 0 {
			label.Text = "Start"
		}
		steps[step] = []text.Line{{label}, m.news(spread, step)}
	}
	return text.Doc{text.Linef("The valve opens, and the water spreads."), steps, m.ending(spread)}
}

// news says what the water reached in one step, and what stopped it there.
func (m *match) news(spread network.Spread, step int) text.Line {
	var line text.Line
	for place := range arrivals(spread, step).All() {
		if len(line) > 0 {
			line = append(line, text.Span{Text: " ", Spoken: ", "})
		}
		line = append(line, placeTile(place, true))
	}
	if held := m.held(spread, step); held != 0 {
		line = append(line, text.Span{Text: " stopped at ", Spoken: "; stopped at "}, text.Strong.Str(m.list(held)))
	}
	return line
}

// held returns the closed pipes that the water first meets after a step, and
// never gets round.
func (m *match) held(spread network.Spread, step int) network.Set {
	return m.Leaving(spread.Wet()) & m.Leaving(arrivals(spread, step))
}

func arrivals(spread network.Spread, step int) network.Places {
	if step == 0 {
		return spread.Steps[0]
	}
	return spread.Steps[step] &^ spread.Steps[step-1]
}

func (m *match) ending(spread network.Spread) text.Line {
	if spread.Leaks() {
		return text.Line{text.Bad.Str("The drain floods!"), text.Str(" Water got through by "), route(spread), text.Str(".")}
	}
	line := text.Line{text.Good.Str("The drain stays dry.")}
	if idle := m.closed &^ m.Leaving(spread.Wet()); idle != 0 {
		line = append(line, text.Strf(" %s held nothing back, and cost %s.", m.list(idle), coins(m.Cost(idle))))
	}
	return line
}

// flooded draws the board after a step of the water, which is seen to come from an earlier one.
func (m *match) flooded(spread network.Spread, from, step int) text.Drawing {
	wet := spread.Steps[step]
	s := m.scene(wet, false)
	if stops := spread.Route(); wet.Has(network.Drain) {
		for i := range stops[1:] {
			s.leak |= network.Only(m.Find(stops[i], stops[i+1]))
		}
	}
	return s.drawing(m.spokenWater(wet), spreadAnimation{spread.Steps, from, step})
}

// Frames shows the water one step at a time. After giving up, it shows what
// would have happened.
func (m *match) Frames(context.Context) ([]text.Doc, error) {
	spread := m.Pour(m.closed)
	frames := make([]text.Doc, len(spread.Steps))
	for step := range spread.Steps {
		caption := text.Linef("The valve opens.")
		if step > 0 {
			caption = text.Linef("Water reaches %s.", text.List(letters(arrivals(spread, step)), "and"))
		}
		if held := m.held(spread, step); held != 0 {
			caption = append(caption, text.Strf(" %s %s.", m.list(held), agree(held, "holds", "hold")))
		}
		frames[step] = text.Doc{m.flooded(spread, step-1, step), caption}
	}
	last := &frames[len(frames)-1]
	*last = append(*last, m.ending(spread))
	return frames, nil
}
