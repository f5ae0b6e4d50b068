//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
)

const format1 = "testdata/format1.parlor"

// recordFormat1 is how the file was made. It runs only if the file is missing.
func recordFormat1(t *testing.T) {
	s := newSite(t)
	v := s.start("--trusted", "127.0.0.1", "--clock", "2027-01-15T12:00:00Z") // with a secret of its own making
	alice, bob, _ := v.join("Alice"), v.join("Bob"), v.join("Mallory")
	v.join("Loud").do("up")
	s.ok("admin", "grant", "Alice")
	alice.doAll("set width 100", "set contrast on", "ignore Loud", "ban Mallory spam", "ban 192.0.2.0/24 more spam", "mute Loud",
		"mystery save peek if dead { post flare }",
		"mystery level 1", "mystery submit 1 set 4 detonate", "mystery archive 2027-01-10", "mystery submit 2 peek",
		"flow level 1", "flow hint", "flow hint", "flow hint", "flow run",
		"soldiers level 1", "soldiers hint", "soldiers hint", "soldiers giveup",
		"soldiers level 2", "soldiers place c2 c3-e3", "soldiers jump c2", "soldiers jump e3-c3-c5",
		"nim level 1", "nim giveup", "whatevle practice", "whatevle giveup")
	alice.followHints("nim level 2")
	alice.followHints("mystery start")
	alice.followHints("flow start")
	scout := v.join("Scout")
	for _, game := range []string{"whatevle", "mathevle"} {
		bob.do(game + " start")
		scout.doAll(game+" start", game+" giveup")
		alice.doAll(game+" start", game+" guess "+scout.answer(game))
	}
	bob.doAll("mystery start", "mystery scan 5-6", "mystery note 3 suspect", "whatevle hard",
		"whatevle guess crane", "mathevle guess 48-32=16",
		"flow level 15", "flow close AB", "soldiers level 2", "soldiers place c2 c3-e3", "nim level 19", "nim take A 2", "east")
	alice.doAll("east", "sit nim")
	bob.do("sit nim")
	alice.doAll("nim level 3", "nim take A 1")
	s.ok("backup", "made")
	must(t, os.MkdirAll("testdata", 0o755))
	must(t, os.WriteFile(format1, []byte(s.read("made")), 0o644))
}

// siteWith returns a site whose database is a copy of a pinned one.
func siteWith(t *testing.T, pinned string) *site {
	t.Helper()
	stored, err := os.ReadFile(pinned)
	must(t, err)
	s := newSite(t)
	s.write("parlor.db", string(stored))
	return s
}

func (c *client) doAll(commands ...string) {
	c.t.Helper()
	for _, command := range commands {
		c.do(command)
	}
}

// followHints opens a puzzle and takes the third hint until it is over.
func (c *client) followHints(open string) (last string) {
	c.t.Helper()
	game, _, _ := strings.Cut(open, " ")
	c.doAll("set width 500", open)
	for !strings.Contains(last, "Result: ") {
		c.doAll(game+" hint", game+" hint")
		last = c.do(find(c.t, c.do(game+" hint"), `Try: ([^\r]+)`))
	}
	c.do("set width 100")
	return last
}

// answer returns that of a guessing game which the client has finished.
func (c *client) answer(game string) string {
	c.t.Helper()
	return find(c.t, c.do(game+" board"), `Answer: (\S+)`)
}

func TestFormat1OpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(format1); errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE_GOLDEN") != "" {
		recordFormat1(t)
	}
	s := siteWith(t, format1)
	stored := s.read("parlor.db")
	for _, chore := range []string{"check", "export", "backup copy.db", "world export", "repair new.db"} {
		s.ok(strings.Fields(chore)...)
		if s.read("parlor.db") != stored {
			t.Fatalf("%s changed the file", chore)
		}
	}
	has(t, s.ok("export", "--db", "copy.db"), `"key":"format","version":1,"value":1}`)
	v := s.start("--trusted", "127.0.0.1", "--clock", "2027-01-15T18:00:00Z")

	mallory, err := v.dial()
	must(t, err)
	_, _ = mallory.Write([]byte("Mallory\r\n" + password + "\r\n"))
	has(t, mallory.rest(), "banned", "spam")
	has(t, v.join("Loud").do("look\r\nsay hello"), "Attic", "muted")

	alice, bob := v.join("Alice"), v.join("Bob")
	has(t, alice.do("set"), "width 100", "contrast on")
	has(t, alice.do("ignore"), "Loud")
	has(t, alice.do("bans"), "Mallory banned spam", "Loud muted", "192.0.2.0/24 banned more spam")
	has(t, alice.do("mystery show peek"), "post flare")

	has(t, alice.do("nim take B 1"), "Bob's turn")
	has(t, bob.do("nim take B 1"), "Bob plays")
	has(t, bob.do("stand"), "Bob gets up")
	has(t, alice.do("stand"), "Result: won by forfeit")

	for _, game := range []string{"mystery", "whatevle", "mathevle", "flow"} {
		has(t, alice.do(game+" start"), "Result: won")
		has(t, alice.do(game+" stats"), "Played: 1", "Won: 1", "Streak: 1")
		for _, board := range []string{"", " week", " streak"} {
			has(t, bob.do(game+" top"+board), "1. Alice")
		}
	}
	for open, result := range map[string]string{
		"mystery level 1": "won", "flow level 1": "won", "soldiers level 1": "lost", "soldiers level 2": "won",
		"nim level 1": "lost", "nim level 2": "won",
	} {
		has(t, alice.do(open), "Result: "+result)
	}
	has(t, alice.do("soldiers levels"), "best 4, perfect")
	has(t, alice.do("mystery archive 2027-01-10\r\nmystery log 1"), "if dead { post flare }")

	has(t, bob.do("mystery board"), "scan 5-6", "sus")
	has(t, bob.followHints("mystery start"), "Result: won")
	has(t, bob.do("whatevle guess "+alice.answer("whatevle")), "Result: won in 2 guesses")
	has(t, bob.do("mathevle guess "+alice.answer("mathevle")), "Result: won in 2 guesses")
	has(t, bob.do("flow close EF FJ GK\r\nflow run"), "Result: won", "perfect")
	has(t, bob.do("soldiers jump c2\r\nsoldiers jump e3-c3-c5"), "Result: won", "perfect")
	has(t, bob.followHints("nim level 19"), "Result: won in 3 moves")

	// The next day's puzzle comes from the stored secret, and the streak goes on.
	v.stop()
	alice = s.start("--trusted", "127.0.0.1", "--clock", "2027-01-16T12:00:00Z").join("Alice")
	has(t, alice.do("mathevle start\r\nmathevle guess 16/2*1=8"), "Result: won")
	has(t, alice.do("mathevle stats"), "Streak: 2")
}
