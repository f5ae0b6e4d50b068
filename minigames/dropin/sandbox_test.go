package dropin_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestAMisbehavingGuestCostsOneCommand(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	ada, bob := s.Join("Ada", "unruly start"), s.Join("Bob", "unruly start", "unruly do better")
	moves := 0
	for verb, want := range map[string]string{
		"recurse": "crashed", "trap": "crashed", "stray": "crashed", "exit": "stopped running",
		"hoard": "ran out of memory at its limit of 64 MiB",
		"flood": "wrote too much", "print": "wrote too much", "error": "went wrong",
		"rubbish": "gave a reply that makes no sense", "nothing": "gave a reply that makes no sense",
	} {
		ada.Want("unruly do "+verb, "Unruly "+want+", so nothing has changed.")
		has(t, s.Log(), "it "+want)
		moves++
		ada.Want("unruly do well", fmt.Sprintf("counts %d.", moves))
		bob.Want("unruly board", "counts 1.")
	}
	if strings.Contains(s.Log(), "\x1b") {
		t.Errorf("the log has a guest's escape code: %q", s.Log())
	}
}

func TestAGuestThatNeverReturnsIsStopped(t *testing.T) {
	t.Parallel()
	// With one instance, the next move can be made only once the last is dead.
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"limits.game_time": "2s", "dropin.instances": "1"})
	ada := s.Join("Ada")
	eventually(t, ada, "unruly start", "counts 0.")
	for _, verb := range []string{"loop", "branch"} {
		ada.Want("unruly do "+verb, "Unruly took too long", "nothing has changed")
		eventually(t, ada, "unruly do plays", "plays=1.")
	}
}

func TestNothingThatPlayersTypeSetsAGameAside(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	for _, name := range []string{"Ada", "Bob"} {
		player := s.Join(name, "unruly start", "unruly do well")
		for range 4 {
			player.Want("unruly do trap", "crashed")
			player.Want("unruly do sulk", "crashed") // in the view after it
			player.Want("unruly do error", "went wrong")
		}
	}
	s.Join("Cyd", "unruly start").Want("unruly do well", "counts 1.")
	s.Join("Ada").Want("unruly do well", "counts 2.")
}

func TestASpoiltInstanceIsNotTakenForABrokenGame(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"dropin.instances": "1"})
	ada, bob := s.Join("Ada", "unruly start"), s.Join("Bob", "unruly start")
	for _, what := range []string{"error", "error", "error", "error", "spoil"} {
		ada.Want("unruly do "+what, "went wrong")
	}
	bob.Want("unruly do well", "counts 1.")
}

// makeMoves waits for each, since the client's patience is for one reply.
func makeMoves(c *mudtest.Client, count int) {
	for n := range count {
		c.Want("unruly do well", fmt.Sprintf("counts %d.", n+1))
	}
}

// restartWith replaces the guest under an ample time limit, which no busy machine
// makes it miss, and only then sets a short one.
func (s *site) restartWith(wasm []byte, limit string) {
	s.t.Helper()
	s.Config.Settings["limits.game_time"] = "2m"
	s.Restart()
	must(s.t, s.put("a.wasm", wasm))
	s.Config.Settings["limits.game_time"] = limit
	s.Restart()
}

func TestOthersPlayBetweenTheTurnsOfALongReplay(t *testing.T) {
	t.Parallel()
	const moves = 1000
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"dropin.instances": "1"})
	makeMoves(s.Join("Ada", "unruly start"), moves)
	s.restartWith(inC(t, unruly, "-DOLD_MOVE=branch(23)"), "2s") // each far within the limit, and all far beyond it
	bob := s.Join("Bob")
	eventually(t, bob, "unruly start", "counts 0.")
	ada, replayed := s.Join("Ada"), 0
	ada.Send("unruly board", "unruly board", "unruly board") // again, should a stalled machine end a replay
	awaitReply(t, bob, "unruly do old", func(got string) bool {
		_, err := fmt.Sscanf(got, "old=%d.", &replayed) // how many of her moves the one instance has made
		return err == nil && replayed > 0
	})
	if replayed >= moves {
		t.Errorf("Bob was answered only after all %d of Ada's moves", replayed)
	}
}

func TestOneAccountsSlowCommandsHoldOneInstance(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"limits.game_time": "1h"})
	bob := s.Join("Bob", "unruly start")
	s.Join("Ada", "unruly start")
	for moves := 1; moves <= 3; moves++ {
		s.Join("Ada").Send("unruly do loop")
		for range 10 { // by which time hers has begun
			bob.Want("unruly board", fmt.Sprintf("counts %d.", moves-1))
		}
		bob.Want("unruly do well", fmt.Sprintf("counts %d.", moves))
	}
}

