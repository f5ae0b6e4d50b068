package minimystery_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

// finish blows up seat after seat until the game ends.
func finish(t *testing.T, c *mudtest.Client) {
	t.Helper()
	for _, target := range strings.Fields("6 7 1 2 3 4 5 8 9 10 11 12 6 7") {
		for _, from := range []string{"3", "9", "12"} {
			if strings.Contains(c.Do("mystery scan "+from+" detonate "+target), "Result:") {
				return
			}
		}
	}
	t.Fatal("the game did not end")
}

func TestSkillIsReviewedSharedAndRanked(t *testing.T) {
	server := serve(t)
	lucky := server.Join("Lucky", "mystery start", "mystery submit 3 set 6 detonate", "mystery submit 3 set 7 detonate")
	if result := field(lucky.Do("mystery board"), "Result: "); !strings.Contains(result, "par") || strings.Contains(result, "perfect") {
		t.Errorf("two blind blasts are called %q", result)
	}
	review := lucky.Want("mystery review", "Day 2: ", "Detective", "Luck saved")
	ending := regexp.MustCompile(`\nSkill: (\d\d?)\nLuck: (9\d)\s*$`).FindStringSubmatch(review)
	if ending == nil {
		t.Fatalf("the review does not end with skill and great luck:\n%s", review)
	}
	skill := ending[1]
	lucky.Want("mystery share", "won in 2 days, skill "+skill)
	lucky.Want("mystery boast", "won in 2 days, skill "+skill+"!")

	// Pupil copies the moves that the detective gives to Helped.
	helped, pupil := server.Join("Helped", "set width 500", "mystery start"), server.Join("Pupil", "mystery start")
	for reply := ""; field(reply, "Result: ") == ""; {
		helped.Do("mystery hint", "mystery hint")
		move := field(helped.Do("mystery hint"), "Try: ")
		reply = helped.Do(move)
		pupil.Do(move)
	}
	helped.Do("mystery share")
	quitter := server.Join("Quitter", "mystery start", "mystery scan 4-5 detonate 6", "mystery giveup")
	if shared := quitter.Do("mystery share"); strings.Contains(shared, "skill") {
		t.Errorf("a game that was given up has skill:\n%s", shared)
	}
	best := field(pupil.Do("mystery review"), "Skill: ")
	top := pupil.Want("mystery top skill", "1. Pupil "+best+", won", "2. Lucky "+skill+", won in 2 days", "1. Pupil "+best+" in 1 game")
	if strings.Contains(top, "Helped") || strings.Contains(top, "Quitter") {
		t.Errorf("help or giving up is ranked:\n%s", top)
	}
	pupil.Want("mystery top", "1. Lucky won in 2 days")

	server.SetTime(server.Now().Add(24 * time.Hour))
	server.Restart()
	lucky = server.Join("Lucky", "mystery start")
	lucky.Want("mystery top skill yesterday", "2. Lucky "+skill)
	finish(t, lucky)
	lucky.Want("mystery top week skill", "in 2 games", "Pupil "+best+" in 1 game")
	lucky.Want("mystery top skill never", "top skill week")
	lucky.Send("deleteaccount", mudtest.Password)
	lucky.Closed()
	if top := server.Join("Pupil").Do("mystery top skill week"); strings.Contains(top, "Lucky") {
		t.Errorf("a deleted account is ranked:\n%s", top)
	}
}

func TestTheRankingSaysWhatBrokeATie(t *testing.T) {
	server := serve(t)
	server.Join("Quick", "mystery start", "mystery scan 3 detonate 6", "mystery scan 3 detonate 7")
	server.Join("Rash", "mystery start", "mystery scan 3 detonate 6", "mystery scan 3 detonate 2", "mystery scan 3 detonate 7")
	server.Join("Early", "mystery start", "mystery scan 3 detonate 6", "mystery scan 3", "mystery scan 3 detonate 7")
	late := server.Join("Late", "set width 200", "mystery start", "mystery scan 3", "mystery scan 3 detonate 6", "mystery scan 3 detonate 7")
	top := late.Want("mystery top", "1. Quick won in 2 days 2. Early won in 3 days (survivors: ",
		"Late won in 3 days (innocents blown up: 0, survivors: ", "Rash won in 3 days (innocents blown up: 1)")
	if strings.Contains(top, ": -") {
		t.Errorf("a count is negative:\n%s", top)
	}
}

func TestAProgramTypedAsACommandIsExplained(t *testing.T) {
	c := serve(t).Join("Alice", "mystery level 1")
	for _, line := range []string{"set 4 detonate", "SET 4", "visit", "if dead { post flare }", "repeat { incr }"} {
		c.Want(line, "Nothing was sent", "submit SEAT "+strings.ToLower(line))
	}
	c.Want("set 4 detonat", "Nothing was sent", `Did you mean "detonate"?`)
	c.Want("set width 60", "60")
	c.Want("submit 1 set 4 detonate", "Result: won in 1 day")
}

func TestSundayFinishedAfterMondayLeavesBothWeeks(t *testing.T) {
	server := serve(t)
	sunday := time.Date(2027, 1, 17, 23, 30, 0, 0, time.UTC)
	server.SetTime(sunday)
	c := server.Join("Alice", "mystery start", "mystery note 1 suspect")
	for _, visit := range []struct {
		hours int
		opens string
	}{{1, "start"}, {1, "resume yesterday"}, {7*24 + 2, "start"}} {
		server.SetTime(sunday.Add(time.Duration(visit.hours) * time.Hour))
		c.Do("mystery " + visit.opens)
		finish(t, c)
		c.Do("mystery share")
	}
	c.Want("mystery top skill yesterday", "Total since 2027-01-18 1. Alice")
	if old := c.Want("mystery top skill 2027-01-17", "1. Alice"); strings.Contains(old, "Total") {
		t.Errorf("a week that is no longer kept has a total:\n%s", old)
	}
}
