// Package rules is the one way through a game. The engine, the conformance kit and
// the Go side of a game file all put a [Request] to it, and go from moves and
// viewers to a position by [Match.Step]. No other package calls a game's methods,
// but for the kit's checks of a compiled one.
//
// Part of it is compiled into each Go game file (see [Source]), so it imports
// nothing of Parlor's but the contract and package links.
package rules

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/parlor-mud/parlor/minigames/game"
)

// A Game is one without its puzzle's type, compiled in or in a sandbox.
type Game struct {
	Info game.Info
	Code
	// Sandboxed says that it is a game file. Its code keeps its own time limit, and
	// seems to have every optional method.
	Sandboxed bool
	// Thinks says that its bot takes long enough for players to notice.
	Thinks bool
}

// An Asker answers requests. A refusal or a failure is its error, and is never in the reply.
type Asker interface {
	Ask(context.Context, Request) (Reply, error)
}

// A Batcher is an [Asker] for which several requests cost little more than one.
type Batcher interface {
	// AskAll returns the replies to those before any that fails. Those that change the match come first.
	AskAll(context.Context, []Request) ([]Reply, error)
}

// Code answers the operations on a game.
type Code interface {
	Asker
	// Open makes the steps that once led to a position, from [OpStart] on, and
	// returns what answers the operations on that match.
	Open(ctx context.Context, steps []Request) (Asker, error)
}

// An Unjudged is a failure that says nothing of what was asked, as when a game is set aside.
type Unjudged struct{ Cause error }

func (u Unjudged) Error() string { return u.Cause.Error() }

// Unwrap returns the cause.
func (u Unjudged) Unwrap() error { return u.Cause }

// Deal makes a puzzle.
func (g Game) Deal(ctx context.Context, deal game.Deal) (json.RawMessage, error) {
	reply, err := g.Ask(ctx, Request{Op: OpDeal, Deal: &deal})
	return reply.Puzzle, err
}

// Replay returns the position after moves that were once accepted. Names are those of
// the seats, if they oppose each other. Only an [Unjudged] error can be a refusal,
// since any other is no fault of the player's.
func (g Game) Replay(ctx context.Context, puzzle json.RawMessage, names []string, moves []game.Move) (*Match, error) {
	steps := append(make([]Request, 0, len(moves)+2), Request{Op: OpStart, Puzzle: puzzle})
	if len(names) > 0 {
		steps = append(steps, Request{Op: OpNames, Names: names})
	}
	for _, move := range moves {
		steps = append(steps, requestFor(move))
	}
	asker, err := g.Open(ctx, steps)
	if _, unjudged := errors.AsType[Unjudged](err); unjudged {
		return nil, err
	} else if err != nil {
		return nil, errors.New(err.Error())
	}
	return &Match{Asker: asker, game: g, seats: max(len(names), 1), party: g.Info.MinSeats > 0 && len(names) > 0}, nil
}
