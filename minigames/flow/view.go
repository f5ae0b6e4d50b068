package flow

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const onlyRun = "A ranked daily has only one run."

// View is the same for every seat, since nothing is hidden.
func (m *match) View(context.Context, int) (game.View, error) {
	view := game.View{
		Goal:   text.Linef("Keep the water at S from reaching the drain at T, for as few coins as you can."),
		Status: m.status(),
		Score:  m.Cost(m.closed),
	}
	if !m.ran {
		view.Report, view.Next = m.lastChange(), m.next()
		view.Board = text.Doc{m.shut()}
		view.Summary, view.Share = "without opening the valve", share(game.Playing)
		return view, nil
	}
	spread := m.Pour(m.closed)
	view.Outcome, view.Summary = game.Won, "for "+coins(view.Score)
	if spread.Leaks() {
		view.Outcome, view.Summary = game.Lost, "to a leak"
	}
	view.Report, view.Share = m.runReport(spread), share(view.Outcome)
	view.Board = text.Doc{m.flooded(spread, beforeValve, len(spread.Steps)-1)}
	return view, nil
}

// Controls offers the run. Pipes are closed on the board itself.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	button := text.Span{Text: "Open the valve", Role: text.Good, Command: command(verbRun, "")}
	if m.Daily { // so that a browser asks first
		button.Role, button.Plain = text.Bad, onlyRun
	}
	caption := "Tap a pipe to close it."
	if m.closed != 0 {
		caption = "Tap a pipe to close it, or a plug to open it."
	}
	return text.Doc{text.Line{text.Faint.Str(caption)}, text.Line{button}}, nil
}

// shut draws the board while pipes are being chosen.
func (m *match) shut() text.Drawing {
	s := m.scene(network.Place(network.Source), true)
	return s.drawing(m.spokenNetwork(), spreadAnimation{steps: []network.Places{s.wet}, from: beforeValve, to: beforeValve})
}

func (m *match) lastChange() text.Doc {
	switch price := coins(m.Cost(m.changed)); {
	case m.changed == 0:
		return nil
	case m.changed&m.closed != 0:
		return text.Doc{text.Linef("Closed %s for %s.", m.list(m.changed), price)}
	default:
		return text.Doc{text.Linef("Opened %s: %s back.", m.list(m.changed), price)}
	}
}

func (m *match) status() text.Line {
	if m.closed == 0 {
		return text.Linef("Every pipe is open.")
	}
	return text.Line{
		text.Str("Spent: "), text.Strong.Str(coins(m.Cost(m.closed))), text.Strf(", on %s.", m.list(m.closed)),
	}
}

func (m *match) next() text.Line {
	line := text.Line{text.Str("Close pipes by their ends, as in "), m.example(verbClose), text.Str(", then ")}
	if m.closed != 0 {
		line = text.Line{text.Str("Next: "), usage(verbClose), text.Str(", "), usage(verbOpen), text.Str(" or ")}
	}
	line = append(line, text.Cmd(command(verbRun, "")), text.Str("."))
	if m.Daily {
		line = append(line, text.Near.Str(" "+onlyRun))
	}
	return line
}

// share depends on the outcome alone, so it cannot tell where or how many pipes
// were closed.
func share(outcome game.Outcome) text.Doc {
	source, drain := placeTile(network.Source, true), placeTile(network.Drain, outcome == game.Lost)
	row, caption := text.Line{source, dry.across(9), drain}, "The valve stayed shut."
	switch outcome {
	case game.Won:
		row = text.Line{source, water.across(4), text.Bad.Str("#"), dry.across(4), drain}
		caption = "Not a drop got through."
	case game.Lost:
		row, caption = text.Line{source, water.across(9), drain}, "The drain flooded."
	}
	return text.Doc{text.Picture{Rows: []text.Line{append(row, text.Str(" "+caption))}, Spoken: []string{caption}}}
}
