package liars

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func has(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Fatalf("want %q in:\n%s", want, got)
		}
	}
}

// finish has each client call when it can and open when it must, until all have
// a result. It returns what each saw.
func finish(t *testing.T, clients ...*mudtest.Client) []string {
	t.Helper()
	seen := make([]string, len(clients))
	for range 2 * usualDice * mostSeats {
		done := true
		for i, c := range clients {
			seen[i] += c.Do()
			if !strings.Contains(seen[i], "Result: ") {
				seen[i], done = seen[i]+c.Do("liars call")+c.Do("liars bid 1 2"), false
			}
		}
		if done {
			return seen
		}
	}
	t.Fatalf("the game does not end:\n%s", seen[0])
	return nil
}

// threePeople starts a game in which Ann is to open.
func threePeople(t *testing.T) (server *mudtest.Server, ann, bob, cyd *mudtest.Client) {
	server = mudtest.Start(t, modules()...)
	ann, bob, cyd = server.Join("Ann", "sit liars"), server.Join("Bob", "sit liars"), server.Join("Cyd", "sit liars")
	ann.Want("liars start", "It is your turn.")
	bob.Do()
	cyd.Do()
	return server, ann, bob, cyd
}

func TestOnePersonPlaysToAResult(t *testing.T) {
	ann := mudtest.Start(t, behaviors.Module(), minigames.Module(New())).Join("Ann", "east", "sit liars", "liars bot")
	ann.Want("liars start", "It is your turn.")
	seen := finish(t, ann)[0]
	if !regexp.MustCompile(`(?m)^Result: (won with \d di(c)?e left|lost in round \d)$`).MatchString(seen) {
		t.Errorf("no result line in:\n%s", seen)
	}
	ann.Want("liars stats", "Against people: 0 wins in 0 games", "in 1 game")
}

func TestAWatcherSeesNoDiceUntilTheCall(t *testing.T) {
	server, ann, bob, cyd := threePeople(t)
	eve := server.Join("Eve")
	seen := eve.Do("watch liars")
	ann.Do("liars bid 2 3")
	seen += eve.Do() + eve.Do("liars board")
	has(t, seen, "Ann [?][?][?][?][?] 2x3")
	if regexp.MustCompile(`\[\d]`).MatchString(seen) {
		t.Errorf("a watcher saw a die:\n%s", seen)
	}
	bob.Do("liars call")
	has(t, eve.Do(), "Bob calls Ann a liar!", "[3]")
	results := strings.Join(finish(t, ann, bob, cyd), "")
	if strings.Count(results, "Result: won") != 1 || strings.Count(results, "Result: lost") != 2 {
		t.Errorf("want one winner and two losers:\n%s", results)
	}
}

func TestAMoveAsTheTimerFires(t *testing.T) {
	for range 5 {
		server, ann, bob, _ := threePeople(t)
		ann.Send("liars bid 2 3")
		server.SetTime(server.Now().Add(turnLimit))
		mine, theirs := ann.Do(), bob.Do()
		// Either the move or the clock came first. If the move did, Bob's time may have begun before the jump.
		moved, late := strings.Contains(theirs, "Ann bids two 3s."), strings.Contains(theirs, "Ann runs out of time.")
		if moved == late || moved != strings.Contains(mine, "You bid two 3s.") {
			t.Fatalf("Ann saw:\n%s\nBob saw:\n%s", mine, theirs)
		}
		server.Stop()
	}
}

func TestARestartEatsNobodysTime(t *testing.T) {
	server, ann, _, _ := threePeople(t)
	before := regexp.MustCompile(`Ann \S+`).FindString(ann.Do("liars board"))
	server.SetTime(server.Now().Add(turnLimit - time.Second))
	server.Stop()
	server.SetTime(server.Now().Add(time.Hour))
	server.Restart()
	ann = server.Join("Ann")
	ann.Want("liars board", before, "It is your turn.", "90 seconds left")
	server.SetTime(server.Now().Add(turnLimit))
	has(t, ann.Do(), "You run out of time.", "You bid one 2.")
}

func TestADroppedLinkKeepsItsSeatForAWhile(t *testing.T) {
	server, ann, bob, cyd := threePeople(t)
	ann.Close()
	bob.Expect("is kept")
	ann = server.Join("Ann")
	ann.Want("liars bid 2 3", "You bid two 3s.")

	bob.Close()
	ann.Expect("is kept")
	server.SetTime(server.Now().Add(time.Hour))
	has(t, ann.Do(), "A bot takes over Bob's seat.")
	finish(t, ann, cyd)
}

func TestABotTakesTheSeatOfSomeoneGoneForGood(t *testing.T) {
	for name, remove := range map[string]func(*testing.T, *mudtest.Server, *mudtest.Client){
		"standing up": func(_ *testing.T, _ *mudtest.Server, ann *mudtest.Client) { ann.Do("stand") },
		"a deleted account": func(_ *testing.T, _ *mudtest.Server, ann *mudtest.Client) {
			ann.Send("deleteaccount", mudtest.Password)
			ann.Closed()
		},
		"a ban": func(t *testing.T, server *mudtest.Server, ann *mudtest.Client) {
			admin := server.Join("Root")
			if err := server.MUD().SetAdmin("root", true); err != nil {
				t.Fatal(err)
			}
			admin.Do("ban Ann")
			ann.Closed()
		},
	} {
		t.Run(name, func(t *testing.T) {
			server, ann, bob, cyd := threePeople(t)
			remove(t, server, ann)
			bob.Expect("A bot takes over Ann's seat.")
			has(t, bob.Do(), "Ann bids", "It is your turn.")
			finish(t, bob, cyd)
			bob.Want("liars start", "Round 1: 10 dice")
		})
	}
}
