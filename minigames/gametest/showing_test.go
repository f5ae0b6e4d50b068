package gametest_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/internal/conform"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A show is a game of tapping three times that shows whatever it is given.
type show struct {
	rules, board, controls, share text.Doc
	flaw, poster, verb            string
}

type goal struct{ Taps int }

func (s show) Info() game.Info {
	return game.Info{
		ID: "show", Title: "Show", Daily: true, Rules: s.rules, Poster: s.poster,
		Verbs: []game.Verb{{Name: cmp.Or(s.verb, "tap")}},
	}
}

func (show) Deal(context.Context, game.Deal) (goal, error) { return goal{3}, nil }

func (s show) Start(_ context.Context, g goal) (game.Match, error) {
	return &showing{show: s, left: g.Taps}, nil
}

type showing struct {
	show
	left, meddled, tally int
	fresh                bool
}

func (s *showing) Play(context.Context, game.Move) error {
	s.left--
	s.tally += s.meddled
	s.fresh = true
	return nil
}

func (s *showing) View(ctx context.Context, _ int) (game.View, error) {
	v := game.View{Board: s.board, Status: text.Linef("%d", s.tally), Outcome: pick(s.left == 0, game.Won, game.Playing)}
	switch s.flaw {
	case "view uses up the report":
		v.Report, s.fresh = pick(s.fresh, text.Doc{text.Linef("Tap.")}, nil), false
	case "plain differs":
		v.Next = pick(game.Plain(ctx), text.Linef("Type."), nil)
	case "view changes the next move":
		s.meddled = pick(s.fresh, 1, 0)
	}
	return v, nil
}

func (s *showing) Controls(context.Context, int) (text.Doc, error) {
	s.tally += pick(s.flaw == "controls change", 1, 0)
	return s.controls, pick(s.flaw == "controls fail", errors.New("stuck"), nil)
}

func (s *showing) End(context.Context, int) (share, reveal text.Doc, err error) {
	s.tally += pick(s.flaw == "end changes", 1, 0)
	return s.share, nil, pick(s.flaw == "end needs a result" && s.left > 0, errors.New("too soon"), nil)
}

func link(command string) text.Doc { return text.Doc{text.Line{text.Cmd(command)}} }

func drawing(shape text.Shape) text.Doc {
	picture := text.Picture{Rows: []text.Line{text.Linef("o")}, Spoken: []string{"A dot."}}
	return text.Doc{text.Drawing{Picture: picture, Width: 1, Height: 1, Shapes: []text.Shape{shape}}}
}

func dot(command string) text.Shape {
	return text.Shape{Kind: text.Disc, Points: []text.Point{{}}, Size: 1, Text: "dot", Command: command}
}

func TestSoundLinksPass(t *testing.T) {
	for _, command := range []string{
		"show", "show tap", "SHOW TA 3", "tap", "show rules", "games", "stand", "say well played", "whatevle start",
	} {
		gametest.Check(t, show{board: link(command)})
	}
	gametest.Check(t, show{rules: append(link("show keep NAME"), link("show save")...), board: link("show keep mine")})
	gametest.Check(t, show{board: drawing(dot("show tap")), controls: text.Doc{text.Form{Label: "Tap", Command: "show tap"}}})
}

func TestEachFlawOfAScreenIsCaught(t *testing.T) {
	keys, two := []text.Line{text.Linef("a")}, []text.Field{{Label: "Who", Choices: []text.Span{text.Str("Ann")}, Least: 2, Most: 2}}
	for want, g := range map[string]show{
		`"mygame tap" does not begin with Info.ID`: {board: link("mygame tap")},
		`"lamps press 1" does not begin`:           {board: link("lamps press 1")},
		`"shwo rules" does not begin`:              {board: link("shwo rules")},
		`in Info, "lamps tap" does not begin`:      {rules: link("lamps tap")},
		`"show tpa" has no verb of show; did you`:  {rules: link("show tpa")},
		`"show press 1" has no verb of show`:       {board: link("show press 1")},
		`"show undo" has no verb of show`:          {board: link("show undo")},
		`"show poke" has no verb`:                  {board: drawing(dot("show poke"))},
		`in the controls of seat 0, "show guess "`: {controls: text.Doc{text.Keypad{Command: "show guess", Length: 1, Rows: keys}}},
		`in the controls of seat 0, "other tap "`:  {controls: text.Doc{text.Form{Label: "Tap", Command: "other tap"}}},
		"needs a Length":                           {controls: text.Doc{text.Keypad{Command: "show tap", Rows: keys}}},
		"has no Label":                             {controls: text.Doc{text.Form{Command: "show tap"}}},
		"has no Command":                           {controls: text.Doc{text.Form{Label: "Tap"}}},
		"needs 2 of 1 choice":                      {controls: text.Doc{text.Form{Label: "Tap", Command: "show tap", Fields: two}}},
		"Controls must not change the match":       {flaw: "controls change", controls: link("show tap")},
		"stuck":                                    {flaw: "controls fail"},
		"may lack only its drawings":               {flaw: "plain differs"},
		"End must not change the match":            {flaw: "end changes"},
		"End must work at any position":            {flaw: "end needs a result"},
		"in the ending of seat 0, it is":           {share: text.Doc{make(text.Table, 13)}},
		"change nothing\n  after looking again":    {flaw: "view uses up the report"},
		"change nothing\n  with no View between":   {flaw: "view changes the next move"},
		"the canvas is 0 by 0":                     {board: text.Doc{text.Drawing{}}},
		"its Picture has no Rows":                  {board: text.Doc{text.Drawing{Width: 1, Height: 1}}},
		"must have Spoken":                         {board: text.Doc{text.Drawing{Width: 1, Height: 1, Picture: text.Picture{Rows: keys}}}},
		"has 1 point":                              {board: drawing(text.Shape{Kind: text.Path, Points: []text.Point{{}}})},
		"not finite":                               {board: drawing(text.Shape{Kind: text.Disc, Points: []text.Point{{X: math.NaN()}}})},
		"must have Text for a screen reader":       {board: drawing(text.Shape{Kind: text.Disc, Points: []text.Point{{}}, Command: "show tap"})},
		"shape 0 has no Size":                      {board: drawing(text.Shape{Kind: text.Disc, Points: []text.Point{{}}})},
		"is off the canvas of 1 by 1":              {board: drawing(text.Shape{Kind: text.Disc, Size: 1, Points: []text.Point{{Y: 3}}})},
		`SVG image, but is "poster.svg"`:           {poster: "poster.svg"},
		"the daily puzzle cannot be opened":        {verb: "start"},
		"a game must not draw a text.Stage":        {board: text.Doc{text.Stage{}}},
	} {
		wantFailure(t, want, func(t testing.TB) { gametest.Check(t, g) })
	}
}

