package lasertag_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/lasertag"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

const fullRack = "a red blaster x4, a blue blaster x4"

func wait(server *mudtest.Server, d time.Duration) { server.SetTime(server.Now().Add(d)) }

// duel starts a round of Ann, at Red Base, against Bob, at Blue Base.
func duel(t *testing.T) (server *mudtest.Server, ann, bob *mudtest.Client) {
	server = mudtest.Start(t, lasertag.Module())
	ann, bob = server.Join("Ann", "down", "get blaster from rack"), server.Join("Bob", "down", "take a blue blaster")
	ann.Want("lasertag start", "You are on Red", "Red Base")
	bob.Want("", "You are on Blue", "Blue Base")
	return server, ann, bob
}

func TestTranscript(t *testing.T) {
	mudtest.Transcripts(t, mudtest.Config{Modules: []mud.Module{lasertag.Module()}}, "testdata/play",
		"lasertag", "lasertag help", "down", "look rack", "shoot", "lasertag start", "shoot north", "shoot", "east", "shoot south",
		"east", "recharge", "lasertag score", "lasertag leave")
}

func TestTwoPlayersFinishARound(t *testing.T) {
	server, ann, bob := duel(t)
	if got := ann.Want("lasertag score", "Ann Red 0 points", "Bob Blue"); strings.Contains(got, "Drone") {
		t.Errorf("even teams have drones:\n%s", got)
	}
	ann.Want("shoot east", "nothing but fog")
	ann.Want("lasertag shoot east", "needs 1 second more")
	bob.Want("n", "The Boiler Room")
	bob.Want("n", "Ann: shoot west")
	ann.Want("", "Bob is in your sights")
	wait(server, time.Second)
	ann.Want("shoot e", "You tag Bob for 3 points", "Red 3, Blue 0")
	bob.Want("shoot north", "Ann tags you", "Blue Base", "needs 3 seconds more")

	bob.Do("north", "north", "west")
	wait(server, time.Second)
	ann.Want("shoot east", "bounces off the shield")
	wait(server, 2*time.Second)
	bob.Want("shoot ann", "You tag Ann for 2 points")
	ann.Want("drop blaster", "strapped on")
	ann.Want("lasertag boast", "Finish a round first")

	wait(server, 2*time.Minute)
	ann.Want("i", "Time is up", "The Laser Tag Armoury", "Result: won, 3 to 2", "carrying nothing")
	bob.Want("look", "Result: lost, 2 to 3", fullRack)
	bob.Want("look scoreboard", "Last round: Red 3, Blue 2")
	ann.Do("lasertag boast")
	bob.Want("shoot east", "Ann boasts of Laser Tag: won 3 to 2, with 1 tag for 3 points!", "You have no blaster")

	server.Restart()
	ann = server.Join("Ann")
	ann.Want("lasertag stats", "Played: 1 Won: 1 Tags: 1 Tagged: 1 Best round: 3 points")
	ann.Want("finger bob", "Won 0 of 1 round. Best: 2 points.")
}

func TestVerbsAloneAreForThoseInARound(t *testing.T) {
	server, ann, _ := duel(t)
	ann.Want("look", "To stop: lasertag leave")
	ann.Want("SCORE", "Ann Red 0 points")
	ann.Want("fire east", "shoot [DIRECTION]")
	ann.Want("lasertag fire", "shoot [DIRECTION]")
	ann.Want("reload", "post: recharge")
	ann.Want("leave now", "takes no more words")
	ann.Want("leave", "You leave the round")
	ann.Want("score", "Did you mean lasertag score?")
	server.Join("Cal").Want("fire", "no such command")
}

func TestRecharging(t *testing.T) {
	server, ann, _ := duel(t)
	ann.Want("recharge", "no charging post here")
	ann.Want("lasertag recharge", "no charging post here")
	for range 6 {
		ann.Want("shoot east", "Pew")
		wait(server, time.Second)
	}
	ann.Want("shoot east", "empty", "To a charging post: east")
	ann.Do("east", "east")
	ann.Want("recharge", "Your blaster is full", "******")
	ann.Want("shoot west", "Pew")
	ann.Want("recharge", "drained this post")
	ann.Do("west", "west", "south", "south")
	ann.Want("recharge", "Bzzt")
}

// A player who only ever follows the last link, three seconds late, beats the drones.
// One who does nothing loses.
func TestAloneAgainstDrones(t *testing.T) {
	link := regexp.MustCompile(`(?m)(?:: |! )(shoot(?: \w+)?|recharge|north|east|south|west)(?:;.*)?$`)
	for result, plays := range map[string]bool{"Result: won": true, "Result: lost": false} {
		server := mudtest.Start(t, lasertag.Module())
		ann := server.Join("Ann")
		seen := ann.Do("lasertag start")
		for range 40 {
			links := link.FindAllStringSubmatch(seen, -1)
			for range 3 {
				wait(server, time.Second)
			}
			seen = ""
			if plays && links != nil {
				seen = ann.Do(links[len(links)-1][1])
			}
			seen += ann.Do()
		}
		if !strings.Contains(seen, result) {
			t.Errorf("want %q in:\n%s", result, seen)
		}
		t.Log(ann.Want("lasertag score", "Drone3"))
	}
}

