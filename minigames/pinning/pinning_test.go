package pinning

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

// hiddenCurl has the lens D and the curl F. Its one best answer adds C, which
// is neither.
func hiddenCurl() puzzle {
	return puzzle{Shading: []string{"..##.", "##.#.", "#.#.#", ".##.."}}
}

// after plays moves that are separated by semicolons, and returns the last one's error.
func after(t testing.TB, p puzzle, moves string) (m *match, err error) {
	t.Helper()
	started, err := New().Start(t.Context(), p)
	for line := range strings.SplitSeq(moves, ";") {
		if err != nil {
			t.Fatalf("%s: %v", moves, err)
		}
		if verb, args := text.Cut(line); verb != "" {
			err = started.Play(t.Context(), game.Move{Verb: verb, Args: args})
		}
	}
	return started.(*match), err
}

func play(t testing.TB, p puzzle, moves string) (*match, game.View) {
	t.Helper()
	m, _ := after(t, p, moves+";")
	view, err := m.View(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return m, view
}

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		moves   string
		outcome game.Outcome
		score   int
		says    string
	}{
		{"pin a,C", game.Playing, 2, "Pinned A and C."},
		{"pin ac; pin C  d", game.Playing, 2, "Pinned D. Unpinned C."},
		{"pin A; pin A", game.Playing, 0, "Unpinned A."},
		{"pin A C; unpin a", game.Playing, 1, "Unpinned A."},
		{"pin C D F; pull", game.Won, 3, "It holds! All 5 crossings stay."},
		{"pin ABCDEF; pull", game.Won, 6, "It holds!"},
		{"pin A B C E F; pull", game.Lost, 5, "It slips at the lens D, which needs a pin, and loses 2 crossings."},
		{"pin C; pull", game.Lost, 1, "It slips at D and F, which each need a pin"},
		{"pin D F; pull", game.Lost, 2, "It slips across C and E, one of which needs a pin"},
	} {
		_, view := play(t, hiddenCurl(), c.moves)
		said := append(view.Report, view.Status).String()
		if view.Outcome != c.outcome || view.Score != c.score || !strings.Contains(said, c.says) {
			t.Errorf("%s: %q for %d, want %q for %d and %q in:\n%s", c.moves, view.Outcome, view.Score, c.outcome, c.score, c.says, said)
		}
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	for moves, reason := range map[string]string{
		"pull":                   "With no pins",
		"pin ,":                  "Which regions?",
		"pin A G":                `"G" is not a region. Name each by its letter, from A to F.`,
		"pin all":                `"all" is not a region`,
		"pin é":                  "is not a region",
		"pin 1234567890123":      `"123456789012..." is not`,
		"pin A a":                "names A twice",
		"pin A; pin A; pull":     "With no pins",
		"pin C D F; pull C":      "To take a pin out",
		"pin C D F; unravel all": "You can pin",
	} {
		before, _ := after(t, hiddenCurl(), moves[:max(strings.LastIndex(moves, ";"), 0)])
		m, err := after(t, hiddenCurl(), moves)
		var refusal text.Refusal
		if !errors.As(err, &refusal) || !strings.Contains(err.Error(), reason) || m.pins != before.pins || m.pulled != nil {
			t.Errorf("%s: got %v, want %q and no change", moves, err, reason)
		}
	}
}

func TestStartRefusesADamagedPuzzle(t *testing.T) {
	for _, rows := range [][]string{nil, {"#"}, {"#.x"}, {"#..#", ".#.."}, {"#.......", ".#"}, make([]string, 9)} {
		if _, err := New().Start(t.Context(), puzzle{Shading: rows}); err == nil {
			t.Errorf("%q started", rows)
		}
	}
}

