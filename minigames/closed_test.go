package minigames_test

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestAClosedClubsGuestSeesOneTableAndNothingElse(t *testing.T) {
	var host *mud.Host
	door := mud.Module{Name: "door", Setup: func(h *mud.Host) error { host = h; return nil }}
	server := mudtest.Start(t, minigames.Season(), newToy(t).module(), minigames.Module(nim.New()), duel{}.module(), door)
	server.Join("Alice")
	winDaily(server.Join("Hermit", "chat psst"), 1)
	makeAdmin(t, server, "Hermit")
	server.Config.Settings = map[string]string{"joining": "invite"}
	server.Restart()
	alice, hermit := server.Join("Alice", "sit nim"), server.Join("Hermit", "motd psst", "sit duel")
	code, here := codeOf(t, alice, "invite"), netip.MustParseAddr("127.0.0.1")
	for _, word := range []string{"", "toy", "nim", strings.Repeat("B", len(code))} {
		if _, err := host.Server().NewGuest(here, word); err == nil {
			t.Errorf("%q lets a guest in", word)
		}
	}
	guest, err := host.Server().NewGuest(here, code)
	if err != nil {
		t.Fatal(err)
	}
	s, seen := openScreen(host, guest)
	tryAll := func() {
		for _, command := range strings.Fields(hermit.Do("help")) {
			if command != "quit" && command != "stand" && !strings.HasPrefix("deleteaccount", strings.ToLower(command)) { // send waits on that
				seen += s.send(command, "") + s.send("help "+command, "")
			}
		}
		for _, id := range []string{"toy", "nim", "duel"} {
			for _, verb := range []string{"start", "practice", "level 1", "top", "top all", "stats", "archive", "resume", "board"} {
				seen += s.send(id+" "+verb, "")
			}
			seen += s.send("sit "+id, "") + s.send("watch "+id, "")
		}
		hermit.Do("stand", "say psst", "chat psst", "emote psst", "announce psst", "toy boast", "north", "south", "sit duel")
		seen += s.send("", "")
	}
	tryAll()
	left := codeOf(t, hermit, "invite")
	hermit.Do("say psst", "stand")
	seen += s.send("watch "+left, "") + s.send("sit "+left, "")
	has(t, s.send("sit "+code, ""), "Alice")
	has(t, s.send("say hello", ""), "hello")
	alice.Want("", "hello")
	hermit.Want("tell "+guest.Name+" psst", "hears only their table")
	tryAll()
	lacks(t, s.send("stand up", ""), "for members")
	lacks(t, seen, "Hermit", "psst", "Moves: ", "2027-01-15", "Level 1", "Toy level 1")
}
