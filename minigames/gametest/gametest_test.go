package gametest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/internal/conform"
)

// A recorder stands in for a test that is expected to fail.
type recorder struct {
	testing.TB
	failures string
}

func (*recorder) Helper() {}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures += fmt.Sprintf(format, args...) + "\n"
}

func wantFailure(t *testing.T, want string, check func(testing.TB)) {
	t.Helper()
	var r recorder
	check(&r)
	if !strings.Contains(r.failures, want) {
		t.Errorf("want a failure that says %q, got:\n%s", want, r.failures)
	}
}

func TestSoundGamesPass(t *testing.T) {
	gametest.Check(t, newStairs(""))
	gametest.Check(t, newStairs("narrow form"))
	gametest.Check(t, coin{example: "heads"})
}

func TestHiddenGamesNeedNotMeetParOrWinByHints(t *testing.T) {
	for _, flaw := range []string{"low par", "hints stop"} {
		gametest.Check(t, stairs{flaw: flaw, hidden: true, shared: new(int)})
	}
	wantFailure(t, "a solution must win", func(t testing.TB) {
		gametest.Check(t, stairs{flaw: "short solution", hidden: true, shared: new(int)})
	})
}

func TestEachFlawIsCaught(t *testing.T) {
	for flaw, want := range map[string]string{
		"bad id":             "Info.ID must be",
		"undeclared tool":    "Tool",
		"undeclared hints":   "Info lacks the Hints ability",
		"missing hinter":     "is no game.Hinter",
		"deal fails":         "out of wood",
		"unseeded deal":      "equal deals must give equal puzzles",
		"unexported field":   "puzzle.tread is lost",
		"changes puzzle":     "puzzle.Steps[1] has changed",
		"start panics":       "no stairs",
		"over at once":       "must not be over before the first move",
		"leak":               "undo and clear break",
		"refusal costs":      "a refused move must change nothing",
		"mute refusal":       "a refusal must say why",
		"junk panics":        "index out of range",
		"junk error":         "bad input must get a text.Refusal",
		"tool error":         `"half" gave: strconv.Atoi`,
		"view changes":       "View must give the same each time",
		"answer changes":     "Answer must not change the match",
		"hint changes":       "Hint must not change the match",
		"emoji in rules":     `in Info, "Climb 🪜." needs a Plain`,
		"emoji refusal":      "in the refusal of",
		"emoji hint":         "in hint 1",
		"wide frame":         "in frame 1",
		"wide picture":       "a picture must fit 40 columns",
		"wide in unicode":    "a picture must fit 40 columns",
		"silent picture":     "must have Spoken",
		"no plain form":      "every span must have a plain form",
		"unicode plain form": "every span must have a plain form",
		"newline":            "no newline",
		"long word":          "would be cut",
		"wide share":         "Share must be at most",
		"long share":         "Share must be at most",
		"no spectator":       "seat -1: no such seat",
		"own turn":           "seat 1 sees Turn 1",
		"both win":           "every one of the opposing seats has won",
		"odd outcome":        `has "done"`,
		"low par":            "par is 2, and this one scores 3\n  deal: level 2\n  puzzle: {\"Steps\":[9,0],\"Seats\":1}\n  move 1: \"up 3\"",
		"high rating":        "a solution must score par",
		"par fails":          "tired",
		"no solutions":       "Solutions must give a way to win",
		"no threes":          "Solutions must offer legal moves",
		"short solution":     "a solution must win",
		"solves from here":   "a solution must win",
		"hints stop":         "following the hints must win",
		"illegal hint":       "a hint must offer legal moves",
		"hint finishes":      "a hint's Play must not end the match",
	} {
		t.Run(flaw, func(t *testing.T) {
			wantFailure(t, want, func(t testing.TB) { gametest.Check(t, newStairs(flaw)) })
		})
	}
	wantFailure(t, "every move was refused", func(t testing.TB) { gametest.Check(t, coin{example: "edge"}) })
}

func TestPin(t *testing.T) {
	path := filepath.Join(t.TempDir(), "testdata", "attempts.jsonl")
	pin := func(flaw string) func(testing.TB) {
		return func(t testing.TB) { gametest.Pin(t, newStairs(flaw), path) }
	}
	read := func() string {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(file)
	}
	t.Setenv("UPDATE_GOLDEN", "")
	wantFailure(t, "UPDATE_GOLDEN=1", pin(""))

	t.Setenv("UPDATE_GOLDEN", "1")
	pin("")(t)
	first := read()
	pin("")(t)
	wantFailure(t, "a stored attempt must replay to the same result", pin("rescored"))
	wantFailure(t, `"up 3" is now refused`, pin("no threes"))
	wantFailure(t, "it now ends before", pin("over at once"))
	if read() != first {
		t.Error("Pin rewrote attempts that it had recorded")
	}

	pin("next rules")(t)
	if added, kept := strings.CutPrefix(read(), first); !kept || !strings.HasPrefix(added, `{"rules":2,`) {
		t.Errorf("new rules should add to the old attempts, got:\n%s", read())
	}
	wantFailure(t, "RulesNumber must never fall", pin(""))
}

func FuzzStairs(f *testing.F) { gametest.Fuzz(f, newStairs("")) }

func TestFuzzTargetCanFail(t *testing.T) {
	for flaw, want := range map[string]string{"junk error": `"up the hill" gave`, "leak": "undo and clear break"} {
		target, err := conform.NewTarget(newStairs(flaw))
		if err != nil {
			t.Fatal(err)
		}
		err = target.Type(0, "up 1\nthe hill")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a failure that says %q", flaw, err, want)
		}
	}
}
