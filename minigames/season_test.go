package minigames_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// startSeason returns a server on a Monday with two dailies, toy and yoyo, and an admin, Ada.
func startSeason(t *testing.T) *mudtest.Server {
	first, second := newToy(t), newToy(t)
	first.hidden, second.id = true, "yoyo"
	server := mudtest.Start(t, minigames.Season(), first.module(), second.module())
	server.SetTime(january(18, 8, 0))
	quit(server.Join("Ada"))
	makeAdmin(t, server, "Ada")
	return server
}

// dropIn has someone come at a time, win toy in so many moves, and go. It returns what they were told at login.
func dropIn(server *mudtest.Server, name string, day, hour, moves int) string {
	server.SetTime(january(day, hour, 0))
	c := server.Connect()
	c.Send(name, mudtest.Password)
	if strings.HasSuffix(c.Expect("assword: "), "New password: ") {
		c.Send(mudtest.Password)
	}
	told := c.Expect("\n> ") + c.Do()
	if moves > 0 {
		winDaily(c, moves)
	}
	quit(c)
	server.Restart() // which waits for the visit to be noted
	return told
}

func TestTodayShowsWhoHasPlayedAndSpoilsNothing(t *testing.T) {
	server := startSeason(t)
	ada := server.Join("Ada", "set width 40")
	ada.Want("today", "Nobody has finished")
	bob := server.Join("Bartholomewsabcd", "yoyo start", "yoyo do a", "yoyo do win", "yoyo boast")
	winDaily(bob, 3)
	server.Join("Cat", "toy start", "toy giveup", "yoyo start")
	ada.Do()
	got := ada.Want("today", "toy yoy Bartholomewsabcd 3 ok Cat X .", "Not yet: Ada",
		"08:00 Bartholomewsabcd boasts of", "League: Bartholomewsabcd leads")
	lacks(t, got, "Secret", "Moves")
	for line := range strings.Lines(got) {
		if len(line) > 41 {
			t.Errorf("too wide: %q", line)
		}
	}
	ada.Do("yoyo start", "yoyo giveup", "ignore Bartholomewsabcd")
	lacks(t, ada.Want("today", "Bartholomewsabcd 3 2"), "boasts of")
	server.SetTime(january(19, 8, 0))
	lacks(t, server.Join("Cat").Want("today", "Nobody has finished"), "boasts of")
}

func TestLoginTellsWhatHasHappened(t *testing.T) {
	server := startSeason(t)
	dropIn(server, "Bob", 18, 9, 3)
	has(t, dropIn(server, "Cat", 18, 20, 2), "This past week, Bob played.", "League: Bob leads with 10 points.")
	has(t, dropIn(server, "Bob", 19, 9, 0), "Since your last visit, Cat played.", "Cat passed you in Monday's Toy and the league.",
		"Yesterday's winners: Toy, Cat.", "You are 2nd, with 8.")
	lacks(t, dropIn(server, "Bob", 19, 10, 0), "played", "passed", "Yesterday", "chat")
	server.SetTime(january(19, 11, 0))
	server.Join("Cat", "chat Tea?", "chat At four.")
	has(t, dropIn(server, "Bob", 19, 12, 0), `Cat in chat: "At four." More: recent`)
	lacks(t, dropIn(server, "Bob", 19, 13, 0), "chat")
}

func TestAFortnightHasTwoChampions(t *testing.T) {
	server := startSeason(t)
	for day := 18; day <= 31; day++ {
		best, next := "Bob", "Cat"
		if day >= 25 {
			best, next = next, best
		}
		if day != 20 { // one missed day does not end a week
			dropIn(server, best, day, 7, 1)
		}
		dropIn(server, next, day, 23, 2)
	}
	has(t, dropIn(server, "Dan", 31, 23, 0), "Bob won last week's league.", "League: Cat leads with 50 points.")
	server.SetTime(january(32, 0, 30))
	dan := server.Join("Dan")
	lacks(t, dan.Do("league last"), " won") // Sunday's puzzle may still be finished
	server.SetTime(january(32, 1, 0))
	dan.Want("", "Cat won last week's league.")
	dan.Want("league LAST", "week of 2027-01-25", "1. Cat 50 points 2. Bob 40 points", "Cat won.")
	dan.Want("league 2027-01-20", "1. Bob 50 points 2. Cat 42 points")
	dan.Want("league", "Nobody has finished")
	dan.Want("league 2028-01-01", "a date that is past")
	server.Join("Bob").Want("finger Cat", "League wins: 1, last in the week of 2027-01-25.", "6 won, 7 lost, 0 level")

	dan.Want("toy top month", "Nobody")
	for _, period := range []string{"last month", "month last", "2027-01", "month 2027-01-09", "all"} {
		dan.Want("toy top "+period, "1. Cat 14 wins, total 21 2. Bob 13 wins, total 20")
	}
	dan.Want("toy top last week", "1. Cat 7 wins, total 7")
	dan.Want("toy top week 2027-01-19", "1. Cat 7 wins, total 14 2. Bob 6 wins, total 6")

	ada := server.Join("Ada", "members rename Cat Kit")
	ada.Want("league last", "Kit won.")
	ada.Want("toy top all", "1. Kit 14 wins")
	ada.Want("finger Kit", "League wins: 1")
	ada.Do("members delete Kit forever")
	lacks(t, server.Join("Kit").Want("finger Kit", "League wins: 0")+ada.Do("toy top all", "league last"), "Kit 14", "Kit 50")
}

