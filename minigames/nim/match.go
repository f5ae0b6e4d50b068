package nim

import (
	"context"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
)

type match struct {
	book         rules.Book
	duel         bool
	opening, now rules.Position
	takes        []rules.Take // both sides' moves, seat 0's first
}

func (m *match) Play(_ context.Context, move game.Move) error {
	take, err := parseTake(m.now, move.Args)
	if err != nil {
		return err
	}
	m.apply(take)
	if m.duel || m.now.Empty() {
		return nil
	}
	reply, err := m.book.Move(m.now)
	if err != nil {
		return err
	}
	m.apply(reply)
	return nil
}

func (m *match) apply(take rules.Take) {
	m.now, m.takes = m.now.After(take), append(m.takes, take)
}

// Solutions returns the book's line of play from the opening.
func (m *match) Solutions(context.Context) ([][]game.Move, error) {
	var line []game.Move
	for p, seat := m.opening, 0; !p.Empty(); seat = 1 - seat {
		take, err := m.book.Move(p)
		if err != nil {
			return nil, err
		}
		if m.duel || seat == 0 {
			line = append(line, game.Move{Seat: seat, Verb: "take", Args: takeArgs(p, take)})
		}
		p = p.After(take)
	}
	return [][]game.Move{line}, nil
}
