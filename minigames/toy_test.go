package minigames_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// A toy is a game whose moves say what should happen: "do win", "do lose",
// "do panic", "do hang", "do bad", or anything else to pass. Score counts moves.
type toy struct {
	id             string
	hidden         bool
	rules, puzzles int
	deals, pars    *atomic.Int64
	hang           chan struct{}
	slow           chan struct{} // if set, par waits for it
	begun, finish  chan struct{} // if set, each review or hint says that it has begun, and waits to finish
	plays          *atomic.Int64
	pace           time.Duration // how long each move takes
	outlaw         string        // a move that this version refuses
	levels         []game.Level
}

func newToy(t testing.TB) toy {
	hang := make(chan struct{})
	t.Cleanup(func() { close(hang) })
	return toy{id: "toy", puzzles: 1 << 30, deals: new(atomic.Int64), pars: new(atomic.Int64), plays: new(atomic.Int64), hang: hang,
		levels: []game.Level{{Group: "Easy", Label: "One", Par: 2}, {Group: "Hard", Label: "Two"}}}
}

func (g toy) Info() game.Info {
	return game.Info{
		ID: g.id, Title: "Toy", Blurb: "A game for tests.", Unit: "moves", Daily: true, Hidden: g.hidden, RulesNumber: g.rules,
		Levels:    g.levels,
		Rules:     text.Doc{text.Line{text.Cmd("toy do win"), text.Cmd("toy top")}},
		Abilities: game.Undo | game.Hints | game.Replay | game.Solutions | game.Par,
		Verbs: []game.Verb{
			{Name: "do", Args: "WHAT"}, {Name: "note", Kind: game.Note}, {Name: "peek", Kind: game.Query},
			{Name: "review", Kind: game.Review}, {Name: "send", Args: "TO TEXT", Body: true, Words: 1, Example: "me hello"},
		},
	}
}

func (g toy) Deal(_ context.Context, d game.Deal) (int, error) {
	g.deals.Add(1)
	return d.Rand().IntN(g.puzzles), nil
}

func (g toy) Start(_ context.Context, secret int) (game.Match, error) {
	if g.outlaw == "every puzzle" {
		return nil, errors.New("this version is broken")
	}
	return &toyMatch{toy: g, secret: secret}, nil
}

type toyMatch struct {
	toy
	secret  int
	moves   []string
	outcome game.Outcome
}

func (m *toyMatch) Play(_ context.Context, move game.Move) error {
	m.plays.Add(1)
	if m.pace > 0 {
		select {
		case <-time.After(m.pace):
		case <-m.hang:
		}
	}
	if m.outlaw != "" && move.Args == m.outlaw {
		return text.Refusef("That is no longer allowed.")
	}
	switch move.Args {
	case "win":
		m.outcome = game.Won
	case "lose":
		m.outcome = game.Lost
	case "bad":
		return text.Refusef("That is not allowed.")
	case "panic":
		panic("toy broke")
	case "sloppy":
		m.moves = append(m.moves, "spilt")
		return text.Refusef("Refused, but too late.")
	case "hang":
		<-m.hang
	}
	m.moves = append(m.moves, strings.ReplaceAll(move.Args+move.Body, "\n", "+"))
	return nil
}

func (m *toyMatch) View(context.Context, int) (game.View, error) {
	return game.View{
		Goal: text.Linef("Win."), Board: text.Doc{text.Line{{Text: fmt.Sprint("Moves: ", m.moves), Command: "toy do tap"}}},
		Next:    text.Line{text.Usage("toy do", "WHAT")},
		Outcome: m.outcome, Score: len(m.moves), Summary: "in " + text.Count(len(m.moves), "move"),
		Share:  text.Doc{text.Line{{Text: "🟩", Plain: "#", Spoken: "a hit", Role: text.Good}}},
		Reveal: text.Doc{text.Linef("Secret: %d", m.secret)},
	}, nil
}

func (m *toyMatch) Answer(_ context.Context, question game.Move) (text.Doc, error) {
	if question.Verb == "review" {
		m.pause()
	}
	return text.Doc{text.Linef("<%d>", m.secret)}, nil
}

func (m *toyMatch) pause() {
	if m.begun == nil {
		return
	}
	m.begun <- struct{}{}
	select {
	case <-m.finish:
	case <-m.hang:
	}
}

func (m *toyMatch) Hint(_ context.Context, tier int) (game.Hint, error) {
	m.pause()
	hint := game.Hint{Text: text.Doc{text.Linef("Tier %d.", tier)}}
	if tier == 3 {
		hint.Play, hint.Try = []game.Move{do("x"), do("y")}, do("win")
	}
	return hint, nil
}

func (m *toyMatch) Frames(context.Context) (frames []text.Doc, _ error) {
	for _, move := range m.moves {
		frames = append(frames, text.Doc{text.Linef("Saw %s.", move)})
	}
	return frames, nil
}

func (m *toyMatch) Solutions(context.Context) ([][]game.Move, error) {
	return [][]game.Move{{do("a"), do("win")}, {do("b"), do("win")}, {do("c"), do("win")}}, nil
}

func (m *toyMatch) Par(context.Context) (int, error) {
	if m.pars.Add(1); m.slow != nil {
		<-m.slow
	}
	return 3, nil
}

func do(what string) game.Move { return game.Move{Verb: "do", Args: what} }

func (g toy) module() mud.Module { return minigames.Module(g) }

func startToy(t *testing.T) (*mudtest.Server, *mudtest.Client) {
	server := mudtest.Start(t, newToy(t).module())
	return server, server.Join("Alice")
}

// january returns a time in January 2027, UTC.
func january(day, hour, minute int) time.Time {
	return time.Date(2027, 1, day, hour, minute, 0, 0, time.UTC)
}

// winDaily wins today's puzzle in so many moves.
func winDaily(c *mudtest.Client, moves int) {
	c.Do("toy start")
	for range moves - 1 {
		c.Do("toy do pass")
	}
	c.Want("toy do win", "Result: won")
}

func wantStats(c *mudtest.Client, played, won, streak, best int) {
	c.Want("toy stats", fmt.Sprintf("Played: %d Won: %d Streak: %d Best streak: %d", played, won, streak, best))
}
