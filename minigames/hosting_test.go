package minigames_test

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func TestCollisionsStopStartUp(t *testing.T) {
	named := func(id string) mud.Module { g := newToy(t); g.id = id; return g.module() }
	for _, c := range []struct {
		modules []mud.Module
		want    []string
	}{
		{[]mud.Module{minigames.Module(whatevle.New()), named("whatevle")}, []string{`"whatevle"`, "(Whatevle)", "(Toy)"}},
		{[]mud.Module{named("dice"), {Name: "cup", Setup: func(h *mud.Host) error {
			h.AddCommand(mud.Command{Name: "dice", Run: func(*mud.Session, string) error { return nil }})
			return nil
		}}}, []string{`command "dice"`, `"cup"`, "(Toy)"}},
		{[]mud.Module{named("games")}, []string{"the game engine", "(Toy)"}},
		{[]mud.Module{named("x")}, []string{"Info.ID"}},
	} {
		db, err := persist.Open(filepath.Join(t.TempDir(), "db"))
		if err != nil {
			t.Fatal(err)
		}
		_, err = mud.New(mud.Options{DB: db}, c.modules...)
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q in it", err, want)
			}
		}
		_ = db.Close()
	}
}

func TestAHostsOwnCommandsWinOverStockOnes(t *testing.T) {
	chat := newToy(t)
	chat.id = "chat"
	own := mud.Module{Name: "own", Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "whatevle", Run: func(*mud.Session, string) error { return text.Refusef("Whatever.") }})
		return nil
	}}
	alice := mudtest.Start(t, own, minigames.Module(whatevle.New()), chat.module()).Join("Alice")
	alice.Want("chat start", "Toy 2027-01-15")
	alice.Want("whatevle start", "Whatever.")
}

func TestUninstallAndReinstall(t *testing.T) {
	server, alice := startToy(t)
	winDaily(alice, 2)
	alice.Do("toy level 1", "toy do a")
	with := server.Config.Modules
	server.Config.Modules = []mud.Module{minigames.Module(whatevle.New())}
	server.Restart()
	alice = server.Join("Alice", "set width 60", "whatevle start")
	alice.Want("toy stats", "no such command")
	alice.Want("whatevle giveup", "Result: lost")
	server.Config.Modules = with
	server.Restart()
	alice = server.Join("Alice")
	wantStats(alice, 1, 1, 1, 1)
	alice.Want("toy board", "level 1", "Moves: [a]")
	alice.Want("toy top", "1. Alice")
}

func TestBrokenGameCostsOneCommand(t *testing.T) {
	server := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{newToy(t).module()}})
	server.Join("Alice", "toy start", "toy do a")
	bob := server.Join("Bob", "toy start")
	alice := server.Join("Alice")
	if got := alice.Want("toy do panic", "something went wrong"); strings.Count(got, "\n") != 1 {
		t.Errorf("want one line, got:\n%s", got)
	}
	if !strings.Contains(server.Log(), "toy broke") {
		t.Error("the panic is not in the log")
	}
	// While Alice's move hangs, Bob plays on.
	alice.Send("toy do hang")
	bob.Want("toy do b", "Moves: [b]")

	server.Config.Settings = map[string]string{"limits.game_time": "200ms"}
	server.Restart()
	alice = server.Join("Alice")
	for range 3 {
		alice.Want("toy do hang", "took too long")
	}
	alice.Want("toy do hang", "still stuck")

	server.Config.Settings = nil
	server.Restart()
	server.Join("Alice").Want("toy board", "Moves: [a]")
}

func TestNewerRulesAreLeftAlone(t *testing.T) {
	newer := newToy(t)
	newer.rules = 2
	server := mudtest.Start(t, newer.module())
	server.Join("Alice", "toy start", "toy do a")
	server.Config.Modules = []mud.Module{newToy(t).module()}
	server.Restart()
	server.Join("Alice").Want("toy do win", "newer version")
	server.Config.Modules = []mud.Module{newer.module()}
	server.Restart()
	server.Join("Alice").Want("toy board", "Moves: [a]")
}

