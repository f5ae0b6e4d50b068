package soldiers

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

// Levels that the tests use.
const (
	twoRows   = 2
	threeRows = 3
	fourRows  = 4
	boulder   = 6
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

func move(line string) game.Move {
	verb, args := text.Cut(line)
	return game.Move{Verb: verb, Args: args}
}

func play(t testing.TB, level int, lines ...string) *match {
	t.Helper()
	g := New()
	p, err := g.Deal(t.Context(), game.Deal{Level: level, Seats: 1})
	if err != nil {
		t.Fatal(err)
	}
	m, err := g.Start(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if err := m.Play(t.Context(), move(line)); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return m.(*match)
}

func TestOpenGroundHasThePublishedPars(t *testing.T) {
	levels := New().Info().Levels
	for i, want := range []int{2, 4, 8, 20} { // OEIS A014225
		if levels[i].Par != want {
			t.Errorf("%s: par %d, want %d", levels[i].Label, levels[i].Par, want)
		}
	}
}

func TestWaysToWriteCells(t *testing.T) {
	for args, want := range map[string]string{
		"C1, a2": "a2 c1", "b1-d1": "b1-d1", "d1 to b1": "b1-d1", "a1b1": "a1 b1",
		"b3-d2": "b3 d3 b2-d2", // round the rock
	} {
		if got := typeCells(play(t, boulder, "place "+args).army); got != want {
			t.Errorf("place %s: got %s, want %s", args, got, want)
		}
	}
}

func TestWaysToWriteJumps(t *testing.T) {
	for _, args := range []string{
		"c2-c4 e3-c3 c3-c5", "C2 c4, e3 to c3 to c5", "c2-c4 e3-c3-c5", "c2 up e3 left up", "c2u e3l c3n", "c2c4 e3c3c5 and on",
	} {
		if !play(t, twoRows, "place c2 c3-e3", "jump "+args).won() {
			t.Errorf("jump %s did not win", args)
		}
	}
	if !play(t, twoRows, "place c2 c3-e3", "jump c2", "jump e3", "jump c3").won() {
		t.Error("naming just the soldiers did not win")
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	m := play(t, boulder, "place a1-c1 a2 b2 d2 c2")
	for line, want := range map[string]string{
		"place": "Which cells", "place f1": "a1 to e4", "place a1-": "a1 to e4", "place e1 a4": "past the line",
		"place c3": "c3 is a rock", "place a1": "already", "remove e1": "no soldier on e1", "regroup": "No one has jumped",
		"jump": "who jumps", "jump e1-e3": "no soldier on e1", "jump a1-b2": "exactly two", "jump a1-c1": "already a soldier on c1",
		"jump c1-c3": "c3 is a rock", "jump d2-d4": "on d3 to jump over", "jump a1 left": "off the field", "jump a1 down": "off the field",
		"jump d2": "has no jump", "jump a1-a3 b1": "where b1 should land", "jump a1-a3 a2-a4": "Jump 2 will not work",
	} {
		var refusal text.Refusal
		if err := m.Play(t.Context(), move(line)); !errors.As(err, &refusal) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal with %q", line, err, want)
		}
	}
	if m.now != m.army || m.army.Len() != 7 {
		t.Errorf("refusals left %s", typeCells(m.now))
	}
}

func TestRegroupKeepsTheArmy(t *testing.T) {
	m := play(t, twoRows, "place c2 c3", "jump c2")
	if err := m.Play(t.Context(), move("place d3")); err == nil || !strings.Contains(err.Error(), "regroup") {
		t.Errorf("placing after a jump: %v", err)
	}
	m = play(t, twoRows, "place c2 c3 a1", "jump c2", "regroup", "place d3 e3", "jump c2-c4 e3-c3-c5")
	if v, err := m.View(t.Context(), 0); err != nil || v.Outcome != game.Won || v.Score != 5 {
		t.Errorf("got %q with %d, %v; the idle soldier should count", v.Outcome, v.Score, err)
	}
}

func TestAPuzzleOutlivesItsPack(t *testing.T) {
	m, err := New().Start(t.Context(), puzzle{Map: []string{"*..", "...", "---", "...", "..."}})
	if err != nil {
		t.Fatal(err)
	}
	followHints(t, m.(*match))
	if m.(*match).army.Len() != 4 {
		t.Errorf("won with %s", typeCells(m.(*match).army))
	}
	for _, damaged := range [][]string{nil, {"*", "."}, {"*", "-", "?"}, {"*", "-", "............"}, {".", "-", "*"}} {
		if _, err := New().Start(t.Context(), puzzle{Map: damaged}); err == nil {
			t.Errorf("started on %q", damaged)
		}
	}
}
