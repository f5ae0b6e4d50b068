package mystery

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud"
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
		{tap(t, m, "Send mini", []int{8, 1, 3}), "Seen: 8: alive, 1: alive, 3: alive"},
		{tap(t, m, "Mark", []int{11, 5}, []int{2}), "Seat 11: noted murderer"},
		{tap(t, m, "Mark", []int{11}), "Rubbed out"},
		{tap(t, m, "Send mini", []int{2, 1}, []int{5}), "Blast: murderer"},
	} {
		play(t, m, step.move)
		if !strings.Contains(screen(t, m), step.want) {
			t.Errorf("%+v: want %q in:\n%s", step.move, step.want, screen(t, m))
		}
		if pic := sceneOf(t, m).Picture; len(pic.Rows) != 4 || len(pic.Narrow) != 9 {
			t.Errorf("%+v left a board of %d or %d rows", step.move, len(pic.Rows), len(pic.Narrow))
		}
	}
	play(t, m, tap(t, m, "Send mini", []int{1}, []int{11}))
	if m.truth.Ending != village.Solved {
		t.Errorf("it ended:\n%s", screen(t, m))
	}
}

func TestEveryOpeningFitsASmallTerminal(t *testing.T) {
	const rows = 24 - 3 // less the engine's heading, the command and the prompt
	for _, m := range everyOpening(t) {
		v := must(m.View(t.Context(), 0))
		drawn := string(mud.Terminal{Width: 40}.Draw(nil, append(v.Board[1:], v.Status, v.Next)))
		if strings.Count(drawn, "\n") > rows {
			t.Errorf("the board of %q scrolls off:\n%s", m.level.Label, drawn)
		}
	}
}

func TestADaysOutcomeLogAndNumberStayOnASmallTerminal(t *testing.T) {
	const rows = 24 - 1 // less the prompt
	for i, m := range everyOpening(t) {
		for dice := minitest.Dice(i); ; {
			route := dice.Perm(m.cast.Size)
			play(t, m, typed(fmt.Sprintf("submit %d set %d post register visit", route[0]+1, route[1]+1)))
			if m.truth.Ending != village.Unsolved {
				break
			}
			v, e := must(m.View(t.Context(), 0)), &m.entries[len(m.entries)-1]
			lines := strings.Split(string(mud.Terminal{Width: 40}.Draw(nil, append(v.Board, v.Status, v.Next))), "\n")
			seen := strings.Join(strings.Fields(strings.Join(lines[max(0, len(lines)-1-rows):], " ")), " ")
			_, today, _ := strings.Cut(seen, fmt.Sprintf("Day %d ", len(m.entries)))
			posted := slices.Contains(e.Log, village.Event(route[1]+1))
			if !strings.Contains(today, m.daySummary(e).String()) || !strings.Contains(today, v.Status.String()) ||
				posted && !regexp.MustCompile(fmt.Sprintf(`\(log: [^)]*\b%d\b`, route[1]+1)).MatchString(today) {
				t.Fatalf("%q leaves in sight only: %s", m.level.Label, seen)
			}
		}
	}
}

// everyOpening starts the daily and each level and case of both games.
func everyOpening(t *testing.T) []*match {
	all := []*match{start(t, deal(t, 0, 1))}
	for n := range levels() {
		all = append(all, start(t, deal(t, n+1, 1)))
	}
	for _, l := range slices.Concat(book().Levels, book().Cases) {
		all = append(all, must(Whodunit{}.Start(t.Context(), village.Deal(l.Rules, minitest.Dice(1)))).(*match))
	}
	return all
}

func editIn(t *testing.T, doc text.Doc) text.Edit {
	t.Helper()
	edit, ok := doc[len(doc)-1].(text.Edit)
	if !ok {
		t.Fatalf("nothing is put in the box by:\n%s", doc)
	}
	return edit
}

