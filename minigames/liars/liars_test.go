package liars

import (
	"reflect"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T)       { gametest.Check(t, New()) }
func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }
func FuzzMoves(f *testing.F)          { gametest.Fuzz(f, New()) }

// holding seats Ann, Bob and Cy, or the first two, with these dice.
func holding(hands ...[]int) *match {
	m := newMatch(puzzle{Seats: len(hands)})
	m.SetNames([]string{"Ann", "Bob", "Cy"}[:len(hands)])
	for seat, hand := range hands {
		m.players[seat].dice = hand
	}
	return m
}

func try(t *testing.T, m *match, line string) error {
	verb, args, _ := strings.Cut(line, " ")
	return m.Play(t.Context(), game.Move{Seat: m.turn, Verb: verb, Args: args})
}

func play(t *testing.T, m *match, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := try(t, m, line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func view(t *testing.T, m *match, seat int) game.View {
	t.Helper()
	v, err := m.View(t.Context(), seat)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWhoLosesADie(t *testing.T) {
	for line, want := range map[string]string{
		"bid 3 5": "There are three 5s, so the bid was true. Bob loses a die.",
		"bid 4 5": "There are three 5s, so the bid was a lie. Ann loses a die.",
		"bid 2 1": "There is one 1, so the bid was a lie. Ann loses a die.",
	} {
		m := holding([]int{1, 5}, []int{2, 5}, []int{3, 4})
		play(t, m, line, "call")
		if got := view(t, m, game.Spectator).Report.String(); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in:\n%s", line, want, got)
		}
		if opener := m.players[m.turn]; !strings.Contains(want, opener.name+" loses") || len(opener.dice) != 1 || m.total() != 5 {
			t.Errorf("%s: %+v opens, with %d dice at the table", line, opener, m.total())
		}
	}
}

func TestWithNothingWildA1IsOnlyA1(t *testing.T) {
	m := holding([]int{1, 5}, []int{2, 5})
	m.Tame = true
	play(t, m, "bid 3 5", "call")
	has(t, view(t, m, game.Spectator).Report.String(), "Ann 1 [5]", "There are two 5s, so the bid was a lie.")
}

func TestBidsAsPeopleTypeThem(t *testing.T) {
	for _, args := range []string{"3 6", "3  6", "3x6", "3 X 6", "3×6", "3,6", "three 6s", "Three Sixes", "3 6's", "3 six"} {
		if b, ok := parseBid(args); !ok || b != (bid{3, 6}) {
			t.Errorf("%q is read as %v, %v", args, b, ok)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	m := holding([]int{1, 5}, []int{2, 5})
	refuses := func(line, want string) {
		t.Helper()
		if err := try(t, m, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
	refuses("call", "no bid to call")
	refuses("bid 0 3", "how many")
	refuses("bid 1 2 3", "how many")
	refuses("bid 2 7", "A face is 1 to 6")
	refuses("bid 5 2", "only 4 dice")
	play(t, m, "bid 2 4")
	refuses("bid 2 4", "To beat two 4s")
	refuses("bid 1 6", "liars bid 2 5")
	refuses("call 2 4", "type just")
	play(t, m, "bid 4 6")
	refuses("bid 5 2", "No bid is higher")
}

func TestOthersPlayOnAfterAKnockOut(t *testing.T) {
	m := holding([]int{2}, []int{3, 3}, []int{4})
	play(t, m, "bid 4 6", "call")
	if ann, bob := view(t, m, 0), view(t, m, 1); ann.Outcome != game.Lost || bob.Outcome != game.Playing || m.turn != 1 {
		t.Fatalf("Ann has %q, Bob has %q, and seat %d is due", ann.Outcome, bob.Outcome, m.turn)
	}
	if err := m.Play(t.Context(), game.Move{Seat: 2, Verb: game.Leave}); err != nil {
		t.Fatal(err)
	}
	if bob := view(t, m, 1); bob.Outcome != game.Won || bob.Summary != "with 2 dice left" {
		t.Errorf("Bob has %q %q", bob.Outcome, bob.Summary)
	}
}

func TestTheClockOpensOrCalls(t *testing.T) {
	m := holding([]int{2, 2}, []int{3, 3})
	for _, want := range []string{"Ann runs out of time.\nAnn bids one 2.", "Bob runs out of time.\nBob calls Ann a liar!"} {
		play(t, m, game.Timeout)
		if got := view(t, m, game.Spectator).Report.String(); !strings.HasPrefix(got, want) {
			t.Errorf("want %q, got:\n%s", want, got)
		}
	}
}

func TestNobodyElseLearnsOfASeatsDice(t *testing.T) {
	a, b := holding([]int{1, 2}, []int{3, 4}, []int{5, 6}), holding([]int{6, 6}, []int{3, 4}, []int{5, 6})
	for _, line := range []string{"bid 1 2", "bid 2 2", "bid 2 6", "bid 3 3"} {
		play(t, a, line)
		play(t, b, line)
		for seat := game.Spectator; seat < 3; seat++ {
			if same := reflect.DeepEqual(view(t, a, seat), view(t, b, seat)); same == (seat == 0) {
				t.Errorf("after %s, seat %d sees the same whatever Ann holds: %v", line, seat, same)
			}
		}
	}
}

func TestTheBoardKeepsItsSize(t *testing.T) {
	m := holding([]int{1}, []int{2, 2}, []int{3})
	size := func() (widths []int) {
		for _, row := range view(t, m, 0).Board[0].(text.Picture).Rows {
			widths = append(widths, len(row.String()))
		}
		return widths
	}
	want := size()
	for _, line := range []string{"bid 4 6", "call", "bid 3 1", "call", "bid 2 1", "call"} {
		if !m.over() {
			play(t, m, line)
		}
		if got := size(); !reflect.DeepEqual(got, want) {
			t.Errorf("after %s the rows are %v wide, want %v", line, got, want)
		}
	}
}
