package minimystery_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// dailyVillage is what the test server's secret and date deal.
const dailyVillage = "ASNNNMMNSNNA"

func config(settings map[string]string) mudtest.Config {
	return mudtest.Config{Modules: []mud.Module{minimystery.Module()}, Settings: settings}
}

func serve(t *testing.T) *mudtest.Server { return mudtest.StartWith(t, config(nil)) }

func paste(c *mudtest.Client, command, program string) string {
	return c.Do(append(append([]string{command}, strings.Split(program, "\n")...), ".")...)
}

// field returns the rest of the line that begins with a label.
func field(reply, label string) string {
	_, rest, _ := strings.Cut("\n"+reply, "\n"+label)
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

func unfold(log string) (events []string) {
	for entry := range strings.SplitSeq(log, ", ") {
		event, times, _ := strings.Cut(entry, " x")
		n := 1
		_, _ = fmt.Sscan(times, &n) // a single entry has no count
		for ; n > 0 && event != "empty"; n-- {
			events = append(events, event)
		}
	}
	return events
}

// The first five runs are the two example programs of the game's description.
func TestEveryVectorPastedOverASocket(t *testing.T) {
	c := serve(t).Join("Alice", "set width 500")
	cases := minitest.Vectors(t)
	for _, want := range cases.Runs {
		command := fmt.Sprintf("mystery test %s %d", want.Village, want.Start)
		for _, reply := range []string{paste(c, command, want.Program), c.Do(command + " " + strings.ReplaceAll(want.Program, "\n", " "))} {
			if fmt.Sprint(unfold(field(reply, "Log: "))) != fmt.Sprint(want.Log) ||
				!strings.HasPrefix(field(reply, "Fate: "), want.Fate+" - ") || field(reply, "Village: ") != want.After {
				t.Errorf("want %+v, got:\n%s", want, reply)
			}
		}
	}
	c.Do("mystery start")
	for _, want := range cases.Errors {
		reply := paste(c, "mystery submit 1", want.Program)
		if !strings.HasPrefix(field(reply, "Error: "), fmt.Sprintf("line %d, column ", want.Line)) {
			t.Errorf("want %+v, got:\n%s", want, reply)
		}
	}
	c.Want("mystery board", "Day 1.")
}

func TestTheExampleProgramsPlayAndAreKeptAsTyped(t *testing.T) {
	c := serve(t).Join("Alice", "mystery start")
	runs := minitest.Vectors(t).Runs
	for day, example := range []string{runs[0].Program, runs[3].Program} {
		if reply := paste(c, "mystery submit 1", example); field(reply, "Fate: ") == "" || field(reply, "Night: ") == "" {
			t.Fatalf("no report in:\n%s", reply)
		}
		if reply := c.Do(fmt.Sprint("mystery log ", day+1)); !strings.Contains(reply, "  "+strings.ReplaceAll(example, "\n", "\n  ")) {
			t.Errorf("not as typed:\n%s", reply)
		}
	}
}

func TestSlipsCostNoDay(t *testing.T) {
	server := serve(t)
	c := server.Join("Alice", "mystery start")
	before := c.Do("mystery board")
	c.Want("mystery submit 1 set 3 detonat", `Error: line 1, column 7:`, `"detonate"?`)
	for _, command := range []string{
		"submit 0 incr", "submit 13 incr", "submit x incr", "submit set 3 detonate", "scan 4-13", "scan", "scan 1 detonate 13",
	} {
		c.Want("mystery "+command, "from 1 to 12")
	}
	if reply := paste(c, "mystery submit 13", "say oops"); strings.Contains(reply, "You say") {
		t.Errorf("a pasted line was run:\n%s", reply)
	}
	reply := paste(c, "mystery submit 1", strings.Repeat("incr decr\n", 2000)+"say oops")
	if !strings.Contains(reply, "limit") || strings.Contains(reply, "oops") {
		t.Errorf("an oversized paste got:\n%s", reply)
	}
	paste(c, "mystery submit 1", "")
	c.Do("mystery submit 1", "set 3 detonate", "cancel")
	c.Send("mystery submit 1", "set 3", "detonate")
	c.Close()
	if after := server.Join("Alice").Do("mystery board"); after != before {
		t.Errorf("the board was:\n%s\nand is now:\n%s", before, after)
	}
}

// win peeks, and returns the moves that win the test server's daily after a scan.
func win() []string {
	safe := strings.Index(dailyVillage, "N") + 1
	return []string{
		"mystery start",
		"mystery scan 5-6",
		fmt.Sprintf("mystery submit %d set %d detonate", safe, strings.Index(dailyVillage, "M")+1),
		fmt.Sprintf("mystery submit %d set %d detonate", safe, strings.LastIndex(dailyVillage, "M")+1),
	}
}

func TestTheSameSecretAndDateGiveTheSameGame(t *testing.T) {
	server := serve(t)
	alice, bob, carol := server.Join("Alice", "mystery start"), server.Join("Bob", "mystery start"), serve(t).Join("Carol", "mystery start")
	alice.Do()
	for _, move := range []string{"mystery scan 1-2", "mystery scan 9-12 detonate 5", "mystery again 3"} {
		if a, b, c := alice.Do(move), bob.Do(move), carol.Do(move); a != b || a != c {
			t.Fatalf("%s gave:\n%s\n%s\n%s", move, a, b, c)
		}
	}
	if got := field(server.Join("Dave", "mystery start").Do("mystery giveup"), "Village: "); got != dailyVillage {
		t.Errorf("the village is %s, want %s", got, dailyVillage)
	}
}

func TestOneBoastInThreeFormsWithNoSpoiler(t *testing.T) {
	server := serve(t)
	listeners := map[string]*mudtest.Client{
		"🟩":                                   server.Join("Colour", "set color 256", "set unicode on"),
		"# #":                                 server.Join("Plain"),
		"murderer killed and murderer killed": server.Join("Reader", "set screenreader on", "set width 200"),
	}
	alice := server.Join("Alice", win()...)
	for _, c := range listeners {
		c.Do()
	}
	alice.Do("mystery boast")
	allowed := regexp.MustCompile(`\x1b\[[0-9;]*m|2027-01-15|3 days|par \d|skill \d+`)
	for mark, c := range listeners {
		heard := c.Do()
		words := allowed.ReplaceAllString(heard, "")
		if !strings.HasPrefix(words, "Alice") || !strings.Contains(heard, mark) ||
			strings.ContainsAny(words, "0123456789") || strings.Contains(words, "Village") {
			t.Errorf("want %q and no spoiler in:\n%s", mark, heard)
		}
		if rich := strings.ContainsFunc(heard, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }); rich != (mark == "🟩") {
			t.Errorf("colour or Unicode is %t in:\n%q", rich, heard)
		}
	}
}

