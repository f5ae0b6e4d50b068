package flow

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func modules() []mud.Module { return []mud.Module{behaviors.Module(), minigames.Module(New())} }

func TestTranscripts(t *testing.T) {
	mudtest.Transcripts(t, mudtest.Config{Modules: modules()}, "testdata/play",
		"flow rules", "flow level 15", "flow run", "flow close AB AG", "flow close AB", "flow hint", "flow run",
		"flow undo", "flow hint", "flow hint", "flow hint", "flow run", "flow replay 2", "flow share")
}

func TestTiedAnswersUnlockAfterAPerfectRun(t *testing.T) {
	p := deal(t, game.Deal{Level: 10})
	cuts := p.MinCuts()
	mine, other := p.Names(cuts[0]), p.Names(cuts[1] &^ cuts[0])[0]

	server := mudtest.Start(t, modules()...)
	alice := server.Join("Alice", "set screenreader on", "flow level 10", "flow close "+strings.Join(mine, " "))
	if reply := alice.Do("flow solutions"); strings.Contains(reply, "Closed:") {
		t.Errorf("a solution was shown before the run:\n%s", reply)
	}
	server.Restart()
	alice = server.Join("Alice")
	alice.Want("flow run", "Result: won", "perfect")
	alice.Want("flow solutions", "Closed:", other)
}
