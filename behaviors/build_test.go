package behaviors_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	hall = "start = 'hall'\n[rooms.hall]\nname = 'The Hall'\ndescription = 'Coats.'\n"
	flat = hall + "exits = { north = 'den' }\n[rooms.den]\nname = 'The Den'\nexits = { south = 'hall' }\n"
)

func TestBuilding(t *testing.T) {
	server, alice, _ := withFile(t, flat)
	bob := server.Join("Bob")
	bob.Want("dig east A Shed", "Only an admin")
	for _, step := range [][]string{
		{"dig north A Shed", "exit north already"}, {"dig sideways A Shed", "The directions are"}, {"dig east", "dig DIRECTION NAME"},
		{"dig east " + strings.Repeat("x", 61), "the limit is 60"}, {"dig east ???", "needs a word"},
		{"dig E The  Music Room", "id music-room"}, {"e", "The Music Room Exits: west"},
		{"describe Dusty.", "described The Music Room"}, {"describe paino = Flat.", "Nothing here fits"},
		{"create a grand piano = fixed", "You create"}, {"create a tin whistle"},
		{"create a tin drum"}, {"create x = nim.tabel", "give fixed"},
		{"describe tin = Shrill.", "tin-drum or tin-whistle"}, {"describe whistle = Shrill = loud."}, {"rename drum = a toy drum"},
		{"link up the den", "down leads back"}, {"link north den", "one-way"}, {"link down nowhere", "no such room"},
		{"unlink north"}, {"unlink north", "no exit north"}, {"rename The Salon"},
		{"get piano", "cannot carry"}, {"get whistle", "You pick up"},
		{"goto bob", "The Hall"}, {"goto salon", "The Salon"}, {"goto music-room", "there already"},
	} {
		alice.Want(step[0], step[1:]...)
	}
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("look", "The Salon Dusty. You see: a grand piano, a toy drum Exits: west, up")
	alice.Want("look whistle", "Shrill = loud.")
	alice.Want("rooms", "3 rooms", "hall The Hall (start) (changed)", "music-room The Salon (dug)")

	alice.Want("destroy whistle", "You destroy a tin whistle")
	alice.Do("create a tin whistle")
	alice.Want("i", "carrying nothing")
	alice.Want("destroy here", "home to a grand piano")
	alice.Want("destroy hall", "where players start")
	alice.Want("destroy de", "no room has that id")
	alice.Do("destroy piano", "destroy drum", "destroy whistle")
	alice.Want("destroy music-room", "You destroy The Salon", "The Hall")
	alice.Want("dig west The Music Room", "id music-room-2")
	alice.Want("look", "Exits: north, west")
}

func TestNobodyIsStranded(t *testing.T) {
	walks := make(chan behaviors.Walk, 10)
	server, alice, reload := withFile(t, flat, module(func(h *mud.Host, _ *behaviors.World) {
		mud.On(h, func(e behaviors.Walk) { walks <- e })
	}))
	bob := server.Join("Bob", "north")
	bob.Want("home", "no such command")
	alice.Do("north")
	alice.Want("unlink south", "offered home")
	bob.Want("look", "Exits: home")
	alice.Want("home", "The Hall")
	alice.Want("destroy den", "You destroy The Den")
	bob.Want("look", "The room that you were in is gone", "The Hall", "Exits: none")
	for range 3 {
		<-walks
	}
	if last := <-walks; last.From != "room/den" || last.To != "room/hall" || last.Session.Player().Name != "Bob" {
		t.Errorf("the rescue was raised as %v", last)
	}

	alice.Want("revert den", "back as the world file has it")
	bob.Want("north", "The Den Exits: south")
	must(t, reload(hall))
	bob.Want("look", "is gone", "Here: Alice")
}

func TestChangesLieOverAFileThatIsReread(t *testing.T) {
	server, alice, reload := withFile(t, flat)
	alice.Do("describe Hats.", "dig up The Loft")
	if err := reload(flat + "title = 'x'"); err == nil || !strings.Contains(err.Error(), `world.toml:9: unknown key "title"`) {
		t.Errorf("a mistake gave %v", err)
	}
	alice.Want("look", "The Hall Hats. Exits: north, up")
	must(t, reload(strings.NewReplacer("The Hall", "The Lobby", "Coats", "Boots").Replace(flat)))
	alice.Want("look", "The Lobby Hats. Exits: north, up")
	if !strings.Contains(server.Log(), "ids=[hall]") {
		t.Error("the log does not say what hides the file")
	}
	alice.Want("revert loft", "has nothing with that id")
	alice.Want("revert den", "No admin has changed den")
	alice.Do("revert here")
	alice.Want("look", "The Lobby Boots. Exits: north")
	alice.Want("goto loft", "Exits: down")
}

