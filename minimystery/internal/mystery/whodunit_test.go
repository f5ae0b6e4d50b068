package mystery

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// aMonday is 4 January 2027, in days since 1970.
const aMonday = 20822

func TestWhodunitsContract(t *testing.T) { gametest.Check(t, Whodunit{}) }
func TestWhodunitsStoredAttempts(t *testing.T) {
	gametest.Pin(t, Whodunit{}, "testdata/whodunit.jsonl")
}
func FuzzWhodunitsMoves(f *testing.F) { gametest.Fuzz(f, Whodunit{}) }

func dailyDeal(secret string, day int) game.Deal {
	return game.Deal{Seats: 1, Day: day, Seed: sha256.Sum256(fmt.Append(nil, secret, day)), Series: sha256.Sum256([]byte(secret))}
}

func startCase(t testing.TB, p village.Puzzle) *match {
	return must(Whodunit{}.Start(t.Context(), p)).(*match)
}

// staged starts a village of Whodunit's whose coins all say down.
func staged(t testing.TB, written string, twists village.Twists) *match {
	coins := make([]byte, 13*must(village.Parse(written)).Murderers.Len())
	return startCase(t, village.Puzzle{Rules: village.Rules{Cast: written, Case: "staged", Twists: twists}, Village: written, Coins: coins})
}

func TestNoCaseComesTwiceInAWeekAndAllComeInAMonth(t *testing.T) {
	for _, secret := range []string{"a", "b"} {
		var seen []string
		for day := range 70 {
			l := caseFor(dailyDeal(secret, aMonday+day))
			if slices.Contains(seen[max(0, day-6):], l.ID) {
				t.Fatalf("%s comes again after %v", l.ID, seen)
			}
			seen = append(seen, l.ID)
			if weekday := l.Group; day%7 == 0 && weekday != "Monday" || day%7 == 5 && weekday != "Saturday" {
				t.Fatalf("day %d has a case for %s", day, weekday)
			}
		}
		slices.Sort(seen)
		if len(slices.Compact(seen)) != len(book().Cases) {
			t.Errorf("ten weeks missed a case: %v", seen)
		}
	}
}

func TestADailyIsDealtAgainUntilHintsWinIt(t *testing.T) {
	rules, again := village.Rules{Cast: "NNNNNNMM", Case: "hurried", Deadline: 3}, 0
	for seed := range 20 {
		puzzle := must(dealFair(t.Context(), rules, minitest.Dice(seed)))
		if !slices.Equal(puzzle.Coins, village.Deal(rules, minitest.Dice(seed)).Coins) {
			again++
		}
		m := startCase(t, puzzle)
		for m.truth.Ending == village.Unsolved {
			play(t, m, must(m.Hint(t.Context(), 3)).Try)
		}
		if m.truth.Ending != village.Solved {
			t.Errorf("hints lose %s", puzzle.Village)
		}
	}
	if again == 0 {
		t.Error("none was dealt again")
	}
}

func TestTheCasebookIsSound(t *testing.T) {
	ids, rules, taught := map[string]bool{}, map[village.Rules]bool{}, ""
	for _, l := range slices.Concat(book().Levels, book().Cases) {
		cast, bare := must(l.Rules.Roster()), l.Rules
		bare.Case = ""
		if ids[l.ID] || rules[bare] {
			t.Errorf("%s has the id or the rules of another", l.Label)
		}
		ids[l.ID], rules[bare] = true, true
		// Without its fate, a log that was cut short cannot be read.
		if l.Rules.LogOnly && l.Rules.Fuse+l.Rules.Room > 0 {
			t.Errorf("%s tells too little", l.Label)
		}
		// The detective would count on hearing them.
		if l.Rules.Room > 0 && cast.Gossips|cast.Witnesses != 0 {
			t.Errorf("%s has no room for what villagers say", l.Label)
		}
		if l.isCase && l.Rules.Deadline == 0 {
			t.Errorf("%s needs a deadline, or random play would win too often", l.Label)
		}
		if l.Group == "New kinds" {
			taught += l.Rules.Cast
		}
	}
	for _, letter := range "PCDBGK" {
		if !strings.ContainsRune(taught, letter) {
			t.Errorf("no level teaches the %s", village.KindName(letter))
		}
	}
}

