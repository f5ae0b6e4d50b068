package minigames_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/liars"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/minigames/werewolf"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/persist"
)

const day = 24 * time.Hour

func withAccounts(t *testing.T, settings map[string]string, names ...string) *mudtest.Server {
	server := mudtest.StartWith(t, mudtest.Config{Settings: settings, Modules: []mud.Module{
		duel{}.module(), minigames.Module(liars.New()), minigames.Module(werewolf.New()), newToy(t).module(),
	}})
	for _, name := range names {
		quit(server.Join(name))
	}
	return server
}

// visit logs a player in, has them do some commands and quit, and returns all that they saw.
func visit(server *mudtest.Server, name string, commands ...string) string {
	c, seen := logIn(server, name)
	for _, command := range commands {
		seen += c.Do(command)
	}
	quit(c)
	return seen
}

// challenge has Alice log in to make one, and returns its code.
func challenge(t *testing.T, server *mudtest.Server, words string) string {
	c := server.Join("Alice")
	defer quit(c)
	return codeOf(t, c, "challenge "+words)
}

func TestTwoWhoAreNeverHereTogetherFinishAGame(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	code := challenge(t, server, "BOB duel")
	has(t, visit(server, "Alice", "matches"), "Waiting for others sit "+code+" Duel with Bob (not yet accepted, 3 days left)")
	has(t, visit(server, "Bob", "up", "sit "+code, "drop a", "say your move"),
		"Your turn sit "+code+" Duel: a challenge from Alice", "decline "+code, "It is your turn. (3 days left)", "It is Alice's turn.")
	later(server, 2*day)
	server.Restart()
	has(t, visit(server, "Alice", "sit "+code, "drop b"),
		"Your turn sit "+code+" Duel with Bob (1 day left)", `Bob plays: duel drop a Bob says, "your move"`, "Dropped: [a b]")
	later(server, 2*day)
	has(t, visit(server, "Bob", "duel drop win", "rematch"), "Result: won", "Code: "+code)
	has(t, visit(server, "Alice", "duel stats", "matches", "sit "+code),
		"The end of your game of Duel with Bob: lost.", "0 wins in 1 game",
		"Finished watch "+code+"-1 Duel with Bob: lost (19 Jan)", "Dropped: []", "It is your turn.")
}

func TestManySlowGamesBesideALiveTable(t *testing.T) {
	server := withAccounts(t, nil)
	alice, bob, carol := server.Join("Alice"), server.Join("Bob"), server.Join("Carol", "sit duel")
	first, second := codeOf(t, bob, "challenge alice duel"), codeOf(t, bob, "challenge duel alice")
	alice.Want("sit duel", "Bob challenges you to a slow game of Duel. To accept, sit "+first, "It is Carol's turn")
	alice.Do("sit "+first, "drop one", "sit "+second, "drop two")
	lacks(t, bob.Want("", "Dropped: [two]", "It is your turn in your game of Duel with Alice: sit "+first), "[one]")
	carol.Do("drop live")
	lacks(t, alice.Want("", "It is your turn in your game of Duel with Carol"), "Dropped")
	alice.Want("stand", "You put the game away")
	alice.Want("drop too", "Dropped: [live too]")
	bob.Want("drop more", "Dropped: [two more]")
	alice.Want("matches", "Your turn sit "+second, "Waiting for others", "Duel with Carol (live) sit "+first)
	alice.Want("duel stats", "0 wins in 0 games")
}

func TestASlowMoveRunsOutButNotWhileTheServerIsDown(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	code := challenge(t, server, "bob duel")
	visit(server, "Bob", "sit "+code, "drop a")
	later(server, 2*day)
	server.Stop()
	later(server, 10*day)
	server.Restart()
	later(server, day-time.Minute)
	has(t, visit(server, "Alice"), "(1 minute left)")
	later(server, time.Minute)
	has(t, visit(server, "Bob", "duel stats"), "Duel with Alice: won by forfeit", "1 win in 1 game")
	has(t, visit(server, "Alice", "duel stats"), "Duel with Bob: lost on time", "0 wins in 1 game")
}

