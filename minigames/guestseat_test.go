package minigames_test

import (
	"errors"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/mud"
)

func TestAGuestWhoTakesANameHasOneNameEverywhere(t *testing.T) {
	server, host, guest := startWithGuest(t, minigames.Module(werewolf.New()), duel{}.module())
	alice := server.Join("Alice", "sit duel")
	s, _ := openScreen(host, guest)
	s.send("sit duel", "")
	alice.Do("drop win", "sit werewolf")
	s.send("sit werewolf", "")
	s.send("say hello", "")
	alice.Do("werewolf bot 3", "werewolf start", "werewolf sleep")
	s.send("werewolf sleep", "")
	alice.Want("werewolf accuse "+guest.Name, "Alice accuses "+guest.Name)
	signUp(t, host, guest, "Zed")
	zed := server.Join("Zed")
	alice.Want("", guest.Name+" is now Zed")
	zed.Do("werewolf ready")
	alice.Want("werewolf vote zed", "You vote against Zed.")
	server.Restart()
	alice = server.Join("Alice")
	lacks(t, alice.Want("werewolf board", "Zed")+alice.Want("matches", "Duel with Zed"), guest.Name)
}

func TestASeatFollowsAGuestWhoLogsIn(t *testing.T) {
	server, host, guest := startWithGuest(t, duel{}.module())
	quit(server.Join("Bob"))
	alice := server.Join("Alice", "sit duel")
	s, _ := openScreen(host, guest)
	s.send("sit duel", "")
	alice.Do("drop win", "duel start")
	s.send("drop a", "")
	s.in <- [2]string{"quit"}
	alice.Expect("is kept")
	var member mud.Player
	err := host.View(func(tx *mud.Tx) (err error) {
		member, err = tx.Player("Bob")
		return err
	})
	if err := errors.Join(err, mud.Raise(host, mud.Succeeding{Guest: guest, Member: member}, nil)); err != nil {
		t.Fatal(err)
	}
	alice.Want("drop b", guest.Name+" is now Bob", "It is Bob's turn")
	bob, told := logIn(server, "Bob")
	has(t, told, "You still have your seat", "Dropped: [a b]")
	bob.Want("drop win", "Result: won")
	bob.Want("duel stats", "1 win in 2 games")
	bob.Want("matches", "Alice: won", "Alice: lost")
}

func TestAGuestWhoHasLeftAGameStillHasItUnderTheirNewName(t *testing.T) {
	server, host, guest := startWithGuest(t, minigames.Module(liars.New()))
	alice, bob := server.Join("Alice", "sit liars"), server.Join("Bob", "sit liars")
	s, _ := openScreen(host, guest)
	s.send("sit liars", "")
	alice.Do("liars start", "liars bid 1 2")
	s.send("stand", "")
	signUp(t, host, guest, "Zed")
	zed := server.Join("Zed")
	later(server, time.Second)
	alice.Do("liars cancel")
	bob.Do("liars cancel")
	zed.Want("matches", "Liar's Dice with Alice and Bob: lost")
	lacks(t, alice.Want("matches", "with Bob and Zed"), guest.Name)
}

func TestAFinishedGameThatIsStillOnItsTableTakesAGuestsNewName(t *testing.T) {
	server, host, guest := startWithGuest(t, duel{}.module())
	alice := server.Join("Alice", "sit duel")
	s, _ := openScreen(host, guest)
	s.send("sit duel", "")
	alice.Do("drop lose")
	s.send("stand", "")
	signUp(t, host, guest, "Zed")
	later(server, time.Second)
	lacks(t, server.Join("Carol").Want("watch duel", "Zed won"), guest.Name)
}
