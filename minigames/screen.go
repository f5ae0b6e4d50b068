package minigames

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// name is what a puzzle is called in a heading or a boast.
func (g *hosted) name(a attempt) string {
	switch {
	case a.Mode == modeDaily:
		return fmt.Sprintf("%s %s", g.Info.Title, a.Date)
	case a.Mode == modeArchive:
		return fmt.Sprintf("%s archive %s", g.Info.Title, a.Date)
	case a.Mode == modeTable:
		return g.Info.Title + " at a table"
	case a.Level > 0:
		return fmt.Sprintf("%s level %d", g.Info.Title, a.Level)
	}
	return g.Info.Title + " practice"
}

func (g *hosted) heading(a attempt) text.Line {
	line := text.Line{text.Title.Str(g.name(a))}
	var notes []string
	if a.Level > 0 && a.Level <= len(g.Info.Levels) {
		level := g.Info.Levels[a.Level-1]
		if level.Label != "" {
			line = append(line, text.Title.Str(": "+level.Label))
		}
		if level.Par > 0 && a.Mode == modeLevel {
			notes = append(notes, "par "+strconv.Itoa(level.Par))
		}
	}
	if a.Assisted && a.Result == nil {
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

// opening is the screen for a puzzle that has just been opened.
func (g *hosted) opening(a attempt, view game.View) text.Doc {
	doc := text.Doc{g.heading(a)}
	if a.Result == nil {
		doc = appendLines(doc, view.Goal)
	}
	return append(doc, g.position(a, view)...)
}

func (g *hosted) afterMove(a attempt, view game.View) text.Doc {
	return slices.Concat(view.Report, g.position(a, view))
}

func (g *hosted) position(a attempt, view game.View) text.Doc {
	doc := slices.Clone(view.Board)
	if a.Result == nil {
		return appendLines(doc, view.Status, view.Next)
	}
	if !a.Result.GaveUp { // the game does not know, and would still be counting
		doc = appendLines(doc, view.Status)
	}
	return append(doc, g.ending(a, view)...)
}

func (g *hosted) ending(a attempt, view game.View) text.Doc {
	doc := append(slices.Clone(view.Reveal), resultLine(a))
	if a.Result.Late {
		doc = append(doc, text.Line{text.Faint.Str("That day was over, so this one is unranked.")})
	}
	return append(doc, g.afterwards(a))
}

func resultLine(a attempt) text.Line {
	role := map[game.Outcome]text.Role{game.Won: text.Good, game.Lost: text.Bad, game.Drawn: text.Near}[a.Result.Outcome]
	var notes []string
	if a.Assisted {
		notes = append(notes, "assisted")
	}
	if a.Par > 0 {
		notes = append(notes, "par "+strconv.Itoa(a.Par))
	}
	if a.perfect() {
		notes = append(notes, "perfect")
	}
	return text.Line{role.Str("Result: " + a.Result.phrase()), text.Str(bracketed(notes))}
}

// afterwards says what to type once an attempt is over.
func (g *hosted) afterwards(a attempt) text.Line {
	var verbs []string
	add := func(fits bool, verb string) {
		if word, _ := text.Cut(verb); fits && g.hasVerb(word) {
			verbs = append(verbs, verb)
		}
	}
	level := a.Mode == modeLevel
	add(a.Mode == modeTable, "start")
	add(level && a.won() && a.Level < len(g.Info.Levels), "level "+strconv.Itoa(a.Level+1))
	add(!a.won() && !g.Info.Hidden && a.Mode != modeDaily && a.Mode != modeTable, "undo")
	add(level && !a.perfect(), "clear")
	add(a.Mode != modeTable && (a.won() || a.Mode == modeDaily), "boast")
	add(a.Mode == modeDaily, "share")
	add(a.Mode == modeDaily, "top")
	add(a.perfect() && a.Mode != modeTable, "solutions")
	for _, v := range g.Info.Verbs {
		add(v.Kind == game.Review, v.Name)
	}
	add(true, "replay")
	add(a.Mode != modeTable && !level, "practice")
	add(a.Mode == modeDaily && a.Date < g.today(), "start")
	add(level && len(verbs) == 0, "levels")
	return g.suggest("Next: ", verbs...)
}

func (g *hosted) suggest(label string, verbs ...string) text.Line {
	line := text.Line{text.Faint.Str(label)}
	for i, verb := range verbs {
		if i > 0 {
			line = append(line, text.Faint.Str(", "))
		}
		line = append(line, g.cmd(verb))
	}
	return line
}

func assistedNotice() text.Line {
	return text.Line{text.Faint.Str("This attempt now counts as assisted.")}
}

// appendLines leaves out those that the game did not fill in.
func appendLines(doc text.Doc, lines ...text.Line) text.Doc {
	for _, line := range lines {
		if len(line) > 0 {
			doc = append(doc, line)
		}
	}
	return doc
}

// resultData tells a client program that a game has ended.
func (g *hosted) resultData(a attempt) text.Data {
	data, _ := json.Marshal(struct { // plain values cannot fail to marshal
		Game     string       `json:"game"`
		Mode     mode         `json:"mode"`
		Date     day          `json:"date,omitzero"`
		Level    int          `json:"level,omitempty"`
		Outcome  game.Outcome `json:"outcome"`
		Score    int          `json:"score"`
		Par      int          `json:"par,omitempty"`
		Assisted bool         `json:"assisted"`
	}{g.Info.ID, a.Mode, a.Date, a.Level, a.Result.Outcome, a.Result.Score, a.Par, a.Assisted})
	return text.Data{Name: "Game.Result", JSON: data}
}
