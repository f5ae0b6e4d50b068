package mystery

import (
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

func TestSeatsAreReadAsPeopleTypeThem(t *testing.T) {
	for want, forms := range map[string][]string{
		"note 3,5 suspect": {
			"3, 5 suspect", "3 5 suspect", "3 and 5 suspect", "3 ,5, suspect",
			"3;5 suspect", "seats 3 & 5: suspect", "#3, #5 suspect", "3, AND 5 suspect",
		},
		"note 3-5,9 were out": {"3 - 5, 9 were out", "3 to 5 and 9 were out", "3\u20135,9 were out", "3..5, 9: were out"},
		"note 3,5":            {"3, 5", "3 5", "3,5,"},
		"scan 2,5,9":          {"2, 5, 9", "2 5 9", "2, 5 and 9", "2 then 5 then 9.", "Seat 2; seat 5; seat 9"},
		"scan 6-3,8:9 detonate 1": {
			"6 - 3, 8 : 9 detonate 1", "6 to 3 and 8:9, then DETONATE seat 1", "6-3 8:9detonate1", "6 through 3, 8: 9 and detonate 1.",
			"6-3 8:9 blast 1", "6-3, 8:9, then Blast seat 1",
		},
		"again 3":        {"3", "seat 3", "from 3", "3."},
		"submit 3":       {"3,", "3:", "#3"},
		"trace NNNNNM 3": {"NNNNNM 3,", "NNNNNM, 3"},
	} {
		verb, args, _ := strings.Cut(want, " ")
		for _, form := range append(forms, args) {
			if got := Tidy(game.Move{Verb: verb, Args: form}).Args; got != args {
				t.Errorf("%s %s is read as %q, want %q", verb, form, got, args)
			}
		}
	}
	for _, kept := range []string{
		"note 3 2 bodies next door", "note 3 5th time lucky", "note 3 to be checked",
		"note 3 and nobody else", "note 3 99", "note 3 2:30 at the mill",
		"note 3 :)", "note 3 .5 likely", "note 3 +1", "note suspect", "scan 2 blow up 3", "scan 2 detonate 3,4", "again 3,4",
	} {
		if move := typed(kept); Tidy(move) != move {
			t.Errorf("%s is read as %q", kept, Tidy(move).Args)
		}
	}
}

func TestARecordedNoteKeepsItsMeaning(t *testing.T) {
	m := fixed(t, "NNNNMANNSAMS")
	play(t, m, typed("note 3, 5 suspect"))
	if m.notes[3] != "5 suspect" || m.notes[5] != "" {
		t.Errorf("the notes are %q", m.notes)
	}
}

func TestHistoryAndReviewKeepARoutesOrder(t *testing.T) {
	m := fixed(t, "NNNNNANMSAMS")
	play(t, m, typed("submit 5 set 2 visit set 12 visit"))
	for _, shown := range []string{screen(t, m), must(m.Answer(t.Context(), typed("review"))).String()} {
		if !strings.Contains(shown, "visit 5,2,12") {
			t.Errorf("no route in:\n%s", shown)
		}
	}
}

// everyVillage starts each level of both games, each case, and some dailies.
func everyVillage(t *testing.T) (matches []*match) {
	for level := range len(levels()) + 10 {
		matches = append(matches, start(t, deal(t, max(0, level-9), level)))
	}
	for seed, l := range slices.Concat(book().Levels, book().Cases) {
		matches = append(matches, startCase(t, village.Deal(l.Rules, minitest.Dice(seed))))
	}
	return matches
}

func TestTheSuggestedMoveIsLegalAndNeverAnEarlierDays(t *testing.T) {
	followed := 0
	for _, m := range everyVillage(t) {
		var played []string
		for m.truth.Ending == village.Unsolved && len(played) < 12 {
			next := m.next()
			_, command, _ := strings.Cut(next[len(next)-1].Text, " ")
			if strings.Contains(command, "SEAT") {
				break
			}
			if slices.Contains(played, command) {
				t.Fatalf("%s: %q is suggested after %q", m.level.Label, command, played)
			}
			play(t, m, typed(command))
			played, followed = append(played, command), followed+1
		}
	}
	if followed < 300 {
		t.Errorf("only %d moves were suggested", followed)
	}
}

func TestALessonStaysOnTheBoard(t *testing.T) {
	for _, m := range everyVillage(t) {
		if m.level.isCase || m.level.Lesson == nil {
			continue
		}
		play(t, m, typed("submit 2 post flare"))
		if lesson := m.prose(m.level.Lesson[0]).String(); !strings.Contains(screen(t, m), lesson) {
			t.Errorf("%s: the lesson is gone from:\n%s", m.level.Label, screen(t, m))
		}
	}
}
