package gametest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
)

// A renamed is a coin whose verb has another name.
type renamed struct {
	coin
	verb string
}

func (g renamed) Info() game.Info {
	info := g.coin.Info()
	info.Verbs[0].Name = g.verb
	return info
}

// A listener is a test whose log is kept. It fails as the test does.
type listener struct {
	testing.TB
	logged string
}

func (l *listener) Log(args ...any) { l.logged += fmt.Sprintln(args...) }

func TestAVerbThatIsACommandIsWarnedOf(t *testing.T) {
	taken := []string{"say", "n", "help", "set", "challenge", "decline", "matches", "rematch", "ban", "coin"}
	for _, verb := range append([]string{"call", "drop", "get", "give", "hint", "sa"}, taken...) {
		l := &listener{TB: t}
		gametest.Check(l, renamed{coin{example: "heads"}, verb})
		if warned := strings.Contains(l.logged, `must type "coin `+verb+`"`); warned != slices.Contains(taken, verb) {
			t.Errorf("the verb %s gave %q", verb, l.logged)
		}
	}
}
