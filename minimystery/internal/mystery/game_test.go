package mystery

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T)       { gametest.Check(t, Game{}) }
func TestStoredAttempts(t *testing.T) { gametest.Pin(t, Game{}, "testdata/attempts.jsonl") }
func FuzzMoves(f *testing.F)          { gametest.Fuzz(f, Game{}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func deal(t testing.TB, level, seed int) Puzzle {
	return must(Game{}.Deal(t.Context(), game.Deal{Level: level, Seats: 1, Seed: sha256.Sum256([]byte(strconv.Itoa(seed)))}))
}

func start(t testing.TB, p Puzzle) *match { return must(Game{}.Start(t.Context(), p)).(*match) }

// fixed starts a village whose coins all say down.
func fixed(t testing.TB, written string) *match {
	coins := make([]byte, 13*strings.Count(written, "M"))
	return start(t, Puzzle{Puzzle: village.Puzzle{Rules: village.Rules{Cast: written}, Village: written, Coins: coins}})
}

// typed splits a command as the engine would.
func typed(command string) (move game.Move) {
	move.Verb, move.Args = text.Cut(command)
	if move.Verb == "submit" {
		move.Args, move.Body = text.Cut(move.Args)
	}
	return move
}

func play(t testing.TB, m *match, moves ...game.Move) {
	t.Helper()
	for _, move := range moves {
		if err := m.Play(t.Context(), move); err != nil {
			t.Fatalf("%+v: %v", move, err)
		}
	}
}

// screen draws all that a view shows before the end.
func screen(t testing.TB, m *match) string {
	v := must(m.View(t.Context(), 0))
	doc := append(append(append(text.Doc{v.Goal}, v.Report...), v.Board...), v.Status, v.Next)
	return string(mud.Terminal{Width: 500}.Draw(mud.Terminal{ScreenReader: true, Width: 500}.Draw(nil, doc), doc))
}

// shows plays some commands, and looks for words on the screen that they leave.
func shows(t *testing.T, m *match, commands, wants []string) {
	t.Helper()
	for _, command := range commands {
		play(t, m, typed(command))
	}
	for _, want := range wants {
		if got := screen(t, m); !strings.Contains(got, want) {
			t.Errorf("%q: want %q in:\n%s", commands, want, got)
		}
	}
}

func TestASeedAlwaysDealsTheSamePuzzle(t *testing.T) {
	const want = `{"cast":"NNNNNNSSAAMM","village":"NMMANSNNSNAN","coins":"UfC4VdWyTAGvYLWQ0SCjHSFadBw46aZWY4I="}`
	if got := string(must(json.Marshal(deal(t, 0, 1)))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestReports(t *testing.T) {
	for _, c := range []struct {
		village string
		moves   []string
		want    []string
	}{
		{"NNNNMANNSAMS", []string{"scan 1", "scan 2-4 detonate 5"}, []string{
			"Seen: 2: alive, 3: alive, 4: dead", "Blast: murderer", "1 murderer left",
			"Seat 4: dead, as of day 2", "Seat 5: murderer killed"}},
		{"NNNNMANNSAMS", []string{"scan 8-5"}, []string{"Seen: 8: alive, 7: alive, 6: afraid (5 not reached)", "Seat 6: afraid"}},
		{"NNNNMANNSAMS", []string{"scan 1,5"}, []string{
			"Log: empty", "a murderer sits at 1 or 5", "Seat 1: on a wiped route", "Seat 5: on a wiped route",
		}},
		{"NNNNMANNSAMS", []string{"submit 5 set 5 detonate"}, []string{"started on its own target, seat 5", "Seat 5: murderer"}},
		{"NNNNMANNSAMS", []string{"scan 1-2 detonate 2"}, []string{"told to visit its own target, seat 2", "Blast: no murderer"}},
		{"NNNNMANNSAMS", []string{"submit 1 post flare post flare", "again 6"}, []string{"from seat 6", "Fate: afraid"}},
		{"NNNNMANNSAMS", []string{"submit 1 post flare post flare", "again"}, []string{"Day 2", "Log: flare x2, finished"}},
		{"NNNNMANNSAMS", []string{"submit 1 repeat { post register incr }"}, []string{"register 59 ... (196 more; mystery log 1"}},
		{"NNNNMANNSAMS", []string{"note 2-3 suspect", "note 3", "note 7 \x1b[2Jodd"}, []string{
			"Seat 2: noted suspect", "* 7: [2Jodd", "seats 1, 3, 4",
		}},
		{"NNNNMANNSAMS", []string{"scan 1", "scan 3:2,4:5,7 detonate 8"}, []string{
			"Seen: 3: alive, 4: dead (7 not reached)", "Blast: murderer", "Seat 5: murderer killed", "scan 3:2,4:5,7 detonate 8"}},
		{"NWMNNN", []string{"scan 1-2"}, []string{"Seen: 1: alive, 2: alarm", "alarm at 2"}},
	} {
		shows(t, fixed(t, c.village), c.moves, c.want)
	}
}

func TestRanking(t *testing.T) {
	m := fixed(t, "MNNNNN")
	play(t, m, typed("scan 2 detonate 3"), typed("scan 2 detonate 3"), typed("scan 2 detonate 1"))
	shared, _, err := m.End(t.Context(), 0)
	if v := must(m.View(t.Context(), 0)); err != nil || v.Outcome != game.Won || v.Score != 3 || !reflect.DeepEqual(v.Ties, []int{1, -4}) ||
		!strings.HasPrefix(shared.String(), "x x #\n") {
		t.Errorf("%s in %d, ties %v, share %q", v.Outcome, v.Score, v.Ties, shared)
	}
}

// Many villages get the same random moves. Those that have told the player the
// same things must show the same screens, logs and hints.
func TestEqualHistoriesLookTheSame(t *testing.T) {
	compared := 0
	for _, level := range []int{0, 0, 0, 10, 13, 15, 17, 28} {
		dice := minitest.Dice(compared)
		size := deal(t, level, 0).Size()
		var moves []game.Move
		for range 3 {
			moves = append(moves, typed(fmt.Sprintf("submit %d %s", 1+dice.IntN(size), minitest.Program(dice, size))))
		}
		moves[1] = typed(fmt.Sprintf("scan 2-3 detonate %d", 1+dice.IntN(size)))
		shown := map[string]string{}
		for seed := range 15 {
			m := start(t, deal(t, level, seed))
			for _, move := range moves {
				play(t, m, move)
				if m.truth.Ending != village.Unsolved {
					break
				}
				all := screen(t, m) + must(m.Answer(t.Context(), typed("log"))).String()
				for tier := 1; tier <= 3; tier++ {
					all += fmt.Sprint(must(m.Hint(t.Context(), tier)))
				}
				history := fmt.Sprint(m.truth.Days)
				if before, seen := shown[history]; seen {
					compared++
					if before != all {
						t.Fatalf("level %d: one history, two looks:\n%s\n%s", level, before, all)
					}
				}
				shown[history] = all
			}
		}
	}
	if compared < 50 {
		t.Errorf("only %d pairs of games had equal histories", compared)
	}
}

func TestAHintsShortFormPlaysLikeItsProgram(t *testing.T) {
	for seed := range 20 {
		long, short := start(t, deal(t, 0, seed)), start(t, deal(t, 0, seed))
		for long.truth.Ending == village.Unsolved {
			hint := must(long.Hint(t.Context(), 3))
			_, command, _ := strings.Cut(hint.Text.String(), "In short: mystery ")
			play(t, long, hint.Try)
			play(t, short, typed(command))
			if long.truth.Now != short.truth.Now {
				t.Fatalf("%q left %s, but %+v left %s", command, short.truth.Now, hint.Try, long.truth.Now)
			}
		}
	}
}

func TestLessonsTeachSoundPrograms(t *testing.T) {
	for i, l := range levels() {
		if l.Try == "" {
			continue
		}
		if len("mystery "+l.Try) >= 80 {
			t.Errorf("%s: the example would wrap, and be hard to copy", l.Label)
		}
		m := start(t, deal(t, i+1, 0))
		play(t, m, typed(l.Try))
		for _, w := range m.entries[0].Program.Lint(l.Rules.Size(), false) {
			// Two lessons come before the instructions that would mend them.
			if !strings.Contains(w.Text, "Nothing is posted") && !strings.Contains(w.Text, `no "break"`) {
				t.Errorf("%s: %s", l.Label, w.Text)
			}
		}
	}
}

func TestOpenLevelsHaveTheParOfTheirSolution(t *testing.T) {
	for i, l := range levels() {
		if m := start(t, deal(t, i+1, 0)); l.Rules.Open != (l.Par > 0) {
			t.Errorf("%s: an open village needs a par, and a hidden one must have none", l.Label)
		} else if l.Par > 0 {
			play(t, m, must(m.Solutions(t.Context()))[0]...)
			if v := must(m.View(t.Context(), 0)); v.Outcome != game.Won || v.Score != l.Par {
				t.Errorf("%s: %s in %d", l.Label, v.Outcome, v.Score)
			}
		}
	}
}

// BenchmarkCommand is the work that the engine repeats for each command.
func BenchmarkCommand(b *testing.B) {
	puzzle := deal(b, 0, 3)
	moves := []game.Move{typed("scan 5-6 detonate 7"), typed("scan 1-2"), typed("submit 1 set 5 visit if dead { decr detonate }")}
	for b.Loop() {
		m := start(b, puzzle)
		play(b, m, moves...)
		must(m.View(b.Context(), 0))
	}
}

// BenchmarkSubmit is the work of one move of mudload's, on a match that is kept live.
func BenchmarkSubmit(b *testing.B) {
	var moves []game.Move
	for seat := 1; seat <= 11; seat++ {
		moves = append(moves, typed(fmt.Sprintf(
			"submit %d post flare set %d visit post register if dead { post flare } set %d detonate", seat, seat+1, 1+(seat+4)%12)))
	}
	puzzles := []Puzzle{deal(b, 0, 1), deal(b, 0, 2), deal(b, 0, 3), deal(b, 0, 4)}
	m := start(b, puzzles[0])
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if m.truth.Ending != village.Unsolved {
			m = start(b, puzzles[i%len(puzzles)])
		}
		if err := m.Play(b.Context(), moves[i%len(moves)]); err != nil {
			b.Fatal(err)
		}
		must(m.View(b.Context(), 0))
	}
}
