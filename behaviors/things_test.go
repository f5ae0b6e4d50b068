package behaviors_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestCarrying(t *testing.T) {
	server, alice, bob := pair(t)
	alice.Want("get cat", "cannot carry a grey cat")
	alice.Want("get", "get THING")
	alice.Do("north")
	for _, words := range []string{
		"notebook", "DETECTIVE", "the note", "detective’s notebook", "notebook detective", "a detective's notebook",
	} {
		alice.Want("get "+words, "You pick up a detective's notebook.")
		alice.Want("drop "+words, "You put down")
	}
	alice.Want("get notebook quickly", "nothing like that")
	alice.Want("take notebook", "You pick up")
	lacks(t, alice.Do("look"), "notebook")
	alice.Want("give Up", "one word: giveup")
	alice.Want("give notebook to bob", "Nobody of that name is here")
	alice.Want("s", "The Parlour")
	alice.Want("look notebook", "Only one line", "drop notebook")
	alice.Want("give notebook to Bob", "You give a detective's notebook to Bob.")
	bob.Want("give alice the notebook", "Alice gives you", "You give")
	bob.Want("look alice", "Carrying: a detective's notebook")
	bob.Want("drop notebook", "carrying nothing like that")
	bob.Do("ignore alice")
	alice.Want("give notebook bob", "does not take it")

	server.Restart()
	alice = server.Join("Alice")
	alice.Want("i", "carrying: a detective's notebook")
	alice.Do("drop notebook")
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("look", "a grey cat, a detective's notebook")
	lacks(t, alice.Do("north"), "notebook")
}

func TestOfManyWhoReachForAThingOneGetsIt(t *testing.T) {
	server := mudtest.Start(t, behaviors.Module())
	var crowd []*mudtest.Client
	for _, name := range []string{"Ann", "Ben", "Cal", "Dot"} {
		crowd = append(crowd, server.Join(name, "up"))
	}
	for range 10 {
		for _, c := range crowd {
			c.Send("get mini", "drop mini", "get mini", "give mini to ann", "get mini")
		}
		for _, c := range crowd {
			c.Do()
		}
		places := strings.Count(crowd[0].Do("look"), "You see: a dented mini")
		for _, c := range crowd {
			places += strings.Count(c.Do("i"), "carrying: a dented mini")
		}
		if places != 1 {
			t.Fatalf("the mini is in %d places", places)
		}
		for _, c := range crowd {
			c.Do("drop mini")
		}
	}
}

func TestLitterGoesHome(t *testing.T) {
	server, alice, bob := pair(t)
	alice.Do("north", "get notebook", "south", "drop notebook", "up", "get mini", "down")
	wait(server, 14*time.Minute)
	bob.Want("look", "a grey cat, a detective's notebook")
	wait(server, time.Minute)
	bob.Want("north", "tidies away a detective's notebook", "You see: a detective's notebook")
	wait(server, time.Hour)
	alice.Want("i", "a dented mini")

	wait(server, 10*time.Minute)
	leave(t, server, alice, "quit")
	wait(server, 14*time.Minute)
	lacks(t, bob.Do("south", "up"), "dented")
	wait(server, time.Minute)
	bob.Want("get mini", "You pick up")

	// The time that the server is down is not held against anyone.
	server.Stop()
	wait(server, time.Hour)
	server.Restart()
	wait(server, time.Minute)
	bob = server.Join("Bob")
	bob.Want("i", "a dented mini")
	leave(t, server, bob, "deleteaccount", mudtest.Password)
	server.Join("Alice").Want("up", "You see: a dented mini")
}

func TestAThingsCommands(t *testing.T) {
	say := func(name string) []mud.Command {
		return []mud.Command{{Name: name, Summary: "Try it", Run: func(s *mud.Session, _ string) error {
			s.Send(text.Linef("%s!", name))
			return nil
		}}}
	}
	_, alice, bob := pair(t, module(func(h *mud.Host, world *behaviors.World) {
		world.AddItem(h, behaviors.Item{
			ID: "bell", Room: "room/parlour", Name: "a bell", Portable: true,
			Attachment: behaviors.Attachment{Near: say("polish"), Held: say("jingle")},
		})
		mud.Guard(h, func(t behaviors.Transfer) error {
			if t.To == "room/library" {
				return text.Refusef("Not in here.")
			}
			return nil
		})
	}))
	alice.Want("polish", "polish!")
	alice.Want("jingle", "no such command")
	alice.Do("get bell", "north")
	alice.Want("jing", "jingle!")
	alice.Want("polish", "polish!")
	alice.Want("help", "jingle")
	alice.Want("drop bell", "Not in here")
	bob.Want("polish", "no such command")
}

func TestTimers(t *testing.T) {
	var rung atomic.Int32
	var failing atomic.Bool
	server, alice, bob := pair(t, module(func(h *mud.Host, _ *behaviors.World) {
		egg := behaviors.NewTimer(h, "egg", func(mud.Thing) error {
			if failing.Load() {
				return errors.New("cracked")
			}
			rung.Add(1)
			return nil
		})
		h.AddCommand(mud.Command{Name: "egg", Run: func(s *mud.Session, how string) error {
			return h.Update(func(tx *mud.Tx) error {
				if how == "stop" {
					return egg.Stop(tx, s.Player().Thing)
				}
				err := egg.Set(tx, s.Player().Thing, h.Now().Add(3*time.Minute))
				if how == "undone" {
					return text.Refusef("Undone.")
				}
				return err
			})
		}})
	}))
	after := func(d time.Duration, want int32) {
		t.Helper()
		wait(server, d)
		if rung.Load() != want {
			t.Fatalf("it has rung %d times, want %d", rung.Load(), want)
		}
	}
	alice.Do("egg undone")
	bob.Do("egg", "egg stop")
	after(time.Hour, 0)
	bob.Do("egg")
	leave(t, server, bob, "deleteaccount", mudtest.Password)
	alice.Do("egg")
	after(2*time.Minute, 0)
	alice.Do("egg")
	after(2*time.Minute, 0)
	server.Restart()
	after(time.Minute, 1)
	server.Restart()
	after(time.Hour, 1)

	server.Join("Alice", "egg")
	failing.Store(true)
	after(3*time.Minute, 1)
	failing.Store(false)
	after(time.Minute, 2)
	if !strings.Contains(server.Log(), "cracked") {
		t.Error("the failure is not logged")
	}
}
