package behaviors_test

import (
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

const ball = "[things.ball]\nroom = 'hall'\nname = 'a ball'\nportable = true\n"

// chalk stores a behavior and a timer on the room of whoever types "chalk".
func chalk(rung *atomic.Int32) mud.Module {
	return module(func(h *mud.Host, world *behaviors.World) {
		marks := mud.NewBehavior[int](h, "marks")
		fade := behaviors.NewTimer(h, "fade", func(mud.Thing) error {
			rung.Add(1)
			return nil
		})
		h.AddCommand(mud.Command{Name: "chalk", Run: func(s *mud.Session, _ string) error {
			return h.Update(func(tx *mud.Tx) error {
				if err := fade.Set(tx, world.Room(s), h.Now().Add(time.Minute)); err != nil {
					return err
				}
				return marks.Edit(tx, world.Room(s), func(n *int) error {
					*n++
					tx.Send(s, text.Linef("Mark %d.", *n))
					return nil
				})
			})
		}})
	})
}

func TestARoomThatComesAgainIsEmpty(t *testing.T) {
	for _, c := range []struct{ name, remove, again, mark string }{
		{"dug again", "destroy den", "dig north The Den", "Mark 1."},
		{"reverted", "destroy den", "revert den", "Mark 2."},
		{"dug after the file drops it", "", "dig north The Den", "Mark 1."},
		{"back in the file", "", "", "Mark 2."},
	} {
		for _, restart := range []bool{false, true} {
			t.Run(fmt.Sprint(c.name, ", restart ", restart), func(t *testing.T) {
				var rung atomic.Int32
				server, alice, reload := withFile(t, flat+ball, chalk(&rung))
				do := func(command, file string) {
					if command == "" {
						must(t, reload(file))
					} else {
						alice.Do(command)
					}
				}
				leave(t, server, server.Join("Bob", "get ball", "north", "drop ball", "chalk"), "quit")
				do(c.remove, hall+ball)
				if restart {
					server.Restart()
					alice = server.Join("Alice")
				}
				do(c.again, flat+ball)
				alice.Want("look", "You see: a ball")
				server.Join("Bob").Want("look", "The Hall")
				wait(server, time.Minute)
				if rung.Load() != 0 {
					t.Error("the old room's timer rang")
				}
				alice.Want("north", "The Den Exits: south")
				alice.Want("chalk", c.mark)
			})
		}
	}
}

func TestWhatLeftARoomThatWentDuringARestartStaysOut(t *testing.T) {
	server, _, _ := withFile(t, flat+ball)
	server.Join("Bob", "get ball", "north", "drop ball")
	for _, file := range []string{hall + ball, flat + ball} {
		must(t, os.WriteFile(server.Config.Settings["world"], []byte(file), 0o600))
		server.Restart()
		server.Join("Bob").Want("look", "The Hall Coats. You see: a ball")
	}
}

func TestAThingThatComesAgainIsAtHome(t *testing.T) {
	server, alice, reload := withFile(t, flat+ball)
	alice.Do("get ball", "destroy ball", "revert ball")
	alice.Want("i", "carrying nothing")
	alice.Do("get ball")
	must(t, reload(flat))
	must(t, reload(flat+ball))
	alice.Want("i", "carrying nothing")
	server.Restart()
	server.Join("Alice").Want("look", "You see: a ball")
}

func TestANewTableHasNoGame(t *testing.T) {
	server, alice, _ := withFile(t, flat, minigames.Module(nim.New()))
	alice.Do("create a bench = nim.table")
	server.Join("Bob", "sit bench")
	alice.Want("look bench", "Bob")
	lacks(t, alice.Do("destroy bench", "create a bench = nim.table", "look bench"), "Bob")
}

// The release before ids were recorded left these behind what it destroyed.
func TestOldLeftoversAreNotInherited(t *testing.T) {
	type change struct {
		Made  bool              `json:"made"`
		Name  string            `json:"name"`
		Room  string            `json:"room"`
		Exits map[string]string `json:"exits"`
	}
	server := mudtest.Start(t, mud.Module{Name: "world", Setup: func(h *mud.Host) error {
		places, location := mud.NewCollection[string](h, "places"), mud.NewCollection[string](h, "location")
		rooms, things := mud.NewCollection[change](h, "rooms"), mud.NewCollection[change](h, "things")
		return h.Update(func(tx *mud.Tx) error {
			must(t, places.Put(tx, "thing/notebook", "room/shed"))
			must(t, places.Put(tx, "thing/ball", "player/1"))
			must(t, location.Put(tx, "player/2", "room/shed"))
			must(t, rooms.Put(tx, "parlour", change{Exits: map[string]string{"northeast": "barn"}}))
			return things.Put(tx, "hay", change{Made: true, Name: "some hay", Room: "barn"})
		})
	}}, mud.Module{Name: "nim", Setup: func(h *mud.Host) error {
		tables := mud.NewCollection[map[string][]mud.Player](h, "table", func(old []byte) ([]byte, error) { return old, nil })
		return h.Update(func(tx *mud.Tx) error {
			return tables.Put(tx, "thing/bench", map[string][]mud.Player{"sitters": {{Thing: "player/2", Name: "Bob"}}})
		})
	}})
	server.Join("Alice")
	server.Join("Bob")
	server.Config.Modules = []mud.Module{minigames.Module(nim.New())}
	server.Restart()
	alice := server.Join("Alice")
	must(t, server.MUD().SetAdmin("alice", true))
	alice.Do("dig southeast A Shed", "dig southwest A Barn", "create a ball", "create a bench = nim.table")
	alice.Want("i", "carrying nothing")
	lacks(t, alice.Do("look", "look bench", "goto shed", "goto barn"), "northeast, southeast", "Bob", "notebook", "hay")
	server.Join("Bob").Want("look", "The Parlour")
}