func TestDamagedRecordAffectsOneGameOfOnePlayer(t *testing.T) {
	server := mudtest.Start(t, newToy(t).module(), minigames.Module(whatevle.New()))
	server.Join("Alice", "toy start")
	server.Stop()
	const garbage = `{"current": 5}`
	withRecord := func(fn func(*persist.Tx) error) {
		db, err := persist.Open(server.Config.DB)
		if err == nil {
			err = db.Update(fn)
			_ = db.Close()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	withRecord(func(tx *persist.Tx) error {
		return tx.Put("toy.record", "player/1", persist.Value{Version: 2, JSON: []byte(garbage)})
	})
	server.Restart()
	alice := server.Join("Alice")
	alice.Want("toy start", "damaged")
	alice.Want("games", "cannot be read", "Today: waiting")
	alice.Want("whatevle start", "Whatevle 2027-01-15")
	winDaily(server.Join("Bob"), 1)
	server.Stop()
	withRecord(func(tx *persist.Tx) error {
		value, _, err := tx.Get("toy.record", "player/1")
		if string(value.JSON) != garbage {
			t.Errorf("the damaged record was not kept: %s", value.JSON)
		}
		return err
	})
}

func TestVerbs(t *testing.T) {
	server := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{newToy(t).module()}, Settings: map[string]string{
		"limits.moves": "2", "limits.move": "5", "limits.attempt": "21",
	}})
	alice := server.Join("Alice")
	if got := alice.Do("toy send me", "say leaked", "."); !strings.Contains(got, "not started") || strings.Contains(got, "leaked") {
		t.Errorf("the body must be read before the refusal:\n%s", got)
	}
	alice.Want("TOY STAR", "Toy 2027-01-15")
	alice.Want("toy s", "Did you mean send, share, solutions, start or stats?")
	alice.Want("boast", "until the game is over")
	server.Join("Bob").Want("boast", "Did you mean toy boast?")
	alice.Want("toy baord", "Did you mean toy board?")
	alice.Want("toy xyzzy", "toy do WHAT", "toy help")
	if got := alice.Do("toy send", "say leaked", "."); strings.Count(got, "toy send TO TEXT") != 1 || strings.Contains(got, "leaked") {
		t.Errorf("a body with no words before it must be read, and refused once:\n%s", got)
	}
	alice.Want("toy send me @/etc/passwd", "only in parlor play")
	alice.Do("toy send to", "one", "two", ".")
	alice.Want("toy do 123456", "a move is limited to 5 bytes")
	alice.Want("toy send me three fours", "limited to 21 bytes")
	alice.Want("toy send me  three four", "Moves: [toone+two methree four]")
	alice.Want("toy do win", "limited to 2 moves")
	alice.Want("toy giveup", "Result: lost")
	alice.Want("help toy", "toy do WHAT", "toy archive [DATE]")
}

func TestBoasts(t *testing.T) {
	server := startWith(t, map[string]string{"trusted": ""}, newToy(t).module())
	alice, plain, rich := server.Join("Alice"), server.Join("Bob"), server.Join("Carol", "set color on", "set unicode on")
	winDaily(alice, 2)
	plain.Do()
	for range 3 {
		alice.Want("toy boast", "Alice boasts of Toy 2027-01-15: won in 2 moves! #")
	}
	alice.Want("toy boast", "too many boasts")
	if got, want := plain.Do(), strings.Repeat("Alice boasts of Toy 2027-01-15: won in 2 moves!\n#\n", 3); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	rich.Expect("🟩")
	alice.Want("toy share", "Toy 2027-01-15: won in 2 moves #")

	server.SetTime(january(15, 12, 1))
	makeAdmin(t, server, "Bob")
	plain.Want("mute alice", "Alice is muted")
	alice.Want("toy boast", "nobody hears")
	lacks(t, plain.Do(), "boasts")
}

func TestHeavyWorkDelaysNeitherStartNorTalk(t *testing.T) {
	g := newToy(t)
	g.slow = make(chan struct{})
	server := startWith(t, map[string]string{"limits.game_time": "1h"}, g.module())
	finish := sync.OnceFunc(func() { close(g.slow) })
	defer finish()
	alice, bob := server.Join("Alice"), server.Join("Bob")
	alice.Want("toy start", "Moves: []")
	alice.Send("toy hint", "toy do win")
	bob.Want("toy start", "Moves: []")
	bob.Want("toy do a", "Moves: [a]")
	bob.Want("say still here", "You say")
	finish()
	alice.Expect("par 3")
}

func TestWhateverWasAcceptedReplaysAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	g := newToy(t)
	server := mudtest.Start(t, g.module())
	for _, name := range []string{"Alice", "Bob"} {
		server.Join(name, "toy start").Do(slices.Repeat([]string{"toy do a"}, 25)...)
	}
	restart := func() {
		server.Config.Modules, server.Config.Settings = []mud.Module{g.module()}, map[string]string{"limits.game_time": "1s"}
		server.Restart()
	}
	g.pace = 60 * time.Millisecond
	restart()
	server.Join("Alice").Want("toy do win", "Result: won in 26 moves")

	g.pace = time.Hour
	restart()
	bob := server.Join("Bob")
	bob.Want("toy start", "took too long")
	bob.Want("toy giveup", "Result: lost")
	wantStats(bob, 1, 0, 0, 0)
}
