package minigames_test

import (
	"context"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A duel is a game for two in which each says "drop WORD" in turn, until one says "win"
// or "lose". It is only for tables, and so is counted.
type duel struct {
	begun, finish chan struct{} // if set, "drop slowly" says that it has begun, and waits
}

func (duel) Info() game.Info {
	return game.Info{
		ID: "duel", Title: "Duel", Blurb: "A game for tests.", Seats: 2,
		Verbs: []game.Verb{{Name: "drop", Args: "WORD"}, {Name: "say"}},
	}
}

func (duel) Deal(context.Context, game.Deal) (int, error) { return 0, nil }

func (g duel) Start(context.Context, int) (game.Match, error) { return &duelMatch{duel: g}, nil }

func (g duel) module() mud.Module { return minigames.Module(g) }

type duelMatch struct {
	duel
	words []string
}

func (m *duelMatch) Play(_ context.Context, move game.Move) error {
	if move.Args == "slowly" && m.begun != nil {
		m.begun <- struct{}{}
		<-m.finish
	}
	m.words = append(m.words, move.Args)
	return nil
}

func (m *duelMatch) View(_ context.Context, seat int) (game.View, error) {
	v := game.View{Board: text.Doc{text.Linef("Dropped: %v", m.words)}, Turn: len(m.words) % 2}
	if last := len(m.words) - 1; last >= 0 && (m.words[last] == "win" || m.words[last] == "lose") {
		v.Outcome = game.Lost
		if (last%2 == seat) == (m.words[last] == "win") {
			v.Outcome = game.Won
		}
	}
	return v, nil
}