func TestEveryGameWeighsTheSameInTheLeague(t *testing.T) {
	server := startSeason(t)
	bob := server.Join("Bob", "yoyo start", "yoyo do a", "yoyo do win")
	winDaily(bob, 2)
	winDaily(server.Join("Cat"), 1)
	server.Join("Dan", "toy start", "toy hint", "toy hint", "toy hint", "toy do win", "yoyo start", "yoyo do lose")
	bob.Want("league", "1. Bob 18 points 2. Cat 10 points 3. Dan 1 point")
}

func TestAStruckResultLeavesEveryRanking(t *testing.T) {
	server := startSeason(t)
	dropIn(server, "Bob", 18, 9, 1)
	dropIn(server, "Cat", 18, 9, 2)
	rankings := []string{"toy top 2027-01-18", "toy top week 2027-01-18", "toy top month", "toy top all", "league 2027-01-18"}
	server.SetTime(january(26, 9, 0))
	ada := server.Join("Ada")
	for _, ranking := range rankings {
		ada.Want(ranking, "1. Bob")
	}
	ada.Want("strike Bob toy", "no ranked result")
	ada.Want("strike Bob", "Type it like this")
	ada.Want("strike bob TOY 2027-01-18", "out of every ranking", "Cat won last week's league")
	for _, ranking := range rankings {
		lacks(t, ada.Want(ranking, "1. Cat"), "Bob")
	}
	ada.Want("finger Bob", "League wins: 0")
	bob, told := logIn(server, "Bob")
	has(t, told, "An admin has taken")
	winDaily(bob, 1)
	ada.Do("strike Bob toy")
	lacks(t, ada.Do("toy top", "toy top week", "toy top streak", "league"), "Bob")
	bob.Want("toy start", "out of the rankings")
	lacks(t, bob.Do("strike Cat toy 2027-01-18"), "out of every")
}

func TestAForgivenDayKeepsStreaks(t *testing.T) {
	server := startSeason(t)
	for _, name := range []string{"Bob", "Cat", "Dan"} {
		dropIn(server, name, 18, 9, 1)
	}
	server.SetTime(january(19, 0, 5))
	server.Join("Dan", "toy start", "toy do lose")
	dropIn(server, "Bob", 21, 9, 1) // before the admin has got to it
	ada := server.Join("Ada")
	ada.Want("forgive today", "still count")
	ada.Do("forgive 2027-01-20", "forgive 2027-01-19", "forgive yesterday")
	for name, streak := range map[string]int{"Bob": 2, "Cat": 2, "Dan": 1} {
		if name != "Bob" {
			winDaily(server.Join(name), 1)
		}
		ada.Want("toy stats "+name, fmt.Sprint("Streak: ", streak, " Best streak: ", streak))
	}
	ada.Want("toy top streak", "1. Bob 2", "1. Cat 2")
}

func TestAFriendsDailyIsShownOnlyOnceYourOwnIsOver(t *testing.T) {
	server := startSeason(t)
	server.Join("Bob", "toy start", "toy do left", "toy note private", "toy do win")
	ada := server.Join("Ada")
	for _, early := range []string{"toy start", "toy level 1", "toy do win", "toy practice", "toy giveup"} {
		ada.Do(early)
		lacks(t, ada.Want("toy replay Bob", "has to wait")+ada.Do("toy replay Bob 1"), "left")
	}
	ada.Do("toy start", "toy do right", "toy do lose")
	lacks(t, ada.Want("toy replay BOB", "Bob's Toy: won", "left win"), "private")
	ada.Want("toy replay next", "Bob's", "Saw left")
	ada.Want("toy replay Bob end", "Saw win")
	ada.Want("toy replay", "Saw right")
	ada.Want("toy replay next", "Saw lose")
	server.Join("Cat", "toy start")
	ada.Want("toy replay Cat", "has not finished")
	server.SetTime(january(19, 0, 30))
	server.Join("Bob", "toy start", "toy do tomorrow", "toy do win")
	lacks(t, server.Join("Ada").Do("toy replay Bob"), "tomorrow")
}

