package nim

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) Hint(_ context.Context, tier int) (game.Hint, error) {
	entry := m.book[m.now.Key()]
	if !entry.Wins() {
		return game.Hint{Text: text.Doc{m.wayBack()}}, nil
	}
	best, err := m.book.Move(m.now)
	if err != nil {
		return game.Hint{}, err
	}
	switch tier {
	case 1:
		return game.Hint{Text: text.Doc{text.Line{
			text.Strf("You can win from here in %s. Leave the board balanced: ", text.Count(entry.Par(), "move")),
			text.Cmd("nim rules"), text.Str(" tells how."),
		}}}, nil
	case 2:
		after := m.now.After(best).Value(best.Row)
		return game.Hint{Text: text.Doc{
			text.Linef("%s Leave %s worth %d, and the board is balanced.", m.values(), rowName(best.Row), after),
		}}, nil
	default:
		return game.Hint{
			Text: text.Doc{text.Linef("Take %s.", describe(m.now, best))},
			Try:  game.Move{Seat: len(m.takes) % 2, Verb: "take", Args: takeArgs(m.now, best)},
		}, nil
	}
}

// values says what each row that is left is worth.
func (m *match) values() string {
	var worth []string
	for row := range m.now.Rows {
		if m.now.Left(row) > 0 {
			worth = append(worth, fmt.Sprintf("%s is worth %d", rowName(row), m.now.Value(row)))
		}
	}
	return text.List(worth, "and") + "."
}

// wayBack tells a player who cannot win how far to undo.
func (m *match) wayBack() text.Line {
	if m.duel {
		return text.Linef("The board is balanced, so no move wins by force. Take a little and hope for a slip.")
	}
	rounds, p := 0, m.opening
	for i, take := range m.takes {
		if i%2 == 0 && m.book[p.Key()].Wins() {
			rounds = (len(m.takes) - i + 1) / 2
		}
		p = p.After(take)
	}
	return text.Line{
		text.Strf("You cannot win from here. Go back %s with ", text.Count(rounds, "move")),
		text.Cmd("nim undo"), text.Str(", which is free."),
	}
}