func TestALessonsExampleIsOnEveryScreenAndOneTapFromTheBox(t *testing.T) {
	for _, m := range everyOpening(t) {
		from, program := m.level.example()
		if program == "" {
			continue
		}
		caption := must(m.Controls(t.Context(), 0))[0].(text.Line).String()
		if strings.Contains(caption, program) == (m.level.Task != "") || !strings.Contains(screen(t, m), m.level.Try) {
			t.Errorf("%q does not show %q", m.level.Label, program)
		}
		edit := editIn(t, must(m.draft("")))
		written := strings.Join(edit.Lines, " ")
		if !strings.HasPrefix(program, written) || (written == program) == (m.level.Task != "") || edit.Choice != from {
			t.Errorf("%q leads to %q from %s", m.level.Label, written, edit.Choice)
		}
		if !strings.Contains(edit.Shown.String(), m.prose(m.level.Task).String()) {
			t.Errorf("%q does not say what to add: %s", m.level.Label, edit.Shown)
		}
		if strings.Contains(m.level.Lesson[0], "submit") {
			t.Errorf("%q speaks of a command that a browser does not show", m.level.Label)
		}
	}
}

func TestADraftDoesWhatItsScanWould(t *testing.T) {
	compared := 0
	for i, m := range everyOpening(t) {
		for _, args := range []string{"2", "3,4,5 detonate 1", "6,1:2,4"} {
			scanned, drafted := must(m.start(m.truth.Puzzle, level{})).(*match), must(m.start(m.truth.Puzzle, level{})).(*match)
			if scanned.Play(t.Context(), typed("scan "+args)) != nil {
				continue // it outlasts the fuse
			}
			compared++
			edit := editIn(t, must(drafted.draft(args)))
			play(t, drafted, game.Move{Verb: "submit", Args: edit.Choice, Body: strings.Join(edit.Lines, "\n")})
			if a, b := scanned.entries[0], drafted.entries[0]; !slices.Equal(a.Log, b.Log) || scanned.truth.Now != drafted.truth.Now {
				t.Errorf("opening %d, %q: the scan logs %v, and its draft %v", i, args, a.Log, b.Log)
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d scans were accepted", compared)
	}
}

func TestAMistakeAndAStepAreFoundInTheText(t *testing.T) {
	marked := func(source string, edit text.Edit) string { return string([]rune(source + " ")[edit.From:edit.To]) }
	for source, want := range map[string]string{"set 4\n\u00a0vist": "vist", "repeat { incr": "{", "set": " ", "incr \u00e9": "\u00e9"} {
		_, err := Compile(source)
		refusal, _ := errors.AsType[text.Refusal](err)
		if got := marked(source, editIn(t, text.Doc(refusal))); got != want {
			t.Errorf("%q: %q is marked, want %q", source, got, want)
		}
	}
	const source = "SET 2\u00a0visit\nif dead { post flare }\nrepeat { incr if eq 4 { break } } detonate"
	for n, want := range []string{
		"", "SET 2", "visit", "if dead", "post flare", "repeat", "incr", "if eq 4", "incr", "if eq 4", "break", "detonate", "detonate",
	} {
		doc := must(Game{}.Answer(t.Context(), game.Move{Verb: "step", Args: fmt.Sprint(n, " NnNMNN 1"), Body: source}))
		if got := marked(source, editIn(t, doc)); got != want {
			t.Errorf("after %d steps %q is marked, want %q", n, got, want)
		}
		flare, end := strings.Contains(doc.String(), "Log: flare"), strings.Contains(doc.String(), "Fate: detonated")
		if flare != (n >= 4) || end != (n >= 11) {
			t.Errorf("after %d steps:\n%s", n, doc)
		}
	}
}

func TestOnlyAMiniSentToItsOwnTargetIsQuestioned(t *testing.T) {
	for command, want := range map[string]bool{
		"scan 3-5 detonate 4": true, "scan 16 detonate 16": true, "submit 4 set 4 detonate": true, "submit 1 set 9 visit detonate": true,
		"scan 3-5 detonate 6": false, "scan 4:4": false, "scan 3": false,
		"submit 1 set 4 detonate": false, "submit 1 nonsense": false, "note 4": false,
	} {
		if got := SelfDefeating(typed(command)); (got != "") != want {
			t.Errorf("%q: got %q", command, got)
		}
	}
}

func TestAfterAWipedLogTheSuggestionAimsAtItsRoute(t *testing.T) {
	wipes := 0
	for i, opening := range everyOpening(t) {
		for seed := range 20 {
			dice := minitest.Dice(i*100 + seed)
			m := must(opening.start(village.Deal(opening.rules, dice), level{})).(*match)
			for m.truth.Ending == village.Unsolved {
				route := dice.Perm(m.cast.Size)
				from, to := route[0]+1, route[1]+1
				play(t, m, typed(fmt.Sprintf("submit %d set %d visit set %d detonate", from, to, route[2]+1)))
				if m.entries[len(m.entries)-1].Fate != village.Murdered || m.truth.Ending != village.Unsolved {
					continue
				}
				wipes++
				_, s := m.suggestion()
				by := m.sorting()
				living := (village.Seat(from) | village.Seat(to)) &^ by.gone // a thief may have died since
				if s != nil && living != 0 && !(living | by.found).Has(cmp.Or(s.target, s.seats[len(s.seats)-1])) {
					t.Fatalf("%s: after a wipe at %d or %d it suggests %s:\n%s", opening.level.Label, from, to, s, screen(t, m))
				}
			}
		}
	}
	if wipes < 500 {
		t.Errorf("only %d logs were wiped", wipes)
	}
}

func TestASuggestionGoesByTheEvidenceThatIsLeft(t *testing.T) {
	m := fixed(t, "NNNNMNNNNNNM")
	play(t, m, typed("scan 4,5,6"), typed("scan 1 detonate 5"))
	if advice, _ := m.suggestion(); strings.Contains(advice, "suspect") {
		t.Errorf("once the wiped log is explained it says %q", advice)
	}
	m = fixed(t, "NNNNNNMnNNNN")
	play(t, m, typed("scan 8"), typed("scan 1,7"))
	if _, s := m.suggestion(); s.target != 7 {
		t.Errorf("with a body at 8 it suggests %s", s)
	}
}

func TestWithOneMurdererLeftAHintCountsSuspects(t *testing.T) {
	m := fixed(t, "NNNNMANNSAMS")
	play(t, m, typed("scan 1 detonate 5"))
	if got := must(m.Hint(t.Context(), 1)).Text[0].(text.Line).String(); !regexp.MustCompile(`^\d+ suspects remain\.$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

func TestALessonsExampleWorksWhenItIsTried(t *testing.T) {
	for _, m := range everyOpening(t) {
		if from, program := m.level.example(); program != "" {
			shown := must(m.Answer(t.Context(), game.Move{Verb: "step", Args: "999 " + m.madeUp().String() + " " + from, Body: program})).String()
			if strings.Contains(shown, "Start at") || strings.Contains(shown, "Fate: murdered") ||
				m.rules.Open && !strings.Contains(shown, ": murderer.") {
				t.Errorf("%q, when tried:\n%s", m.level.Label, shown)
			}
		}
	}
}

func TestADraftOnAFuseIsLeanAndSaysSo(t *testing.T) {
	m := fixed(t, "NNNNNNNNAM")
	m.rules.Fuse = 7
	edit := editIn(t, must(m.draft("1,2,3 detonate 9")))
	got := strings.Join(edit.Lines, " ")
	if got != "set 2 visit set 3 visit set 9 detonate" || !strings.Contains(edit.Shown.String(), "fuse") {
		t.Errorf("got %q, under %q", got, edit.Shown)
	}
}
