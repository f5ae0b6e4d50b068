package behaviors_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTranscript(t *testing.T) {
	mudtest.Transcripts(t, mudtest.Config{Modules: []mud.Module{behaviors.Module()}}, "testdata/tour",
		"look", "look at cat", "look dog", "down", "n", "l note", "get notebook", "i", "look me", "exits",
		"chat hello", "finger me", "afk tea",
		"who", "time", "say Is anybody there?", ":listens", "help", "help say", "set")
}

func TestTalk(t *testing.T) {
	server, alice, bob := pair(t)
	carol := server.Join("Carol", "north")
	alice.Do("say hello  there", "'short", "emote waves")
	hears(t, bob, "Carol arrives.\nCarol goes north.\nAlice says, \"hello  there\"\nAlice says, \"short\"\n* Alice waves\n")
	carol.Want("reply what", "Nobody has told you")
	alice.Want("tell CAROL psst", `You tell Carol, "psst"`)
	hears(t, carol, "Alice tells you, \"psst\"\n")
	carol.Do("reply yes?")
	hears(t, alice, "Carol tells you, \"yes?\"\n")
	alice.Want("tell nobody hi", "Nobody of that name")
	alice.Want("say \u202e", "say TEXT")
	alice.Want("say "+strings.Repeat("é", 1001), "limit is 1000")
	hears(t, bob, "")
	alice.Want("say "+strings.Repeat("é", 1000), "You say")
}

func TestIgnoring(t *testing.T) {
	server, _, bob := pair(t)
	bob.Want("ignore nobody", "no player called Nobody")
	bob.Want("ignore bob", "yourself")
	bob.Want("ignore alice", "ignoring Alice")
	server.Restart()
	bob = server.Join("Bob")
	alice := server.Join("Alice", "say a", "emote b", "tell bob c")
	hears(t, bob, "")
	bob.Want("ignore", "ignoring: Alice")
	bob.Want("unignore alice", "hear Alice again")
	alice.Do("emote d")
	hears(t, bob, "* Alice d\n")
}

func TestModeration(t *testing.T) {
	server, alice, bob := pair(t)
	alice.Want("kick bob", "Only an admin")
	if strings.Contains(alice.Do("help"), "kick") {
		t.Error("help shows admin commands to a player")
	}
	if err := server.MUD().SetAdmin("alice", true); err != nil {
		t.Fatal(err)
	}
	alice.Want("mute", "mute NAME")
	alice.Do("announce tea", "mute bob")
	bob.Want("", "** Announcement from Alice: tea", "You are muted")
	alice.Do("kick bob too loud")
	bob.Expect("Reason: too loud")
	bob.Closed()

	server.Restart()
	bob, alice = server.Join("Bob"), server.Join("Alice")
	for _, command := range []string{"say a", "emote a", "tell alice a"} {
		bob.Want(command, "muted")
	}
	bob.Send("deleteaccount", mudtest.Password)
	bob.Want("", "has to lift that")
	hears(t, alice, "")
	alice.Do("unmute bob")
	bob.Want("say back", "You say")

	refused := func(name, want string) {
		t.Helper()
		c := server.Connect()
		c.Send(name, mudtest.Password)
		if got := c.Expect("banned"); !strings.HasSuffix(got, want) {
			t.Errorf("%s got:\n%s", name, got)
		}
	}
	alice.Want("ban alice", "cannot ban yourself")
	alice.Want("ban bob spam", "Bob is banned")
	bob.Closed()
	refused("Bob", "You are banned")
	alice.Want("bans", "Bob banned spam")
	alice.Want("unban bob", "no longer banned")
	bob = server.Join("Bob")

	alice.Want("ban 1.2.3", "not an address")
	alice.Want("ban 127.0.0.1/8", "127.0.0.0/8 is banned")
	bob.Closed()
	refused("Bob", "Your address is banned")
	refused("Newcomer", "Your address is banned")
	alice = server.Join("Alice")
	alice.Want("unban 127.0.0.1", "no ban on exactly")
	alice.Want("bans", "127.0.0.0/8 banned")
	alice.Do("unban 127.0.0.0/8")
	alice.Want("bans", "Nobody is banned")
	server.Join("Bob")
}

func TestPlaceIsKeptUnlessTheRoomGoes(t *testing.T) {
	server, alice, bob := pair(t)
	alice.Want("u", "The Attic")
	bob.Want("up", "Here: Alice")
	hears(t, alice, "Bob comes in.\n")
	server.Restart()
	server.Join("Alice").Want("look", "The Attic")

	world := filepath.Join(t.TempDir(), "world.toml")
	if err := os.WriteFile(world, []byte("\ufeffstart = \"hut\"\r\n[rooms.hut]\r\nname = \"A Hut\"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Config.Settings = map[string]string{"world": world}
	server.Restart()
	server.Join("Alice").Want("look", "A Hut Exits: none")
}

func TestCrowdsAreSummarised(t *testing.T) {
	server := mudtest.Start(t, behaviors.Module())
	first := server.Join("First")
	for i := range 26 {
		server.Join(fmt.Sprintf("Guest%c", 'a'+i))
	}
	if got := strings.Count(first.Do(), "arrives"); got != 24 {
		t.Errorf("%d arrivals were announced, want 24", got)
	}
	first.Want("look", "and 2 others")
	first.Want("who", "27 players", "and 3 others")
}

func TestTimeCountsToLocalMidnight(t *testing.T) {
	for _, c := range []struct{ zone, now, want string }{
		{"UTC", "2027-01-15T23:59:30Z", "0h 1m"},
		{"America/New_York", "2027-03-14T00:00:00-05:00", "23h 0m"},
		{"America/New_York", "2027-11-07T00:00:00-04:00", "25h 0m"},
		{"America/Havana", "2027-03-13T22:00:00-05:00", "2h 0m"}, // midnight is skipped
	} {
		settings := map[string]string{"timezone": c.zone}
		server := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{behaviors.Module()}, Settings: settings})
		now, _ := time.Parse(time.RFC3339, c.now)
		server.SetTime(now)
		server.Join("Alice").Want("time", "Next puzzles in "+c.want)
	}
}
