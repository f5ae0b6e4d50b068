// Package lowball is a party game: the lowest number that nobody else picks scores.
package lowball

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const rounds, highest = 5, 6

type lowball struct{}

// New returns the game. Its puzzle is just the number of seats.
func New() game.Game[int] { return lowball{} }

func (lowball) Info() game.Info {
	return game.Info{
		ID: "lowball", Title: "Lowball", Blurb: "Pick the lowest number that nobody else does.",
		MinSeats: 3, Seats: 8, Hidden: true, Abilities: game.Moves | game.Bots,
		Verbs: []game.Verb{{Name: "pick", Args: "N", Help: "Pick a number", Secret: true}},
	}
}

func (lowball) Deal(_ context.Context, deal game.Deal) (int, error) { return deal.Seats, nil }

func (lowball) Start(_ context.Context, seats int) (game.Match, error) {
	return &match{names: make([]string, seats), picks: make([]int, seats), points: make([]int, seats)}, nil
}

// Choose is the bot. It leans towards low numbers.
func (lowball) Choose(_ context.Context, _ int, _ json.RawMessage, dice *rand.Rand) (game.Move, error) {
	return game.Move{Verb: "pick", Args: strconv.Itoa(1 + dice.IntN(1+dice.IntN(highest)))}, nil
}

type match struct {
	names         []string
	picks, points []int // a pick of 0 is yet to be made
	round         int
	report        text.Doc
}

func (m *match) SetNames(names []string) { m.names = names }

// Moves gives the game its prompt and buttons, and Play gets no other pick.
func (m *match) Moves(context.Context, int) (moves []game.Move, err error) {
	for n := 1; n <= highest; n++ {
		moves = append(moves, game.Move{Verb: "pick", Args: strconv.Itoa(n)})
	}
	return moves, nil
}

func (m *match) Play(_ context.Context, move game.Move) error {
	switch move.Verb {
	case game.Leave:
		return text.Refusef("Every seat must play.")
	case "pick":
		m.picks[move.Seat], _ = strconv.Atoi(move.Args)
		m.report = nil
		if slices.Contains(m.picks, 0) {
			return nil
		}
	}
	m.report = text.Doc{text.Linef("Round %d is over.", m.round+1)}
	scored := false
	for n := 1; n <= highest; n++ {
		var who []string
		for seat, pick := range m.picks {
			if pick == n {
				who = append(who, m.names[seat])
			}
		}
		if len(who) == 1 && !scored {
			m.points[slices.Index(m.picks, n)]++
			m.report, scored = append(m.report, text.Line{text.Good.Strf("%d: %s scores", n, who[0])}), true
		} else if len(who) > 0 {
			m.report = append(m.report, text.Linef("%d: %s", n, text.List(who, "and")))
		}
	}
	clear(m.picks)
	m.round++
	return nil
}

func (m *match) View(_ context.Context, viewer int) (game.View, error) {
	v := game.View{Goal: text.Linef("The lowest number that only one player picks scores a point."), Report: m.report}
	v.Party = game.Party{Phase: m.round, Limit: 30 * time.Second}
	var scores text.Table
	for seat, name := range m.names {
		scores = append(scores, []text.Line{{text.Name.Str(name)}, text.Linef("%d", m.points[seat])})
		if m.picks[seat] == 0 && m.round < rounds {
			v.Party.Due = append(v.Party.Due, seat)
		}
	}
	v.Board = text.Doc{scores}
	v.Status = text.Linef("Round %d of %d.", min(m.round+1, rounds), rounds)
	if m.round == rounds && viewer != game.Spectator {
		v.Outcome, v.Summary = game.Lost, "with "+text.Count(m.points[viewer], "point")
		if m.points[viewer] == slices.Max(m.points) {
			v.Outcome = game.Won
		}
	}
	return v, nil
}
