// Package game is the whole contract between a game and the engine.
//
// A game supplies rules and pictures: a [Game] that deals puzzles, and a
// [Match] that plays one. The engine supplies the rest: the command, daily
// seeds, saving, streaks, rankings, boasts, levels, undo and tables.
//
// The engine stores a dealt puzzle and the moves accepted so far, and may
// rebuild the Match from them at any time. So a game must be deterministic: it
// reads no clock, file or global randomness, and takes all its dice from [Deal].
package game

import (
	"context"

	"github.com/parlor-mud/parlor/mud/text"
)

// A Game deals and starts puzzles. One value serves every player at once, so it
// holds no mutable state.
//
// P is the game's own type for a puzzle. It holds every secret and all future
// dice, and is stored as JSON, so its fields must be exported.
type Game[P any] interface {
	// Info describes the game. It is called once, at start-up.
	Info() Info
	// Deal makes a puzzle. Equal deals must give equal puzzles.
	Deal(ctx context.Context, deal Deal) (P, error)
	// Start returns the opening position of a puzzle, which an earlier version
	// of the game may have dealt.
	Start(ctx context.Context, puzzle P) (Match, error)
}

// A Match is one attempt at a puzzle. Only one goroutine at a time uses it, and
// only Play may change it.
//
// It gains abilities by also implementing [Answerer], [Hinter], [Replayer],
// [Solver], [Rater], [Judge], [Ender], [Controller], [Lister] or [Namer].
type Match interface {
	// Play makes a move, and the built-in opponent's reply if there is one. For
	// an illegal move it changes nothing and returns a [text.Refusal]. It is
	// never called once the match is over, nor out of turn but for a verb that
	// is [Verb.Anytime].
	Play(ctx context.Context, move Move) error
	// View shows the position to a seat, or to a [Spectator].
	View(ctx context.Context, seat int) (View, error)
}

// Spectator is the seat of someone who only watches a table.
const Spectator = -1

// A Move is one use of a [Verb].
type Move struct {
	// Seat is who moves, from 0. It is always 0 unless seats oppose each other.
	Seat int `json:"seat,omitempty"`
	// Verb is the verb's full name, however the player spelt it.
	Verb string `json:"verb"`
	// Args is what followed the verb, as typed but trimmed, even if the verb
	// takes nothing.
	Args string `json:"args,omitempty"`
	// Body is the long last argument of a verb that has one; see [Verb.Body].
	Body string `json:"body,omitempty"`
}

// A View is the position as one seat may see it. After a move the engine shows
// Report, Board, Status and Next; on opening a puzzle, Goal comes first.
type View struct {
	Goal   text.Line // what to achieve
	Report text.Doc  // what the last move did
	Board  text.Doc  // the position
	Status text.Line // how things stand
	Next   text.Line // what to type; left out once the match is over
	Turn   int       // the seat to move, where seats oppose each other

	// Party is for a party game, which has no use for Turn.
	Party Party

	// Outcome is how the match ended for this seat.
	Outcome Outcome

	// The rest is used only once the match is over. A player can give up at any
	// time, so fill it in for every position, or leave Share and Reveal to an [Ender].

	Score   int      // lower is better, and meeting par is perfect
	Ties    []int    // rank equal scores; lower is better, earlier counts more
	Summary string   // follows "won" or "lost": "in 4 days"
	Share   text.Doc // the attempt in a few short lines, with no spoiler
	Reveal  text.Doc // what was hidden: "Answer: CRANE"
}

// An Outcome says whether and how a match has ended.
type Outcome string

// The outcomes.
const (
	Playing Outcome = ""
	Won     Outcome = "won"
	Lost    Outcome = "lost"
	Drawn   Outcome = "drawn"
)