func TestEveryWayOutReturnsTheGear(t *testing.T) {
	for name, leave := range map[string]func(*mudtest.Client){
		"leave":  func(c *mudtest.Client) { c.Want("lasertag leave", "You leave the round", "The Laser Tag Armoury") },
		"walk":   func(c *mudtest.Client) { c.Do("west", "north", "up") },
		"quit":   func(c *mudtest.Client) { c.Send("quit") },
		"delete": func(c *mudtest.Client) { c.Send("deleteaccount", mudtest.Password) },
	} {
		t.Run(name, func(t *testing.T) {
			server, ann, bob := duel(t)
			leave(bob)
			ann.Expect("leaves the round")
			server.Join("Bob").Want("i", "carrying nothing") // a login waits for the logout before it
			ann.Want("lasertag score", "(left)", "Drone3")
			wait(server, 2*time.Minute)
			ann.Want("look", "Result: drawn", fullRack)
		})
	}
}

func TestRejoiningKeepsPointsAndARoundThatAllLeaveEnds(t *testing.T) {
	server, ann, bob := duel(t)
	bob.Do("north", "north", "shoot west", "lasertag leave")
	bob.Want("lasertag start", "You are on Blue", "Red 0, Blue 3")
	bob.Want("lasertag start", "in the round already")
	ann.Want("lasertag score", "Bob joins Blue", "Bob Blue 3 points")
	ann.Do("lasertag leave")
	bob.Want("lasertag leave", fullRack, "To play")
	wait(server, 2*time.Minute)
	bob.Want("lasertag stats", "Played: 0")
}

func TestARestartReturnsTheGear(t *testing.T) {
	server, _, _ := duel(t)
	server.Restart()
	ann := server.Connect()
	ann.Send("Ann", mudtest.Password)
	ann.Expect("abandoned")
	ann = server.Join("Ann")
	ann.Want("look", "Red Base", "To play: lasertag start")
	server.Join("Cal", "down").Want("look", fullRack)
	ann.Want("lasertag start", "Go!", "2:00 left")
}

func TestBlastersCannotBeHoarded(t *testing.T) {
	server := mudtest.Start(t, lasertag.Module())
	ann, bob := server.Join("Ann", "lasertag join blue"), server.Join("Bob", "lasertag join")
	ann.Want("get red blaster", "one blaster each")
	bob.Want("give blaster to ann", "one blaster each")
	ann.Want("lasertag join red", "on Red")
	ann.Want("lasertag join green", "red and blue")
	ann.Want("look", "a red blaster x2", "a blue blaster x4")
	ann.Want("lasertag start now", "takes no more words")
	bob.Want("up", "goes back to the rack")
	wait(server, 5*time.Minute)
	ann.Want("look", "tires of waiting", fullRack)
}

func TestACrowdStartsAtOnce(t *testing.T) {
	server := mudtest.Start(t, lasertag.Module())
	var crowd []*mudtest.Client
	for letter := range "abcdefghi" {
		crowd = append(crowd, server.Join("Player"+string(rune('a'+letter))))
	}
	var playing sync.WaitGroup
	for _, c := range crowd {
		playing.Go(func() {
			c.Send("lasertag start", "east", "west", "north", "shoot west", "shoot east", "north", "shoot west", "time")
		})
	}
	playing.Wait()
	for _, c := range crowd {
		wait(server, 2*time.Second)
		c.Expect("Next puzzles in")
	}
	wait(server, 2*time.Minute)
	results := 0
	for _, c := range crowd {
		results += strings.Count(c.Want("i", "carrying nothing"), "Result: ")
	}
	if results != 8 {
		t.Errorf("%d played, with 8 blasters", results)
	}
}

func TestAWorldWithNoParlour(t *testing.T) {
	world := filepath.Join(t.TempDir(), "world.toml")
	if err := os.WriteFile(world, []byte("start = 'hut'\n[rooms.hut]\nname = 'A Hut'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{lasertag.Module()}, Settings: map[string]string{"world": world}})
	ann := server.Join("Ann")
	if got := ann.Want("lasertag help", "from anywhere"); strings.Contains(got, "On foot") {
		t.Errorf("the help gives a way that is not there:\n%s", got)
	}
	ann.Want("lasertag start", "Red Base")
	ann.Want("lasertag leave", "Exits: down, home")
	ann.Want("home", "A Hut")
}
