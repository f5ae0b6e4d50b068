// Package relay is a game for tests of legal moves and options, compiled in or as a file.
package relay

import (
	"context"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Game has two take turns to step or shout, four times in all. It lists its moves, and
// judges none but a shout. Its puzzle is the options that it was dealt with.
type Game struct {
	Options []game.Option
	Party   bool
}

// New returns a party game with options.
func New() game.Game[string] {
	return Game{Party: true, Options: []game.Option{
		{Name: "wind", Help: "A wind blows", Choices: []string{"on", "off"}},
		{Name: "laps", Help: "How far", Choices: []string{"1", "2", "3"}},
	}}
}

// Info implements [game.Game].
func (g Game) Info() game.Info {
	info := game.Info{
		ID: "relay", Title: "Relay", Seats: 2, Abilities: game.Moves, Options: g.Options,
		Verbs: []game.Verb{{Name: "step"}, {Name: "shout", Open: true}, {Name: "rest"}},
	}
	if g.Party {
		info.MinSeats = 2
	}
	return info
}

// Deal implements [game.Game].
func (Game) Deal(_ context.Context, deal game.Deal) (string, error) { return deal.Options, nil }

// Start implements [game.Game].
func (Game) Start(_ context.Context, options string) (game.Match, error) {
	return &match{options: options}, nil
}

type match struct {
	options string
	made    []string
}

func (*match) Moves(context.Context, int) ([]game.Move, error) {
	return []game.Move{{Verb: "step", Args: "A1 B2"}, {Verb: "step", Args: "C3"}, {Verb: "shout", Args: "Hi"}}, nil
}

func (m *match) Play(_ context.Context, move game.Move) error {
	if move.Verb == game.Timeout || move.Verb == game.Leave {
		return text.Refusef("Someone has to move.")
	}
	m.made = append(m.made, move.Args)
	return nil
}

func (m *match) View(_ context.Context, seat int) (game.View, error) {
	turn := len(m.made) % 2
	v := game.View{Turn: turn, Party: game.Party{Due: []int{turn}, Phase: len(m.made), Limit: time.Minute}}
	v.Board = text.Doc{text.Linef("Dealt <%s>, made <%s>", m.options, text.List(m.made, "and"))}
	if len(m.made) == 4 {
		v.Outcome = map[bool]game.Outcome{true: game.Won, false: game.Lost}[seat == 0]
	}
	return v, nil
}
