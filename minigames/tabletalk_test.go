package minigames_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTalkStaysAtItsTableAndIsKept(t *testing.T) {
	server, host, guest := startWithGuest(t, duel{}.module())
	alice, bystander := server.Join("Alice", "sit duel"), server.Join("Bystander", "east")
	other := server.Join("Other", "east", "sit duel private")
	s, _ := openScreen(host, guest)
	has(t, s.send("say anyone?", ""), "Guests can talk only at a table")
	s.send("sit duel", "")
	has(t, s.send("say hello", ""), `You say, "hello"`)
	alice.Want("emote waves", guest.Name+` says, "hello"`, "* Alice waves")
	alice.Do("drop a", "say your go")
	lacks(t, bystander.Do("say hi all")+other.Do(), "hello", "waves", "your go")
	alice.Want("ignore "+guest.Name, `Bystander says, "hi all"`, "You are ignoring")
	s.send("say unheard", "")
	lacks(t, alice.Do(), "unheard")
	server.Restart()
	_, told := logIn(server, "Alice")
	has(t, told, `* Alice waves Alice plays: duel drop a Alice says, "your go"`)
	lacks(t, told, "hello", "unheard")
}

// village starts a game of Werewolf for seven, and returns its wolves and the rest, by name.
func village(t *testing.T, server *mudtest.Server) (wolves, others []string, clients map[string]*mudtest.Client) {
	clients = map[string]*mudtest.Client{}
	for i := range 7 {
		clients[playerName(i)] = server.Join(playerName(i), "sit werewolf")
	}
	clients[playerName(0)].Do("werewolf start")
	for name, c := range clients {
		if strings.Contains(c.Do("werewolf board"), "You are a wolf") {
			wolves = append(wolves, name)
		} else {
			others = append(others, name)
		}
	}
	if len(wolves) != 2 {
		t.Fatalf("the wolves are %v", wolves)
	}
	return wolves, others, clients
}

func TestTheDeadAndTheWatchersAreNotHeardByTheLiving(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(werewolf.New()))
	wolves, others, clients := village(t, server)
	for _, command := range []string{"sleep", "ready", "vote " + others[0]} {
		for name, c := range clients {
			if c.Do("werewolf " + command); name == others[0] {
				c.Do("werewolf abstain")
			}
		}
	}
	dead, living, watcher := clients[others[0]], clients[others[1]], server.Join("Watcher", "watch werewolf")
	dead.Want("say it is "+wolves[0], "Those still playing do not hear you.")
	watcher.Want("say aha", `says, "it is`)
	living.Do("say who?")
	dead.Want("tell "+others[1]+" it is him", `says, "aha"`, `says, "who?"`, "has to wait")
	dead.Do("chat it is him", "stand", "say it is him")
	lacks(t, living.Do(), "it is", "aha")
	living, told := logIn(server, others[1])
	has(t, told, "who?", "voted out")
	lacks(t, told, "it is", "aha")
	for name, c := range clients {
		if name != others[0] && name != others[1] {
			c.Do("werewolf cancel")
		}
	}
	living.Want("werewolf cancel", "not counted")
	_, told = logIn(server, others[1])
	has(t, told, "it is "+wolves[0])
}

func TestIgnoreCoversAHowl(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(werewolf.New()))
	wolves, _, clients := village(t, server)
	rude, deaf := clients[wolves[0]], clients[wolves[1]]
	rude.Do("werewolf howl first")
	deaf.Want("ignore "+wolves[0], "first")
	rude.Do("werewolf howl another")
	if heard := deaf.Do(); heard != "" {
		t.Errorf("a howl was heard:\n%s", heard)
	}
	lacks(t, deaf.Do("werewolf board"), "first", "another")
	_, told := logIn(server, wolves[1])
	lacks(t, told, "first", "another")
}

func TestIgnoreCoversANoteOnASharedBoard(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("sit toy")
	bob := server.Join("Bob", "sit toy", "ignore alice")
	alice.Want("toy note rude", "Moves: [rude]")
	lacks(t, bob.Want("toy do win", "Moves: [win]")+bob.Do("toy replay end", "toy board"), "rude")
	alice.Want("", "Moves: [rude win]")
}

func TestTheDeadCannotLeaveWordForAPlayerWhoseLinkHasDropped(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(werewolf.New()))
	wolves, others, clients := village(t, server)
	gone := clients[wolves[0]]
	gone.Do("stand")
	quit(clients[others[0]])
	gone.Want("tell "+others[0]+" it is "+wolves[1], "has to wait")
	_, told := logIn(server, others[0])
	lacks(t, told, "it is "+wolves[1])
}
