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
		Buttons:  append(text.Buttons(line), text.Span{Text: hostile, Spoken: hostile, Command: hostile + " "}),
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

func TestOnlyAPlayersNameOpensARecord(t *testing.T) {
	for name, opens := range map[string]bool{"Ann": true, "Guest12": true, "Bot2": false, "You": false, "Ann's bot": false, `A"nn`: false} {
		if got := markup.Draw(text.Doc{text.Line{text.Name.Str(name)}}, mud.Terminal{}); strings.Contains(got, "<button") != opens {
			t.Errorf("%s is drawn as %s", name, got)
		}
	}
}

func TestALinkThatOnlyFillsTheBoxLooksUnlikeOneThatActs(t *testing.T) {
	for span, fills := range map[text.Span]bool{
		text.Cmd("nim undo"): false, text.Example("nim undo"): true, text.Usage("say", "TEXT"): true,
	} {
		if got := markup.Draw(text.Doc{text.Line{span}}, mud.Terminal{}); strings.Contains(got, "fills") != fills {
			t.Errorf("%q is drawn as %s", span.Command, got)
		}
	}
}

func TestARiskyButtonKeepsItsLabelAndCarriesItsCost(t *testing.T) {
	pull := text.Line{{Text: "Pull", Plain: "You get one.", Role: text.Bad, Command: "pull"}}
	got := markup.DrawStage(text.Stage{Controls: text.Doc{pull}}, mud.Terminal{}).Controls
	if !strings.Contains(got, `"button primary risky"`) || !strings.Contains(got, `data-cost="You get one.">Pull<`) {
		t.Errorf("got %s", got)
	}
}
