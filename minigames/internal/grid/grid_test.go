package grid

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func played(answer string, guesses ...string) game.View {
	g := Grid{Style: Style{Keys: []string{"abcekr", "inyz"}}, Answer: answer}
	for _, guess := range guesses {
		g.Add(guess)
	}
	v := g.Show()
	v.Share, v.Reveal, _ = g.End(context.Background(), 0)
	return v
}

func TestStageHasSixRowsAndKeysThatSayWhatIsKnown(t *testing.T) {
	g := Grid{Style: Style{Command: "word", Keys: []string{"cei", "rz"}}, Answer: "crane"}
	g.Add("eerie")
	tiles := g.Show().Board[0].(text.Picture).Tiles
	if len(tiles) != Tries || tiles[0].String() != " E  E (R) I [E]" || len(tiles[1]) != 5 || tiles[1].String() != "" {
		t.Errorf("tiles %q", tiles)
	}
	controls, err := g.Controls(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	pad, said := controls[0].(text.Keypad), ""
	for _, key := range slices.Concat(pad.Rows...) {
		said += key.Spoken + "; "
	}
	if pad.Command != "word guess" || pad.Length != 5 || said != "C; E, in place; I, absent; R, elsewhere; Z; " {
		t.Errorf("keypad %q of %d: %s", pad.Command, pad.Length, said)
	}
}

func TestEachCharacterIsMarkedAsOftenAsItOccurs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching("[abc]{5}")
		answer, guess := word.Draw(t, "answer"), word.Draw(t, "guess")
		marks := mark(answer, guess)
		found, missed := map[byte]int{}, map[byte]bool{}
		for i, m := range marks {
			c := guess[i]
			if (m == InPlace) != (c == answer[i]) || m == Elsewhere && missed[c] {
				t.Fatalf("mark %d of %v is wrong", i, marks)
			}
			if m == Absent {
				missed[c] = true
			} else {
				found[c]++
			}
		}
		for _, c := range []byte("abc") {
			if want := min(strings.Count(answer, string(c)), strings.Count(guess, string(c))); found[c] != want {
				t.Fatalf("%v finds %c %d times, want %d", marks, c, found[c], want)
			}
		}
	})
}

func TestKeyboardKeepsTheBestMark(t *testing.T) {
	board := played("crane", "eerie", "beech").Board
	if want := " A  . (C)[E] K (R)\n      .  N  Y  Z "; !strings.Contains(board.String(), want) {
		t.Errorf("want the keys\n%s\nin\n%s", want, board)
	}
	want := []string{
		"Guess 1, eerie: E absent, E absent, R elsewhere, I absent, E in place.",
		"Guess 2, beech: B absent, E elsewhere, E absent, C elsewhere, H absent.",
		"So far: blank, blank, blank, blank, E.",
		"Still to place: C, R.", "Ruled out: B, I.", "Not tried: A, K, N, Y, Z.",
	}
	if diff := cmp.Diff(want, board[0].(text.Picture).Spoken); diff != "" {
		t.Error(diff)
	}
}

func TestTheSixthGuessDecides(t *testing.T) {
	five := []string{"aa", "aa", "aa", "aa", "aa"}
	for last, want := range map[string]game.Outcome{"": game.Playing, "ab": game.Won, "ba": game.Lost} {
		guesses := append(five[:5:5], strings.Fields(last)...)
		if v := played("ab", guesses...); v.Outcome != want || v.Score != len(guesses) {
			t.Errorf("after %v: outcome %q and score %d, want %q", guesses, v.Outcome, v.Score, want)
		}
	}
}

func TestShareHoldsOnlyMarks(t *testing.T) {
	if got, want := played("crane", "eerie", "crane").Share.String(), " .  . (~) . [#]\n[#][#][#][#][#]"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
