package soldiers

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"

	"github.com/parlor-mud/parlor/mud/text"
)

func hint(t testing.TB, m *match, tier int) game.Hint {
	t.Helper()
	h, err := m.Hint(t.Context(), tier)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func followHints(t *testing.T, m *match) {
	t.Helper()
	for moves := 0; !m.won(); moves++ {
		if err := m.Play(t.Context(), hint(t, m, 3).Try); err != nil || moves > m.Camp.Len()+2 {
			t.Fatalf("army %s, now %s, after %d hints: %v", typeCells(m.army), typeCells(m.now), moves, err)
		}
	}
}

func TestHintsWinFromAnyMuddleAndKeepTheArmy(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for level := range len(New().Info().Levels) {
		for range 3 {
			m := play(t, level+1)
			for c := range m.Camp.All() {
				if dice.IntN(2) == 0 {
					m.army = m.army.With(c)
				}
			}
			placed := m.army
			m.now = placed
			if legal := m.Jumps(m.now); len(legal) > 0 {
				if err := m.jump(legal[dice.IntN(len(legal))].String()); err != nil {
					t.Fatal(err)
				}
			}
			followHints(t, m)
			if !placed.Within(m.army) {
				t.Errorf("level %d: hints turned %s into %s", level+1, typeCells(placed), typeCells(m.army))
			}
		}
	}
}

func TestHintCompletesTheNearestArmy(t *testing.T) {
	h := hint(t, play(t, twoRows, "place e2 e3 d3 a1"), 3)
	if h.Try != move("place c3") || !strings.Contains(h.Text.String(), "soldiers remove a1") {
		t.Errorf("got %+v after %q", h.Try, h.Text.String())
	}
}

func TestHintFromALostPositionPointsBack(t *testing.T) {
	got := hint(t, play(t, twoRows, "place c2 c3-e3", "jump c3-c1"), 1).Text.String()
	if !strings.Contains(got, "cannot reach") || !strings.Contains(got, "soldiers undo") {
		t.Errorf("got %q", got)
	}
}

// A player with a perfect army seldom jumps in the shipped order.
func TestHintsFindTheWayForTwentyWithoutThePlans(t *testing.T) {
	m := play(t, fourRows)
	for _, plan := range m.shipped {
		if _, err := m.March(t.Context(), plan.Needs(), nil); err != nil {
			t.Errorf("%s: %v", typeCells(plan.Needs()), err)
		}
	}
}

func TestHintStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := play(t, threeRows, "place a1-g3").Hint(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestClicksAreLegal(t *testing.T) {
	for _, lines := range [][]string{{"place b2-d3"}, {"place b2-d3", "jump b2-b4"}, {"place b1-d3", "jump b2-b4"}} {
		m, clicks := play(t, twoRows, lines...), 0
		for _, shape := range m.drawing(m.Jumps(m.now)).Shapes {
			if line, ok := strings.CutPrefix(shape.Command, "soldiers "); ok {
				clicks++
				err := play(t, twoRows, lines...).Play(t.Context(), move(line))
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
		if clicks == 0 {
			t.Errorf("no cell can be clicked after %q", lines)
		}
	}
}

func TestEachOfTwoJumpsToOneCellCanBeTapped(t *testing.T) {
	m := play(t, twoRows, "place a1-e3", "jump c2-c4")
	legal := m.Jumps(m.now)
	shapes := m.drawing(legal).Shapes
	for _, want := range []string{"soldiers jump a2-c2", "soldiers jump e2-c2"} {
		if !slices.ContainsFunc(shapes, func(s text.Shape) bool { return s.Command == want }) {
			t.Errorf("no shape sends %q", want)
		}
	}
}

// The slowest hints are for a large army that holds no shipped plan.
func BenchmarkHintForALargeArmy(b *testing.B) {
	m := play(b, fourRows, "place a1-i4 a5 c5 e5 g5 i5")
	for b.Loop() {
		hint(b, m, 3)
	}
}
