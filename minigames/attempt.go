package minigames

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// A mode is the way in which a puzzle was opened.
type mode string

const (
	modeDaily    mode = "daily"
	modePractice mode = "practice"
	modeArchive  mode = "archive"
	modeLevel    mode = "level"
	modeTable    mode = "table"
)

// A dealt is a puzzle as it was dealt. A seed alone would change its meaning
// whenever a generator or a word list did.
type dealt struct {
	Rules  int             `json:"rules"`
	Puzzle json.RawMessage `json:"puzzle"`
	Par    int             `json:"par,omitempty"` // once known
}

// An attempt is a puzzle and what has been done about it.
type attempt struct {
	dealt
	Mode  mode `json:"mode"`
	Date  day  `json:"date,omitzero"`
	Level int  `json:"level,omitempty"`
	// Rounds are what undo takes back: one move each, or all that a hint made.
	Rounds   [][]game.Move `json:"rounds,omitempty"`
	Hints    int           `json:"hints,omitempty"` // given since the last turn
	Assisted bool          `json:"assisted,omitempty"`
	Result   *result       `json:"result,omitempty"`
}

// A result is how an attempt ended. It is never worked out again.
type result struct {
	Outcome game.Outcome `json:"outcome"`
	GaveUp  bool         `json:"gaveup,omitempty"`
	Score   int          `json:"score"`
	Ties    []int        `json:"ties,omitempty"`
	Summary string       `json:"summary,omitempty"`
	Ended   time.Time    `json:"ended,omitzero"`
	Late    bool         `json:"late,omitempty"`   // a daily that ended too late to count
	Listed  []string     `json:"listed,omitempty"` // the keys that it put in the rankings
}

func resultOf(view game.View) *result {
	if view.Outcome == game.Playing {
		return nil
	}
	return &result{Outcome: view.Outcome, Score: view.Score, Ties: view.Ties, Summary: view.Summary}
}

// phrase is "won in 4 days".
func (r *result) phrase() string {
	switch {
	case r.GaveUp && r.Outcome == game.Lost:
		return "lost by giving up"
	case r.Summary == "":
		return string(r.Outcome)
	}
	return string(r.Outcome) + " " + r.Summary
}

// slot names the attempt among one player's for a game.
func (a attempt) slot() string {
	switch a.Mode {
	case modeDaily, modeArchive:
		return string(a.Mode) + "/" + a.Date.String()
	case modeLevel:
		return string(a.Mode) + "/" + strconv.Itoa(a.Level)
	}
	return string(a.Mode)
}

func attemptKey(player mud.Thing, slot string) string { return string(player) + "/" + slot }

func (a attempt) moves() []game.Move { return slices.Concat(a.Rounds...) }

func (a attempt) won() bool { return a.Result != nil && a.Result.Outcome == game.Won }

func (a attempt) perfect() bool {
	return a.won() && !a.Assisted && a.Par > 0 && a.Result.Score <= a.Par
}

// withMatch rebuilds an attempt's position and hands it to fn, under the rules of run.
func withMatch[T any](g *hosted, by caller, w weight, a attempt, fn func(context.Context, game.Match) (T, error)) (T, error) {
	return run(g, by, w, func(ctx context.Context) (none T, err error) {
		if a.Rules > g.Info.RulesNumber {
			return none, fmt.Errorf("a puzzle with rules number %d was %w", a.Rules, persist.ErrNewer)
		}
		match, err := g.Replay(ctx, a.Puzzle, a.moves())
		if err != nil {
			return none, err
		}
		return fn(ctx, match)
	})
}

// view shows the position to a seat, after some further moves.
func (g *hosted) view(by caller, a attempt, seat int, moves ...game.Move) (game.View, error) {
	return withMatch(g, by, light, a, func(ctx context.Context, match game.Match) (game.View, error) {
		for _, move := range moves {
			if err := match.Play(ctx, move); err != nil {
				return game.View{}, err
			}
		}
		return match.View(ctx, seat)
	})
}

// as returns the optional interface that a game's Info promised.
func as[T any](match game.Match) (T, error) {
	able, ok := match.(T)
	if !ok {
		return able, fmt.Errorf("the game's Info needs its Match, a %T, to be a %T", match, new(T))
	}
	return able, nil
}
