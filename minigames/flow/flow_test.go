package flow

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

// twoLanes is a small network whose cheapest cuts are AB with SC or with CD:
//
//	S-5-A-1-B-5-T
//	S-2-C-2-D-5-T
func twoLanes() puzzle {
	p := puzzle{Network: network.Network{Map: []string{"SABT", "SCDT"}}}
	for _, pipe := range strings.Fields("SA5 AB1 BT5 SC2 CD2 DT5") {
		p.Pipes = append(p.Pipes, network.Pipe{Name: pipe[:2], Cost: int(pipe[2] - '0')})
	}
	return p
}

func typed(line string) game.Move {
	verb, args := text.Cut(line)
	return game.Move{Verb: verb, Args: args}
}

func play(t testing.TB, p puzzle, lines ...string) (*match, game.View) {
	t.Helper()
	m, err := New().Start(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if err := m.Play(t.Context(), typed(line)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	view, err := m.View(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return m.(*match), view
}

func wantIn(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %q in:\n%s", want, got)
	}
}

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		moves   string
		outcome game.Outcome
		score   int
		report  string
	}{
		{"close ba,c-d  AB", game.Playing, 3, "Closed AB and CD for 3 coins."},
		{"close AB; close AB CD", game.Playing, 3, "Closed CD for 2 coins."},
		{"close AB CD; open AB SA", game.Playing, 2, "Opened AB: 1 coin back."},
		{"close AB CD; open ALL", game.Playing, 0, "Opened AB and CD: 3 coins back."},
		{"close AB CD; run", game.Won, 3, "(A) (C) stopped at AB and CD"},
		{"close AB CD DT; run", game.Won, 8, "DT held nothing back, and cost 5 coins."},
		{"close AB; run", game.Lost, 1, "got through by S-C-D-T."},
	} {
		_, view := play(t, twoLanes(), strings.Split(c.moves, ";")...)
		if view.Outcome != c.outcome || view.Score != c.score {
			t.Errorf("%s: %q for %d, want %q for %d", c.moves, view.Outcome, view.Score, c.outcome, c.score)
		}
		wantIn(t, view.Report.String(), c.report)
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	for moves, reason := range map[string]string{
		"run":                     "Every pipe is open",
		"open all":                "Every pipe is open already",
		"close":                   "Which pipes?",
		"close AB AD":             "No pipe joins A and D. A has SA and AB.",
		"close AA":                "No pipe joins A and A",
		"close AZ":                "no junction Z",
		"close A B":               "with no space",
		"close all":               `"all" is not a pipe`,
		"close é":                 "is not a pipe",
		"close -":                 "is not a pipe",
		"close AB; close BA":      "AB is closed already",
		"close AB; open CD SC":    "SC and CD are open already",
		"close AB; run CD":        "type just flow run",
		"close AB; open AB; run ": "Every pipe is open",
	} {
		lines := strings.Split(moves, ";")
		last := len(lines) - 1
		m, _ := play(t, twoLanes(), lines[:last]...)
		before := m.closed
		var refusal text.Refusal
		if err := m.Play(t.Context(), typed(lines[last])); !errors.As(err, &refusal) || m.closed != before || m.ran {
			t.Fatalf("%s: got %v, want a refusal that changes nothing", moves, err)
		}
		wantIn(t, refusal.Error(), reason)
	}
}

func hint(t *testing.T, m *match, tier int) game.Hint {
	t.Helper()
	h, err := m.Hint(t.Context(), tier)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestFirstHintDoesNotTellPerfectFromCostly(t *testing.T) {
	perfect, _ := play(t, twoLanes(), "close AB CD")
	costly, _ := play(t, twoLanes(), "close SA DT")
	if diff := cmp.Diff(hint(t, perfect, 1), hint(t, costly, 1)); diff != "" {
		t.Error(diff)
	}
}

func TestSecondHintIsCertain(t *testing.T) {
	noForcedPipe := twoLanes()
	noForcedPipe.Pipes[0].Cost = 1
	for _, c := range []struct {
		puzzle     puzzle
		move, want string
	}{
		{twoLanes(), "close CD", "Every cheapest answer closes AB."},
		{twoLanes(), "close AB DT", "closes AB, as you have. None of them closes DT."},
		{twoLanes(), "close AB CD", "include all of one such answer"},
		{noForcedPipe, "close SA", "No one pipe is in every cheapest answer. At least one closes SC."},
	} {
		m, _ := play(t, c.puzzle, c.move)
		wantIn(t, hint(t, m, 2).Text.String(), c.want)
	}
}

func TestThirdHintCompletesTheNearestCut(t *testing.T) {
	for _, kept := range []string{"SC", "CD"} {
		m, _ := play(t, twoLanes(), "close BT "+kept)
		h := hint(t, m, 3)
		if want := []game.Move{typed("open BT"), typed("close AB")}; !slices.Equal(h.Play, want) || h.Try != typed("run") {
			t.Errorf("keeping %s: plays %v and tries %v, want %v and run", kept, h.Play, h.Try, want)
		}
	}
}

func TestEachSolutionHasItsOwnBoard(t *testing.T) {
	_, first := play(t, twoLanes(), "close AB CD", "run")
	_, again := play(t, twoLanes(), "close DC SA", "close AB", "open SA", "run")
	_, other := play(t, twoLanes(), "close AB SC", "run")
	if !cmp.Equal(first.Board, again.Board) || first.Board.String() == other.Board.String() {
		t.Error("a board should depend on the closed pipes, and on nothing else")
	}
}

func TestShareTellsNothingOfThePipes(t *testing.T) {
	_, few := play(t, twoLanes(), "close AB CD", "run")
	_, many := play(t, twoLanes(), "close SA SC BT DT", "run")
	if diff := cmp.Diff(few.Share, many.Share); diff != "" || few.Summary != "for 3 coins" {
		t.Errorf("summary %q; shares differ by %s", few.Summary, diff)
	}
}

func TestOnlyADailyWarnsOfItsOneRun(t *testing.T) {
	for d, want := range map[game.Deal]bool{{Day: 1}: true, {}: false, {Level: 1}: false} {
		_, view := play(t, deal(t, d), "close AB")
		if got := strings.Contains(view.Next.String(), "only one run"); got != want {
			t.Errorf("day %d, level %d: %s", d.Day, d.Level, view.Next)
		}
	}
}

func TestFramesFollowTheWater(t *testing.T) {
	m, view := play(t, twoLanes(), "close AB", "run")
	frames, err := m.Frames(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	captions := []string{"The valve opens.", "Water reaches A and C. AB holds.", "Water reaches D.", "The drain floods!"}
	if len(frames) != len(captions) {
		t.Fatalf("got %d frames, want %d", len(frames), len(captions))
	}
	for i, caption := range captions {
		wantIn(t, frames[i].String(), caption)
	}
	wantIn(t, frames[1].String(), "(S)~~~2~~~(C)---2--- D ")
	wantIn(t, frames[3].String(), view.Board.String())
}

func TestEveryPipeCanBeClickedAndHeard(t *testing.T) {
	for i := range New().Info().Levels {
		p := deal(t, game.Deal{Level: i + 1})
		_, view := play(t, p, "close AB")
		board := view.Board[0].(text.Drawing).Picture
		for _, pipe := range p.Pipes {
			click, cost := "flow close "+pipe.Name, strconv.Itoa(pipe.Cost)
			if pipe.Name == "AB" {
				click = "flow open AB"
			}
			for _, rows := range [][]text.Line{board.Rows, board.Narrow} {
				if !slices.ContainsFunc(slices.Concat(rows...), func(s text.Span) bool { return s.Command == click && s.Text == cost }) {
					t.Errorf("level %d: no cost on the board sends %q", i+1, click)
				}
			}
			if !slices.ContainsFunc(board.Spoken, func(s string) bool {
				return strings.HasPrefix(s, "From "+pipe.Name[:1]) && strings.Contains(s, "to "+pipe.Name[1:]+", "+cost)
			}) {
				t.Errorf("level %d: pipe %s is not spoken", i+1, pipe.Name)
			}
		}
	}
}

func TestStartRefusesADamagedPuzzle(t *testing.T) {
	if _, err := New().Start(t.Context(), puzzle{}); err == nil {
		t.Error("an empty puzzle started")
	}
}

// BenchmarkCommand is the game's share of one command on its last level.
func BenchmarkCommand(b *testing.B) {
	g := New()
	p := deal(b, game.Deal{Level: len(g.Info().Levels)})
	for b.Loop() {
		m, err := g.Start(b.Context(), p)
		if err == nil {
			err = m.Play(b.Context(), typed("close AB"))
		}
		if err == nil {
			_, err = m.View(b.Context(), 0)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestOnlyADailyWarnsBeforeTheRun(t *testing.T) {
	for dealt, want := range map[game.Deal]text.Span{
		{Day: 1}:   {Role: text.Bad, Plain: "A ranked daily has only one run."},
		{Level: 1}: {Role: text.Good},
		{}:         {Role: text.Good},
	} {
		want.Text, want.Command = "Open the valve", "flow run"
		m, _ := play(t, deal(t, dealt))
		controls, err := m.Controls(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := controls[1].(text.Line)[0]; got != want {
			t.Errorf("day %d, level %d: got %+v, want %+v", dealt.Day, dealt.Level, got, want)
		}
	}
}
