package flow

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/flow/internal/design"
	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/minigames/game"
)

func deal(t testing.TB, d game.Deal) puzzle {
	t.Helper()
	p, err := New().Deal(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPackIsWhatTheGeneratorMakes(t *testing.T) {
	made, err := design.Pack(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(made, pack) {
		t.Error("levels.json differs from the generator's output; run go generate")
	}
}

// A flow and a cut of the same size prove each other best.
func TestParIsAFlowAndACut(t *testing.T) {
	levels, tied := New().Info().Levels, 0
	for i, level := range levels {
		p := deal(t, game.Deal{Level: i + 1})
		if flow := p.MaxFlow(); flow != level.Par {
			t.Errorf("level %d: par is %d, but the maximum flow is %d", i+1, level.Par, flow)
		}
		cuts := p.MinCuts()
		for _, cut := range cuts {
			if p.Cost(cut) != level.Par || p.Pour(cut).Leaks() {
				t.Errorf("level %d: %v does not stop the water for %d", i+1, p.Names(cut), level.Par)
			}
		}
		if len(cuts) > 1 {
			tied++
		}
	}
	if len(levels) < 24 || tied < 5 {
		t.Errorf("%d levels, %d with tied answers; want at least 24 and 5", len(levels), tied)
	}
}

func wantRealPuzzle(t *testing.T, p puzzle) {
	t.Helper()
	source, drain := network.Place(network.Source), network.Place(network.Drain)
	if easy := min(p.Cost(p.Leaving(source)), p.Cost(p.Leaving(p.Places()&^drain))); easy <= p.MaxFlow() {
		t.Errorf("closing the pipes round the source or the drain meets par in %v", p)
	}
}

func TestLevelsAreRealPuzzles(t *testing.T) {
	for i := range New().Info().Levels {
		wantRealPuzzle(t, deal(t, game.Deal{Level: i + 1}))
	}
}

func TestDailiesAreRealPuzzles(t *testing.T) {
	plans := map[string]bool{}
	for day := range 60 {
		p := deal(t, game.Deal{Day: day + 1, Seed: [32]byte{byte(day)}})
		wantRealPuzzle(t, p)
		if cuts := p.MinCuts(); len(cuts) != 1 || cuts[0].Len() < 6 {
			t.Errorf("want one answer of at least 6 pipes in %v, got %b", p, cuts)
		}
		plans[strings.Join(p.Map, "/")] = true
	}
	if len(plans) < 5 {
		t.Errorf("60 days used only %d plans", len(plans))
	}
}

func TestDealStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New().Deal(ctx, game.Deal{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func BenchmarkDealDaily(b *testing.B) {
	g := New()
	for day := 1; b.Loop(); day++ {
		if _, err := g.Deal(b.Context(), game.Deal{Day: day, Seed: [32]byte{byte(day), byte(day >> 8)}}); err != nil {
			b.Fatal(err)
		}
	}
}