func TestAnExportIsTheSameWorld(t *testing.T) {
	var world *behaviors.World
	toy := module(func(h *mud.Host, w *behaviors.World) {
		world = w
		shed := w.AddRoom(h, behaviors.Room{ID: "shed", Name: "A Shed"})
		w.AddExit("room/hall", "west", shed)
		w.AddExit("room/hall", "north", shed) // taken
		w.AddExit("room/absent", "west", shed)
		w.AddExit(shed, "east", "room/hall")
		w.AddItem(h, behaviors.Item{ID: "rake", Room: shed, Name: "a rake", Attachment: behaviors.Attachment{Command: "rake"}})
		w.DefineLive(h, "gong", func(behaviors.Fixture) behaviors.Attachment { return behaviors.Attachment{Command: "bong"} })
	})
	export := func() string {
		var out strings.Builder
		must(t, world.Export(&out))
		return out.String()
	}
	_, alice, reload := withFile(t, flat+"[things.harp]\nroom = 'den'\nname = 'a harp'\nbehavior = 'absent.harp'\noptional = true\n", toy)
	alice.Want("exits", "north The Den west A Shed")
	alice.Want("destroy toy.shed", "A module needs")
	alice.Do(`dig down Zoë's "Café" \ Bar`, "create a gong = toy.gong", "create a ball", "west", "unlink east", "describe Tools.")
	exported := export()
	must(t, reload(exported))
	if again := export(); again != exported || !strings.Contains(exported, "absent.harp") {
		t.Errorf("exported:\n%s\nand over itself:\n%s", exported, again)
	}
	_, alice, _ = withFile(t, exported, toy)
	if again := export(); again != exported {
		t.Errorf("exported:\n%s\nand on a new database:\n%s", exported, again)
	}
	alice.Want("look", "a ball, a gong (bong)")
	alice.Want("west", "Tools. You see: a rake (rake) Exits: home")
}

func TestWhenBehaviorsAreAttached(t *testing.T) {
	var calls []string
	var world *behaviors.World
	thing := func(id, room, behavior string) string {
		return fmt.Sprintf("[things.%s]\nroom = %q\nname = 'the %[1]s'\nbehavior = 'toy.%[3]s'\noptional = true\n", id, room, behavior)
	}
	server, alice, reload := withFile(t, flat+thing("a", "hall", "plain")+thing("b", "hall", "live")+thing("typo", "hall", "lvie"),
		module(func(h *mud.Host, w *behaviors.World) {
			attach := func(f behaviors.Fixture) behaviors.Attachment {
				calls = append(calls, f.ID+" in "+w.RoomName(f.Room))
				return behaviors.Attachment{Command: "use", Look: func(*mud.Session) (text.Doc, error) { return nil, nil }}
			}
			world = w
			w.Define(h, "plain", attach)
			w.DefineLive(h, "live", attach)
		}))
	called := func(want ...string) {
		t.Helper()
		if !slices.Equal(calls, want) {
			t.Errorf("attached %q, want %q", calls, want)
		}
		calls = nil
	}
	called("a in The Hall", "b in The Hall")
	if !strings.Contains(server.Log(), `is left out: no installed module has the behavior \"toy.lvie\"; did you mean \"toy.live\"?`) {
		t.Error("a misspelt optional behavior is not logged")
	}
	must(t, reload(flat+thing("a", "hall", "plain")+thing("b", "hall", "live")+thing("c", "hall", "plain")+thing("d", "hall", "live")))
	called("c in The Hall", "d in The Hall")
	alice.Want("look", "the a (use), the b (use), the c (use), the d (use)")
	must(t, reload(flat+thing("a", "den", "plain")+thing("b", "den", "live")))
	called("a in The Den", "b in The Den")
	alice.Want("north", "the a (use), the b (use)")
	if place := world.Where("thing/d"); place != "" {
		t.Errorf("a thing that has gone is in %q", place)
	}
	alice.Do("create an egg = toy.plain")
	called("egg in The Den")
	server.Restart()
	called("a in The Den", "b in The Den", "egg in The Den")
}

func TestAnOlderModuleKeepsItsCommands(t *testing.T) {
	words := strings.Fields("get drop give inventory i exits finger afk chat motd " +
		"dig describe rename link unlink create destroy revert goto rooms home take ’")
	_, alice, _ := pair(t, module(func(h *mud.Host, _ *behaviors.World) {
		for _, word := range words {
			h.AddCommand(mud.Command{Name: word, Run: func(*mud.Session, string) error { return text.Refusef("Mine.") }})
		}
	}))
	for _, word := range words {
		alice.Want(word, "Mine.")
	}
}
