// Package match is the unit of play, alone or in company: a puzzle, its players,
// their moves, whose turn it is and by when, and the results. Given an event and the
// time, a [Change] says what follows. It knows no session, room, lock or storage.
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

// A Match is all that is stored of one go at a puzzle. One with no puzzle is
// a blank, which says what to open.
type Match struct {
	// ID tells it from its game's other matches, and is the key that it is stored under.
	ID string `json:"-"`
	Dealt
	Mode    Mode         `json:"mode"`
	Date    calendar.Day `json:"date,omitzero"`
	LevelID string       `json:"level,omitempty"`
	// Level is that level's number in today's pack, or 0.
	Level int `json:"-"`
	// Names are those that the rules were first given, by seat, where seats oppose each other.
	Names []string `json:"names,omitempty"`
	// Rounds are what undo takes back: one move each, or all that a hint made.
	Rounds   [][]game.Move `json:"rounds,omitempty"`
	Hints    int           `json:"hints,omitempty"` // given since the last turn
	Assisted bool          `json:"assisted,omitempty"`
	// Results has one for each seat, once the match is over.
	Results []Result `json:"results,omitempty"`

	Company
}

// Clone returns a match that can be changed without changing this one.
func (m Match) Clone() Match {
	m.Rounds, m.Notes = slices.Clip(m.Rounds), slices.Clip(m.Notes)
	m.Results, m.Players = slices.Clone(m.Results), slices.Clone(m.Players)
	return m
}

// A Result is how a match ended for a seat. It is never worked out again.
type Result struct {
	Outcome game.Outcome `json:"outcome"`
	GaveUp  bool         `json:"gaveup,omitempty"`
	Void    bool         `json:"void,omitempty"` // it was called off, and counts for nobody
	Score   int          `json:"score"`
	Ties    []int        `json:"ties,omitempty"`
	Summary string       `json:"summary,omitempty"`
	Skill   *int         `json:"skill,omitempty"` // of a daily, once its game has judged it
	Ended   time.Time    `json:"ended,omitzero"`
	Late    bool         `json:"late,omitempty"`   // a daily that does not count, as when it ended too late
	Struck  bool         `json:"struck,omitempty"` // it is Late because an admin has said so
	// Listed has the ranking keys of a result from storage format 1, some of which
	// cannot be worked out from a record.
	Listed []string `json:"listed,omitempty"`
}

// Phrase is "won in 4 days".
func (r Result) Phrase() string {
	switch {
	case r.GaveUp && r.Outcome == game.Lost && r.Summary == "":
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
func (m *Match) Number(info game.Info) {
	for n := len(info.Levels); n > 0 && m.LevelID != ""; n-- {
		if rules.LevelID(info, n) == m.LevelID {
			m.Level = n
		}
	}
}

// Slot names the match among one player's for a game.
func (m Match) Slot() string {
	switch m.Mode {
	case Daily, Archive:
		return string(m.Mode) + "/" + m.Date.String()
	case Level:
		return string(m.Mode) + "/" + m.LevelID
	}
	return string(m.Mode)
}

// Seats is how many the game sees: everyone round a shared board is seat 0.
func (m Match) Seats() int { return max(len(m.Names), 1) }

// Moves returns every move, in order.
func (m Match) Moves() []game.Move { return slices.Concat(m.Rounds...) }

// Over reports whether the match has ended.
func (m Match) Over() bool { return len(m.Results) > 0 }

// Result returns how it ended for a seat, or the zero Result if it has not. A
// spectator gets the first seat's.
func (m Match) Result(seat int) Result {
	seat = max(seat, 0)
	if seat < len(m.Results) {
		return m.Results[seat]
	}
	return Result{}
}

// Won reports whether the first seat has won.
func (m Match) Won() bool { return m.Result(0).Outcome == game.Won }

// Perfect reports whether the first seat has met par with no help.
func (m Match) Perfect() bool {
	return m.Won() && !m.Assisted && m.Par > 0 && m.Result(0).Score <= m.Par
}

// DailySlot is the slot of a date's daily.
func DailySlot(date calendar.Day) string { return Match{Mode: Daily, Date: date}.Slot() }
