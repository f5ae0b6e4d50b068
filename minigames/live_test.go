package minigames_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// exported stops the server, and returns all that it stored.
func exported(t *testing.T, server *mudtest.Server) string {
	server.Stop()
	db, err := persist.Open(server.Config.DB)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	var out bytes.Buffer
	if err := db.Export(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAMoveIsPlayedOnceUnlessInDoubt(t *testing.T) {
	g := newToy(t)
	server := startWith(t, map[string]string{"limits.live_matches": "1"}, g.module())
	alice := server.Join("Alice", "toy level 1", "toy do a", "toy do b", "toy board", "toy do c")
	if n := g.plays.Load(); n != 3 {
		t.Errorf("3 moves were played %d times", n)
	}
	alice.Want("toy do sloppy", "too late")
	alice.Want("toy board", "Moves: [a b c]")
	alice.Do("toy do panic")
	alice.Want("toy undo", "Moves: [a b]")

	server.Join("Bob", "toy level 1") // who takes the only room in memory
	g.plays.Store(0)
	if alice.Want("toy do d", "Moves: [a b d]"); g.plays.Load() != 3 {
		t.Errorf("want a replay of 2 moves and 1 more, got %d plays", g.plays.Load())
	}
	has(t, exported(t, server), `"key":"player/1/level/1#000002","version":1,"value":[{"verb":"do","args":"d"}]`)
}

func TestAllowance(t *testing.T) {
	server := startWith(t, map[string]string{"limits.account": "100000"}, newToy(t).module())
	alice := server.Join("Alice")
	winDaily(alice, 1)
	server.SetTime(january(20, 12, 0))
	alice.Do("toy level 1", "toy do keep")
	day := 1
	for ; !strings.Contains(alice.Do(fmt.Sprint("toy archive 2027-01-", day), "toy send me "+strings.Repeat("x", 16000)), "tidy"); day++ {
		if day > 10 {
			t.Fatal("the allowance never ran out")
		}
	}
	alice.Want("toy board", "Moves: []")
	winDaily(server.Join("Bob"), 1)
	alice.Want("tidy", "of the 97 KiB", "tidy all")
	alice.Want("tidy finished", "Deleted the moves of 1 game.")
	alice.Want("toy level 1", "Moves: [keep]")
	alice.Want("tidy all", fmt.Sprintf("%d games. Your games take 0 of", day+1))
	alice.Do("toy archive")
	alice.Want("toy send me "+strings.Repeat("x", 16000), "Moves: [me")
	wantStats(alice, 1, 1, 0, 1)
	alice.Want("toy top 2027-01-15", "1. Alice won in 1 move")
}

func TestDeletingAnAccountReachesGamesThatAreAway(t *testing.T) {
	server, alice := startToy(t)
	bob := server.Join("Bob")
	for _, day := range []int{15, 16, 25} {
		server.SetTime(january(day, 12, 0))
		winDaily(alice, 2)
		winDaily(bob, 2)
	}
	alice.Do("toy level 1", "toy do a")
	server.Config.Modules = []mud.Module{minigames.Module(whatevle.New())}
	server.Restart()
	alice = server.Join("Alice", "whatevle start")
	deleteAccount(alice)
	all := exported(t, server)
	lacks(t, all, "player/1", "Alice")
	has(t, all, "day/2027-01-15/unaided/8000000080000002/player/2")
}

// shelved returns a module that hands over the engine's shelf.
func shelved(shelf *rules.Shelf) mud.Module {
	return mud.Module{Name: "shelf", Needs: []mud.Module{minigames.Engine()}, Setup: func(h *mud.Host) (err error) {
		*shelf, err = mud.Need[rules.Shelf](h)
		return err
	}}
}

func TestGamesComeAndGoWhilePeoplePlay(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf), minigames.Module(whatevle.New()))
	alice, bob := server.Join("Alice"), server.Join("Bob")
	alice.Want("toy start", "no such command")
	for _, id := range []string{"whatevle", "say", "sa", "world", "tables"} {
		g := newToy(t)
		g.id = id
		if put(shelf, g) == nil {
			t.Errorf("a game took the id %q", id)
		}
	}
	putGame(t, shelf, newToy(t))
	alice.Want("games", "toy start A game for tests")
	alice.Want("help", "toy Toy")
	_, compiled := startToy(t)
	if got, want := secretOf(alice, "toy start"), secretOf(compiled, "toy start"); got != want {
		t.Errorf("the day's puzzle is %q, but compiled in it is %q", got, want)
	}
	alice.Do("do a")
	bob.Want("sit toy", "The Card Room", "sits down at the toy table")
	bob.Do("do b")

	next := newToy(t)
	putGame(t, shelf, next)
	next.plays.Store(0) // Bob's table has been replayed
	if alice.Want("do c", "Moves: [a c]"); next.plays.Load() != 2 {
		t.Errorf("the new version made %d plays, want 2", next.plays.Load())
	}
	shelf.Remove("toy")
	bob.Want("toy board", "Seats are kept until it is back", "that game has been taken away")
	lacks(t, alice.Do("games"), "Toy")
	server.SetTime(january(15, 13, 0))
	putGame(t, shelf, newToy(t))
	alice.Want("toy board", "Moves: [a c]")
	bob.Want("toy board", "at a table", "Moves: [b]")
}

func TestAModulesOwnNamesWin(t *testing.T) {
	own := mud.Module{Name: "own", Settings: []mud.Setting{{Key: "limits.account", Default: "plenty"}}, Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "tables", Summary: "Times tables", Run: func(s *mud.Session, _ string) error {
			return text.Refusef("%s", h.Setting("limits.account"))
		}})
		return nil
	}}
	for _, first := range []bool{true, false} {
		g := newToy(t)
		g.id = "invite"
		modules := []mud.Module{g.module(), own}
		if first {
			modules[0], modules[1] = modules[1], modules[0]
		}
		alice := mudtest.StartWith(t, mudtest.Config{Modules: modules, Settings: map[string]string{"limits.account": "a dozen"}}).Join("Alice")
		alice.Want("tables", "a dozen")
		alice.Want("invite start", "Toy 2027-01-15")
		alice.Want("tidy", "of the 32768 KiB")
		lacks(t, alice.Want("help", "Times tables"), "who is playing what", "Call someone")
	}
}
