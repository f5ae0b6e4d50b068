package minigames_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestANameDeletedTodayIsUnrankedUntilTomorrow(t *testing.T) {
	const told = "unranked until tomorrow"
	server, alice := startToy(t)
	alice.Do("toy start", "toy giveup")
	deleteAccount(alice)
	server.Restart()
	bob := server.Join("Bob")
	winDaily(bob, 3)

	alice = server.Connect()
	alice.Send("ALICE", mudtest.Password, mudtest.Password)
	has(t, alice.Do(), told)
	alice.Want("toy start", told)
	alice.Want("toy do win", "Result: won", "This one is unranked.")
	for _, ranking := range []string{"top", "top week", "top streak"} {
		lacks(t, alice.Want("toy "+ranking, "1. Bob", told), "Alice")
	}
	alice.Want("toy boast", "unranked")
	lacks(t, bob.Do("toy top"), told)

	server.SetTime(january(16, 12, 0))
	winDaily(alice, 1)
	lacks(t, alice.Want("toy top", "1. Alice"), told)
	lacks(t, alice.Want("toy top yesterday", "1. Bob"), "Alice")
	alice.Want("toy top week", "1. Alice 1 win")
}

func TestAGuestCannotBringAWinToANameDeletedThatDay(t *testing.T) {
	server, host, guest := startWithGuest(t, newToy(t).module())
	s, _ := openScreen(host, guest)
	win := func() {
		s.send("toy start", "")
		has(t, s.send("toy do win", ""), "Result: won")
	}
	server.SetTime(january(14, 12, 0))
	win()
	server.SetTime(january(15, 12, 0))
	deleteAccount(server.Join("Alice", "toy start", "toy giveup"))
	win()
	signUp(t, host, guest, "Alice")
	alice := server.Join("Alice")
	alice.Want("toy top", "Nobody yet", "unranked until tomorrow")
	alice.Want("toy top yesterday", "1. Alice")
	alice.Want("toy top week", "1 win")
	alice.Want("toy top streak", "1 day")
	wantStats(alice, 2, 1, 1, 1)
}

func TestAllThatAPlayerStoresCountsTowardsTheAllowance(t *testing.T) {
	jotter := mud.Module{Name: "jotter", Setup: func(h *mud.Host) error {
		pages := mud.NewBehavior[string](h, "pages")
		h.AddCommand(mud.Command{Name: "jot", Run: func(s *mud.Session, args string) error {
			size, _ := strconv.Atoi(args)
			return h.Update(func(tx *mud.Tx) error {
				tx.Send(s, text.Linef("Jotted."))
				return pages.Set(tx, s.Player().Thing, strings.Repeat("x", size<<10))
			})
		}})
		return nil
	}}
	server, host, guest := startWithGuest(t, newToy(t).module(), jotter)
	s, _ := openScreen(host, guest)
	has(t, s.send("jot 2040", ""), "Jotted.")
	has(t, s.send("tidy", ""), "take 2040 of the 2048 KiB", "2040 KiB is jotter pages")
	has(t, s.send("jot 2050", ""), "fill the 2048 KiB")
	s.send("toy start", "")
	move := "toy send me " + strings.Repeat("x", 16000)
	has(t, s.send(move, "")+s.send(move, ""), "fill the 2048 KiB")
	has(t, s.send("set width 60", ""), "Width is now 60")
	has(t, s.send("jot 2039", ""), "Jotted.") // less is always allowed
	s.send("jot 0", "")
	lacks(t, s.send(move, ""), "fill")
	server.Join("Alice").Want("jot 2050", "Jotted.")
}

func TestWaitingTellsCountAgainstTheirSender(t *testing.T) {
	settings := map[string]string{"limits.account": "3500"}
	server := startWith(t, settings, newToy(t).module())
	quit(server.Join("Bob"))
	alice, tell := server.Join("Alice"), "tell Bob "+strings.Repeat("x", 1000)
	for range 3 {
		alice.Want(tell, "at their next login")
	}
	alice.Want(tell, "fill the 3 KiB")
	alice.Want("tidy", "2 KiB is waiting tells")
	server.Join("Bob")
	alice.Want("tidy", "take 0 of")
}