func TestASlowPartyGivesDaysInPlaceOfItsOwnLimit(t *testing.T) {
	server := withAccounts(t, map[string]string{"limits.slow_move": "24h"}, "Bob", "Carol")
	code := challenge(t, server, "bob, and carol liars")
	has(t, visit(server, "Bob", "sit "+code), "Waiting for Carol to accept.")
	carol := server.Join("Carol")
	carol.Want("sit "+code, "15 dice", "It is Bob's turn. (1 day left)")
	later(server, day-time.Second)
	lacks(t, carol.Do(), "out of time")
	later(server, time.Second)
	carol.Want("liars bid 2 3", "Bob runs out of time.", "You bid two 3s.")
	visit(server, "Alice", "sit "+code, "liars bid 3 3")
	later(server, day)
	carol.Want("", "Bob has run out of time", "A bot takes over Bob's seat.")
	lacks(t, visit(server, "Bob", "matches"), "Your turn")
	has(t, visit(server, "Bob", "liars stats"), "0 wins in 1 game")
}

func TestBotsFillASlowGame(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	code := challenge(t, server, "bob werewolf")
	has(t, visit(server, "Bob", "sit "+code, "matches"), "Night 1", "Werewolf with Alice and 3 bots")
}

func TestAChallengeCanComeToNothing(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	declined, withdrawn, lapsed := challenge(t, server, "bob duel"), challenge(t, server, "bob duel"), challenge(t, server, "bob liars")
	has(t, visit(server, "Alice", "challenge bob duel", "decline "+withdrawn), "3 of your challenges", "is withdrawn")
	lacks(t, visit(server, "Bob", "decline "+declined), withdrawn)
	later(server, 3*day)
	has(t, visit(server, "Alice", "matches"), "Duel is declined by Bob", "Liar's Dice has lapsed", "no games with others yet")
	has(t, visit(server, "Bob", "sit "+lapsed), "declined, or has lapsed")
}

func TestChallengesObeyIgnoreMuteAndLimits(t *testing.T) {
	server := withAccounts(t, map[string]string{"limits.slow_games": "2"})
	alice, bob, carol := server.Join("Alice"), server.Join("Bob", "ignore alice"), server.Join("Carol")
	for command, want := range map[string]string{
		"challenge": "Type it like this", "challenge bob": "Type it like this", "challenge bob chess": "must be a game",
		"challenge nobody duel": "no player called Nobody", "challenge alice duel": "Name only the others",
		"challenge bob carol duel": "at most 1 player", "challenge bob toy": "sit toy private",
	} {
		alice.Want(command, want)
	}
	unheard := codeOf(t, alice, "challenge bob duel")
	lacks(t, bob.Do("matches"), "Alice", unheard)
	heard := codeOf(t, alice, "challenge carol duel")
	alice.Want("challenge carol liars", "You have 2 slow games, which is the limit")
	carol.Want("matches", heard)
	lacks(t, carol.Do("ignore alice", "matches"), heard)
	makeAdmin(t, server, "Carol")
	carol.Do("mute bob")
	bob.Want("challenge carol duel", "You are muted")
}

func TestADeletedAccountLeavesTheOthersHistoryReadable(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	finished, open, asked := challenge(t, server, "bob duel"), challenge(t, server, "bob duel"), challenge(t, server, "bob duel")
	visit(server, "Bob", "sit "+finished, "drop lose", "sit "+open, "drop a")
	alice := server.Join("Alice", "sit "+finished, "say my very words")
	deleteAccount(alice)
	server.Join("Alice").Want("matches", "no games with others yet")
	bob := server.Join("Bob")
	lacks(t, bob.Want("matches", "watch "+open+"-1 Duel with Alice: won", "watch "+finished+"-1 Duel with Alice: lost"), asked, "turn")
	bob.Want("watch "+finished+"-1", "Dropped: [lose]")
	bob.Want("rematch", "Alice no longer has an account")
	lacks(t, exported(t, server), "my very words")
}

func TestHistoryHasALimit(t *testing.T) {
	server := withAccounts(t, map[string]string{"limits.history": "2"})
	alice, bob := server.Join("Alice"), server.Join("Bob")
	code := codeOf(t, alice, "sit duel private")
	bob.Do("sit " + code)
	for _, c := range []*mudtest.Client{alice, bob, alice} {
		c.Do("drop win", "duel start")
	}
	lacks(t, alice.Want("matches all", code+"-3", code+"-2"), code+"-1")
	stored := exported(t, server)
	has(t, stored, code+"-2")
	lacks(t, stored, code+"-1")
}

