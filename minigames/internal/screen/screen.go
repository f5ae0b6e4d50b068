// Package screen turns a position into what one viewer is shown: lines for a
// terminal, or a stage for a client that keeps one. It changes nothing.
package screen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Game is what screens need to know of one.
type Game struct {
	Info game.Info
	// Verbs are all that its command takes, the engine's among them.
	Verbs []string
}

// A Scene is an attempt as one seat has it.
type Scene struct {
	Game
	match.Match
	Seat int
	View rules.View
	calendar.Page
	// Guest says that the viewer is one.
	Guest bool
	// Position names the scene for clicks. It is set only for whoever can click.
	Position string
	// Foot is what a table adds: whose turn it is, or who won.
	Foot text.Doc
	Left time.Duration
	// Offer is how a rematch stands, and Asked says that the viewer has it to answer.
	Offer text.Line
	// Address leads back to the match, and Attempt tells it from others that have had it.
	Address, Attempt string
	// Visiting says that they have no live seat at the table.
	Asked, Visiting bool
	// Vacant says that a visitor could sit down.
	Vacant bool
	// Bots is how many sit at the table.
	Bots int
}

// Parts are those of a scene that a terminal is shown. A stage has them all.
type Parts uint8

// The parts, in the order in which they are shown, and their usual sets.
const (
	Heading Parts = 1 << iota
	Report
	Board
	Status
	Prospect // what to type next, or how it ended

	Position  = Board | Status | Prospect
	Opening   = Heading | Position
	AfterMove = Report | Position
)

// A Telling is some parts of a scene, with words of the engine's round them.
type Telling struct {
	Lead  text.Doc
	Parts Parts
	Tail  text.Doc
	// Remark tells a table what the player did, if it was no move: " asks for a hint at ".
	Remark string
}

// Draw returns the scene for a client with a stage, or without.
func (sc Scene) Draw(t Telling, stage bool) text.Doc {
	if stage {
		return text.Doc{sc.Stage(t)}
	}
	doc := append(make(text.Doc, 0, 16), t.Lead...)
	if t.Parts&Heading != 0 {
		doc = append(doc, sc.heading())
		if !sc.Over() {
			doc = Lines(doc, sc.View.Goal)
		}
	}
	if t.Parts&Report != 0 {
		doc = append(doc, sc.View.Report...)
	}
	if t.Parts&Board != 0 {
		doc = append(doc, sc.View.Board...)
	}
	if t.Parts&Status != 0 {
		doc = Lines(doc, sc.status())
	}
	if t.Parts&Prospect != 0 {
		if late := sc.lateness(); late != nil && (sc.unranked() || t.Parts&Heading != 0) {
			doc = append(doc, append(late, text.Str(" For today's, "), sc.Cmd("start"), text.Str(".")))
		}
		doc = append(doc, sc.prospect()...)
		if sc.Over() && sc.belongs() {
			doc = append(doc, sc.Afterwards())
		}
	}
	return append(doc, t.Tail...)
}

// unranked reports whether a daily can be finished, and will no longer count.
func (sc Scene) unranked() bool {
	return sc.Mode == match.Daily && !sc.Over() && sc.Date < sc.OldestRanked
}

// lateness warns of a daily that is not today's, while it is being played.
func (sc Scene) lateness() text.Line {
	switch {
	case sc.unranked():
		return text.Line{text.Near.Str("That day is over, so this puzzle is unranked.")}
	case sc.Mode == match.Daily && !sc.Over() && sc.Date < sc.Today:
		return text.Line{text.Near.Str("This is yesterday's. It counts until an hour past midnight.")}
	}
	return nil
}

// belongs reports whether the viewer has played, or has a seat for the next game.
func (sc Scene) belongs() bool { return sc.Seat != game.Spectator || !sc.Visiting }

// status is empty after a resignation, since the game would still be counting.
func (sc Scene) status() text.Line {
	if sc.Result(sc.Seat).GaveUp {
		return nil
	}
	return sc.View.Status
}

func (sc Scene) prospect() text.Doc {
	switch {
	case !sc.Over():
		return append(Lines(nil, sc.View.Next), sc.Foot...)
	case sc.Seat == game.Spectator:
		return Lines(slices.Concat(sc.View.Reveal, sc.Foot), sc.Offer)
	}
	doc := slices.Concat(sc.View.Reveal, sc.Foot, text.Doc{sc.ResultLine()})
	switch {
	case !sc.Result(sc.Seat).Late:
	case sc.Result(sc.Seat).Struck:
		doc = append(doc, text.Line{text.Faint.Str("An admin has taken this one out of the rankings.")})
	case sc.Date < sc.Today:
		doc = append(doc, text.Line{text.Faint.Str("That day was over, so this one is unranked.")})
	default:
		doc = append(doc, text.Line{text.Faint.Str("This one is unranked.")})
	}
	return Lines(doc, sc.Offer)
}

