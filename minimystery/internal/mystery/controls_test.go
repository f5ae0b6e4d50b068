package mystery

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// tap fills in a form as a browser would, with the numbered choices of each field.
func tap(t *testing.T, m *match, label string, picks ...[]int) game.Move {
	t.Helper()
	for _, block := range must(m.Controls(t.Context(), 0)) {
		form, _ := block.(text.Form)
		if form.Label != label {
			continue
		}
		command := strings.TrimPrefix(form.Command, "mystery ")
		for i, numbers := range picks {
			var chosen []string
			for _, n := range numbers {
				chosen = append(chosen, form.Fields[i].Choices[n-1].Text)
			}
			command += strings.TrimRight(" "+form.Fields[i].Prefix, " ") + " " + strings.Join(chosen, ",")
		}
		return typed(command)
	}
	t.Fatalf("there is no form called %s", label)
	return game.Move{}
}

func TestAGameIsWonByTappingWhileTheSeatsStayStill(t *testing.T) {
	m := fixed(t, "NNNNMANNSAMS")
	for _, step := range []struct {
		move game.Move
		want string
	}{
		{tap(t, m, "Scan", []int{8, 1, 3}), "Seen: 8: alive, 1: alive, 3: alive"},
		{tap(t, m, "Note", []int{11, 5}, []int{2}), "Seat 11: noted murderer"},
		{tap(t, m, "Note", []int{11}), "Rubbed out"},
		{tap(t, m, "Scan", []int{2, 1}, []int{5}), "Blast: murderer"},
	} {
		play(t, m, step.move)
		if !strings.Contains(screen(t, m), step.want) {
			t.Errorf("%+v: want %q in:\n%s", step.move, step.want, screen(t, m))
		}
		if pic := must(m.View(t.Context(), 0)).Board[1].(text.Picture); len(pic.Rows) != 4 || len(pic.Narrow) != 9 {
			t.Errorf("%+v left a board of %d or %d rows", step.move, len(pic.Rows), len(pic.Narrow))
		}
	}
	play(t, m, tap(t, m, "Blast", []int{1}, []int{11}))
	if m.truth.Ending != village.Solved {
		t.Errorf("it ended:\n%s", screen(t, m))
	}
}
