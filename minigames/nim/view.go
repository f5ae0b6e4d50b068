package nim

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) View(_ context.Context, seat int) (game.View, error) {
	// A spectator's score and outcome are the first seat's.
	side := max(seat, 0)
	moves := (len(m.takes) + 1 - side) / 2
	v := game.View{
		Goal:    text.Linef("Take turns to take from one row. Whoever takes the last piece wins."),
		Report:  m.report(seat),
		Board:   text.Doc{m.drawing()},
		Score:   moves,
		Summary: "in " + text.Count(moves, "move"),
		Share:   m.share(),
	}
	if m.now.Empty() {
		v.Outcome = game.Lost
		if len(m.takes)%2 != side {
			v.Outcome = game.Won
		}
		return v, nil
	}
	left := 0
	for row := range m.now.Rows {
		left += m.now.Left(row)
	}
	v.Status = text.Linef("Move %d, with %s left.", len(m.takes)/2+1, text.Count(left, "piece"))
	v.Turn = len(m.takes) % 2
	switch {
	case seat != v.Turn:
	case moves == 0:
		v.Next = append(text.Line{text.Str("For example, ")}, examples(m.now)...)
	default:
		v.Next = text.Line{text.Str("Type "), text.Usage("nim take", "ROW N"), text.Str(".")}
	}
	return v, nil
}

// report tells the last round. A duel's names no one, so it suits every viewer.
func (m *match) report(seat int) text.Doc {
	if len(m.takes) == 0 {
		return nil
	}
	last := len(m.takes) - 1
	end := "."
	if m.now.Empty() {
		end = ", the last on the board."
	}
	if m.duel {
		return text.Doc{text.Linef("Taken: %s%s", describe(m.now, m.takes[last]), end)}
	}
	player, opponent := "You", "Your opponent"
	if seat == game.Spectator {
		player, opponent = "The player", "The opponent"
	}
	if last%2 == 0 {
		return text.Doc{text.Linef("%s took %s%s", player, describe(m.now, m.takes[last]), end)}
	}
	return text.Doc{text.Line{
		text.Strf("%s took %s. %s took ", player, describe(m.now, m.takes[last-1]), opponent),
		text.Strong.Str(describe(m.now, m.takes[last])), text.Str(end),
	}}
}

// share shows the deal and none of the moves, since they would be the answer.
func (m *match) share() text.Doc {
	pieces := 0
	for _, row := range m.opening.Rows {
		pieces += row.Size
	}
	return text.Doc{text.Linef("%s in %s", text.Count(pieces, "piece"), text.Count(len(m.opening.Rows), "row"))}
}
