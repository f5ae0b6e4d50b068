//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAKillInMidRoundLosesNoBidAndShowsNoDice(t *testing.T) {
	site := newSite(t)
	server := site.serve()
	ann, bob := server.join("Ann"), server.join("Bob")
	ann.doAll("east", "sit liars")
	bob.doAll("east", "sit liars", "liars bot")
	hand := find(t, ann.do("liars start"), `(Ann +(?:\[\d\]){5})`)
	has(t, ann.do("liars bid 2 3"), "You bid two 3s.")
	server.signal(syscall.SIGKILL)

	server = site.serve()
	ann, bob = server.join("Ann"), server.join("Bob")
	has(t, ann.do("liars board"), hand+"  2x3", "It is Bob's turn.")
	has(t, bob.do("liars board"), "Ann  [?][?][?][?][?]  2x3", "90 seconds left")
	has(t, bob.do("liars call"), "You call Ann a liar!")
}

func TestAKillInMidVoteKeepsEachBallotAndItsSecret(t *testing.T) {
	site := newSite(t)
	server := site.serve()
	ann, bob := server.join("Ann"), server.join("Bob")
	ann.doAll("sit werewolf")
	bob.doAll("sit werewolf", "werewolf bot 3", "werewolf start")
	for _, command := range []string{"werewolf sleep", "werewolf ready"} {
		ann.do(command)
		bob.do(command)
	}
	has(t, ann.do("werewolf vote Bob"), "You vote against Bob.")
	server.signal(syscall.SIGKILL)

	server = site.serve()
	ann = server.join("Ann")
	has(t, ann.do("werewolf vote Bot1"), "Waiting for Bob.")
	bob, err := server.dial()
	must(t, err)
	_, err = bob.Write([]byte("Bob\r\n" + password + "\r\n"))
	must(t, err)
	seen := bob.do("werewolf board") // with all that the login showed
	has(t, seen, "Day 1, the vote.", "It is your turn.")
	lacks(t, seen, "against")
	if voters := find(t, bob.do("werewolf abstain"), `against Bob \((.*)\)`); !strings.Contains(voters, "Ann") {
		t.Errorf("Ann's vote is lost: those against Bob are %s", voters)
	}
	lacks(t, server.log.String(), "seer", "doctor", "villager")
}

// buildGame builds the game in a folder of this checkout into a file of a new folder, games.
func (s site) buildGame(folder, file string) {
	s.t.Helper()
	source, err := filepath.Abs(folder)
	must(s.t, err)
	must(s.t, os.Mkdir(s.path("games"), 0o700))
	s.env = os.Environ()
	s.ok("game", "build", source, "-o", "games/"+file)
}

func TestAPartyGamePlaysFromAFile(t *testing.T) {
	site := newSite(t)
	site.buildGame("../../minigames/gametest/internal/lowball", "lowball.wasm")

	server := site.serve("--games", "games")
	ann, bob := server.join("Ann"), server.join("Bob")
	eventually(t, "the game is loaded", func() bool { return strings.Contains(ann.do("games"), "Lowball") })
	ann.do("sit lowball")
	bob.doAll("sit lowball", "lowball bot", "lowball start")
	has(t, ann.do("lowball pick 7"), "That is not a legal move.", "(or 2, 3, 4, 5, 6)")
	var seen string
	for _, n := range []string{"2", "3", "4", "5", "6"} {
		ann.do("lowball pick " + n)
		lacks(t, bob.do("lowball board"), "pick "+n, n+": Ann")
		seen = bob.do("lowball pick 1")
		has(t, seen, n+": Ann")
	}
	has(t, seen, "Result: ")
}

func TestAKillLosesNoChallengeMoveOrResult(t *testing.T) {
	site := newSite(t)
	server := site.serve()
	server.join("Bob")
	// Each command is answered, and is followed at once by a kill.
	do := func(name, command string) string {
		reply := server.join(name).do(command)
		server.signal(syscall.SIGKILL)
		server = site.serve()
		return reply
	}
	code := find(t, do("Ann", "challenge bob liars"), `Code: (\w+)`)
	has(t, do("Bob", "sit "+code), "It is your turn.")
	has(t, do("Bob", "liars bid 2 3"), "You bid two 3s.")
	has(t, do("Ann", "sit "+code), "2x3", "It is your turn.")
	has(t, do("Ann", "liars giveup"), "Result: lost")
	has(t, do("Bob", "matches\r\nliars stats"), "Liar's Dice with Ann: won", "1 win in 1 game")
}

func TestAFileHasLegalMovesAndOptions(t *testing.T) {
	site := newSite(t)
	site.buildGame("../../minigames/testdata/relay", "relay.wasm")
	site.ok("game", "check", "games/relay.wasm")

	ann := site.serve("--games", "games").join("Ann")
	eventually(t, "the game is loaded", func() bool { return strings.Contains(ann.do("games"), "Relay") })
	ann.doAll("sit relay laps=2", "relay bot")
	has(t, ann.do("relay start"), "Dealt <wind=on laps=2>", "Type relay step A1 B2 (or C3).")
	has(t, ann.do("step z9"), "That is not a legal move.")
	find(t, ann.do("step a1,b2"), `made <A1 B2 and (A1 B2|C3|Hi)>`)
	has(t, ann.do("shout anything"), "anything", "Result: won")
}
