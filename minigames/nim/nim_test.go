package nim

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

// mixed is in no level, so playing it also shows that an old puzzle outlives its pack.
func mixed(duel bool) puzzle {
	return puzzle{Duel: duel, Rows: []rules.Row{
		{Kind: rules.Heap, Size: 5}, {Kind: rules.Capped, Size: 8}, {Kind: rules.Pins, Size: 6}, {Kind: rules.Heap, Size: 1},
	}}
}

func play(t *testing.T, p puzzle, takes ...string) *match {
	t.Helper()
	m, err := New().Start(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range takes {
		if err := m.Play(t.Context(), game.Move{Verb: "take", Args: args}); err != nil {
			t.Fatalf("take %s: %v", args, err)
		}
	}
	return m.(*match)
}

func view(t *testing.T, m *match, seat int) game.View {
	t.Helper()
	v, err := m.View(t.Context(), seat)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWaysToWriteAMove(t *testing.T) {
	for want, spellings := range map[string][]string{
		"3 coins from A":      {"A 3", "a3", "3 a", "3 coins from heap A"},
		"5 coins from A":      {"a all", "all from A"},
		"pin 2 from C":        {"c2", "pin 2 from C"},
		"pins 3 and 4 from C": {"C 3-4", "c3 c4", "c3-c4", "c 4 3", "c 3,4", "pins 3 and 4 from c"},
	} {
		for _, args := range spellings {
			if got := view(t, play(t, mixed(true), args), 0).Report.String(); !strings.Contains(got, want) {
				t.Errorf("take %s: got %q, want %q", args, got, want)
			}
		}
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	m := play(t, mixed(true), "C 3", "D 1")
	for args, want := range map[string]string{
		"": "Name a row", "A": "Name a row", "2": "Name a row", "A -1": "Name a row", "A 99999999999999999999": "Name a row",
		"E 1": "no row E", "A 1 B 1": "just one row", "D 1": "Nothing is left",
		"A 0": "no passing", "A 6": "only 5 coins", "A 1 2": "one number", "B 4": "up to 3", "B all": "up to 3",
		"C 3": "already gone", "C 2-3": "already gone", "C 2 4": "side by side", "C 4-6": "side by side", "C all": "side by side",
		"C 0": "numbered 1 to 6", "C 6-7": "numbered 1 to 6",
	} {
		var refusal text.Refusal
		err := m.Play(t.Context(), game.Move{Verb: "take", Args: args})
		if !errors.As(err, &refusal) || !strings.Contains(err.Error(), want) {
			t.Errorf("take %s: got %v, want a refusal with %q", args, err, want)
		}
	}
}

func TestEveryLegalMoveIsOneClick(t *testing.T) {
	m := play(t, mixed(true), "C 3", "B 1")
	var got, want []string
	for _, shape := range m.drawing().Shapes {
		if shape.Command != "" {
			got = append(got, shape.Command)
		}
	}
	for _, take := range m.now.Moves() {
		want = append(want, takeCommand(m.now, take))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("clicks %q\nmoves  %q", got, want)
	}
}

func TestTwoPeopleAlternate(t *testing.T) {
	p := puzzle{Duel: true, Rows: []rules.Row{{Kind: rules.Heap, Size: 3}}}
	if m := play(t, p, "1"); view(t, m, 0).Turn != 1 || view(t, m, 0).Next != nil || view(t, m, 1).Next == nil {
		t.Error("after one move, only the second seat should be asked to play")
	}
	m := play(t, p, "1", "2")
	if first, second := view(t, m, 0), view(t, m, 1); first.Outcome != game.Lost || second.Outcome != game.Won || second.Score != 1 {
		t.Errorf("first seat %s; second %s in %d", first.Outcome, second.Outcome, second.Score)
	}
}

func TestASlipLosesAndTheHintSaysHowFarBack(t *testing.T) {
	// Equal heaps are balanced, and the opponent levels them after every move.
	p := puzzle{Rows: []rules.Row{{Kind: rules.Heap, Size: 3}, {Kind: rules.Heap, Size: 5}}}
	hint, err := play(t, p, "B 1", "A 1").Hint(t.Context(), 3)
	if got := hint.Text.String(); err != nil || hint.Try.Verb != "" || !strings.Contains(got, "Go back 2 moves with nim undo") {
		t.Errorf("got %q, %+v, %v", got, hint.Try, err)
	}
	if got := view(t, play(t, p, "B 1", "A 1", "A 2"), 0).Outcome; got != game.Lost {
		t.Errorf("outcome %q", got)
	}
}

func TestStartRefusesADamagedPuzzle(t *testing.T) {
	for _, rows := range [][]rules.Row{nil, {{Kind: rules.Heap}}, {{Kind: rules.Pins, Size: 10}}, {{Size: 1}}} {
		if _, err := New().Start(t.Context(), puzzle{Rows: rows}); err == nil {
			t.Errorf("started with %v", rows)
		}
	}
}
