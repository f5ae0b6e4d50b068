package minigames_test

import (
	"cmp"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// startWithCard is startToy, with a command "tap" that says what a tap on the card would type.
func startWithCard(t *testing.T) (*mudtest.Server, *mudtest.Client) {
	tap := mud.Module{Name: "tap", Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "tap", Summary: "Tap the card", Run: func(s *mud.Session, _ string) error {
			card := h.Cards()[0]
			command, err := card.Continue(s.Player().Thing)
			s.Send(text.Linef("<%s>", cmp.Or(command, card.Command)))
			return err
		}})
		return nil
	}}
	server := mudtest.Start(t, newToy(t).module(), tap)
	return server, server.Join("Alice")
}

func TestADailyMerelyOpenedIsNotPlayed(t *testing.T) {
	server, alice := startToy(t)
	alice.Do("toy start", "toy do bad", "toy peek", "toy start")
	alice.Want("games", "Today: waiting")
	server.Restart()
	alice, told := arrive(server, "Alice")
	has(t, told, "Waiting today: toy start")
	lacks(t, told, "Under way")
	server.SetTime(january(16, 12, 0))
	lacks(t, alice.Want("toy start", "Toy 2027-01-16"), "put away", "resume")
	alice.Want("toy resume yesterday", "no such game")
	wantStats(alice, 0, 0, 0, 0)
}

func TestWhatBeginsADaily(t *testing.T) {
	for _, first := range []string{"toy do a", "toy note a", "toy hint"} {
		t.Run(first, func(t *testing.T) {
			server, alice := startToy(t)
			alice.Do("toy start", first)
			alice.Want("games", "Today: under way")
			server.SetTime(january(16, 12, 0))
			alice.Want("toy start", "2027-01-15 is put away")
			lacks(t, alice.Do("toy start"), "put away")
			wantStats(alice, 1, 0, 0, 0)
		})
	}
}

func TestADailyOpenedBeforeMidnightCanBeBegunAfterIt(t *testing.T) {
	for name, commands := range map[string][]string{
		"yesterday first": {"toy resume yesterday", "toy do win", "toy start", "toy do win"},
		"today first":     {"toy do win", "toy resume yesterday", "toy do win"},
		"by turns":        {"toy resume yesterday", "toy do a", "toy start", "toy do win", "toy resume yesterday", "toy do win"},
	} {
		t.Run(name, func(t *testing.T) {
			server, alice := startToy(t)
			winDaily(alice, 1)
			server.SetTime(january(16, 23, 55))
			alice.Do("toy start")
			server.SetTime(january(17, 0, 5))
			alice.Want("toy start", "toy resume yesterday")
			wantStats(alice, 1, 1, 1, 1)
			lacks(t, alice.Do(commands...), "unranked")
			alice.Want("games", "Today: won")
			server.SetTime(january(18, 12, 0))
			lacks(t, alice.Do("toy start"), "put away")
			wantStats(alice, 3, 3, 3, 3)
		})
	}
}

func TestTheCardLeadsToADailyThatStillCounts(t *testing.T) {
	server, alice := startWithCard(t)
	winDaily(alice, 1)
	alice.Do("toy level 1", "toy do l", "toy practice", "toy do p")
	alice.Want("tap", "<toy resume practice>")

	server.SetTime(january(16, 12, 0))
	alice.Want("tap", "<toy start>")
	alice.Do("toy start", "toy do a", "toy level 1")
	alice.Want("tap", "<toy start>")

	server.SetTime(january(17, 0, 5))
	alice.Want("tap", "<toy resume yesterday>")
	alice.Do("toy start")
	alice.Want("tap", "<toy start>")
	alice.Do("toy do win", "toy level 1")
	alice.Want("tap", "<toy resume yesterday>")
	server.SetTime(january(17, 1, 0))
	alice.Want("tap", "<toy level 1>")
}
