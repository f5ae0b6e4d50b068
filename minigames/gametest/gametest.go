// Package gametest checks that a game keeps the contract of package game. It
// needs no server, and one call does it:
//
//	func TestGame(t *testing.T) { gametest.Check(t, mygame.New()) }
//
// [Fuzz] searches further for input that breaks a game, and [Pin] notices when
// a change to the rules would alter attempts that players have stored.
package gametest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
)

// Check plays g on every level, some daily and practice puzzles and a table,
// and fails t with the first puzzle and moves that show a fault. It checks that:
//
//   - Info is valid, and its abilities and verbs match the methods that g has.
//   - Equal deals give equal puzzles, which survive JSON and are never changed.
//   - The same moves give the same views, whatever other matches have done, so
//     that saving, undo and clear work.
//   - A refusal, View, Hint or Answer changes nothing.
//   - Junk after any verb is refused or is a legal move.
//   - Everything shown fits 40 columns and has a plain form; a picture has a
//     spoken form, unless it is decoration drawn wholly in text.Faint; and the
//     share text is at most 12 unwrapped lines.
//   - Each seat and the spectator get a view, and agree on turn and outcome.
//   - A [game.Solver]'s solutions win, and score par if nothing is hidden.
//   - Hints offer legal moves, which win if nothing is hidden.
//
// Moves come from each [game.Verb]'s Example, and from the Solver and the hints
// if there are any. Every run makes the same moves.
func Check[P any](t testing.TB, g game.Game[P]) {
	t.Helper()
	s, err := newSubject(g)
	if err != nil {
		t.Errorf("gametest: %v", err)
		return
	}
	moved := false
	for _, r := range s.deals() {
		scripts, faults := checkDeal(g, s, r)
		seen := map[string]bool{}
		for _, err := range faults {
			var f *fault
			if errors.As(err, &f) && !seen[f.rule] {
				seen[f.rule] = true
				t.Errorf("gametest: %v", err)
			}
		}
		if len(seen) > 0 {
			return // the other puzzles would mostly repeat it
		}
		moved = moved || len(slices.Concat(scripts...)) > 0
	}
	if !moved {
		t.Errorf("gametest: every move was refused: give a verb an Example that is legal in the opening position")
	}
}

// checkDeal returns the scripts that it played, and each check's fault or nil.
func checkDeal[P any](g game.Game[P], s *subject, r request) (scripts [][]game.Move, faults []error) {
	p, err := s.deal(r)
	if err != nil {
		return nil, []error{err}
	}
	scripts, faults = p.scripts()
	if !r.thorough || len(scripts) == 0 {
		return scripts, faults
	}
	for _, moves := range scripts {
		faults = append(faults, checkReplay(p, moves), checkTyped(g, p, moves))
	}
	if errors.Join(faults...) == nil {
		faults = append(faults, checkJunk(p, scripts[len(scripts)-1]))
	}
	return scripts, faults
}

// A request is a deal that the engine might ask for.
type request struct {
	game.Deal
	name     string
	thorough bool // also gets the checks that replay each script many times
}

// deals lists every level and a sample of the other kinds of deal.
func (s *subject) deals() []request {
	var all []request
	add := func(name string, thorough bool, d game.Deal) {
		d.Seed, d.Seats = sha256.Sum256([]byte(name)), max(d.Seats, 1)
		all = append(all, request{d, name, thorough})
	}
	if s.Info.Daily {
		const someDay = 20000
		for day := someDay; day < someDay+3; day++ {
			add(fmt.Sprintf("day %d", day), day == someDay, game.Deal{Day: day, Series: sha256.Sum256([]byte("series"))})
		}
		add("practice", true, game.Deal{})
	}
	last := len(s.Info.Levels)
	for level := 1; level <= last; level++ {
		add(fmt.Sprintf("level %d", level), level == 1 || level == last, game.Deal{Level: level})
	}
	if seats := s.Info.Seats; seats > 1 {
		if s.Info.Daily {
			add("practice at a table", true, game.Deal{Seats: seats})
		}
		for level := 1; level <= last; level++ {
			add(fmt.Sprintf("level %d at a table", level), level == last, game.Deal{Level: level, Seats: seats})
		}
	}
	return all
}