func TestALargeServerShowsWhomYouFollow(t *testing.T) {
	server := mudtest.Start(t, minigames.Season(), newToy(t).module())
	for n := range 31 {
		server.MUD().Play(&script{next: lines("toy start", "toy do win", "chat hello")}, playerName(n))
	}
	winDaily(server.Join("Slow", "chat anyone about"), 4)
	ada := server.Join("Ada")
	lacks(t, ada.Want("today", "follow NAME")+ada.Do("recent", "toy top"), "Slow", "hello")
	ada.Want("follow slow", "You follow: Slow")
	ada.Want("follow Ada", "only other members")
	lacks(t, ada.Want("today", "Slow ok")+ada.Want("recent", "anyone about"), "hello")
	for _, ranking := range []string{"toy top", "toy top week", "toy top month", "toy top all", "league"} {
		ada.Want(ranking, "32. Slow")
	}
	ada.Want("toy top streak", "Slow")
	ada.Want("unfollow Slow", "nobody")
	lacks(t, ada.Do("today", "league"), "Slow")
}

func TestStrikingAndForgivingAgreeOnAStreak(t *testing.T) {
	for _, c := range []struct {
		amends string
		streak int
	}{
		{"forgive 2027-01-20", 3},
		{"strike Bob toy 2027-01-19, strike Bob toy 2027-01-18, forgive 2027-01-20", 1},
		{"strike Bob toy 2027-01-18, forgive 2027-01-20", 2},
		{"forgive 2027-01-20, strike Bob toy 2027-01-18", 2},
		{"forgive 2027-01-20, strike Bob toy 2027-01-19", 1},
		{"forgive 2027-01-22, forgive 2027-01-20", 3},
		{"forgive 2027-01-19, forgive 2027-01-21, forgive 2027-01-20, strike Bob toy 2027-01-18", 2},
	} {
		server := startSeason(t)
		for _, day := range []int{18, 19, 21} {
			dropIn(server, "Bob", day, 9, 1)
		}
		today := 22
		if strings.Contains(c.amends, "01-22") {
			today++
		}
		server.SetTime(january(today, 9, 0))
		server.Join("Ada", strings.Split(c.amends, ", ")...).Want("toy stats Bob", fmt.Sprint("Streak: ", c.streak, " Best"))
	}
}

func TestATitleGoesToNobodyElseWhenItsWinnerIsDeleted(t *testing.T) {
	server := startSeason(t)
	dropIn(server, "Bob", 18, 9, 1)
	dropIn(server, "Cat", 18, 9, 2)
	server.SetTime(january(26, 9, 0))
	lacks(t, server.Join("Ada", "members delete Bob forever").Want("league last", "1. Cat"), " won.")
}

func TestTodaysBoastsKeepTheDailyAndHideWhatTheTableHides(t *testing.T) {
	server := startSeason(t)
	server.Join("Bob", "yoyo start", "yoyo do a", "yoyo do win", "yoyo boast", "yoyo practice", "yoyo giveup", "yoyo boast")
	ada := server.Join("Ada")
	ada.Want("today", "Bob boasts of Toy. ", "Bob owns up to Toy practice: lost")
	ada.Do("yoyo start", "yoyo giveup")
	ada.Want("today", "Bob boasts of Toy: won in 2 moves!")
	ada.Do("strike Bob yoyo")
	lacks(t, ada.Want("today", "owns up"), "boasts of")
}

func TestTotalsOfManyPlayersAreAtMostAMinuteBehind(t *testing.T) {
	server := startSeason(t)
	for n := range 51 {
		server.MUD().Play(&script{next: lines("toy start", "toy do a", "toy do win")}, playerName(n))
	}
	ada := server.Join("Ada", "league", "toy top all")
	winDaily(ada, 1)
	server.SetTime(january(18, 8, 1))
	ada.Want("league", "1. Ada")
	ada.Want("toy top all", "1. Ada")
}
