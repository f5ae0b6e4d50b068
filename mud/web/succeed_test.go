package web_test

import (
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

// asGuest plays in a new browser, and returns its cookie and the last answer.
func (s site) asGuest(lines ...string) (cookie, answer string) {
	cookie = s.cookie("guest", "")
	c := s.play(cookie)
	for _, line := range lines {
		answer = c.ask("type", line)
	}
	return cookie, answer
}

// logInAsAda returns her session at a terminal.
func (s site) logInAsAda(guest string) *mudtest.Client {
	s.cookie("login", credentials("ada"), "Cookie", guest)
	return s.Join("ada")
}

func todaysAnswer(s site) string {
	_, said := s.asGuest("whatevle start", "giveup")
	return firstMatch(s.t, `Answer: .*?([A-Z]{5})`, said)
}

func TestADailyCannotBeTriedFirstAsAGuest(t *testing.T) {
	for name, own := range map[string][]string{"never opened": nil, "only opened": {"whatevle start"}} {
		t.Run(name, func(t *testing.T) {
			s := startWithGames(t)
			s.Join("ada", own...)
			guest, _ := s.asGuest("whatevle start", "guess fjord", "giveup", "mathevle start", "guess 10+20=30",
				"flow level 1", "close AB CD", "run")
			ada := s.logInAsAda(guest)
			ada.Want("whatevle start", "Result: lost")
			ada.Want("whatevle stats", "Played: 1")
			ada.Want("whatevle top", "1. Ada lost")
			ada.Want("mathevle start", "5 guesses left")
			ada.Want("flow stats", "Levels: 1 of")
			ada.Do("mathevle giveup")
			ada.Want("mathevle stats", "Played: 1")
		})
	}
}

func TestAMembersOwnGameIsNeverReplaced(t *testing.T) {
	s := startWithGames(t)
	s.Join("ada", "whatevle start", "guess fjord")
	guest, _ := s.asGuest("whatevle start", "guess "+todaysAnswer(s))
	ada := s.logInAsAda(guest)
	ada.Want("whatevle start", "5 guesses left", "(assisted)")
	ada.Want("whatevle stats", "Won: 0")
}

func TestAGuestsWinDoesNotUndoALapsedDaily(t *testing.T) {
	s := startWithGames(t)
	s.Join("ada", "whatevle start", "guess fjord")
	guest, _ := s.asGuest("whatevle start", "guess "+todaysAnswer(s))
	s.SetTime(s.Now().Add(24 * time.Hour))
	s.Join("ada").Want("whatevle start", "put away")
	ada := s.logInAsAda(guest)
	ada.Want("whatevle stats", "Played: 1", "Won: 0")
	ada.Want("whatevle top yesterday", "Nobody")
}

func TestAGuestBringsAPracticeABetterLevelAndWhatTheyHaveNotSeen(t *testing.T) {
	s := startWithGames(t)
	s.Join("ada", "whatevle practice", "giveup", "flow level 1", "hint", "hint", "hint", "flow clear", "close AB CD", "run").
		Want("flow levels", "won assisted")
	guest, _ := s.asGuest("whatevle practice", "guess fjord", "flow level 1", "close AB CD", "run")
	s.Join("bob", "tell guest2 psst")
	s.cookie("login", credentials("ada"), "Cookie", guest)
	ada := s.Connect()
	ada.Send("ada", mudtest.Password)
	ada.Expect("psst")
	ada.Want("whatevle resume practice", "5 guesses left")
	wantNone(t, ada.Do("flow levels"), "assisted")
}

func TestAGuestsWinsJoinAStreakInOrder(t *testing.T) {
	s := startWithGames(t)
	nextDay := func() { s.SetTime(s.Now().Add(24 * time.Hour)) }
	s.Join("ada", "whatevle start", "guess "+todaysAnswer(s))
	guest := s.cookie("guest", "")
	for range 2 {
		nextDay()
		c := s.play(guest)
		c.send("whatevle start")
		c.ask("type", "guess "+todaysAnswer(s))
	}
	ada := s.logInAsAda(guest)
	ada.Want("whatevle stats", "Played: 3", "Won: 3", "Streak: 3")
	ada.Want("whatevle top yesterday", "1. Ada won")

	// A win from before her latest counts for nothing, and leaves her streak alone.
	nextDay()
	guest, _ = s.asGuest("whatevle start", "guess "+todaysAnswer(s))
	for range 2 {
		nextDay()
		s.Join("ada", "whatevle start", "guess "+todaysAnswer(s))
	}
	s.logInAsAda(guest).Want("whatevle stats", "Played: 5", "Streak: 2")
}
