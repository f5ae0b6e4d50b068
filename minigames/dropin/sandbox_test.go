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

func TestAGuestThatKeepsFailingIsSetAsideUntilItsFileChanges(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly), "b.wasm": inC(t, pancakes)}, nil)
	ada := s.admin()
	ada.Do("unruly start")
	ada.Do("unruly do well")
	for _, what := range []string{"trap", "trap", "sulk", "sulk again", "sulk more"} { // a sulk fails in the view after it
		ada.Want("unruly do "+what, "crashed")
	}
	must(t, s.MUD().Reload())
	ada.Want("unruly do well", "set aside")
	ada.Want("unruly start", "set aside") // and deals no new puzzle over her moves
	s.Join("Bob").Want("unruly start", "set aside")
	ada.Want("gamefiles", "set aside as unruly: it crashed", "running as pancakes")
	ada.Want("pancakes start", "Sort the stack")

	must(t, s.put("a.wasm", second(t)))
	ada.Want("unruly do well", "Second counts 2.")
}

func TestAnOldAttemptDoesNotSetAGameAside(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		macros []string
		looks  int
	}{
		"an error over a move":   {[]string{`-DOLD_MOVE=return say("{\"Error\":\"no\"}")`}, 20},
		"a crash over a move":    {[]string{"-DOLD_MOVE=abort()"}, 2},
		"an error over a puzzle": {[]string{`-DPUZZLE="2"`}, 20},
		"a crash over a puzzle":  {[]string{`-DPUZZLE="2"`, "-DOTHER_PUZZLE=abort()"}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
			ada := s.Join("Ada", "unruly start", "unruly do well")
			must(t, s.put("a.wasm", inC(t, unruly, c.macros...)))
			for range c.looks {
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
	ada.Do("unruly start", "unruly start")
	ada.Want("gamefiles", "running as unruly")
	for range 8 {
		ada.Do("unruly start")
	}
	ada.Want("gamefiles", "set aside as unruly")
}

func TestErrorsOverNewMovesSetAGuestAside(t *testing.T) {
	t.Parallel()
	ada := start(t, files{"a.wasm": inC(t, unruly)}, nil).Join("Ada", "unruly start")
	for range 5 {
		ada.Want("unruly do error", "went wrong")
	}
	ada.Want("unruly do well", "set aside")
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