func TestHintsPlayEveryCaseAndNeverRepeatADay(t *testing.T) {
	lost := 0
	for seed, l := range slices.Concat(book().Levels, book().Cases) {
		m := startCase(t, village.Deal(l.Rules, minitest.Dice(seed)))
		var sent []game.Move
		for m.truth.Ending == village.Unsolved {
			move := must(m.Hint(t.Context(), 3)).Try
			if slices.Contains(sent, move) {
				t.Errorf("%s: %+v is suggested twice", l.Label, move)
			}
			sent = append(sent, move)
			play(t, m, move)
			if m.entries[len(sent)-1].Fate == village.Exhausted {
				t.Errorf("%s: %+v outlasts the fuse", l.Label, move)
			}
			warnings := must(m.Answer(t.Context(), game.Move{Verb: "check", Body: move.Body})).String()
			if !strings.Contains(warnings, "No slips") {
				t.Errorf("%s: the detective's own program gets:\n%s", l.Label, warnings)
			}
		}
		if m.truth.Ending != village.Solved {
			lost++
		}
	}
	if lost > 1 {
		t.Errorf("%d cases were lost", lost)
	}
}

// Before anyone has died a scan cannot branch, so it aims at one seat, and hits
// as often as a murderer sits there at best.
func TestAProgramBeatsEveryScanOnTheFirstDay(t *testing.T) {
	for _, l := range book().Cases {
		cast := must(l.Rules.Roster())
		if cast.Tinkerers.Len() < 2 {
			continue
		}
		const puzzles = 400
		opening, hits := must(startCase(t, village.Deal(l.Rules, minitest.Dice(0))).Hint(t.Context(), 3)).Try, 0
		for seed := range puzzles {
			m := startCase(t, village.Deal(l.Rules, minitest.Dice(seed)))
			play(t, m, opening)
			if m.entries[0].Hit {
				hits++
			}
		}
		anyScan := puzzles * cast.Murderers.Len() / cast.Size
		t.Logf("%s: %d hits in %d, against %d", l.Label, hits, puzzles, anyScan)
		if hits < 2*anyScan {
			t.Errorf("%s does not reward a program", l.Label)
		}
	}
}

func TestWhodunitsReports(t *testing.T) {
	for _, c := range []struct {
		village string
		twists  village.Twists
		moves   []string
		want    []string
	}{
		{village: "NGCNNGNM", moves: []string{"scan 1-2,6"}, want: []string{
			"2: gossip says accomplice, 6: gossip says normal", "gossip at 2 says accomplice", "Seat 1: did no harm"}},
		{village: "NKNNNMNN", moves: []string{"scan 2-4"}, want: []string{
			"2: tinkerer points at 6, 3: alive, 4: alive",
			"Seat 2: tinkerer", "Seat 4: safe", "Seat 6: a tinkerer points here", "detonate 6",
		}},
		{village: "NKNNNMNM", moves: []string{"submit 1 set 2 visit post register detonate"}, want: []string{
			"Blast: murderer", "Seat 6: murderer killed",
		}},
		{village: "NNPNNNNM", moves: []string{"scan 3", "submit 3 post flare"}, want: []string{"Seat 3: looks dead, as of day 1"}},
		{village: "NNPNNNNM", moves: []string{"scan 3:3"}, want: []string{"Seen: 3: looks dead", "Seat 3: murderer killed"}},
		{village: "NNNNMBNN", moves: []string{"scan 1 detonate 5"}, want: []string{"Blast: no murderer", "Seat 5: dead unless guarded"}},
		{village: "NNNCNNNM", moves: []string{"scan 4 detonate 8", "submit 4 post flare"}, want: []string{"Seat 4: murderer, as of day 2"}},
		{"NNNANNNM", village.Twists{Room: 2}, []string{"scan 1-5"}, []string{"Seen: 1: alive, 2: visited (nothing logged of 3, 4 and 5)"}},
		{"NNNNNNNM", village.Twists{Fuse: 7}, []string{"submit 1 repeat { incr }"}, []string{"its fuse ran out after 7 steps"}},
		{"nNNNNNNM", village.Twists{Fuse: 7}, []string{"scan 1-2"}, []string{"Seen: 1: dead, 2: visited"}},
	} {
		shows(t, staged(t, c.village, c.twists), c.moves, c.want)
	}
}