// shelvedDuel begins a slow game of a duel that can be taken away. It is Alice's turn.
func shelvedDuel(t *testing.T) (server *mudtest.Server, shelf *rules.Shelf, code string) {
	shelf = new(rules.Shelf) // a restart replaces what it points to
	server = mudtest.Start(t, shelved(shelf))
	putGame(t, *shelf, duel{})
	quit(server.Join("Bob"))
	code = challenge(t, server, "bob duel")
	visit(server, "Bob", "sit "+code, "drop a")
	return server, shelf, code
}

func TestASlowGameWaitsForItsFile(t *testing.T) {
	server, shelf, code := shelvedDuel(t)
	server.Restart()
	later(server, 10*day)
	has(t, visit(server, "Alice", "sit "+code), "Your turn sit "+code+" duel with Bob", "taken away for now")
	putGame(t, *shelf, duel{})
	has(t, visit(server, "Alice", "sit "+code, "drop win"), "Result: won")
}

func TestAFinishedGameCannotBeUndone(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(nim.New()))
	alice, bob := server.Join("Alice"), server.Join("Bob")
	code := codeOf(t, alice, "challenge bob nim")
	bob.Do("sit "+code, "nim take A 1")
	alice.Want("nim giveup", "Result: lost")
	for _, address := range []string{code, code + "-1"} {
		alice.Do("watch " + address)
		alice.Want("nim undo", "Undo is not for tables")
		bob.Want("matches", "Nim with Alice: won")
	}
}

func TestAnIgnoredChallengerCannotTellByTheLimit(t *testing.T) {
	server := withAccounts(t, nil, "Alice")
	server.Join("Bob").Want("ignore alice", "You are ignoring")
	server.Join("Alice", "challenge bob duel", "challenge bob duel", "challenge bob duel").Want("challenge bob duel", "3 of your challenges")
}

// A trio is a duel with a third seat.
type trio struct{ duel }

func (g trio) Info() game.Info {
	info := g.duel.Info()
	info.Seats = 3
	return info
}

func TestAChallengeCannotBeAcceptedOnceItsGameHasTooFewSeats(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf))
	putGame(t, shelf, trio{})
	alice, bob, carol := server.Join("Alice"), server.Join("Bob"), server.Join("Carol")
	code := codeOf(t, alice, "challenge bob carol duel")
	bob.Do("sit " + code)
	putGame(t, shelf, duel{})
	carol.Want("sit "+code, "no longer has a seat for everyone")
	carol.Want("decline "+code, "is declined by Carol")
}

func TestNewsForSomeoneWhoIsLoggingOutWaitsForThem(t *testing.T) {
	var hold atomic.Bool
	leaving, leave := make(chan struct{}), make(chan struct{})
	door := mud.Module{Name: "door", Setup: func(h *mud.Host) error {
		mud.Guard(h, func(mud.LoggedOut) error {
			if hold.CompareAndSwap(true, false) {
				leaving <- struct{}{}
				<-leave
			}
			return nil
		})
		return nil
	}}
	server := mudtest.Start(t, door, duel{}.module())
	alice, bob := server.Join("Alice"), server.Join("Bob")
	bob.Do("sit " + codeOf(t, alice, "challenge bob duel"))
	hold.Store(true)
	alice.Send("quit")
	<-leaving
	bob.Do("drop win")
	close(leave)
	has(t, visit(server, "Alice"), "The end of your game of Duel with Bob: lost")
}

func TestAPlayerWhoFindsTheGameAwayHasTheirTimeAgain(t *testing.T) {
	server, shelf, code := shelvedDuel(t)
	(*shelf).Remove("duel")
	later(server, 3*day-time.Hour)
	has(t, visit(server, "Alice", "sit "+code), "taken away for now")
	putGame(t, *shelf, duel{})
	later(server, day)
	has(t, visit(server, "Alice", "sit "+code, "drop win"), "Result: won")
}

func TestADamagedTableIsNamedAsSuch(t *testing.T) {
	server := withAccounts(t, nil, "Bob")
	code := challenge(t, server, "bob duel")
	visit(server, "Bob", "sit "+code)
	server.Stop()
	db, err := persist.Open(server.Config.DB)
	if err == nil {
		garbage := persist.Value{Version: 1, JSON: []byte(`{"game": 5}`)}
		err = errors.Join(db.Update(func(tx *persist.Tx) error { return tx.Put("games.seating", code, garbage) }), db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	server.Restart()
	bob := server.Join("Bob")
	bob.Want("duel board", "damaged")
	bob.Want("drop a", "damaged")
	lacks(t, server.Log(), "panic")
}
