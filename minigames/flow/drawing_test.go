package flow

import (
	"math"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestEveryPipeIsAButtonAndAsWideAsItsCost(t *testing.T) {
	for level := range New().Info().Levels {
		m, view := play(t, deal(t, game.Deal{Level: level + 1}), "close AB")
		shapes, widths := view.Board[0].(text.Drawing).Shapes, make([]float64, 10)
		for i, pipe := range m.Pipes {
			click := m.scene(0, true).click(i)
			button := slices.IndexFunc(shapes, func(s text.Shape) bool { return s.Command == click })
			if button < 1 {
				t.Fatalf("level %d: nothing sends %q", level+1, click)
			}
			widths[pipe.Cost] = shapes[button-1].Size
		}
		widths = slices.DeleteFunc(widths, func(w float64) bool { return w == 0 })
		if !slices.IsSorted(widths) || widths[0] == widths[len(widths)-1] {
			t.Errorf("level %d: by cost, pipes are %v wide", level+1, widths)
		}
	}
}

// poured adds up the lengths of water in a drawing's pipes, at each of its moments.
func poured(d text.Drawing) (lengths []float64) {
	for moment, moving := 0, true; moving; moment++ {
		moving, lengths = false, append(lengths, 0)
		for _, s := range d.Shapes {
			points := s.Points
			if moment < len(s.Via) {
				points, moving = s.Via[moment], true
			}
			if s.Kind == text.Path && s.Role != text.TileFaint && points != nil {
				lengths[moment] += math.Abs(points[1].X - points[0].X)
			}
		}
		lengths[moment] = math.Round(lengths[moment]*100) / 100
	}
	return lengths
}

func TestWaterIsSeenToMove(t *testing.T) {
	_, shut := play(t, twoLanes(), "close AB")
	if got := poured(shut.Board[0].(text.Drawing)); !slices.Equal(got, []float64{0}) {
		t.Errorf("before the run there is water: %v", got)
	}
	m, view := play(t, twoLanes(), "close AB", "run")
	// It fills SA and SC, then CD and half of AB, then DT.
	want := []float64{0, 0.5, 1, 1.5, 2, 2.5, 3, 3.25, 3.5, 3.75, 4, 4.25, 4.5}
	if got := poured(view.Board[0].(text.Drawing)); !slices.Equal(got, want) {
		t.Errorf("the run pours %v, want %v", got, want)
	}
	frames, err := m.Frames(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	level := 0.0
	for step, end := range []float64{0, 2.5, 3.5, 4.5} {
		got := poured(frames[step][0].(text.Drawing))
		if got[0] != level || got[len(got)-1] != end || !slices.IsSorted(got) {
			t.Errorf("frame %d pours %v, want %v to %v", step+1, got, level, end)
		}
		level = end
	}
}
