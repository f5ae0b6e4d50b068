package minimystery_test

import (
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

func bothGames() mudtest.Config {
	return mudtest.Config{Modules: []mud.Module{minimystery.Module(), minimystery.Whodunit()}}
}

func TestAWeekOfDifferentCasesIsWonByFollowingHints(t *testing.T) {
	server := mudtest.StartWith(t, bothGames())
	c := server.Join("Alice", "set width 500")
	seen := map[string]bool{}
	for day := range 7 {
		server.SetTime(time.Date(2027, 1, 18+day, 12, 0, 0, 0, time.UTC))
		reply := c.Do("whodunit start")
		name, _, _ := strings.Cut(field(reply, "The "), ".")
		if name == "" || seen[name] {
			t.Fatalf("no new case in:\n%s", reply)
		}
		seen[name] = true
		for move := 0; move < 12 && field(reply, "Result: ") == ""; move++ {
			c.Do("whodunit hint", "whodunit hint")
			reply = c.Do(field(c.Do("whodunit hint"), "Try: "))
		}
		if !strings.HasPrefix(field(reply, "Result: "), "won") {
			t.Errorf("The %s ended:\n%s", name, reply)
		}
	}
	c.Want("whodunit stats", "Played: 7")
	c.Want("mystery stats", "Played: 0")
}

func TestTheTwoGamesShareSavedPrograms(t *testing.T) {
	c := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{minimystery.Whodunit()}}).Join("Alice")
	c.Want("mystery save peek post flare", "mystery submit SEAT peek")
	c.Want("whodunit save strike detonate", "whodunit submit SEAT strike")
	c.Want("whodunit test NNNNNM 1 peek", "Log: flare")
	c.Want("mystery programs", "peek", "strike")
}

func TestMiniMysteryAloneLeavesTheNameWhodunitFree(t *testing.T) {
	own := mud.Module{Name: "whodunit", Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "whodunit", Run: func(*mud.Session, string) error { return text.Refusef("The butler.") }})
		return nil
	}}
	mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{minimystery.Module(), own}}).Join("Alice").Want("whodunit", "The butler.")
}

func TestAListOfSeatsIsNotedInBothGames(t *testing.T) {
	c := mudtest.StartWith(t, bothGames()).Join("Alice")
	for _, game := range []string{"mystery", "whodunit"} {
		c.Do(game + " start")
		c.Want(game+" note 3, 5 suspect", "Noted for seats 3 and 5.")
	}
}

func TestToolsKnowTheOpenVillage(t *testing.T) {
	c := mudtest.StartWith(t, bothGames()).Join("Alice", "set width 500")
	const program = " check set 14 visit post flare"
	c.Want("mystery"+program, "in a village of 12")
	c.Want("whodunit"+program, "No slips")
	c.Do("mystery level 24")
	c.Want("mystery"+program, "No slips")
	c.Want("mystery check set 15 visit post flare", "in a village of 14")
	c.Do("whodunit level 8")
	c.Want("whodunit"+program, "in a village of 10")
	c.Want("whodunit test NNNNNM 1 repeat { incr }", "7-step fuse", "ran out after 7 steps")
}

func TestAThirdHintCanBePastedFromAnyScreen(t *testing.T) {
	c := mudtest.StartWith(t, bothGames()).Join("Alice", "set width 40", "whodunit level 6", "whodunit hint", "whodunit hint")
	if try := field(c.Do("whodunit hint"), "Try: "); len(try) < 80 {
		t.Errorf("%q is too short to have needed wrapping", try)
	} else {
		c.Want(try, "Fate: ")
	}
}

func TestWhodunitsTranscripts(t *testing.T) {
	mudtest.Transcripts(t, bothGames(), "testdata/whodunit",
		"whodunit start", "whodunit scan 3-5 detonate 7", "whodunit hint", "whodunit hint",
		"whodunit hint", "whodunit briefing", "whodunit giveup", "whodunit review", "whodunit replay 2", "whodunit replay next",
		"whodunit level 6", "whodunit hint", "whodunit hint", "whodunit hint",
		"whodunit trace GPKNBMND 1 set 2 visit if dead { incr visit detonate }", "whodunit rules")
}

func TestBlastIsUnderstood(t *testing.T) {
	c := mudtest.StartWith(t, bothGames()).Join("Alice", "set width 500")
	for _, game := range []string{"mystery", "whodunit"} {
		c.Do(game + " start")
		c.Want("blast 3", "Nothing was sent", game+" scan SEAT detonate 3")
		c.Want(game+" blast everyone", game+" scan SEAT detonate TARGET")
		c.Want("detonate 3", "scan SEAT detonate 3")
		c.Want("scan 2 blast 5", "set 5 detonate", "Fate: ")
	}
}
