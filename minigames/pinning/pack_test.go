package pinning

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/design"
)

func deal(t testing.TB, d game.Deal) puzzle {
	t.Helper()
	p, err := New().Deal(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func daily(day int) game.Deal { return game.Deal{Day: day, Seed: sha256.Sum256(fmt.Append(nil, day))} }

func TestThePackIsWhatItsRecipesMake(t *testing.T) {
	made, err := design.Pack(t.Context())
	if diff := cmp.Diff(string(pack), string(made)); err != nil || diff != "" {
		t.Errorf("run go generate: %v\n%s", err, diff)
	}
}

func TestTheLevelsTeachInOrder(t *testing.T) {
	seen := map[string]bool{}
	for n, level := range New().Info().Levels {
		m, _ := play(t, deal(t, game.Deal{Level: n + 1}), "")
		kinds := map[string]int{}
		for region := range m.Regions {
			kinds[m.kind(region)]++
		}
		plain, ideal := m.Holds(m.Obvious()), m.Ideal()
		teaches := map[string]bool{
			"Curls":              plain && kinds["curl"] > 0 && kinds["lens"] == 0,
			"Lenses":             plain && kinds["lens"] > 0,
			"Hidden slack":       !plain,
			"Several ropes":      len(m.Strands) > 1,
			"Two birds, one pin": design.Greedy(m.Board, ideal).Len() > level.Par,
			"Tangles":            len(m.Crossings) >= 12 && !plain,
		}
		if !teaches[level.Group] || seen[fmt.Sprint(m.Shading)] {
			t.Errorf("level %d does not belong in %q, or is a repeat", n+1, level.Group)
		}
		seen[fmt.Sprint(m.Shading)] = true
	}
}

func TestTheGreedyAnswerToADailyIsNotPar(t *testing.T) {
	const days = 60
	seen := map[string]bool{}
	for day := 1; day <= days; day++ {
		m, _ := play(t, deal(t, daily(day)), "")
		ideal := m.Ideal()
		if greedy := design.Greedy(m.Board, ideal); !m.Holds(greedy) || greedy.Len() <= ideal.Par() || m.Holds(m.Obvious()) {
			t.Errorf("day %d: greed takes %d pins, and par is %d", day, greedy.Len(), ideal.Par())
		}
		seen[fmt.Sprint(m.Shading)] = true
	}
	if len(seen) != days {
		t.Errorf("%d loops in %d days", len(seen), days)
	}
}

func BenchmarkDealDaily(b *testing.B) {
	g, day := New(), 0
	for b.Loop() {
		day++
		if _, err := g.Deal(b.Context(), daily(day)); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkVerdict decides a best answer to the last level, which has the most crossings.
func BenchmarkVerdict(b *testing.B) {
	m, _ := play(b, deal(b, game.Deal{Level: len(New().Info().Levels)}), "")
	pins := m.Ideal().Minimal[0]
	for b.Loop() {
		if !m.Holds(pins) {
			b.Fatal("a best answer slipped")
		}
	}
}
