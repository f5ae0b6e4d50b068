package lasertag_test

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

// drop cuts a player's link, and waits until another is told.
func drop(player, witness *mudtest.Client) {
	player.Close()
	witness.Expect("has lost their link, and has 20 seconds to come back.")
	witness.Do()
}

func bobReturns(server *mudtest.Server, greeting string) *mudtest.Client {
	c := server.Connect()
	c.Send("Bob", mudtest.Password)
	c.Expect(greeting)
	c.Expect("\n> ")
	return c
}

func TestADroppedLinkKeepsTeamScoreAndGear(t *testing.T) {
	server, ann, bob := duel(t)
	bob.Do("north", "north", "shoot west")
	drop(bob, ann)
	wait(server, 19*time.Second)
	if got := ann.Want("score", "Bob Blue 3 points, 1 tag (away)"); strings.Contains(got, "Drone") {
		t.Errorf("a drone has his place:\n%s", got)
	}
	bob = bobReturns(server, "You are back in the round, on Blue.")
	ann.Expect("Bob is back.")
	bob.Want("look", "The Coal Hole", "Shots *****.")
	wait(server, 5*time.Second)
	bob.Want("shoot west", "You tag Ann", "Red 0, Blue 6")
	wait(server, 2*time.Minute)
	bob.Want("", "Result: won, 6 to 0")
}

func TestADroppedLinkDodgesNoShot(t *testing.T) {
	server, ann, bob := duel(t)
	bob.Do("north", "north")
	drop(bob, ann)
	ann.Want("shoot east", "You tag Bob for 3 points")
	bob = bobReturns(server, "You are back")
	bob.Want("look", "Blue Base", "Red 3, Blue 0")
	bob.Want("shoot north", "needs 3 seconds more")
}

func TestGraceRunsOut(t *testing.T) {
	server, ann, bob := duel(t)
	drop(bob, ann)
	wait(server, 20*time.Second)
	ann.Want("score", "Bob leaves the round", "(left)", "Drone3")
	bob = server.Join("Bob")
	bob.Want("i", "carrying nothing")
	wait(server, 2*time.Minute)
	bob.Want("lasertag stats", "Played: 1 Won: 0")
}

func TestARoundEndsOnTimeForSomeoneAway(t *testing.T) {
	server, ann, bob := duel(t)
	bob.Do("north", "north", "shoot west")
	wait(server, 110*time.Second)
	drop(bob, ann)
	wait(server, 10*time.Second)
	ann.Want("look", "Result: lost, 0 to 3", fullRack)
	bob = bobReturns(server, "Result: won, 3 to 0")
	bob.Want("look", "The Laser Tag Armoury")
	bob.Want("lasertag stats", "Played: 1 Won: 1")
}

func TestARoundWithNobodyBackIsAbandoned(t *testing.T) {
	server, ann, bob := duel(t)
	drop(bob, ann)
	ann.Want("leave", "A round is on")
	wait(server, 20*time.Second)
	ann.Want("look", fullRack, "To play")
	bobReturns(server, "abandoned").Want("lasertag stats", "Played: 0")
}