func TestAGameThatCannotRunIsSetAsideUntilItsFileChanges(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly), "b.wasm": inC(t, pancakes)}, nil)
	s.Join("Ada", "unruly start", "unruly do well")
	must(t, s.put("a.wasm", nil)) // or the broken one would be refused, as a replacement
	must(t, s.put("a.wasm", inC(t, unruly, "-DBROKEN")))
	ada := s.admin()
	for range 5 {
		ada.Want("unruly practice", "crashed")
	}
	must(t, s.MUD().Reload())
	s.Join("Bob").Want("unruly start", "set aside")
	ada.Want("gamefiles", "set aside as unruly: it crashed", "running as pancakes")
	ada.Want("pancakes start", "Sort the stack")
	ada = s.Join("Ada")
	ada.Want("unruly do well", "set aside")
	ada.Want("unruly start", "set aside") // and deals no new puzzle over her moves

	must(t, s.put("a.wasm", second(t)))
	ada.Want("unruly do well", "Second counts 2.")
}

func TestWhateverWasAcceptedReplaysAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	const moves = 400
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	for _, name := range []string{"Ada", "Bob"} {
		makeMoves(s.Join(name, "unruly start"), moves)
	}
	// Each move now takes milliseconds, and all of them several limits.
	s.restartWith(inC(t, unruly, "-DOLD_MOVE=branch(20)"), "1s")
	ada := s.Join("Ada")
	eventually(t, ada, "unruly board", fmt.Sprintf("counts %d.", moves))
	ada.Want("unruly giveup", "Result: lost")

	s.restartWith(inC(t, unruly, "-DOLD_MOVE=for (;;) sink++"), "1s")
	bob := s.Join("Bob")
	eventually(t, bob, "unruly start", "took too long") // and not "no longer play", which would deal over them
	bob.Want("unruly giveup", "Result: lost")
	bob.Want("unruly stats", "Played: 1")
	eventually(t, s.Join("Cyd"), "unruly start", "counts 0.")
}

func TestAnOldAttemptDoesNotSetAGameAside(t *testing.T) {
	t.Parallel()
	for name, macros := range map[string][]string{
		"an error over a move":   {`-DOLD_MOVE=return say("{\"Error\":\"no\"}")`},
		"a crash over a move":    {"-DOLD_MOVE=abort()"},
		"an error over a puzzle": {`-DPUZZLE="2"`},
		"a crash over a puzzle":  {`-DPUZZLE="2"`, "-DOTHER_PUZZLE=abort()"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
			ada := s.Join("Ada", "unruly start", "unruly do well")
			must(t, s.put("a.wasm", inC(t, unruly, macros...)))
			for range 20 {
				ada.Want("unruly board", "no longer play")
			}
			ada.Want("unruly start", "at no cost", "counts 0.")
			s.Join("Bob").Want("unruly start", "counts 0.")
		})
	}
}

func TestAGuestThatCrashesAtEveryStartIsSetAsideButNotAtOnce(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly, `-DPUZZLE=" 2"`, "-DOTHER_PUZZLE=abort()")}, nil) // the host drops the space
	ada := s.admin()
	ada.Do("unruly start")
	ada.Want("gamefiles", "running as unruly")
	for range 8 {
		ada.Do("unruly start")
	}
	ada.Want("gamefiles", "set aside as unruly")
}

func TestAGuestSeesNothingOfTheMachine(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	look := func() string {
		got := s.Join("Ada", "unruly start").Want("unruly do look", "variables=0 args=0 open=0 year=2022 ")
		return regexp.MustCompile(`random=\w+`).FindString(got)
	}
	first := look()
	s.Restart()
	if again := look(); again != first || first == "" {
		t.Errorf("it drew %s, and then %s", first, again)
	}
	s.Join("Bob", "unruly start").Want("unruly do escape", "[2J<b>one two")
}

func TestPlayersShareAnInstanceAndKeepTheirOwnMatches(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	var players []*mudtest.Client
	for _, name := range []string{"Ada", "Bob", "Cyd", "Dee", "Eve"} {
		players = append(players, s.Join(name, "unruly start"))
	}
	for i, player := range players {
		for range 3 * (i + 1) {
			player.Send("unruly do well")
		}
	}
	for i, player := range players {
		player.Do()
		player.Want("unruly board", fmt.Sprintf("counts %d.", 3*(i+1)))
	}
}

func TestAMatchThatAnInstanceHoldsIsNotReplayed(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"dropin.instances": "1"})
	ada := s.Join("Ada", "unruly start")
	for range 20 {
		ada.Do("unruly do well")
	}
	ada.Want("unruly do plays", "plays=21.")
}
