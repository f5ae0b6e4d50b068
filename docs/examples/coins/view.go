package coins

import (
	"context"
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

var (
	tiles = map[side]text.Span{
		left:    {Text: "L", Plain: "[L]", Role: text.TileCool},
		neither: {Text: ".", Plain: " . ", Role: text.TileFaint},
		right:   {Text: "R", Plain: "(R)", Role: text.TileNear},
	}
	tilts = map[side]string{left: "left sinks", neither: "level", right: "right sinks"}
)

func (m *match) View(context.Context, int) (game.View, error) {
	view := game.View{
		Goal: text.Linef("One of %d coins is heavy or light. Plan %d weighings that always tell which coin, and which way.",
			m.Coins, m.Weighings),
		Board: text.Doc{text.Picture{
			Rows:   m.grid(20),
			Narrow: m.grid(12),
			Legend: text.Line{tiles[left], text.Str(" left pan, "), tiles[right], text.Str(" right pan")},
			Spoken: m.spoken(),
		}},
		Next:  text.Line{text.Str("Type "), text.Cmd("coins run"), text.Str(", or "), text.Usage("coins weigh", weighArgs)},
		Score: m.Weighings,
	}
	if i := m.plan.unready(); i >= 0 {
		view.Next = text.Line{text.Str("Type "), text.Usage(fmt.Sprintf("coins weigh %d", i+1), "COINS v COINS")}
	}
	if !m.ran {
		return view, nil
	}
	view.Summary = fmt.Sprintf("with %d coins in %d weighings", m.Coins, m.Weighings)
	// The verdict is a Status, not a Report, so that it shows on coming back too.
	if a, b, found := m.plan.clash(); found {
		view.Outcome, view.Status = game.Lost, m.counterExample(a, b)
	} else {
		view.Outcome = game.Won
		view.Status = text.Line{text.Good.Strf("All %d cases give different results.", 2*m.Coins)}
	}
	return view, nil
}

// grid draws a row for each weighing and a column for each coin, so that coins
// which the plan confuses show as equal or mirrored columns.
func (m *match) grid(perBand int) (rows []text.Line) {
	for first := 0; first < m.Coins; first += perBand {
		end := min(first+perBand, m.Coins)
		heading := text.Line{text.Str("   ")}
		for coin := first; coin < end; coin++ {
			heading = append(heading, text.Strong.Strf("%2d ", coin+1))
		}
		if first > 0 {
			rows = append(rows, text.Line{})
		}
		rows = append(rows, heading)
		for i, w := range m.plan {
			row := text.Line{{Text: fmt.Sprintf("%d: ", i+1), Command: fmt.Sprintf("coins weigh %d ", i+1)}}
			for _, at := range w[first:end] {
				row = append(row, tiles[at])
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (m *match) spoken() (lines []string) {
	for i, w := range m.plan {
		pans := "empty"
		if lefts := w.pan(left); len(lefts) > 0 {
			pans = text.List(lefts, "and") + " on the left; " + text.List(w.pan(right), "and") + " on the right"
		}
		lines = append(lines, fmt.Sprintf("Weighing %d: %s.", i+1, pans))
	}
	return lines
}

func (m *match) counterExample(a, b suspect) text.Line {
	if a.coin == b.coin {
		return text.Line{text.Bad.Strf("Coin %d is never weighed, so it could be heavy or light.", a.coin+1)}
	}
	var results []string
	for _, sinks := range m.plan.results(a) {
		results = append(results, tilts[sinks])
	}
	return text.Line{text.Bad.Strf("A %v and a %v give the same results: %s.", a, b, strings.Join(results, ", "))}
}

func (s suspect) String() string {
	if s.light {
		return fmt.Sprintf("light coin %d", s.coin+1)
	}
	return fmt.Sprintf("heavy coin %d", s.coin+1)
}
