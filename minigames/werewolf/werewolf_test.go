package werewolf

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/internal/conform"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

func TestContract(t *testing.T)       { gametest.Check(t, New()) }
func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }
func FuzzMoves(f *testing.F)          { gametest.Fuzz(f, New()) }

func TestItCouldBeAGameFile(t *testing.T) {
	wrapped, err := rules.Wrap(New())
	if err := errors.Join(err, errors.Join(conform.ExamineGuest(wrapped).Faults...)); err != nil {
		t.Error(err)
	}
}

func seated(roles ...role) *match {
	m := newMatch(puzzle{Roles: roles})
	m.SetNames([]string{"Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Bot7", "Bot8"})
	return m
}

// village has the wolves Ann and Bob, the seer Cy and the doctor Dee.
func village() *match {
	return seated(wolf, wolf, seer, doctor, villager, villager, villager, villager)
}

func secondNight(tb testing.TB) *match {
	m := village()
	play(tb, m, "time", "time", "time")
	return m
}

func seatOf(m *match, name string) int {
	return slices.IndexFunc(m.players, func(p player) bool { return p.name == name })
}

// try makes a move such as "Ann kill Cy", or lets the clock run out for "time".
func try(tb testing.TB, m *match, line string) error {
	words := append(strings.SplitN(line, " ", 3), "")
	if line == "time" {
		words = []string{"", game.Timeout, ""}
	}
	return m.Play(tb.Context(), game.Move{Seat: seatOf(m, words[0]), Verb: words[1], Args: words[2]})
}

func play(tb testing.TB, m *match, lines ...string) {
	tb.Helper()
	for _, line := range lines {
		if err := try(tb, m, line); err != nil {
			tb.Fatalf("%s: %v", line, err)
		}
	}
}