// Name is what a puzzle is called in a heading or a boast.
func (g Game) Name(a match.Match) string {
	switch {
	case a.Mode == match.Daily:
		return fmt.Sprintf("%s %s", g.Info.Title, a.Date)
	case a.Mode == match.Archive:
		return fmt.Sprintf("%s archive %s", g.Info.Title, a.Date)
	case a.Slow:
		return g.Info.Title + ", a slow game"
	case a.Mode == match.Table:
		return g.Info.Title + " at a table"
	case a.Level > 0:
		return fmt.Sprintf("%s level %d", g.Info.Title, a.Level)
	case a.Mode == match.Level:
		return g.Info.Title + ", a retired level"
	}
	return g.Info.Title + " practice"
}

func (sc Scene) heading() text.Line {
	line := text.Line{text.Title.Str(sc.Name(sc.Match))}
	notes := strings.Fields(sc.Options)
	if sc.Level > 0 {
		level := sc.Info.Levels[sc.Level-1]
		if level.Label != "" {
			line = append(line, text.Title.Str(": "+level.Label))
		}
		if level.Par > 0 && sc.Mode == match.Level {
			notes = append(notes, "par "+strconv.Itoa(level.Par))
		}
	}
	if len(sc.Names) == 2 && !sc.Terms.Party {
		notes = append(notes, sc.Players[0].Name+" v "+sc.Players[1].Name)
	}
	if sc.unranked() {
		notes = append(notes, "unranked")
	}
	if sc.Assisted && !sc.Over() {
		notes = append(notes, "assisted")
	}
	return append(line, text.Faint.Str(bracketed(notes)))
}

func bracketed(notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

// ResultLine says how the attempt ended for the seat.
func (sc Scene) ResultLine() text.Line {
	result := sc.Result(sc.Seat)
	var notes []string
	if result.Void {
		notes = append(notes, "not counted")
	}
	if sc.Assisted {
		notes = append(notes, "assisted")
	}
	if sc.Par > 0 {
		notes = append(notes, "par "+strconv.Itoa(sc.Par))
	}
	if sc.calledPerfect() {
		notes = append(notes, "perfect")
	}
	return text.Line{Outcome(result).Role.Str("Result: " + result.Phrase()), text.Str(bracketed(notes))}
}

// calledPerfect is false where luck can beat par, and skill says how well it was played.
func (sc Scene) calledPerfect() bool {
	return sc.Perfect() && (sc.Mode == match.Level || !rules.Can(sc.Info, game.Skill))
}

// PublicPhrase says how a seat did. It leaves out par, a spoiler for anyone who has yet to play.
func PublicPhrase(m match.Match, seat int) string {
	result := m.Result(seat)
	phrase := result.Phrase()
	switch {
	case m.Assisted:
		phrase += ", assisted"
	case m.Mode == match.Level && m.Perfect():
		phrase += ", perfect"
	}
	if result.Skill != nil {
		phrase += ", skill " + strconv.Itoa(*result.Skill)
	}
	if result.Late {
		phrase += ", unranked"
	}
	return phrase
}

// Outcome is a result in a word, and in its colour.
func Outcome(result match.Result) text.Span {
	switch {
	case result.Void:
		return text.Near.Str("called off")
	case result.Outcome == game.Won:
		return text.Good.Str("won")
	case result.Outcome == game.Lost:
		return text.Bad.Str("lost")
	}
	return text.Near.Str("drawn")
}

// ParLine gives par, when it comes after the result.
func (sc Scene) ParLine() text.Line {
	line := text.Linef("Par for %s is %d.", sc.Name(sc.Match), sc.Par)
	if sc.calledPerfect() {
		line = append(line, text.Good.Str(" Yours was perfect."))
	}
	return line
}

// ResultData tells a client program that a game has ended.
func (sc Scene) ResultData() text.Data {
	result := sc.Result(sc.Seat)
	data, _ := json.Marshal(struct { // plain values cannot fail to marshal
		Game     string       `json:"game"`
		Mode     match.Mode   `json:"mode"`
		Date     calendar.Day `json:"date,omitzero"`
		Level    int          `json:"level,omitempty"`
		Outcome  game.Outcome `json:"outcome"`
		Score    int          `json:"score"`
		Par      int          `json:"par,omitempty"`
		Assisted bool         `json:"assisted"`
	}{sc.Info.ID, sc.Mode, sc.Date, sc.Level, result.Outcome, result.Score, sc.Par, sc.Assisted})
	return text.Data{Name: "Game.Result", JSON: data}
}

// Lines appends to doc those lines that are not empty.
func Lines(doc text.Doc, lines ...text.Line) text.Doc {
	for _, line := range lines {
		if len(line) > 0 {
			doc = append(doc, line)
		}
	}
	return doc
}
