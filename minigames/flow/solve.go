package flow

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// Par is the maximum flow, which is what a minimum cut costs.
func (m *match) Par(context.Context) (int, error) { return m.MaxFlow(), nil }

// Solutions returns every minimum cut.
func (m *match) Solutions(context.Context) ([][]game.Move, error) {
	var all [][]game.Move
	for _, cut := range m.MinCuts() {
		all = append(all, []game.Move{m.move(verbClose, cut), {Verb: verbRun}})
	}
	return all, nil
}

func (m *match) move(verb string, pipes network.Set) game.Move {
	return game.Move{Verb: verb, Args: strings.Join(m.Names(pipes), " ")}
}

func (m *match) Hint(_ context.Context, tier int) (game.Hint, error) {
	switch tier {
	case 1:
		return game.Hint{Text: text.Doc{m.freeHint()}}, nil
	case 2:
		return game.Hint{Text: text.Doc{m.sureHint()}}, nil
	}
	return m.completion(), nil
}

// freeHint says only what the board shows. It is free even on a ranked daily, so
// it must not tell whether a cut is the cheapest.
func (m *match) freeHint() text.Line {
	spread := m.Pour(m.closed)
	if spread.Leaks() {
		return text.Line{
			text.Str("Water can get through by "), route(spread),
			text.Str(". Every such route needs a closed pipe, and several cheap ones may beat one dear one."),
		}
	}
	return text.Linef("No water gets through. To look for a saving, try moving your wall past a junction or two.")
}

// sureHint names a pipe that is in every minimum cut, if possible one that is
// still open. Failing that it tells the most useful other thing that is sure.
func (m *match) sureHint() text.Line {
	cuts := m.MinCuts()
	always, ever := cuts[0], network.Set(0)
	for _, cut := range cuts {
		always, ever = always&cut, ever|cut
	}
	if open := always &^ m.closed; open != 0 {
		return text.Line{text.Str("Every cheapest answer closes "), m.dearest(open), text.Str(".")}
	}
	line := text.Linef("No one pipe is in every cheapest answer.")
	if always != 0 {
		line = text.Line{text.Str("Every cheapest answer closes "), m.dearest(always), text.Str(", as you have.")}
	}
	if wasted := m.closed &^ ever; wasted != 0 {
		return append(line, text.Str(" None of them closes "), m.dearest(wasted), text.Str("."))
	}
	if missing := m.nearest(cuts) &^ m.closed; missing != 0 {
		return append(line, text.Str(" At least one closes "), m.dearest(missing), text.Str("."))
	}
	return append(line, text.Str(" Your closed pipes include all of one such answer."))
}

// dearest names the costliest of some pipes, which is the hardest to guess.
func (m *match) dearest(pipes network.Set) text.Span {
	i := slices.MaxFunc(slices.Collect(pipes.All()), func(a, b int) int { return m.Pipes[a].Cost - m.Pipes[b].Cost })
	return text.Strong.Str(m.Pipes[i].Name)
}

// nearest returns the cut that takes the fewest changes to reach.
func (m *match) nearest(cuts []network.Set) network.Set {
	return slices.MinFunc(cuts, func(a, b network.Set) int { return (a ^ m.closed).Len() - (b ^ m.closed).Len() })
}

func (m *match) completion() game.Hint {
	cut := m.nearest(m.MinCuts())
	hint := game.Hint{Try: game.Move{Verb: verbRun}}
	var changes []string
	if extra := m.closed &^ cut; extra != 0 {
		hint.Play = append(hint.Play, m.move(verbOpen, extra))
		changes = append(changes, "opens "+m.list(extra))
	}
	if missing := cut &^ m.closed; missing != 0 {
		hint.Play = append(hint.Play, m.move(verbClose, missing))
		changes = append(changes, "closes "+m.list(missing))
	}
	hint.Text = text.Doc{text.Linef("You have a cheapest answer already.")}
	if len(changes) > 0 {
		hint.Text = text.Doc{text.Linef("The nearest cheapest answer %s.", strings.Join(changes, ", and "))}
	}
	return hint
}
