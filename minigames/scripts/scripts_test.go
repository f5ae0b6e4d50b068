package scripts_test

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/scripts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestMain(m *testing.M) {
	dropin.Sandbox()
	os.Exit(m.Run())
}

func start(t *testing.T, games string) *mudtest.Server {
	return mudtest.StartWith(t, mudtest.Config{
		Modules: []mud.Module{scripts.Module()}, Settings: map[string]string{"games": games, "limits.game_time": "2m"},
	})
}

func TestEachIsShortAndKeepsTheContract(t *testing.T) {
	for name, most := range map[string]int{"four.js": 80, "hearts.js": 150} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(name)
			if lines := bytes.Count(source, []byte("\n")); err != nil || lines > most {
				t.Errorf("it has %d lines: %v", lines, err)
			}
			if _, _, err := dropin.Check(t.Context(), name, slog.New(slog.DiscardHandler)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestFourBetweenFriends(t *testing.T) {
	server := start(t, "")
	alice, bob := server.Join("Alice", "sit four"), server.Join("Bob")
	bob.Want("sit four", "It is Alice's turn.")
	bob.Want("four drop 1", "It is Alice's turn.")
	alice.Want("four drop 8", "not a legal move. Type four drop 1 (or 2, 3, 4, 5, 6, 7).")
	for range 3 {
		alice.Want("drop 4", "It is Bob's turn.")
		bob.Want("drop 5", "Alice plays: four drop 4")
	}
	server.Restart()
	server.Join("Alice").Want("four drop 4", "Result: won")
	server.Join("Bob").Want("four stats", "Against people: 0 wins in 1 game")
}

func TestAMoveIsShownBeforeTheBotHasThought(t *testing.T) {
	alice := start(t, "").Join("Alice", "sit four")
	alice.Want("four bot", "It is your turn.")
	seen := alice.Want("four drop 4", "Bot1 plays: four drop", "It is your turn.")
	if waited := strings.Index(seen, "It is Bot1's turn."); waited < 0 || waited > strings.Index(seen, "Bot1 plays") {
		t.Errorf("the move was not shown first:\n%s", seen)
	}
}

var (
	card   = regexp.MustCompile(`\b(10|[2-9JQKA])[CDSH]\b`)
	prompt = regexp.MustCompile(`Type (hearts \w+ \w+)`)
)

func TestHeartsShowsNobodyAnothersCards(t *testing.T) {
	server := start(t, "")
	alice, bob := server.Join("Alice", "sit hearts points=25"), server.Join("Bob", "sit hearts", "hearts bot 2")
	watcher := server.Join("Watcher", "watch hearts")
	hand := card.FindAllString(alice.Want("hearts start", "Choose 3 to pass left."), 13)
	alice.Want("hearts pass "+strings.ToLower(strings.Join(hand[:3], " ")), "Waiting for Bob.")
	if seen := watcher.Do("hearts board"); card.MatchString(seen) {
		t.Fatalf("a watcher saw a card:\n%s", seen)
	}
	for _, seen := range card.FindAllString(bob.Do("hearts board"), -1) {
		if slices.Contains(hand, seen) {
			t.Fatalf("Bob saw Alice's %s", seen)
		}
	}
	server.SetTime(server.Now().Add(time.Minute))
	bob.Want("", "Bob runs out of time", "Alice passes you "+strings.Join(hand[:3], ", "))
	for range 400 {
		for _, c := range []*mudtest.Client{alice, bob} {
			seen := c.Do("hearts board")
			if strings.Contains(seen, "Result: ") {
				watcher.Want("", "takes the trick", "Scores: Alice", "won at the hearts table")
				return
			}
			if moves := prompt.FindAllStringSubmatch(seen, -1); moves != nil {
				c.Send(moves[len(moves)-1][1])
			}
		}
	}
	t.Fatal("the game does not end")
}

func TestAnOperatorsFileWins(t *testing.T) {
	games := t.TempDir()
	path := filepath.Join(games, "mine.js")
	source, err := os.ReadFile("four.js")
	if err == nil {
		err = os.WriteFile(path, bytes.Replace(source, []byte("run.length >= 4"), []byte("run.length >= 2"), 1), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	server := start(t, games)
	alice, bob := server.Join("Alice", "sit four"), server.Join("Bob", "sit four")
	twoInARow := func(first, second *mudtest.Client, want string) {
		first.Do("drop 1")
		second.Do("drop 7")
		first.Want("drop 2", want)
	}
	twoInARow(alice, bob, "Result: won")
	if err := errors.Join(os.Remove(path), server.MUD().Reload()); err != nil {
		t.Fatal(err)
	}
	alice.Do("four start")
	twoInARow(bob, alice, "It is Alice's turn.")
}

func TestABotTakesTheSeatOfAStrangerWhoHasGone(t *testing.T) {
	server := start(t, "")
	alice, bob := server.Join("Alice", "sit four"), server.Join("Bob", "east")
	alice.Close()
	bob.Expect("Alice's seat")
	bob.Want("sit four", "The game waits for them", "four bot")
	bob.Want("four bot", "Alice is not here, and makes way", "Bob v Bot")
}
