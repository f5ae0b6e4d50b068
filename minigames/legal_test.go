package minigames_test

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/testdata/relay"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

const anyRelayMove = `(A1 B2|C3|Hi)`

func matches(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Fatalf("want %s in:\n%s", pattern, got)
	}
}

func TestOnlyAListedMoveIsPlayed(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(relay.Game{}))
	alice, bob := server.Join("Alice", "sit relay"), server.Join("Bob", "sit relay")
	alice.Want("", "Type relay step A1 B2 (or C3). Or relay shout Hi.")
	lacks(t, bob.Do("relay board"), "Type relay")
	alice.Want("step z9", "That is not a legal move. Type relay step A1 B2 (or C3).")
	lacks(t, alice.Want("relay step", "Type relay step A1 B2"), "not a legal")
	alice.Want("relay rest", "You cannot rest now.", "relay shout Hi")
	lacks(t, bob.Want("step z9", "Alice's turn"), "legal", "plays")
	alice.Want("step a1,  b2", "made <A1 B2>")
	bob.Want("shout anything", "Alice plays: relay step A1 B2", "made <A1 B2 and anything>")
	server.Restart()
	server.Join("Alice").Want("relay board", "made <A1 B2 and anything>")
}

func TestListedMovesAreButtons(t *testing.T) {
	server, host, guest := startWithGuest(t, minigames.Module(relay.Game{}))
	s, _ := openScreen(host, guest)
	s.send("sit relay", "")
	server.Join("Bob", "sit relay")
	has(t, s.send("", ""), "Step A1 B2 Step C3 Shout Hi", "[relay step A1 B2] [relay step C3] [relay shout Hi]")
	got := s.send("relay step C3", s.position)
	has(t, got, "made <C3>")
	lacks(t, got, "[relay step")
}

func TestAGameThatListsMovesHasABot(t *testing.T) {
	alice := mudtest.Start(t, minigames.Module(relay.Game{})).Join("Alice", "sit relay", "relay bot")
	matches(t, alice.Do("step c3"), fmt.Sprintf("made <C3 and %s>", anyRelayMove))
	alice.Want("step c3", "Result: won")
}

func TestARefusedTimeoutIsPlayedByTheBot(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(relay.Game{Party: true}))
	alice, bob := server.Join("Alice", "sit relay"), server.Join("Bob", "sit relay", "relay start")
	alice.Do()
	later(server, time.Minute)
	matches(t, bob.Want("", "Alice runs out of time, and a bot chooses.", "It is your turn."), fmt.Sprintf("made <%s>", anyRelayMove))
	bob.Do("step c3")
	alice.Want("step c3", "C3 and C3>")
}
