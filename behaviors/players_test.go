package behaviors_test

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestFingerAndAfk(t *testing.T) {
	server, alice, bob := pair(t, module(func(h *mud.Host, _ *behaviors.World) {
		h.AddCard(mud.Card{ID: "toy", Title: "Toy", Progress: func(player mud.Thing) (text.Doc, error) {
			return text.Doc{text.Linef("Streak of %s.", player)}, nil
		}})
	}))
	bob.Want("afk making tea", "You are away")
	alice.Want("finger BOB", "Here now, in The Parlour", `away from the keyboard, "making tea"`, "Toy Streak of player/2.")
	alice.Want("who", "Bob The Parlour (away)")
	alice.Want("tell bob hi", "making tea")
	lacks(t, alice.Do("ignore bob", "look bob", "finger bob", "unignore bob"), "tea")
	bob.Want("say back", "You are back")
	lacks(t, alice.Do("who"), "away")

	wait(server, 5*time.Hour)
	leave(t, server, bob, "quit")
	wait(server, 50*time.Hour)
	alice.Want("finger bob", "Last seen 2 days ago, on 2027-01-15.")
	alice.Want("finger nobody", "no player called Nobody")
}

func TestChatAndMotd(t *testing.T) {
	server, alice, bob := pair(t)
	must(t, server.MUD().SetAdmin("alice", true))
	bob.Do("north")
	alice.Do("chat off we go", "motd Tea at four.")
	hears(t, bob, "[chat] Alice: off we go\n")
	bob.Want("motd Cake!", "Only an admin")
	bob.Want("chat OFF", "Chat is off")
	server.Config.Settings = map[string]string{"trusted": "", "limits.chats_per_minute": "3"}
	server.Restart()
	bob, shown := logIn(server, "Bob")
	if !strings.Contains(shown, "Message of the day: Tea at four.") {
		t.Errorf("the login showed %q", shown)
	}
	alice = server.Join("Alice", "chat one")
	hears(t, bob, "")
	bob.Want("chat hello", "Chat is off")
	bob.Do("chat on", "ignore alice")
	alice.Do("chat two", "chat three", "motd clear")
	hears(t, bob, "")
	alice.Want("chat four", "too much chat")
	alice.Do("mute bob")
	bob.Want("chat hello", "so nobody hears")
	bob.Want("afk rude words", "so nobody hears")
	bob.Want("motd", "no message of the day")
}

func TestTellsWait(t *testing.T) {
	server, alice, bob := pair(t)
	must(t, server.MUD().SetAdmin("alice", true))
	pest, rude, gone := server.Join("Pest"), server.Join("Rude"), server.Join("Gone")
	bob.Do("ignore pest")
	leave(t, server, bob, "quit")
	alice.Want("tell bob stale", "at their next login")
	wait(server, 31*24*time.Hour)
	for i := range 5 {
		alice.Want(fmt.Sprint("tell bob note ", i), "at their next login")
	}
	alice.Want("tell bob more", "5 of your tells waiting")
	pest.Want("tell bob unwanted", "at their next login")
	rude.Do("tell bob unwanted")
	alice.Do("mute rude")
	rude.Want("tell bob unwanted", "so nobody hears")
	gone.Do("tell bob unwanted")
	leave(t, server, gone, "deleteaccount", mudtest.Password)

	wait(server, 2*time.Hour)
	server.Restart()
	bob, shown := logIn(server, "Bob")
	if !strings.Contains(shown, `While you were away: Alice tells you, "note 0" (2 hours ago)`) || !strings.Contains(shown, "note 4") {
		t.Errorf("the login showed %q", shown)
	}
	lacks(t, shown, "stale", "unwanted")
	bob.Want("reply thanks", `You tell Alice, "thanks"`)
	_, shown = logIn(server, "Alice")
	if !strings.Contains(shown, `Bob tells you, "thanks" (just now)`) {
		t.Errorf("the login showed %q", shown)
	}
	_, shown = logIn(server, "Bob")
	lacks(t, shown, "note")
}

func TestANewcomerIsNotWhoeverHadTheName(t *testing.T) {
	server, alice, bob := pair(t)
	bob.Do("tell alice psst")
	alice.Do("ignore bob")
	leave(t, server, bob, "deleteaccount", mudtest.Password)
	bob = server.Join("Bob")
	alice.Want("reply a secret", "no longer has an account")
	hears(t, bob, "")
	alice.Want("ignore", "ignoring: nobody")
	alice.Want("unignore bob", "not ignoring Bob")
	alice.Want("ignore bob", "You are ignoring Bob.")
	alice.Want("ignore Bob", "already")
	bob.Do("say hello")
	hears(t, alice, "")
}

func TestNobodyPassesForAnother(t *testing.T) {
	server, alice, bob := pair(t)
	bob.Do(`:tells you, "hello"`)
	hears(t, alice, "* Bob tells you, \"hello\"\n")
	server.Join("William")
	must(t, server.MUD().SetAdmin("william", true))
	for name, refused := range map[string]bool{
		"Admin": true, "ADMLN": true, "Adrnin": true, "Addmin": true, "Administrator": true,
		"Sysop": true, "TheAdmin": true, "AdminBob": true,
		"Announcement": true, "Wllliam": true, "Williarn": true, "Vvilliam": true, "Wiliam": true, "Williamm": true,
		"Badminton": false, "Willa": false, "Stafford": false, "Aiice": false,
	} {
		c := server.Connect()
		c.Send(name, "", "quit")
		got := c.Closed()
		if strings.Contains(got, "Please choose another") != refused || strings.Contains(got, "Choose a password") == refused {
			t.Errorf("%s got:\n%s", name, got)
		}
	}
	// An account from before the rule.
	server.Config.Modules = nil
	server.Restart()
	server.Join("Admin")
	server.Config.Modules = []mud.Module{behaviors.Module()}
	server.Restart()
	server.Join("Admin").Want("look me", "You are Admin")
}

func TestAGuestIsSilentAndKeepsAMute(t *testing.T) {
	var host *mud.Host
	server, alice, _ := pair(t, module(func(h *mud.Host, _ *behaviors.World) { host = h }))
	must(t, server.MUD().SetAdmin("alice", true))
	addr := netip.MustParseAddr("127.0.0.1")
	guest, err := host.Server().NewGuest(addr, "")
	must(t, err)
	alice.Want("tell "+guest.Name+" hello", "nothing is kept for a guest")
	alice.Do("mute " + guest.Name)
	_, err = host.Server().SignUp(context.Background(), addr, "Carol", mudtest.Password, "", guest)
	must(t, err)
	alice.Want("bans", "Carol muted")
}

func TestWalkingEndsAfkAndMutingHidesWhatIsCarried(t *testing.T) {
	server, alice, bob := pair(t)
	must(t, server.MUD().SetAdmin("alice", true))
	bob.Do("afk")
	bob.Want("north", "You are back. The Library")
	alice.Do("north")
	bob.Do("get notebook")
	hears(t, alice, "Bob picks up a detective's notebook.\n")
	alice.Do("mute bob")
	bob.Do("drop notebook")
	hears(t, alice, "")
	alice.Do("ignore bob")
	bob.Do("south")
	hears(t, alice, "")
}
