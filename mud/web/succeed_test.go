package web_test

import (
	"regexp"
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
	return regexp.MustCompile(`Answer: .*?([A-Z]{5})`).FindStringSubmatch(said)[1]
}

func TestADailyCannotBeTriedFirstAsAGuest(t *testing.T) {
	for name, own := range map[string][]string{"never opened": nil, "only opened": {"whatevle start"}} {
		t.Run(name, func(t *testing.T) {
			s := startWithGames(t)
			s.Join("ada", own...)
			guest, _ := s.asGuest("whatevle start", "guess fjord", "giveup", "mathevle start", "guess 10+20=30", "flow level 1", "close AB CD", "run")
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
	ada.Want("whatevle start", "5 guesses left")
	ada.Want("whatevle stats", "Won: 0")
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

	// A win from before her latest is kept, and leaves her streak alone.
	nextDay()
	guest, _ = s.asGuest("whatevle start", "guess "+todaysAnswer(s))
	for range 2 {
		nextDay()
		s.Join("ada", "whatevle start", "guess "+todaysAnswer(s))
	}
	s.logInAsAda(guest).Want("whatevle stats", "Played: 6", "Streak: 2")
}
