// Package gametest checks that a game keeps the contract of package game. It
// needs no server, and one call does it:
//
//	func TestGame(t *testing.T) { gametest.Check(t, mygame.New()) }
//
// [Fuzz] searches further for input that breaks a game, and [Pin] notices when
// a change to the rules would alter attempts that players have stored.
package gametest

import (
	"os"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/conform"
)

// Check plays g on every level, some daily and practice puzzles and a table,
// and fails t with the first puzzle and moves that show a fault. It checks that:
//
//   - Info is valid, and its abilities and verbs match the methods that g has.
//   - Equal deals give equal puzzles, which survive JSON and are never changed.
//   - The same moves give the same views, whatever other matches have done, so
//     that saving, undo and clear work.
//   - A refusal, View, Hint, Answer, Controls or End changes nothing.
//   - Some move changes a view, unless Play has a pointer receiver.
//   - A Poster is SVG, and a drawing's shapes have a Size and are on its canvas.
//   - Junk after any verb is refused or is a legal move.
//   - Everything shown fits 40 columns and has a plain form; a picture has a
//     spoken form, unless it is decoration drawn wholly in text.Faint; and the
//     share text is at most 12 unwrapped lines.
//   - Every click, keypad and form names this game and one of its verbs. A verb or
//     command that the game's module adds counts if Info.Rules shows it.
//   - Each seat and the spectator get a view, and agree on turn and outcome.
//   - A [game.Solver]'s solutions win, and score par if nothing is hidden.
//   - Hints offer legal moves, which win if nothing is hidden.
//   - A [game.Bot] plays legal moves and finishes a game.
//   - A [game.Lister] has a move for each seat that is due, and Play accepts them. It is
//     played at random, to the end.
//   - Each choice of each [game.Option] can be dealt and played.
//
// A party game is played with every number of seats, and also:
//
//   - Someone is due or a Limit is set, and all views agree on Phase and Limit,
//     which is at least a second. In the end every seat has an Outcome.
//   - [game.Timeout] ends a phase, unless a Lister refuses it, and [game.Leave] knocks a
//     seat out or is refused.
//   - While others are yet to move, nothing in a watcher's view depends on which
//     secret move a seat made, nor ever on the words of a secret note. Some
//     seats may be told, but not all.
//
// Moves come from each [game.Verb]'s Example, and from the Lister, the Solver, the
// hints and the bot if there are any. Every run makes the same moves.
//
// If g passes, Check logs a warning for each verb that is also one of Parlor's
// commands, and so cannot be typed by itself. It also warns if a watcher's opening view
// seems to hold a seat's hand, or if random play at a table does not end.
func Check[P any](t testing.TB, g game.Game[P]) {
	t.Helper()
	found := conform.Check(g)
	for _, fault := range found.Faults {
		t.Errorf("gametest: %v", fault)
	}
	for _, warning := range found.Warnings {
		t.Log("gametest: warning: " + warning)
	}
}

// Fuzz makes f a fuzz target for g's moves:
//
//	func FuzzMoves(f *testing.F) { gametest.Fuzz(f, mygame.New()) }
//
// An input picks a puzzle and gives lines such as "guess crane". Each must be
// refused or legal, as in [Check], and the accepted ones must replay.
func Fuzz[P any](f *testing.F, g game.Game[P]) {
	f.Helper()
	target, err := conform.NewTarget(g)
	if err != nil {
		f.Fatalf("gametest: %v", err)
	}
	for puzzle := range target.Puzzles {
		f.Add(uint8(puzzle), target.Examples+target.Examples)
	}
	f.Fuzz(func(t *testing.T, puzzle uint8, lines string) {
		if err := target.Type(int(puzzle), lines); err != nil {
			t.Fatalf("gametest: %v", err)
		}
	})
}

// Pin replays the attempts recorded in the file at path, one JSON object a
// line, and fails t if one no longer reaches its outcome and score. Players'
// stored attempts would then break in the same way.
//
// With UPDATE_GOLDEN=1 in the environment, Pin adds attempts if the file has
// none for the game's RulesNumber. It never rewrites one. You may add your own.
func Pin[P any](t testing.TB, g game.Game[P], path string) {
	t.Helper()
	if err := conform.Pin(g, path, os.Getenv("UPDATE_GOLDEN") == "1"); err != nil {
		t.Errorf("gametest: %v", err)
	}
}
