//go:build unix

package main

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// playedSite has a stopped server's file, with a stored secret and a finished daily.
func playedSite(t *testing.T) *site {
	s := newSite(t)
	v := s.start("--clock", "2027-01-15T12:00:00Z")
	v.join("Alice").doAll("whatevle start", "whatevle giveup")
	v.join("Bob").do("set width 77")
	v.stop()
	return s
}

func (s *site) spoil(old, spoilt string) {
	s.t.Helper()
	content := s.read("parlor.db")
	if !strings.Contains(content, old) {
		s.t.Fatalf("the database has no %q", old)
	}
	s.write("parlor.db", strings.ReplaceAll(content, old, spoilt))
}

// repairInPlace returns the report, and leaves the new file in the old one's place.
func (s *site) repairInPlace() string {
	s.t.Helper()
	before := s.read("parlor.db")
	report := s.ok("repair", "new.db")
	if s.read("parlor.db") != before {
		s.t.Error("repair changed the original")
	}
	must(s.t, os.Rename(s.path("new.db"), s.path("parlor.db")))
	s.ok("check")
	return report
}

func TestAFlippedNameIsFoundWithheldAndMended(t *testing.T) {
	t.Parallel()
	s := playedSite(t)
	s.spoil("alice", "alicd")
	s.fails(`mud.account "alicd" is damaged`, "check")

	v := s.serve()
	stranger, err := v.dial()
	must(t, err)
	_, _ = stranger.Write([]byte("Alice\r\n"))
	must(t, stranger.Conn.(interface{ CloseWrite() error }).CloseWrite())
	lacks(t, stranger.rest(), "New password")
	v.join("Carol")
	s.fails(`mud.account "alicd" is damaged`, "check")
	v.stop()

	has(t, s.repairInPlace(), `"alicd" is "alice" again`)
	has(t, s.serve().join("Alice").do("whatevle stats"), "Played: 1")
}

func TestANameThatChangedInFormat1IsFound(t *testing.T) {
	t.Parallel()
	s := siteWith(t, format1)
	s.spoil("scout", "scouu")
	s.fails("it is the account of Scout", "check")
	s.serve().stop()
	s.fails("it is the account of Scout", "check")
	s.repairInPlace()
	has(t, s.serve().join("Scout").do("whatevle stats"), "Played: 1")
}

func TestRepairRestoresSignUpsAndSaysWhatIsLost(t *testing.T) {
	t.Parallel()
	s := playedSite(t)
	secret := find(t, s.ok("export"), `"seeds","version":1,"value":"(\w+)"`)
	s.spoil(secret, strings.ToLower(secret))
	content := s.read("parlor.db")
	s.spoil(content[strings.LastIndex(content, "players"):][:len("players")+4], "players\x00\x00\x00\x00")
	has(t, s.repairInPlace(), `lost: mud.counter "players"`, `lost: mud.secret "seeds"`, "the secret is lost", "counter is set to 2")

	v := s.serve()
	v.join("Carol")
	has(t, v.join("Bob").do("set"), "width 77")
	has(t, s.ok("export"), `"thing":"player/3","name":"Carol"`)
}

func TestATornHeaderHasAWayThrough(t *testing.T) {
	t.Parallel()
	s := playedSite(t)
	s.write("parlor.db", strings.Repeat("\x00", 512)+s.read("parlor.db")[512:])
	s.fails("the last commit", "serve")
	export, complaint, _ := s.run("", "export")
	has(t, export+complaint, `"name":"Alice"`, "may be lost")
	has(t, s.repairInPlace(), "the last commit")
	has(t, s.serve().join("Alice").do("whatevle stats"), "Played: 1")
}

func TestAPageOfEndlessLengthHurtsNoRunningServer(t *testing.T) {
	t.Parallel()
	s := playedSite(t)
	s.store("test.padding", "x", `"marker`+strings.Repeat("x", 2000)+`"`)
	content, page := []byte(s.read("parlor.db")), os.Getpagesize()
	content[strings.Index(string(content), "marker")/page*page+15] ^= 0x40
	s.write("parlor.db", string(content))

	alice := s.serve().join("Alice")
	s.fails("has a wrong length", "check")
	s.fails("copy.db.damaged", "backup", "copy.db")
	has(t, alice.do("set width 61"), "61")
	has(t, s.ok("repair", "new.db"), "has a wrong length", "The server is running")
	has(t, s.ok("export", "--db", "new.db"), "marker", `"width":61`)
}

func TestRepairReplacesNothing(t *testing.T) {
	s := newSite(t)
	s.pad(10)
	s.fails("repair replaces nothing", "repair", "parlor.db")
	s.fails("no such file", "repair", "absent/new.db")
	s.withFileLimit(4096).fails("new.db was not written", "repair", "new.db")
	s.holdsOnly("parlor.db")
}

func TestARealFileIsRepairedWhicheverBitFlips(t *testing.T) {
	t.Parallel()
	random, page := rand.New(rand.NewPCG(1, 1)), os.Getpagesize()
	for _, pinned := range []string{format1, format2} {
		s := siteWith(t, pinned)
		good := s.read("parlor.db")
		for range 8 {
			content, at := []byte(good), page*random.IntN(len(good)/page)+random.IntN([]int{16, 128, page}[random.IntN(3)])
			content[at] ^= 1 << random.IntN(8)
			t.Logf("%s, byte %d", pinned, at)
			s.write("parlor.db", string(content))
			s.repairInPlace()
			has(t, s.feed("look", "play"), "Exits:")
		}
	}
}

func TestWorldExportGivesAWorldFile(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	stock, note, _ := s.run("", "world", "export")
	has(t, stock+note, "[rooms.", "nothing built")
	s.holdsOnly()
	v := s.serve()
	ada := v.join("Ada")
	s.ok("admin", "grant", "Ada")
	ada.do("dig northwest The Orangery")
	live := s.ok("world", "export")
	v.stop()
	before := s.read("parlor.db")
	if offline := s.ok("world", "export"); offline != live || s.read("parlor.db") != before {
		t.Errorf("the file was changed, or offline it gives:\n%s\nand live:\n%s", offline, live)
	}
	s.write("world.toml", live)
	has(t, s.feed("northwest", "play", "--db", "other.db", "--world", "world.toml"), "The Orangery")
	s.fails("usage: parlor world export", "world", "import")
}