// levelled is a show with no daily, and so no ranking.
type levelled struct{ show }

func (l levelled) Info() game.Info {
	info := l.show.Info()
	info.Daily, info.Levels = false, []game.Level{{}}
	return info
}

func TestALinkMustNameAVerbThatTheEngineGivesThisGame(t *testing.T) {
	gametest.Check(t, show{board: link("show top")})
	gametest.Check(t, levelled{show{board: link("show levels")}})
	wantFailure(t, "the engine gives top only", func(t testing.TB) { gametest.Check(t, levelled{show{board: link("show top")}}) })
}

func TestAPosterAndAShapeAcrossTheCanvasPass(t *testing.T) {
	gametest.Check(t, show{
		poster: `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>`,
		board:  drawing(text.Shape{Kind: text.Path, Size: 0.1, Points: []text.Point{{X: -5}, {X: 5}}}),
	})
}

// forgetful is a show whose Play works on a copy.
type forgetful struct{ show }

type copied struct{ showing }

func (c copied) Play(ctx context.Context, m game.Move) error { return c.showing.Play(ctx, m) }

func (forgetful) Start(_ context.Context, g goal) (game.Match, error) {
	return &copied{showing{left: g.Taps}}, nil
}

// patient is a show that keeps its moves, but shows nothing of them for long.
type patient struct{ show }

func (patient) Deal(context.Context, game.Deal) (goal, error) { return goal{1000}, nil }

func TestPlayOnACopyIsNamedAsTheCause(t *testing.T) {
	wantFailure(t, "pointer receiver", func(t testing.TB) { gametest.Check(t, forgetful{}) })
	if faults := checkAsGuest(t, forgetful{}); !strings.Contains(faults, "pointer receiver") {
		t.Errorf("as a guest it has the faults %s", faults)
	}
	gametest.Check(t, patient{})
}

type hiddenGoal struct{ taps int }

// shy is a show whose puzzle has no exported field, so it is stored as won.
type shy struct{ show }

func (shy) Deal(context.Context, game.Deal) (hiddenGoal, error) { return hiddenGoal{3}, nil }

func (s shy) Start(ctx context.Context, g hiddenGoal) (game.Match, error) {
	return s.show.Start(ctx, goal{g.taps})
}

func TestUnexportedFieldsAreNamedAsTheCause(t *testing.T) {
	var r recorder
	gametest.Check(&r, shy{})
	if !strings.Contains(r.failures, "puzzle.taps is lost") || strings.Contains(r.failures, "before the first move") {
		t.Errorf("want the field and not its symptom, got:\n%s", r.failures)
	}
}

func checkAsGuest[P any](t *testing.T, g game.Game[P]) string {
	wrapped, err := rules.Wrap(g)
	if err != nil {
		t.Fatal(err)
	}
	wrapped.Sandboxed = true
	return fmt.Sprint(conform.ExamineGuest(wrapped).Faults)
}

func TestAGuestMayLinkOnlyToItself(t *testing.T) {
	if faults := checkAsGuest(t, show{board: link("show tap")}) + checkAsGuest(t, newParty("")); faults != "[][]" {
		t.Errorf("sound guests have the faults %s", faults)
	}
	for _, g := range []show{{board: link("say hello")}, {rules: link("show keep NAME")}} {
		if faults := checkAsGuest(t, g); !strings.Contains(faults, "must name this game") {
			t.Errorf("%v has the faults %s", g, faults)
		}
	}
}

// A sandboxed match has every optional method, and returns nothing from those that its guest lacks.
type sandboxed struct{ *showing }

func (sandboxed) Hint(context.Context, int) (game.Hint, error)        { return game.Hint{}, nil }
func (sandboxed) Frames(context.Context) ([]text.Doc, error)          { return nil, nil }
func (sandboxed) Solutions(context.Context) ([][]game.Move, error)    { return nil, nil }
func (sandboxed) Par(context.Context) (int, error)                    { return 0, nil }
func (sandboxed) Answer(context.Context, game.Move) (text.Doc, error) { return nil, nil }

type inSandbox struct{ show }

func (inSandbox) Start(_ context.Context, g goal) (game.Match, error) {
	return sandboxed{&showing{left: g.Taps}}, nil
}

func TestAGuestNeedNotDeclareEveryMethodOfItsSandbox(t *testing.T) {
	if faults := checkAsGuest(t, inSandbox{}); faults != "[]" {
		t.Error(faults)
	}
}
