package mystery

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// FuzzTyping checks less than FuzzMoves, and so gets through far more input.
// Each line is a move, which must be made or else refused at no cost.
func FuzzTyping(f *testing.F) {
	f.Add(uint8(0), "scan 5-6 detonate 7\nnote 2-3 suspect\nagain 4")
	f.Add(uint8(17), "scan 3:2,8-5\nsubmit 1 set 2 repeat { visit if dead { post flare } incr }")
	f.Add(uint8(29), "submit 2 if alvie { }\nscan 1,3\nagain")
	f.Fuzz(func(t *testing.T, level uint8, script string) {
		m := start(t, deal(t, int(level)%(len(levels())+1), 0))
		for line := range strings.Lines(script) {
			move := Tidy(typed(line))
			if m.truth.Ending != village.Unsolved || !strings.Contains(" scan submit again note ", " "+move.Verb+" ") {
				break
			}
			days := len(m.truth.Days)
			err := m.Play(t.Context(), move)
			if _, refused := errors.AsType[text.Refusal](err); err != nil && (!refused || len(m.truth.Days) != days) {
				t.Fatalf("%q on day %d: %v", line, days+1, err)
			}
			if view := must(m.View(t.Context(), 0)); (view.Outcome == game.Playing) != (len(view.Next) > 0) {
				t.Fatalf("%q left the outcome %q, and next %q", line, view.Outcome, view.Next)
			}
		}
		must(m.Frames(t.Context()))
	})
}
