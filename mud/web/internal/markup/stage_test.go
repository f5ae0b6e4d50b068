package markup_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

func TestStageEscapesEveryString(t *testing.T) {
	const hostile = `"><u>`
	span := text.Span{Text: hostile, Spoken: hostile, Command: hostile}
	line := text.Line{span, text.Str(hostile), {Text: hostile, Plain: hostile, Role: text.Bad, Command: hostile}}
	form := text.Form{Label: hostile, Command: hostile, Fields: []text.Field{{Label: hostile, Prefix: hostile, Choices: line}}}
	s := markup.DrawStage(text.Stage{
		Title: line, Goal: line, Board: text.Doc{text.Picture{Tiles: []text.Line{line}}, line},
		Status: text.Doc{line}, Report: text.Doc{line},
		Controls: text.Doc{form, text.Form{Label: hostile, Command: hostile}, text.Keypad{Command: hostile, Rows: []text.Line{line}}, line},
		Buttons:  line,
	}, mud.Terminal{})
	for _, part := range []string{s.Title, s.Goal, s.Board, s.Notes, s.Status, s.Report, s.Controls, s.Buttons} {
		if strings.Contains(part, "<u>") || !strings.Contains(part, "&lt;u&gt;") {
			t.Errorf("got %s", part)
		}
	}
}

func TestOnlyTheFirstPicturesSizeTheBoard(t *testing.T) {
	picture := func(s string) text.Picture { return text.Picture{Rows: []text.Line{{text.Str(s)}}} }
	s := markup.DrawStage(text.Stage{Board: text.Doc{
		text.Line{}, picture("first"), text.Line{}, picture("second"), text.Linef("history"), picture("third"),
	}}, mud.Terminal{})
	if !strings.HasPrefix(s.Board, `<div class="picture">`) || !strings.Contains(s.Board, "second") ||
		strings.Contains(s.Board, "history") ||
		!strings.Contains(s.Notes, "history") || !strings.Contains(s.Notes, "third") {
		t.Errorf("board %s\nnotes %s", s.Board, s.Notes)
	}
}

func TestARemarkInTheTitleMakesNoNewAttempt(t *testing.T) {
	attempt := func(title ...text.Span) string {
		return markup.DrawStage(text.Stage{Game: "nim", Title: title}, mud.Terminal{}).Attempt
	}
	one := text.Title.Str("Level 1")
	if attempt(one) != attempt(one, text.Faint.Str(" (assisted)")) || attempt(one) == attempt(text.Title.Str("Level 2")) {
		t.Errorf("attempts: %q, %q", attempt(one), attempt(one, text.Faint.Str(" (assisted)")))
	}
}

func TestARiskyButtonKeepsItsLabelAndCarriesItsCost(t *testing.T) {
	pull := text.Line{{Text: "Pull", Plain: "You get one.", Role: text.Bad, Command: "pull"}}
	s := markup.DrawStage(text.Stage{Controls: text.Doc{pull}, Buttons: pull}, mud.Terminal{})
	for class, part := range map[string]string{`"button primary risky"`: s.Controls, `"button risky"`: s.Buttons} {
		if !strings.Contains(part, class) || !strings.Contains(part, `data-cost="You get one.">Pull<`) {
			t.Errorf("got %s, want the class %s", part, class)
		}
	}
}
