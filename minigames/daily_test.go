package minigames_test

import (
	"bytes"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func secretOf(c *mudtest.Client, open string) string {
	c.Do(open)
	return c.Want("toy peek", "<")
}

func TestDailyDependsOnSecretAndDateAlone(t *testing.T) {
	puzzle := func(secret string, when time.Time) string {
		server := startWith(t, map[string]string{"secret": secret}, newToy(t).module())
		server.SetTime(when)
		return secretOf(server.Join("Alice"), "toy start")
	}
	const pinned = "<177465950>\n"
	if got := puzzle("s", january(15, 0, 0)); got != pinned {
		t.Errorf("the day's seed has changed: got %q, want %q", got, pinned)
	}
	if puzzle("s", january(15, 23, 59)) != pinned || puzzle("s", january(16, 0, 0)) == pinned || puzzle("t", january(15, 0, 0)) == pinned {
		t.Error("the puzzle must change with the date and the secret, and with nothing else")
	}
}

func TestMudtestDealsTheSamePracticeOnEveryRun(t *testing.T) {
	server := mudtest.Start(t, newToy(t).module())
	first := secretOf(server.Join("Alice"), "toy practice")
	server.Restart()
	second := secretOf(server.Join("Bob"), "toy practice")
	if got, want := first+second, "<328588471>\n<814835276>\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFirstDealOfTheDayIsKept(t *testing.T) {
	server, alice := startToy(t)
	before := secretOf(alice, "toy start")
	upgraded := newToy(t)
	upgraded.puzzles = 1
	server.Config.Modules = []mud.Module{upgraded.module()}
	server.Restart()
	if after := secretOf(server.Join("Bob"), "toy start"); after != before {
		t.Errorf("an upgrade split the players: %q, then %q", before, after)
	}
}

func TestRushDealsAndRatesOnce(t *testing.T) {
	g := newToy(t)
	server := mudtest.Start(t, g.module())
	var clients []*mudtest.Client
	for i := range 8 {
		clients = append(clients, server.Join(fmt.Sprintf("Player%c", 'a'+i)))
	}
	var rush sync.WaitGroup
	for _, c := range clients {
		rush.Go(func() { c.Send("toy start", "toy do win") })
	}
	rush.Wait()
	for _, c := range clients {
		c.Expect("(par 3, perfect)")
	}
	server.Restart()
	winDaily(server.Join("Late"), 1)
	if g.deals.Load() != 1 || g.pars.Load() != 1 {
		t.Errorf("%d deals and %d pars, want one of each", g.deals.Load(), g.pars.Load())
	}
}

func TestOneRankedAttempt(t *testing.T) {
	_, alice := startToy(t)
	alice.Want("toy do win", "not started", "toy start")
	lacks(t, alice.Want("toy start", "Toy 2027-01-15", "Win."), "Secret", "par")
	alice.Want("toy boast", "until the game is over")
	alice.Want("toy review", "until the game is over")
	alice.Want("toy do bad", "not allowed")
	alice.Want("toy do a", "Moves: [a]")
	alice.Want("toy undo", "ranked")
	alice.Want("toy clear", "Only a level")
	alice.Want("toy give", "in full")
	alice.Want("toy giveup", "Secret:", "Result: lost")
	alice.Want("toy start", "Moves: [a]", "Result: lost")
	alice.Want("toy do win", "is over")
	alice.Want("toy review", "<")
	wantStats(alice, 1, 0, 0, 0)
}

func TestStreaks(t *testing.T) {
	server, alice := startToy(t)
	for _, day := range []int{10, 11, 12} {
		server.SetTime(january(day, 12, 0))
		winDaily(alice, day-9)
	}
	wantStats(alice, 3, 3, 3, 3)
	server.SetTime(january(13, 23, 59))
	wantStats(alice, 3, 3, 3, 3)
	server.SetTime(january(14, 0, 0))
	wantStats(alice, 3, 3, 0, 3)
	winDaily(alice, 1)
	wantStats(alice, 4, 4, 1, 3)
	alice.Want("toy stats", "Wins by moves over par -2 ## 2 -1 # 1 0 # 1")
	server.SetTime(january(15, 0, 0))
	alice.Do("toy start", "toy do lose")
	wantStats(alice, 5, 4, 0, 3)
}

func TestStreakAcrossDaylightSaving(t *testing.T) {
	const zone = "America/New_York"
	location, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	// The clocks change on 14 March and 7 November, so these wins are from under
	// two minutes to nearly 49 hours apart.
	for _, change := range []time.Time{time.Date(2027, 3, 14, 0, 0, 0, 0, location), time.Date(2027, 11, 7, 0, 0, 0, 0, location)} {
		server := startWith(t, map[string]string{"timezone": zone}, newToy(t).module())
		alice := server.Join("Alice")
		for _, when := range []time.Time{change.AddDate(0, 0, -1), change.AddDate(0, 0, 1).Add(-time.Minute), change.AddDate(0, 0, 1)} {
			server.SetTime(when)
			winDaily(alice, 1)
		}
		wantStats(alice, 3, 3, 3, 3)
	}
}

func TestMidnight(t *testing.T) {
	server, alice := startToy(t)
	bob, carol := server.Join("Bob"), server.Join("Carol")
	server.SetTime(january(14, 12, 0))
	winDaily(alice, 1)
	server.SetTime(january(15, 23, 58))
	for _, c := range []*mudtest.Client{alice, bob, carol} {
		c.Do("toy start", "toy do a")
	}

	server.SetTime(january(16, 0, 59))
	wantStats(alice, 1, 1, 1, 1)
	bob.Want("toy archive 2027-01-15", "The archive runs from")
	lacks(t, alice.Want("toy do win", "Result: won", "toy start"), "unranked")
	winDaily(alice, 1)
	wantStats(alice, 3, 3, 3, 3)

	server.SetTime(january(16, 1, 0))
	bob.Want("toy do win", "Result: won", "unranked")
	wantStats(bob, 1, 0, 0, 0)
	bob.Want("toy archive 2027-01-15", "Toy archive 2027-01-15", "Moves: []")

	carol.Want("toy start", "2027-01-15 is put away", "Toy 2027-01-16", "Moves: []")
	wantStats(carol, 1, 0, 0, 0)
}

func TestClockSetBackReopensNothing(t *testing.T) {
	server, alice := startToy(t)
	bob := server.Join("Bob")
	winDaily(alice, 1)
	bob.Do("toy archive 2027-01-14", "toy giveup")
	server.SetTime(january(14, 12, 0))
	alice.Want("toy start", "Toy 2027-01-15", "Result: won")
	wantStats(alice, 1, 1, 1, 1)
	bob.Want("toy start", "Toy 2027-01-15")
}

func TestPracticeAndArchiveLeaveTodayAlone(t *testing.T) {
	g := newToy(t)
	g.puzzles = 2
	server := mudtest.Start(t, g.module())
	alice := server.Join("Alice")
	today := secretOf(alice, "toy start")
	alice.Do("toy do a")
	for range 10 {
		if secretOf(alice, "toy practice") == today {
			t.Fatal("practice dealt today's puzzle")
		}
	}
	alice.Want("toy do win", "Result: won")
	for _, date := range []string{"2027-01-15", "2027-01-16", "1999-01-01"} {
		alice.Want("toy archive "+date, "The archive runs from 2024-04-20 to 2027-01-14")
	}
	alice.Want("toy archive soon", "year, month and day")
	alice.Want("toy archive", "Toy archive 2027-01-14")
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("toy board", "Toy archive 2027-01-14")
	alice.Want("toy do win", "Result: won")
	wantStats(alice, 0, 0, 0, 0)
	alice.Want("toy start", "Moves: [a]")
}

func TestRankings(t *testing.T) {
	server, alice := startToy(t)
	bob, carol, dave, erin := server.Join("Bob"), server.Join("Carol"), server.Join("Dave"), server.Join("Erin")
	alice.Want("toy top", "Nobody yet")
	server.SetTime(january(12, 12, 0)) // a Tuesday
	winDaily(alice, 4)
	winDaily(erin, 3)
	server.SetTime(january(13, 12, 0))
	winDaily(alice, 5)
	winDaily(bob, 4)
	winDaily(carol, 4)
	erin.Do("toy start", "toy giveup")
	dave.Do("toy start", "toy hint", "toy hint")
	dave.Want("toy do win", "Result: won in 1 move (assisted")

	alice.Want("toy top", "1. Bob won in 4 moves 1. Carol won in 4 moves 3. Alice won in 5 moves 4. Erin lost by giving up Assisted 1. Dave")
	alice.Want("toy top week", "2027-01-11 1. Alice 2 wins, total 3 2. Erin 1 win, total 0 3. Bob", "Assisted 1. Dave 1 win")
	lacks(t, alice.Want("toy top streak", "1. Alice 2 days 2. Bob 1 day 2. Carol 1 day 2. Dave 1 day"), "Erin")
	alice.Want("toy top nonsense", "toy top week")

	deleteAccount(bob)
	lacks(t, alice.Do("toy top", "toy top week", "toy top streak"), "Bob won", "Bob  ")
	wantStats(server.Join("Bob"), 0, 0, 0, 0)

	server.SetTime(january(14, 12, 0))
	alice.Want("toy top streak", "1. Alice 2 days")
	server.SetTime(january(18, 12, 0))
	alice.Want("toy top streak", "Nobody yet")
	winDaily(alice, 3)
	alice.Want("toy top week", "2027-01-18 1. Alice 1 win")
}

func TestLobbyAndLoginLine(t *testing.T) {
	other := newToy(t)
	other.id = "other"
	server := mudtest.Start(t, newToy(t).module(), other.module())
	alice := server.Join("Alice")
	winDaily(alice, 1)
	alice.Want("games", "toy start A game for tests. Today: won. Streak: 1. Levels: 0 of 2 won.", "other start", "Today: waiting. Streak: 0.")
	alice.Want("other", "other start", "other rules")
	again := server.Connect()
	again.Send("alice", mudtest.Password)
	again.Expect("Waiting today: other start\n")
}

func TestPracticeCannotNarrowTodayToOne(t *testing.T) {
	g := newToy(t)
	g.puzzles = 12
	alice := mudtest.Start(t, g.module()).Join("Alice")
	seen := map[string]bool{}
	for range 150 {
		seen[secretOf(alice, "toy practice")] = true
	}
	if seen[secretOf(alice, "toy start")] || len(seen) > 9 || len(seen) < 3 {
		t.Errorf("practice showed %v; want about half of 12, without today's", seen)
	}
}

func TestDamagedDayIsDealtAgain(t *testing.T) {
	server, alice := startToy(t)
	today := secretOf(alice, "toy start")
	server.Stop()
	data, err := os.ReadFile(server.Config.DB)
	if err == nil {
		err = os.WriteFile(server.Config.DB, bytes.ReplaceAll(data, []byte(`{"rules"`), []byte(`{"ruins"`)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	server.Restart()
	server.Join("Alice").Want("toy start", "damaged")
	bob := server.Join("Bob")
	if got := secretOf(bob, "toy start"); got != today {
		t.Errorf("got %q, want %q", got, today)
	}
	bob.Want("toy do win", "Result: won", "par 3")
}
