package dropin_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/dropin"
)

func example(t testing.TB, path string) []byte {
	source, err := os.ReadFile(path)
	must(t, err)
	return source
}

const wild = `game({
  id: "wild", title: "Wild", verbs: { "do WHAT": "Misbehave" },
  setup: () => ({ done: 0 }),
  play(s, seat, { args }) {
    const kept = [];
    const again = () => again() + 1;
    if (args === "loop") for (;;);
    if (args === "catch") for (;;) try { for (;;); } catch {}
    if (args === "recurse") again();
    if (args === "nest") { const ring = []; ring.push(ring); ring.flat(Infinity); }
    if (args === "hoard") for (;;) kept.push(Array(10000).fill(s.done));
    if (args === "gulp") kept.push("x".repeat(2 ** 29), "y".repeat(2 ** 29), "z".repeat(2 ** 29));
    if (args === "flood") for (;;) console.log("x".repeat(1000));
    if (args === "shout") say("x".repeat(2 ** 21));
    if (args === "throw") null.x;
    s.done++;
  },
  result: () => null,
  view: (s) => "Done " + s.done,
});`

func TestAScriptThatRunsWildCostsOneCommand(t *testing.T) {
	t.Parallel()
	for limit, faults := range map[string]map[string]string{
		"2s": {"loop": "took too long", "catch": "took too long"},
		"2m": {
			"recurse": "recursed too deeply", "nest": "recursed too deeply", "hoard": "ran out of memory at its limit of 64 MiB",
			"gulp": "ran out of memory", "flood": "wrote too much", "shout": "wrote too much", "throw": "went wrong",
		},
	} {
		s := start(t, files{"wild.js": []byte(wild)}, map[string]string{"limits.game_time": limit})
		alice, done := s.Join("Alice", "wild start"), 0
		for what, want := range faults {
			done++
			alice.Want("wild do "+what, "Wild "+want, "nothing has changed")
			alice.Want("wild do well", fmt.Sprint("Done ", done))
		}
		if limit == "2m" {
			has(t, s.Log(), "wild.js:6", "wild.js:11", "wild.js:13", "wild.js:15: Cannot read property")
		}
	}
}

func TestTheWordGameWorksInSpanish(t *testing.T) {
	t.Parallel()
	english := string(example(t, "../../docs/examples/lingo.js"))
	list := regexp.MustCompile("(?s)words\\(`.*?`\\)")
	// As Notepad might save it, with the tilde a character of its own.
	spanish := "\ufeff" + strings.ReplaceAll(list.ReplaceAllString(english, "words(`SUEN\u0303O`)"), "\n", "\r\n")
	s := start(t, files{"Lingo.JS": []byte(spanish), "notes.txt": nil}, nil)
	alice := s.Join("Alice", "lingo start")
	alice.Want("guess ni\u00f1o", "one word of 5 letters")
	alice.Want("guess sueno", "[S][U][E]:N:[O]")
	alice.Do("set unicode on", "set color off")
	alice.Want("guess an\u0303ejo", "(\u00d1)[E]")
	alice.Want("guess SUE\u00d1O", "Answer: SUE\u00d1O", "Result: won in 3 guesses")
	alice.Want("lingo top", "1. Alice won in 3 guesses")
	if shared := alice.Want("lingo share", "[#][#][#]:#:[#]"); strings.Contains(shared, "[S]") {
		t.Errorf("the share spoils it:\n%s", shared)
	}

	bob := s.Join("Bob", "lingo start", "guess crane")
	must(t, s.put("Lingo.JS", []byte(english)))
	bob.Want("guess sue\u00f1o", "Result: won in 2 guesses") // the day's puzzle stands
	if n := strings.Count(s.Log(), "file=notes.txt"); n != 1 {
		t.Errorf("another file got %d lines in the log", n)
	}
}