func TestAScanThatOutlastsTheFuseCostsNoDay(t *testing.T) {
	m := staged(t, "NNNNNNNM", village.Twists{Fuse: 7})
	err := m.Play(t.Context(), typed("scan 1-2 detonate 8"))
	if err == nil || !strings.Contains(err.Error(), "takes 9 steps") || len(m.entries) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestEachKindShowsInTraceAndReplay(t *testing.T) {
	for _, c := range []struct{ village, program, traced, replayed string }{
		{"GPNNNN", "post flare", "1: gossip, said possum", "The gossip at 1 said possum."},
		{"KNNMNN", "post register", "1: tinkerer, set the register to 4", "The tinkerer at 1 set the register to 4."},
		{"PNNNNN", "if dead { post flare }", "played dead", "The possum at 1 played dead."},
		{"CNNMNN", "set 4 detonate", "1: accomplice, lay low", "The accomplice at 1 took over."},
		{"NDNMNN", "post flare", "attacked 3, whom doctor 2 saved", "attacked 3, whom doctor 2 saved"},
		{"NNNMBN", "set 4 detonate", "The bodyguard at 5 took the blast", "the bodyguard at 5 took the blast"},
		{"NBNMNN", "post flare", "bodyguard 2 died in their place", "bodyguard 2 died in their place"},
		{"DBNMNN", "post flare", "bodyguard 2 stepped in and doctor 1 saved them", "doctor 1 saved them"},
	} {
		got := must(Whodunit{}.Answer(t.Context(), game.Move{Verb: "trace", Args: c.village + " 1", Body: c.program})).String()
		if !strings.Contains(got, c.traced) {
			t.Errorf("want %q in:\n%s", c.traced, got)
		}
		m := staged(t, c.village, village.Twists{})
		play(t, m, typed("submit 1 "+c.program))
		if got := slices.Concat(must(m.Frames(t.Context()))...).String(); !strings.Contains(got, c.replayed) {
			t.Errorf("want %q in:\n%s", c.replayed, got)
		}
	}
}

func TestWhatScansShowIsTrueInEveryCase(t *testing.T) {
	marks := map[string]bool{}
	for seed := range 30 * len(book().Cases) {
		dice := minitest.Dice(seed)
		m := startCase(t, village.Deal(book().Cases[seed/30].Rules, dice))
		seat := func() int { return 1 + dice.IntN(m.cast.Size) }
		for m.truth.Ending == village.Unsolved {
			command := [...]string{
				fmt.Sprintf("scan %d-%d", seat(), seat()), fmt.Sprintf("scan %d,%d:%d,%d", seat(), seat(), seat(), seat()),
				fmt.Sprintf("scan %d detonate %d", seat(), seat()),
			}[dice.IntN(3)]
			morning := m.truth.Now.Scene()
			if m.Play(t.Context(), typed(command)) != nil { // it outlasts the fuse
				continue
			}
			for _, f := range m.findings(&m.entries[len(m.entries)-1]) {
				said, _ := morning.Says(f.seat)
				if !map[string]bool{
					"alive": !morning.Dead.Has(f.seat), m.bodyWord(): morning.Dead.Has(f.seat), "afraid": morning.Afraid.Has(f.seat),
					"visited": true, said.String(): true,
					fmt.Sprint("tinkerer points at ", morning.Pointer(f.seat)): morning.Tinkering.Has(f.seat),
				}[f.what] {
					t.Fatalf("%s in %s: %+v is false", command, m.truth.Opening, f)
				}
			}
			for i, r := range m.records {
				marks[r.mark] = true
				if r.dead && !m.truth.Now.Dead.Has(i+1) || r.mark == "K" && !m.truth.Now.Tinkerers.Has(i+1) {
					t.Fatalf("%s in %s: seat %d is not %s", command, m.truth.Now, i+1, r.meaning)
				}
			}
		}
	}
	for _, mark := range []string{"x", "z", "*", "K", "!"} {
		if !marks[mark] {
			t.Errorf("no seat was marked %s", mark)
		}
	}
}