func view(tb testing.TB, m *match, seat int) game.View {
	tb.Helper()
	v, err := m.View(tb.Context(), seat)
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func TestWhatEveryoneIsTold(t *testing.T) {
	for moves, want := range map[string]string{
		"Ann kill Cy, time":                           "Cy was killed in the night, and was the seer.",
		"Ann kill Cy, Bob kill Eve, time":             "Eve was killed",
		"Ann kill Cy, Dee save Cy, time":              "Nobody died",
		"time":                                        "was killed",
		"Ann kill Cy, time, time, Dee vote Ann, time": "Ann is voted out, and was a wolf.",
		"Ann kill Cy, time, time, Dee vote Ann, Ann vote Dee, time":       "It is a tie",
		"Ann kill Cy, time, time, Dee vote Ann, Dee !leave, time":         "Nobody voted",
		"Ann kill Cy, time, Ann expose Dee, Dee accuse Ann":               "Dee accuses Ann, who lied about being the seer.",
		"Ann kill Eve, time, Cy expose Ann, Dee accuse Ann":               "on the word of Cy",
		"Ann kill Eve, time, time, Cy vote Ann, Dee vote Ann, Bob !leave": "Bob leaves the village, and was a wolf.",
	} {
		m := secondNight(t)
		play(t, m, strings.Split(moves, ", ")...)
		if got := view(t, m, game.Spectator).Report.String(); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in:\n%s", moves, want, got)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for moves, want := range map[string]string{
		"Eve kill Cy":                          "You are a villager.",
		"Ann kill Bob":                         "one of your pack",
		"Ann kill bot":                         "Do you mean Bot7 or Bot8?",
		"Ann kill Zed":                         "Name one of these: Cy, Dee,",
		"Ann kill":                             "Name one of these",
		"Cy see cy":                            "other than yourself",
		"Eve sleep now":                        "Type just",
		"Eve howl hi":                          "Only a living wolf",
		"Ann howl " + strings.Repeat("o", 301): "at most 300",
		"Ann !leave, Ann howl hi":              "Only a living wolf",
		"Ann kill E, time, Cy vote Ann":        "once everyone is ready",
		"Ann kill EVE, time, Cy accuse Eve":    "Eve is already out",
		"Ann kill Eve, Dee save Dee, time, time, time, Dee save d":   "You guarded Dee last night",
		"Ann kill Eve, Cy see Ann, time, time, time, Cy see Ann":     "already seen",
		"Ann kill Eve, time, Cy vouch Ann, Cy expose Ann":            "already told",
		"Ann kill Eve, time, Cy vouch A, Cy vouch Bob, Cy vouch Dee": "only one player a night",
	} {
		m, lines := secondNight(t), strings.Split(moves, ", ")
		play(t, m, lines[:len(lines)-1]...)
		if err := try(t, m, lines[len(lines)-1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", moves, err, want)
		}
	}
	if err := try(t, village(), "Ann kill Cy"); err == nil || !strings.Contains(err.Error(), "first night") {
		t.Errorf("a kill on the first night gave %v", err)
	}
}

func TestTheDeadWinWithTheirSide(t *testing.T) {
	m := secondNight(t)
	play(t, m, "Ann kill Cy", "time", "time", "Dee vote Ann", "time")
	if cy := view(t, m, 2); !cy.Party.Out || cy.Outcome != game.Playing || strings.Contains(cy.Board.String(), "Bob  wolf") {
		t.Errorf("Cy should only watch, but has %+v", cy)
	}
	play(t, m, "Bob kill Eve", "time", "time", "Dee vote Bob", "time")
	for seat, p := range m.players {
		if got := view(t, m, seat).Outcome; got == game.Playing || (got == game.Won) == (p.role == wolf) {
			t.Errorf("%s, %s, has %q", p.name, p.role, got)
		}
	}
}

func TestATableWhereNobodyMovesGoesToTheWolves(t *testing.T) {
	m := village()
	for range 5 * stages {
		if !m.over() {
			play(t, m, "time")
		}
	}
	if got := view(t, m, 0).Outcome; got != game.Won {
		t.Errorf("after five nights a wolf has %q", got)
	}
}

func TestOnlyThePackHearsAHowl(t *testing.T) {
	m := village()
	play(t, m, "Ann sleep", "Ann howl get Cy")
	for seat := game.Spectator; seat < len(m.players); seat++ {
		if heard := strings.Contains(view(t, m, seat).Report.String(), "get Cy"); heard != (seat == 0 || seat == 1) {
			t.Errorf("seat %d heard: %v", seat, heard)
		}
	}
}

// Two villages differ in who has which role, and so in what is done at night.
// A villager in both, the dead and a watcher must be unable to tell them apart.
func TestNothingGivesARoleAway(t *testing.T) {
	a, b := village(), seated(seer, doctor, wolf, wolf, villager, villager, villager, villager)
	for _, step := range [][2]string{
		{"Ann sleep", "Cy sleep"}, {"Cy see Ann", "Bob sleep"}, {"Bob howl hi", "Ann see Eve"}, {"time", "time"},
		{"Ann expose Cy", "Ann expose Cy"}, {"Fay accuse Ann", "Fay accuse Ann"}, {"time", "time"},
		{"Ann vote Cy", "Ann abstain"}, {"Cy vote Ann", "Cy abstain"},
	} {
		play(t, a, step[0])
		play(t, b, step[1])
		wantAlike(t, a, b, step[0])
	}
	a, b = secondNight(t), seated(seer, doctor, wolf, wolf, villager, villager, villager, villager)
	play(t, b, "time", "time", "time")
	for _, step := range [][2]string{{"Ann kill Fay", "Bob save Ann"}, {"Dee save Eve", "Dee kill Fay"}, {"time", "time"}} {
		play(t, a, step[0])
		play(t, b, step[1])
		wantAlike(t, a, b, step[0])
	}
}

func TestUnrevealedRolesStaySecret(t *testing.T) {
	a, b := village(), seated(seer, doctor, wolf, wolf, villager, villager, villager, villager)
	a.unrevealed, b.unrevealed = true, true
	for _, move := range []string{"time", "time", "Fay vote Ann", "time", "Bot8 !leave"} {
		play(t, a, move)
		play(t, b, move)
		wantAlike(t, a, b, move)
	}
	play(t, a, "Bob kill Bot7", "time", "Eve accuse Fay")
	play(t, b, "Cy kill Bot7", "time", "Eve accuse Fay")
	wantAlike(t, a, b, "an accusation of one who voted against Ann")
}

func TestATableCanDoWithoutTheDoctor(t *testing.T) {
	for options, want := range map[string]bool{"doctor=on": true, "doctor=off": false} {
		p, err := New().Deal(t.Context(), game.Deal{Seats: 5, Options: options})
		if err != nil || len(p.Roles) != 5 || slices.Contains(p.Roles, doctor) != want {
			t.Errorf("%s deals %v, %v", options, p.Roles, err)
		}
	}
}

func wantAlike(t *testing.T, a, b *match, after string) {
	t.Helper()
	for _, seat := range []int{game.Spectator, 4, 5} {
		if x, y := view(t, a, seat), view(t, b, seat); !reflect.DeepEqual(x, y) {
			t.Errorf("after %s, seat %d sees\n%+v\nor\n%+v", after, seat, x, y)
		}
	}
}
