package minigames_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func restartWith(server *mudtest.Server, g toy) {
	server.Config.Modules = []mud.Module{g.module()}
	server.Restart()
}

func TestTwoDaysCountInEitherOrder(t *testing.T) {
	for _, c := range []struct {
		name, first, second string
		todayFirst          bool
		won, streak, best   int
	}{
		{"yesterday first", "win", "win", false, 4, 4, 4},
		{"today first", "win", "win", true, 4, 4, 4},
		{"today lost first", "lose", "win", true, 3, 0, 3},
		{"yesterday lost last", "win", "lose", true, 3, 1, 2},
		{"yesterday lost first", "lose", "win", false, 3, 1, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			server, alice := startToy(t)
			for _, day := range []int{15, 16} {
				server.SetTime(january(day, 12, 0))
				winDaily(alice, 3)
			}
			server.SetTime(january(17, 23, 55)) // a Sunday, so the two days are in different weeks
			alice.Do("toy start", "toy do a")
			server.SetTime(january(18, 0, 5))
			lacks(t, alice.Want("toy start", "Toy 2027-01-18", "toy resume yesterday"), "put away")
			wantStats(alice, 2, 2, 2, 2)
			first, second := "toy resume yesterday", "toy start"
			if c.todayFirst {
				first, second = second, first
			}
			lacks(t, alice.Do(first, "toy do "+c.first, second, "toy do "+c.second), "unranked")
			wantStats(alice, 4, c.won, c.streak, c.best)
			alice.Want("toy top yesterday", "2027-01-17 1. Alice")
			alice.Want("toy top", "2027-01-18 1. Alice")
			if c.streak > 0 {
				alice.Want("toy top week", "2027-01-18 1. Alice 1 win")
				if got := alice.Want("toy top streak", fmt.Sprintf("1. Alice %d day", c.streak)); strings.Count(got, "Alice") != 1 {
					t.Errorf("want one row:\n%s", got)
				}
			} else {
				alice.Want("toy top streak", "Nobody yet")
			}
		})
	}
}

func TestYesterdayLapsesWhenTheHourIsUp(t *testing.T) {
	server, alice := startToy(t)
	server.SetTime(january(15, 23, 55))
	alice.Do("toy start", "toy do a")
	server.SetTime(january(16, 0, 5))
	alice.Do("toy start")
	server.SetTime(january(16, 1, 0))
	lacks(t, alice.Want("toy start", "2027-01-15 is put away"), "resume")
	alice.Want("toy resume yesterday", "no such game")
	wantStats(alice, 1, 0, 0, 0)
}

func TestResume(t *testing.T) {
	server, alice := startToy(t)
	alice.Want("toy resume", "no such game")
	alice.Do("toy practice", "toy do p", "toy level 1", "toy do l", "toy start", "toy do d")
	alice.Want("toy resume", "level 1", "Moves: [l]")
	alice.Want("toy resume", "2027-01-15", "Moves: [d]")
	alice.Want("toy resume Practice", "Moves: [p]")
	alice.Want("toy resume soon", "toy resume yesterday")
	alice, told := arrive(server, "Alice")
	has(t, told, "Under way: toy resume practice, toy start, toy level 1")
	lacks(t, told, "Waiting today")
	alice.Do("toy do win")
	alice.Want("toy resume", "Moves: [d]")
	alice.Want("toy resume practice", "no such game")
}

func TestPastRankingsAndOwnRow(t *testing.T) {
	server, alice := startToy(t)
	server.SetTime(january(15, 23, 0))
	for i := range 11 {
		winDaily(server.Join(playerName(i)), 1+i/10)
	}
	alice.Do("toy start", "toy do a", "toy do b")
	server.SetTime(january(16, 0, 30))
	alice.Want("toy do win", "toy top yesterday")
	alice.Want("toy top", "Nobody yet")
	for _, which := range []string{"yesterday", "2027-01-15", "2027/1/15"} {
		lacks(t, alice.Want("toy top "+which, "1. Paaaaaa won in 1 move", "12. Alice won in 3 moves"), "2 moves")
	}
	alice.Want("toy top week", "12. Alice 1 win")
	alice.Want("toy top 2027-01-01", "Nobody finished")
	alice.Want("toy stats paaaaaa", "Paaaaaa's record", "Won: 1")
	alice.Want("toy stats nobody", "no player called Nobody")
}

func TestStaleAttemptsCostNothing(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("toy start", "toy do old", "toy level 1", "toy do old", "toy archive", "toy do old", "toy do win", "toy level 2", "toy do fine")
	changed := newToy(t)
	changed.outlaw = "old"
	restartWith(server, changed)
	alice = server.Join("Alice")
	alice.Want("toy level 1", "no longer play", "toy clear")
	alice.Want("toy do a", "no longer play")
	alice.Want("toy clear", "level 1", "Moves: []")
	alice.Want("toy level 2", "Moves: [fine]")
	alice.Want("toy archive", "can no longer be drawn", "Result: won")
	alice.Want("toy start", "at no cost", "Moves: []")
	lacks(t, alice.Want("toy do win", "Result: won"), "unranked")
	wantStats(alice, 1, 1, 1, 1)
}

