package whatevle

import (
	"errors"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestStoredAttempts(t *testing.T) { gametest.Pin(t, New(), "testdata/attempts.jsonl") }

func FuzzMoves(f *testing.F) { gametest.Fuzz(f, New()) }

// play makes moves such as "guess crane", and returns the view and the words
// of the last move's refusal.
func play(t testing.TB, answer string, moves ...string) (view game.View, refused string) {
	t.Helper()
	m, err := New().Start(t.Context(), puzzle{answer})
	if err != nil {
		t.Fatal(err)
	}
	for i, move := range moves {
		verb, args := text.Cut(move)
		var refusal text.Refusal
		err := m.Play(t.Context(), game.Move{Verb: verb, Args: args})
		if err != nil && (i < len(moves)-1 || !errors.As(err, &refusal)) {
			t.Fatalf("%s: %v", move, err)
		}
		refused = refusal.Error()
	}
	view, err = m.View(t.Context(), 0)
	if err == nil {
		view.Share, view.Reveal, err = m.(game.Ender).End(t.Context(), 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return view, refused
}

func TestRepeatedLetters(t *testing.T) {
	for _, c := range []struct{ answer, guess, row string }{
		{"crane", "eerie", " E  E (R) I [E]"},
		{"abbey", "kebab", " K (E)[B](A)(B)"},
		{"abide", "speed", " S  P (E) E (D)"},
	} {
		if v, _ := play(t, c.answer, "guess "+c.guess); !strings.Contains(v.Board.String(), c.row) {
			t.Errorf("answer %s: want the row %q in\n%s", c.answer, c.row, v.Board)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ answer, moves, want string }{
		{"crane", "guess", "five-letter word"},
		{"crane", "guess cranes", "that has 6"},
		{"crane", "guess crané", "letters A to Z"},
		{"crane", "guess zzzzz", "ZZZZZ is not in the word list"},
		{"crane", "guess slate, hard", "only before the first guess"},
		{"crane", "hard, guess slate, hard off", "only before the first guess"},
		{"crane", "hard, hard", "already on"},
		{"crane", "hard off", "already off"},
		{"crane", "hard please", "whatevle hard off"},
		{"crane", "hard, guess slate, guess shape, guess abide", "the third letter must be A"},
		{"crane", "hard, guess robot, guess slate", "must use R."},
		{"abbey", "hard, guess kebab, guess table", "must use B twice"},
		{"crane", "hard, guess eerie, guess horse", ""},
		{"crane", "hard, hard off, guess slate, guess robot", ""},
	} {
		_, got := play(t, c.answer, strings.Split(c.moves, ", ")...)
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got refusal %q, want %q", c.moves, got, c.want)
		}
	}
}

func TestAnAnswerThatLeftTheListStillWins(t *testing.T) {
	v, _ := play(t, "zzzzz", "hard", "guess slate", "guess ZZZZZ")
	if v.Outcome != game.Won || v.Summary != "in 2 guesses (hard mode)" || v.Reveal.String() != "Answer: ZZZZZ" {
		t.Errorf("got %q, %q, %q", v.Outcome, v.Summary, v.Reveal)
	}
}

func TestDamagedPuzzleIsAnError(t *testing.T) {
	if _, err := New().Start(t.Context(), puzzle{"cat"}); err == nil {
		t.Error("Start took a three-letter answer")
	}
}

func TestWordLists(t *testing.T) {
	if g, a := guesses.len(), answers.len(); g < 10500 || g > 11500 || a < 1800 || a > 2200 {
		t.Errorf("%d guesses and %d answers, want about 11,000 and 2,000", g, a)
	}
	for word := range strings.FieldsSeq(string(guesses + answers)) {
		if !lettersOnly(word) || !guesses.has(word) {
			t.Fatalf("%q cannot be guessed", word)
		}
	}
	for _, word := range []string{"books", "boxes", "cries", "baked", "asked", "tried", "wrote", "geese", "whore", "apter"} {
		if answers.has(word) || !guesses.has(word) {
			t.Errorf("%q should be a guess but no answer", word)
		}
	}
	for _, word := range []string{"brass", "focus", "speed", "crane"} {
		if !answers.has(word) {
			t.Errorf("%q should be an answer", word)
		}
	}
}

func TestNoAnswerRepeatsUntilAllAreUsed(t *testing.T) {
	seen := map[string]int{}
	for day := 20000; day < 20000+answers.len(); day++ {
		p, err := New().Deal(t.Context(), game.Deal{Day: day, Series: [32]byte{7}})
		if err != nil || seen[p.Answer] != 0 {
			t.Fatalf("day %d deals %q, as day %d did (error %v)", day, p.Answer, seen[p.Answer], err)
		}
		seen[p.Answer] = day
	}
}

// BenchmarkCommand is the game's share of one command late in an attempt.
func BenchmarkCommand(b *testing.B) {
	for b.Loop() {
		play(b, "crane", "guess moist", "guess bulky", "guess eerie", "guess grape", "guess crate")
	}
}
