package match

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud/text"
)

// Limits bound an attempt: how many moves, and the bytes of one and of all.
type Limits struct{ Moves, Move, Bytes int }

// A Live is a match with its position kept in memory. The moves are the only truth:
// whenever the position is in doubt it is dropped, and replayed when next needed.
type Live struct {
	Match
	Game   *run.Game // nil while it is not loaded
	limits Limits

	// position is shared by the copies that have the same moves. Whichever needs it
	// takes it, so a copy that is thrown away cannot spoil another.
	position     *atomic.Pointer[rules.Match]
	moves, bytes int
	digest       uint32
}

// errAway means that the match's game is not loaded.
var errAway = errors.New("the game is not loaded")

// NewLive runs no game code.
func NewLive(g *run.Game, limits Limits, a Match) *Live {
	l := &Live{Match: a, Game: g, limits: limits}
	l.recount()
	return l
}

// Copy returns a match that can be changed without changing this one, to be played
// by a version of its game.
func (l *Live) Copy(g *run.Game) *Live {
	c := *l
	c.Match = l.Clone()
	if g != l.Game {
		c.Game, c.position = g, new(atomic.Pointer[rules.Match])
	}
	return &c
}

// Rest drops the position, which frees its memory until it is next needed.
func (l *Live) Rest() { l.position.Store(nil) }

func (l *Live) recount() {
	l.position = new(atomic.Pointer[rules.Match])
	l.moves, l.bytes, l.digest = 0, 0, crc32.ChecksumIEEE(l.Puzzle)
	for _, round := range l.Rounds {
		l.count(round)
	}
}

func (l *Live) count(round []game.Move) {
	for _, move := range round {
		l.moves++
		l.bytes += len(move.Args) + len(move.Body)
		l.digest = crc32.Update(l.digest, crc32.IEEETable, []byte(move.Verb+" "+move.Args+"\x00"+move.Body+"\x00"))
	}
}

// Size is about how many bytes the match takes to store.
func (l *Live) Size() int {
	const eachAttempt, eachMove = 256, 96 // keys, checksums and JSON
	return eachAttempt + len(l.Puzzle) + l.moves*eachMove + l.bytes
}

// State differs between any two positions that a player could tell apart. It is
// made from the puzzle, so it is a secret.
func (l *Live) State() string {
	return l.ID + " " + strconv.Itoa(l.moves) + " " + strconv.Itoa(l.Hints) + " " +
		strconv.Itoa(len(l.Results)) + " " + strconv.FormatUint(uint64(l.digest), 36)
}

// Advance plays moves, if there are any, as one round. It returns the views that
// follow, which must include every seat's unless the match is over, and notes the
// results if the match has ended. After an error the match is as it was.
func (l *Live) Advance(by run.Caller, viewers []rules.Viewer, moves ...game.Move) (rules.Views, error) {
	if l.Game == nil {
		return nil, errAway
	}
	if err := l.checkSize(moves); err != nil {
		return nil, err
	}
	type outcome struct {
		match *rules.Match
		views rules.Views
	}
	a, g, kept := l.Match, l.Game, l.position.Swap(nil)
	out, err := run.Light(g, by, func(ctx context.Context) (out outcome, err error) {
		out.match = kept
		if kept == nil {
			out.match, err = a.Replay(ctx, g)
			if err != nil {
				return out, err
			}
		}
		out.views, err = out.match.Step(ctx, moves, viewers, a.Over())
		return out, err
	})
	if err != nil {
		return nil, err
	}
	if len(moves) > 0 {
		l.position = new(atomic.Pointer[rules.Match])
		// The new moves may mean something that only these rules understand.
		l.Rounds, l.Rules = append(l.Rounds, moves), g.Info.RulesNumber
		l.count(moves)
		l.conclude(out.views)
	}
	l.position.Store(out.match)
	return out.views, nil
}

// conclude notes the results, if the views of all the seats say that it is over.
func (l *Live) conclude(views rules.Views) {
	if l.Over() || !views[0].Over {
		return
	}
	for seat := range l.Seats() {
		v := views[seat]
		l.Results = append(l.Results, Result{Outcome: v.Outcome, Score: v.Score, Ties: slices.Clone(v.Ties), Summary: v.Summary})
	}
}

func (l *Live) checkSize(moves []game.Move) error {
	if len(moves) == 0 {
		return nil
	}
	if l.moves+len(moves) > l.limits.Moves {
		return text.Refuse(text.Strf("An attempt is limited to %s. Type ", text.Count(l.limits.Moves, "move")),
			text.Example(l.Game.Info.ID+" giveup"), text.Str("."))
	}
	size := l.bytes
	for _, move := range moves {
		if len(move.Args) > l.limits.Move {
			return text.Refusef("That is too long: a move is limited to %d bytes.", l.limits.Move)
		}
		size += len(move.Args) + len(move.Body)
	}
	if size > l.limits.Bytes {
		return text.Refusef("That is too long: all of an attempt's moves are limited to %d bytes.", l.limits.Bytes)
	}
	return nil
}

// Undo takes back a resignation, or else the last round.
func (l *Live) Undo() error {
	switch {
	case l.Result(0).GaveUp:
	case len(l.Rounds) == 0:
		return text.Refusef("There is nothing to undo.")
	default:
		l.Rounds = slices.Clip(l.Rounds[:len(l.Rounds)-1])
	}
	l.Results, l.Hints = nil, 0
	l.recount()
	return nil
}

// consult asks the position something that does not change it.
func consult[T any](l *Live, by run.Caller, ask func(context.Context, *rules.Match) (T, error)) (T, error) {
	m, g, kept := l.Match, l.Game, l.position
	return run.Light(g, by, func(ctx context.Context) (answer T, err error) {
		position := kept.Swap(nil)
		if position == nil {
			position, err = m.Replay(ctx, g)
			if err != nil {
				return answer, err
			}
		}
		answer, err = ask(ctx, position)
		if _, refused := errors.AsType[text.Refusal](err); err == nil || refused {
			kept.Store(position)
		}
		return answer, err
	})
}
