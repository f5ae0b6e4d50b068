package behaviors_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestEveryWordIsUsedOrRefused(t *testing.T) {
	server, alice, bob := pair(t)
	must(t, server.MUD().SetAdmin("alice", true))
	for command, want := range map[string]string{
		"we should play again": "west takes no more words", "n now": "no more words",
		"who is there": "no more words", "time flies": "no more words",
		"exits all": "no more words", "i think so": "no more words", "bans bob": "no more words", "rooms all": "no more words",
		"look cat flap": "nothing like that", "ignore bob carol": "one name", "unignore bob now": "one name", "finger bob now": "one name",
		"unmute bob please": "one name", "unban bob please": "one name",
		"unban 192.0.2.1 please": "one name", "unlink north south": "The directions",
		"unmute bob": "nothing to lift", "unban bob": "nothing to lift",
		"goto library now": "no such room", "destroy cat flap": "Nothing here",
		"mute bob 10": "Give a time", "mute bob 10x": "Give a time", "mute bob 0m": "Give a time", "mute bob -5m": "Give a time",
		"mute bob 1h30": "Give a time", "ban bob 99999999999999999999d": "Give a time",
	} {
		alice.Want(command, want)
	}
	hears(t, bob, "")
	alice.Want("look", "The Parlour")
	alice.Want("bans", "Nobody")

	for _, command := range []string{"tell Bob, hello", "tell bob: hello", "tell bob,hello"} {
		alice.Do(command)
		hears(t, bob, "Alice tells you, \"hello\"\n")
	}
	for _, command := range []string{"’hello", "‘hello", "’ hello"} {
		alice.Do(command)
		hears(t, bob, "Alice says, \"hello\"\n")
	}
}

func TestTermsAsPeopleTypeThem(t *testing.T) {
	server, alice, _ := pair(t)
	must(t, server.MUD().SetAdmin("alice", true))
	for typed, want := range map[string]string{
		"10m": " for 10 minutes.", "10M spam": " for 10 minutes. Reason: spam", "for 2 hours, spam": " for 2 hours. Reason: spam",
		"1h30m": " for 1 hour and 30 minutes.", "1.5d": " for 1 day and 12 hours.", "1w": " for 7 days.", "45 secs": " for 45 seconds.",
		"": ", with no time limit.", "3 strikes": ", with no time limit. Reason: 3 strikes",
		"for spam": ", with no time limit. Reason: for spam",
	} {
		if got := alice.Do("mute bob " + typed); got != "Bob is muted"+want+"\n" {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}

func TestSanctionsRunOut(t *testing.T) {
	var banned, revoked atomic.Int32
	server, alice, bob := pair(t, module(func(h *mud.Host, _ *behaviors.World) {
		mud.On(h, func(behaviors.Banned) { banned.Add(1) })
		mud.On(h, func(mud.Revoking) { revoked.Add(1) })
	}))
	must(t, server.MUD().SetAdmin("alice", true))
	leave(t, server, bob, "quit")
	alice.Do("mute bob 10m spoilers")
	server.Restart()
	wait(server, time.Minute)
	bob, shown := logIn(server, "Bob")
	if !strings.Contains(shown, "You are muted for 9 minutes") || !strings.Contains(shown, "Reason: spoilers") {
		t.Errorf("the login showed %q", shown)
	}
	wait(server, 9*time.Minute)
	bob.Want("say free", "You say")

	alice = server.Join("Alice")
	for _, target := range []string{"bob", "127.0.0.0/8"} {
		alice.Want("ban "+target+" 2h cool off", "banned for 2 hours")
		alice.Want("bans", "banned for 2 hours cool off")
		c := server.Connect()
		c.Send("Bob", mudtest.Password)
		c.Expect("from this server for 2 hours. Reason: cool off")
		wait(server, 2*time.Hour)
		server.Join("Bob")
		alice.Want("bans", "Nobody is banned")
	}
	if banned.Load() != 2 || revoked.Load() != 1 {
		t.Errorf("two bans, one of them by name, raised Banned %d times and Revoking %d", banned.Load(), revoked.Load())
	}
}

func TestBansOfTheFirstReleaseHold(t *testing.T) {
	server := mudtest.Start(t, mud.Module{Name: "world", Setup: func(h *mud.Host) error {
		type sanctions struct {
			Name  string `json:"name"`
			Muted bool   `json:"muted"`
		}
		bans, mutes := mud.NewCollection[string](h, "bans"), mud.NewCollection[sanctions](h, "sanctions")
		return h.Update(func(tx *mud.Tx) error {
			must(t, bans.Put(tx, "192.0.2.0/24", `said "boo"`))
			return mutes.Put(tx, "player/1", sanctions{"Alice", true})
		})
	}})
	server.Config.Modules = []mud.Module{behaviors.Module()}
	server.Restart()
	alice := server.Join("Alice")
	must(t, server.MUD().SetAdmin("alice", true))
	alice.Want("bans", "Alice muted", `192.0.2.0/24 banned said "boo"`)
}
