// Package attempt is a puzzle and what has been done about it: moves, undo, hints
// and a result for each seat. It knows no session and no storage, so it is the
// same for a lone player and for a table.
package match

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// A Mode is the way in which a puzzle was opened.
type Mode string

// The modes.
const (
	Daily    Mode = "daily"
	Practice Mode = "practice"
	Archive  Mode = "archive"
	Level    Mode = "level"
	Table    Mode = "table"
)

// Dealt is a puzzle as it was dealt. A seed alone would change its meaning
// whenever a generator or a word list did.
type Dealt struct {
	Rules  int             `json:"rules"`
	Puzzle json.RawMessage `json:"puzzle"`
	Par    int             `json:"par,omitempty"` // once known
}

// An Match is all that is stored of one go at a puzzle. One with no puzzle is
// a blank, which says what to open.
type Match struct {
	Dealt
	Mode    Mode         `json:"mode"`
	Date    calendar.Day `json:"date,omitzero"`
	LevelID string       `json:"level,omitempty"`
	// Level is that level's number in today's pack, or 0.
	Level int `json:"-"`
	// Names are the players', by seat, where seats oppose each other.
	Names []string `json:"names,omitempty"`
	// Rounds are what undo takes back: one move each, or all that a hint made.
	Rounds   [][]game.Move `json:"rounds,omitempty"`
	Hints    int           `json:"hints,omitempty"` // given since the last turn
	Assisted bool          `json:"assisted,omitempty"`
	// Results has one for each seat, once the attempt is over.
	Results []Result `json:"results,omitempty"`
}

// A Result is how an attempt ended for a seat. It is never worked out again.
type Result struct {
	Outcome game.Outcome `json:"outcome"`
	GaveUp  bool         `json:"gaveup,omitempty"`
	Score   int          `json:"score"`
	Ties    []int        `json:"ties,omitempty"`
	Summary string       `json:"summary,omitempty"`
	Ended   time.Time    `json:"ended,omitzero"`
	Late    bool         `json:"late,omitempty"` // a daily that does not count, as when it ended too late
	// Listed has the ranking keys of a result from storage format 1, some of which
	// cannot be worked out from a record.
	Listed []string `json:"listed,omitempty"`
}

// Phrase is "won in 4 days".
func (r Result) Phrase() string {
	switch {
	case r.GaveUp && r.Outcome == game.Lost:
		return "lost by giving up"
	case r.Summary == "":
		return string(r.Outcome)
	}
	return string(r.Outcome) + " " + r.Summary
}

// OfLevel returns the blank for level n of a game.
func OfLevel(info game.Info, n int) Match {
	return Match{Mode: Level, Level: n, LevelID: rules.LevelID(info, n)}
}

// OfSlot is the reverse of [Match.Slot].
func OfSlot(info game.Info, slot string) Match {
	mode, rest, _ := strings.Cut(slot, "/")
	a := Match{Mode: Mode(mode)}
	if a.Mode == Level {
		a.LevelID = rest
	} else if date, ok := calendar.Parse(rest); ok {
		a.Date = date
	}
	a.Number(info)
	return a
}

// Number sets Level from LevelID.
func (a *Match) Number(info game.Info) {
	for n := len(info.Levels); n > 0 && a.LevelID != ""; n-- {
		if rules.LevelID(info, n) == a.LevelID {
			a.Level = n
		}
	}
}

// Slot names the attempt among one player's for a game.
func (a Match) Slot() string {
	switch a.Mode {
	case Daily, Archive:
		return string(a.Mode) + "/" + a.Date.String()
	case Level:
		return string(a.Mode) + "/" + a.LevelID
	}
	return string(a.Mode)
}

// Seats is how many the game sees: everyone round a shared board is seat 0.
func (a Match) Seats() int { return max(len(a.Names), 1) }

// Moves returns every move, in order.
func (a Match) Moves() []game.Move { return slices.Concat(a.Rounds...) }

// Over reports whether the attempt has ended.
func (a Match) Over() bool { return len(a.Results) > 0 }

// Result returns how it ended for a seat, or the zero Result if it has not. A
// spectator gets the first seat's.
func (a Match) Result(seat int) Result {
	seat = max(seat, 0)
	if seat < len(a.Results) {
		return a.Results[seat]
	}
	return Result{}
}

// Won reports whether the first seat has won.
func (a Match) Won() bool { return a.Result(0).Outcome == game.Won }

// Perfect reports whether the first seat has met par with no help.
func (a Match) Perfect() bool {
	return a.Won() && !a.Assisted && a.Par > 0 && a.Result(0).Score <= a.Par
}