func TestHints(t *testing.T) {
	for _, c := range []struct {
		moves string
		tier  int
		want  string
	}{
		{"pin F", 1, "1 to go."},
		{"pin D F", 1, "Look for hidden ones"},
		{"pin C D F", 1, "Look for hidden ones"}, // a free hint must not tell that these hold
		{"", 2, "Every best answer has a pin in C."},
		{"pin C D", 2, "Every best answer has a pin in F."},
		{"pin A C D F", 2, "No best answer has a pin in A."},
		{"pin C D F", 2, "Your pins are a best answer."},
		{"pin A D", 3, "has pins in C, D and F."},
	} {
		m, _ := play(t, hiddenCurl(), c.moves)
		if hint, err := m.Hint(t.Context(), c.tier); err != nil || !strings.Contains(hint.Text.String(), c.want) {
			t.Errorf("%s, tier %d: got %q and %v, want %q", c.moves, c.tier, hint.Text, err, c.want)
		}
	}
}

func TestShareTellsNothingOfThePins(t *testing.T) {
	_, few := play(t, hiddenCurl(), "pin C D F; pull")
	_, many := play(t, deal(t, game.Deal{Level: 1}), "pin A B C D; pull")
	if diff := cmp.Diff(few.Share, many.Share); diff != "" || few.Summary != "with 3 pins" {
		t.Errorf("summary %q; shares differ by %s", few.Summary, diff)
	}
}

func TestFramesJoinUpAndEndInTheVerdict(t *testing.T) {
	for moves, slips := range map[string]bool{"pin C D F; pull": false, "pin D F; pull": true, "": true} {
		m, view := play(t, hiddenCurl(), moves)
		frames, err := m.Frames(t.Context())
		if err != nil || len(frames) < 5 {
			t.Fatalf("%q: %d frames, and %v", moves, len(frames), err)
		}
		var captions string
		var resting text.Shape
		for n, frame := range frames {
			shapes := frame[0].(text.Drawing).Shapes
			piece := shapes[slices.IndexFunc(shapes, func(s text.Shape) bool { return s.Size == ropeWidth })]
			if n > 0 && !slices.Equal(piece.Via[0], resting.Points) {
				t.Errorf("%q: frame %d does not start where the one before ends", moves, n+1)
			}
			resting, captions = piece, captions+frame[1].(text.Line).String()
		}
		if strings.Contains(captions, "The rope loses") != slips || strings.Contains(captions, "It holds!") == slips {
			t.Errorf("%q: %s", moves, captions)
		}
		if verdict := frames[len(frames)-1][1].(text.Line).String(); moves != "" && view.Status.String() != verdict {
			t.Errorf("%q: the replay ends in %q, and the game in %q", moves, verdict, view.Status)
		}
	}
}

func TestEveryRegionCanBeTappedReadAndHeard(t *testing.T) {
	for level := range New().Info().Levels {
		m, view := play(t, deal(t, game.Deal{Level: level + 1}), "pin A")
		drawing := view.Board[0].(text.Drawing)
		rows := text.Doc{text.Picture{Rows: drawing.Picture.Rows}}.String()
		if got := strings.Count(rows, "+"); got != len(m.Crossings) || !strings.Contains(rows, "(A)") {
			t.Errorf("level %d shows %d crossings:\n%s", level+1, got, rows)
		}
		for _, name := range letters(loop.First(len(m.Regions))) {
			button := slices.IndexFunc(drawing.Shapes, func(s text.Shape) bool { return s.Command == "pinning pin "+name })
			if button < 0 || strings.Count(rows, name) != 1 ||
				!strings.Contains(strings.Join(drawing.Picture.Spoken, "\n"), drawing.Shapes[button].Text+": ") {
				t.Errorf("level %d: region %s is missing from a form of the board", level+1, name)
			}
		}
	}
}

func TestOnlyADailyWarnsBeforeThePull(t *testing.T) {
	for dealt, want := range map[game.Deal]text.Span{
		{Day: 1}:   {Role: text.Bad, Plain: "A ranked daily has only one pull."},
		{Level: 1}: {Role: text.Good},
		{}:         {Role: text.Good},
	} {
		want.Text, want.Command = "Pull it tight", "pinning pull"
		m, _ := play(t, deal(t, dealt), "")
		controls, err := m.Controls(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := controls[1].(text.Line)[0]; got != want {
			t.Errorf("day %d, level %d: got %+v, want %+v", dealt.Day, dealt.Level, got, want)
		}
	}
}
