package minigames_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/testdata/relay"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func relayWithOptions(party bool) relay.Game {
	return relay.Game{Party: party, Options: relay.New().Info().Options}
}

func startRelay(t *testing.T, party bool) *mudtest.Server {
	return mudtest.Start(t, minigames.Module(relayWithOptions(party)), duel{}.module())
}

func finishRelay(first, second *mudtest.Client) {
	for _, c := range []*mudtest.Client{first, second, first, second} {
		c.Do("relay step c3")
	}
}

func TestSittingJoinsThoseWhoChoseTheSame(t *testing.T) {
	server := startRelay(t, false)
	server.Join("Alice", "sit relay wind=off")
	server.Join("Bob").Want("sit relay wind=on", "It needs 1 more player.")
	carol := server.Join("Carol")
	carol.Want("tables", "Alice (waiting, wind=off)")
	carol.Want("sit relay laps=1, WIND = Off", "Dealt <wind=off laps=1>", "Alice's turn")
	carol.Want("sit relay laps=2", "already at", "relay options laps=2")
	server.Join("Dave").Want("sit relay", "Dealt <wind=on laps=1>", "Bob's turn")
}

func TestABadOptionIsRefusedWithTheGoodOnes(t *testing.T) {
	server := startRelay(t, false)
	alice := server.Join("Alice")
	server.Join("Bob")
	for _, command := range []string{
		"sit relay wind=maybe", "sit relay private rain=on", "challenge bob relay laps=", "sit relay wind=off=on",
	} {
		alice.Want(command, "no such option", "wind=on|off A wind blows", "laps=1|2|3")
	}
	alice.Want("sit duel wind=off", "Duel has no options.")
	alice.Want("relay options wind=off", "sit relay")
	lacks(t, alice.Do("tables", "matches"), "Alice", "Bob")
}

func TestOptionsOutlastARestartAndARematch(t *testing.T) {
	server := startRelay(t, false)
	code := codeOf(t, server.Join("Alice"), "sit relay private laps=3")
	server.Restart()
	alice, bob := server.Join("Alice", "sit"), server.Join("Bob")
	bob.Want("sit "+code+" laps=2", "has its options already")
	bob.Want("sit "+code, "Dealt <wind=on laps=3>")
	finishRelay(alice, bob)
	alice.Do("rematch")
	bob.Want("rematch", "Dealt <wind=on laps=3>, made <>")
}

func TestAChallengeNamesAndKeepsItsOptions(t *testing.T) {
	server := startRelay(t, false)
	alice, bob := server.Join("Alice"), server.Join("Bob")
	code := codeOf(t, alice, "challenge bob wind=off relay")
	bob.Want("", "slow game of Relay (wind=off).")
	bob.Want("matches", "wind=off")
	alice.Want("relay options laps=2", "at a live table")
	bob.Want("sit "+code, "Dealt <wind=off laps=1>")
	finishRelay(bob, alice)
	bob.Do("stand")
	alice.Do("rematch")
	bob.Want("", "rematch of Relay (wind=off).")
	bob.Want("sit "+code, "Dealt <wind=off laps=1>, made <>")
}

func TestATableChoosesBetweenGames(t *testing.T) {
	server := startRelay(t, true)
	alice, bob := server.Join("Alice", "sit relay"), server.Join("Bob", "sit relay")
	alice.Want("relay options", "wind=on|off A wind blows", "relay options wind=off")
	alice.Want("relay options laps=2", "Options: wind=on laps=2.")
	bob.Want("relay options wind=off", "Alice chooses laps=2", "Options: wind=off laps=2.")
	alice.Do()
	bob.Do("relay options wind=off")
	lacks(t, alice.Do(), "chooses")
	lacks(t, server.Join("Eve", "watch relay").Do("relay options wind=on"), "chooses")
	alice.Want("relay start", "Dealt <wind=off laps=2>")
	alice.Want("relay options wind=on", "has to end first")
	finishRelay(alice, bob)
	alice.Do("relay options wind=on")
	alice.Want("relay start", "Dealt <wind=on laps=2>")
}

func TestOptionsAreButtons(t *testing.T) {
	_, host, guest := startWithGuest(t, minigames.Module(relayWithOptions(true)))
	s, _ := openScreen(host, guest)
	has(t, s.send("sit relay", ""), "A wind blows", "[relay options wind=off]", "[relay options laps=3]")
	has(t, s.send("relay options wind=off", s.position), "[relay options wind=on]")
	s.send("relay bot", s.position)
	has(t, s.send("relay start", s.position), "Dealt <wind=off laps=1>")
}

func TestANewVersionMayDropAnOption(t *testing.T) {
	var shelf rules.Shelf
	server := mudtest.Start(t, shelved(&shelf))
	g := relayWithOptions(false)
	putGame(t, shelf, g)
	alice, bob := server.Join("Alice", "sit relay wind=off laps=2"), server.Join("Bob", "sit relay")
	carol := server.Join("Carol", "sit relay wind=off laps=3")
	g.Options = g.Options[1:]
	putGame(t, shelf, g)
	alice.Want("relay board", "Dealt <wind=off laps=2>")
	finishRelay(alice, bob)
	alice.Do("rematch")
	bob.Do()
	lacks(t, bob.Want("rematch", "Dealt <laps=2>"), "wind")
	lacks(t, carol.Do("tables"), "wind")
	lacks(t, server.Join("Dave").Want("sit relay laps=3", "Dealt <laps=3>", "Carol's turn"), "wind")
}