func TestCalendarThatGoesBack(t *testing.T) {
	server, alice := startToy(t)
	winDaily(alice, 1)
	server.SetTime(january(16, 2, 0))
	winDaily(alice, 1)
	server.Config.Settings = map[string]string{"timezone": "America/Los_Angeles"}
	server.Restart()
	alice = server.Join("Alice")
	server.Join("Bob").Want("toy top streak", "1. Alice 2 days")
	alice.Want("toy top", "2027-01-16 1. Alice")
	wantStats(alice, 2, 2, 2, 2)

	// A clock that was weeks ahead does not leave its players there.
	server.SetTime(january(40, 12, 0))
	winDaily(alice, 1)
	alice.Do("toy archive 2027-01-18", "toy giveup")
	server.SetTime(january(17, 12, 0))
	alice.Want("toy top streak", "1. Alice")
	alice.Want("toy start", "Toy 2027-01-17", "Moves: []")
	alice.Do("toy do win")
	wantStats(alice, 4, 4, 3, 3)
	server.SetTime(january(18, 12, 0))
	alice.Do("toy start")
	alice.Want("toy do win", "unranked") // its answer has been seen
}

func TestFinishedDailyShowsABestAnswer(t *testing.T) {
	alice := mudtest.Start(t, minigames.Module(flow.New())).Join("Alice", "flow start")
	alice.Want("flow solutions", "until the game is over")
	alice.Want("flow giveup", "flow solutions")
	lacks(t, alice.Want("flow solutions", "Solution 1 of"), "your own")
}

func TestShortTyping(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(whatevle.New()), minigames.Module(mathevle.New()), newToy(t).module())
	alice := server.Join("Alice")
	alice.Want("guess crane", "Did you mean whatevle guess or mathevle guess?")
	alice.Do("mathevle start")
	alice.Want("48-32=16", "mathevle guess 48-32=16")
	alice.Do("whatevle start")
	for _, bare := range []string{"crane", "whatevle crane"} {
		alice.Want(bare, "Nothing was played", "whatevle guess crane")
	}
	alice.Want("GUESS crane", "5 guesses left")
	alice.Want("help", "Getting about") // a command wins over the verb of that name
	alice.Want("sa hello", "You say")
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("guess slate", "4 guesses left")
	alice.Do("toy level 1")
	alice.Want("hint", "Tier 1.")
	alice.Want("toy hint please", "takes no more words")
	alice.Want("hint", "Tier 2.")
	alice.Do("do a")
	alice.Want("toy cle", "toy clear in full")
	for _, letter := range []string{"a", "u"} {
		alice.Want("toy "+letter, "Nothing was done")
	}
	alice.Want("board", "level 1", "Moves: [a]")
	lacks(t, alice.Want("help getting about", "look [THING]"), "whatevle")
}

func TestLevelsKeepTheirBestsWhenReordered(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("toy level 1", "toy do win", "toy level 2", "toy do half")
	reordered := newToy(t)
	reordered.levels = []game.Level{{Label: "New", ID: "new"}, {Label: "Two", ID: "2"}, {Label: "One", Par: 2, ID: "1"}}
	restartWith(server, reordered)
	alice = server.Join("Alice")
	alice.Want("toy levels", "1. New par varies 2. Two par varies 3. One par 2, best 1, perfect")
	alice.Do("toy level 1", "toy do fresh")
	reordered.levels = []game.Level{reordered.levels[1], reordered.levels[0]}
	restartWith(server, reordered)
	alice = server.Join("Alice")
	alice.Want("toy board", "level 2: New", "Moves: [fresh]")
	alice.Want("toy level 1", "Two", "Moves: [half]")
	alice.Want("toy levels", "0 of 2 won")
}

func TestABrokenVersionLeavesTheDayAlone(t *testing.T) {
	server, alice := startToy(t)
	today := secretOf(alice, "toy start")
	alice.Do("toy do a")
	broken := newToy(t)
	broken.outlaw, broken.puzzles = "every puzzle", 1
	restartWith(server, broken)
	server.Join("Alice").Want("toy start", "went wrong")
	restartWith(server, newToy(t))
	server.Join("Alice").Want("toy start", "Moves: [a]")
	if got := secretOf(server.Join("Bob"), "toy start"); got != today {
		t.Errorf("the day's puzzle was %q, and is now %q", today, got)
	}
}

func TestAVerbThatTheGameLacksIsAnsweredWithThatFact(t *testing.T) {
	alice := mudtest.Start(t, newToy(t).module(), minigames.Module(whatevle.New())).Join("Alice")
	alice.Want("hint", "Did you mean toy hint?") // she is at no game yet
	alice.Do("whatevle start")
	for _, verb := range []string{"hint", "UNDO", "level 2", "bot", "whatevle hint"} {
		lacks(t, alice.Want(verb, "Whatevle has no", "Type whatevle help."), "toy")
	}
	alice.Want("peek", "Whatevle has no peek. Did you mean toy peek?")
}