func TestAPracticeIsNeverTodaysWord(t *testing.T) {
	t.Parallel()
	alice := start(t, files{"lingo.js": example(t, "../../docs/examples/lingo.js")}, nil).Join("Alice")
	answer := func(open string) string {
		seen := alice.Do(open, "lingo giveup")
		found := regexp.MustCompile(`Answer: \w+`).FindString(seen)
		if found == "" {
			t.Fatalf("%s led to no answer:\n%s", open, seen)
		}
		return found
	}
	today := answer("lingo start")
	for range 60 {
		if answer("lingo practice") == today {
			t.Fatalf("a practice has %q", today)
		}
	}
}

const climb = `game({
  id: "climb", title: "Climb", verbs: { "step N": "Go up" },
  levels: [{ name: "Low", top: 3 }, { name: "High", top: 7 }],
  setup: ({ level }) => ({ at: 0, top: level.top }),
  moves: (s) => [1, 2].map((n) => s.at + n <= s.top && "step " + n),
  play(s, seat, { args }) { s.at += Number(args); },
  result: (s) => s.at === s.top && win(),
  solve: (s) => [...Array(Math.floor((s.top - s.at) / 2)).fill("step 2"), (s.top - s.at) % 2 && "step 1"],
  view: (s) => "At " + s.at,
});`

func TestAScriptHasLevelsHintsAndPar(t *testing.T) {
	t.Parallel()
	s := start(t, files{"climb.js": []byte(climb)}, nil)
	_, _, err := dropin.Check(t.Context(), filepath.Join(s.games, "climb.js"), slog.New(slog.DiscardHandler))
	must(t, err)
	alice := s.Join("Alice")
	alice.Want("climb level 2", "Climb level 2: High", "Type climb step 1 (or 2).")
	alice.Want("step 3", "That is not a legal move.")
	alice.Want("hint", "It can be won in 4 more moves.")
	alice.Want("hint", "Try: climb step 2")
	alice.Do("climb level 1", "step 1", "undo", "step 2")
	alice.Want("step 1", "Result: won in 2 moves")
	eventually(t, alice, "climb board", "(par 2, perfect)")
}

func TestABadScriptLeavesTheLastOnePlaying(t *testing.T) {
	t.Parallel()
	s := start(t, files{"climb.js": []byte(climb)}, nil)
	s.Join("Alice", "climb level 2", "step 2")
	has(t, s.put("climb.js", []byte(strings.Replace(climb, "view:", "veiw:", 1))), `climb.js:9: a game has no "veiw"`)
	s.Restart()
	alice := s.Join("Alice")
	alice.Want("step 2", "At 4")
	must(t, s.put("climb.js", []byte(strings.Replace(climb, `"At "`, `"Up "`, 1))))
	alice.Want("step 1", "Up 5")
}

// The bot's search tries the trap, and never comes back from it.
const trap = `game({
  id: "trap", title: "Trap", seats: 2, verbs: { step: "Go on", trap: "Never end" },
  setup: () => ({ steps: 0 }),
  moves: (s, seat) => (seat === s.steps % 2 ? ["step", "trap"] : []),
  play(s, seat, { verb }) { if (verb === "trap") for (;;); s.steps++; },
  result: (s) => s.steps === 9 && win(0),
  view: (s) => "Steps " + s.steps,
});`

func TestAThinkingBotDelaysNobody(t *testing.T) {
	t.Parallel()
	s := start(t, files{"trap.js": []byte(trap)}, map[string]string{"dropin.instances": "1", "limits.game_time": "10s"})
	alice := s.Join("Alice", "sit trap private", "trap bot")
	bob, carol := s.Join("Bob", "sit trap"), s.Join("Carol", "sit trap")
	alice.Send("trap step")
	alice.Expect("Steps 1") // her own move is shown first
	bob.Want("trap step", "Steps 1")
	carol.Want("trap step", "Steps 2")
	if strings.Contains(s.Log(), "took too long") {
		t.Errorf("their moves waited until the bot was stopped:\n%s", s.Log())
	}
	alice.Do()
	has(t, s.Log(), "took too long")
}
