//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/parlor-mud/parlor/persist"
)

const format3 = "testdata/format3.parlor"

func (c *client) code(command string) string {
	c.t.Helper()
	return find(c.t, c.do(command), `Code: (\w+)`)
}

// recordFormat3 is how the file was made. It runs only if the file is missing.
func recordFormat3(t *testing.T) {
	s := newSite(t)
	v := s.start("--trusted", "127.0.0.1", "--clock", "2027-01-15T12:00:00Z")
	ann, ben, cyd, dee := v.join("Ann"), v.join("Ben"), v.join("Cyd"), v.join("Dee")
	ben.doAll("sit "+ann.code("challenge ben liars"), "liars bid 2 3")
	ann.do("liars giveup")
	ann.do("rematch")
	ben.do("rematch")
	ann.doAll("liars bid 3 4", "say beat that")
	cyd.do("challenge ann nim")
	dee.do("sit " + cyd.code("sit mystery private"))
	cyd.do("mystery note 3 suspect")
	ben.doAll("whatevle start", "mathevle start", "mathevle guess 48-32=16")
	s.ok("admin", "grant", "Ann")
	cyd.do("whatevle start\r\nwhatevle giveup")
	dee.doAll("whatevle start", "whatevle guess "+cyd.answer("whatevle"), "whatevle boast",
		"describe me Fond of cats.", "follow Ann", "chat Tea?")
	v.join("Eve").do("chat Not for me.")
	ann.doAll("admit 3", "members reset Ben", "members rename Eve Evelyn", "strike Cyd whatevle", "forgive yesterday")
	s.ok("backup", "made")
	must(t, os.WriteFile(format3, []byte(s.read("made")), 0o644))
}

func TestFormat3OpensAndPlaysOn(t *testing.T) {
	if _, err := os.Stat(format3); errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE_GOLDEN") != "" {
		recordFormat3(t)
	}
	t.Parallel()
	for _, db := range []string{"parlor.db", "repaired.db"} { // a repair builds the indexes again
		s := siteWith(t, format3)
		s.ok("repair", "repaired.db")
		v := s.start("--db", db, "--trusted", "127.0.0.1", "--clock", "2027-02-15T12:00:00Z")
		ann, ben := v.join("Ann"), v.join("Ben")
		listed := ben.do("matches")
		has(t, listed, "Your turn", "days left)", "Liar's Dice with Ann: won (15 Jan)")
		has(t, ben.do(find(t, listed, `(watch \S+)`)), "2x3", "Result: won")
		has(t, ben.do(find(t, listed, `(sit \w+)`)), "3x4", `Ann says, "beat that"`)
		has(t, ben.do("liars call"), "You call Ann a liar!")
		has(t, ann.do(find(t, ann.do("matches"), `(sit \w+) +Nim: a challenge from Cyd`)), "It is your turn.")
		has(t, v.join("Dee").do("mystery board"), "at a table", "sus")
		lacks(t, v.log.String(), "level=ERROR")
	}
}

func TestFormat3KeepsTheClub(t *testing.T) {
	t.Parallel()
	v := siteWith(t, format3).start("--trusted", "127.0.0.1", "--clock", "2027-01-15T18:00:00Z")
	ann := v.join("Ann")
	has(t, ann.do("today"), "Dee boasts of Whatevle: won in 1 guess", "Dee leads")
	has(t, ann.do("recent"), "Dee: Tea?", "Evelyn: Not for me.")
	has(t, ann.do("finger Dee"), "Fond of cats.")
	has(t, ann.do("admit list"), "3 people")
	lacks(t, ann.do("whatevle top"), "Cyd")
	has(t, v.join("Dee").do("follow"), "Ann")
}

// The tables of format 2 get their codes at the first start, which may be cut short.
func TestAKillDuringTheConversionLosesNoTable(t *testing.T) {
	t.Parallel()
	s := siteWith(t, format2)
	db, err := persist.Open(s.path("parlor.db")) // which leaves the number changed, and no table moved
	must(t, err)
	must(t, db.Close())
	for range 2 {
		v := s.start("--trusted", "127.0.0.1", "--clock", "2027-01-15T12:05:00Z")
		has(t, v.join("Ben").do("liars board"), "2x3", "It is your turn.")
		v.signal(syscall.SIGKILL)
	}
	lacks(t, s.ok("export"), `"liars.table"`, "table/open")
}