func TestFollowingTheScreenFinishesAGame(t *testing.T) {
	c := serve(t).Join("Alice", "set width 500")
	_, first, _ := strings.Cut(c.Want("mystery start", "mystery level 1"), "type: ")
	reply := c.Want(strings.TrimSpace(first), "Fate:", "mystery hint")
	for day := 2; day < 10 && field(reply, "Result: ") == ""; day++ {
		c.Want("mystery hint", "suspect")
		c.Do("mystery hint")
		reply = c.Do(field(c.Do("mystery hint"), "Try: "))
	}
	if result := field(reply, "Result: "); !strings.HasPrefix(result, "won") || !strings.Contains(result, "assisted") {
		t.Errorf("it ended:\n%s", reply)
	}
}

func TestSavedPrograms(t *testing.T) {
	server := mudtest.StartWith(t, config(map[string]string{"limits.saved_programs": "2"}))
	c := server.Join("Alice")
	c.Want("mystery programs", "no saved programs")
	paste(c, "mystery save Peek", "post flare\n  post flare")
	c.Want("mystery save visit incr", "cannot be an instruction")
	c.Want("mystery save bad vist", "Error: line 1")
	c.Want("mystery save copy peek", "Saved")
	c.Want("mystery save third incr", "limit is 2")
	c.Want("mystery save copy post register", "Replaced")
	server.Join("Bob").Want("mystery test NNSNMANNSAMN 1 peek", "Error: line 1")

	server.Restart()
	c = server.Join("Alice", "mystery start")
	c.Want("mystery programs", "copy post register", "peek post flare post flare")
	c.Want("mystery show PEEK", "post flare")
	c.Want("mystery test NNSNMANNSAMN 1 peek", "Log: flare x2, finished")
	c.Want("mystery check copy", "1 post register")
	c.Want("mystery submit 1 peeks", "Error: line 1", "saved program peek?")
	c.Want("mystery submit 1 peek", "Fate:")
	c.Want("mystery forget peek", "Forgot")
	c.Want("mystery forget peek", "mystery programs")
	c.Want("mystery log 1", "post flare post flare")
}

func TestTranscripts(t *testing.T) {
	moves := win()
	mudtest.Transcripts(t, config(nil), "testdata/daily", moves[0], "mystery submit 1\nset 2\nif alvie { visit }\n.", moves[1],
		"mystery note 2 suspect", "mystery note 12 saw them at dusk",
		"mystery hint", "mystery hint", "mystery hint", moves[2], "mystery log 1",
		"mystery giveup", "mystery review", "mystery replay 2", "mystery replay next", "mystery share")
	mudtest.Transcripts(t, config(nil), "testdata/learning", "mystery rules", "mystery check visit repeat { break incr }",
		"mystery trace NNSNmANNSAMN 4 set 5 visit if dead { incr post register visit }",
		"mystery level 1", "mystery submit 1 set 4 detonate")
}

func TestSavedProgramsCountTowardsTheAllowance(t *testing.T) {
	c := mudtest.StartWith(t, config(map[string]string{"limits.account": "51200"})).Join("Alice")
	program := "set 1" + strings.Repeat(" ", 4000) + "set 2"
	for i := range 12 {
		c.Want(fmt.Sprintf("mystery save big%d %s", i, program), "Saved")
	}
	c.Want("tidy", "take 47 of the 50 KiB", "47 KiB is mystery programs")
	c.Want("mystery save more "+program, "fill the 50 KiB")
	c.Want("mystery forget big0", "Forgot")
	c.Want("mystery save more "+program, "Saved")
}
