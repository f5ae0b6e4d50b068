package pinning

import (
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func parlor() []mud.Module { return []mud.Module{behaviors.Module(), minigames.Module(New())} }

func TestTranscripts(t *testing.T) {
	mudtest.Transcripts(t, mudtest.Config{Modules: parlor()}, "testdata/play",
		"pinning rules", "pinning level 8", "pinning pull", "pinning pin a z", "pinning hint", "pinning pin a c", "pinning pull",
		"pinning replay 4", "pinning undo", "pinning hint", "pinning hint", "pinning hint", "pinning pull", "pinning share")
}

func TestOtherAnswersUnlockAfterAPerfectPull(t *testing.T) {
	m, _ := play(t, deal(t, game.Deal{Level: 10}), "")
	answers := m.Ideal().Least()
	server := mudtest.Start(t, parlor()...)
	server.Join("Alice", "set screenreader on", "pinning level 10", "pinning pin "+toggle(answers[0]).Args)
	server.Restart()
	alice := server.Join("Alice")
	alice.Want("pinning pull", "It holds!", "Result: won", "perfect")
	alice.Want("pinning solutions", "Pinned: "+list(answers[1]))
}

func TestATableSharesOneRope(t *testing.T) {
	server := mudtest.Start(t, parlor()...)
	alice, bob := server.Join("Alice"), server.Join("Bob")
	alice.Do("sit pinning")
	bob.Do("sit pinning")
	alice.Do("pinning level 1")
	alice.Want("pinning pin A B", "2 pins")
	bob.Want("pinning pin D", "3 pins, in A, B and D")
	alice.Want("pinning pull", "It holds!", "Result: won")
}

func TestThePulledRopeIsExplainedAtAnyWidth(t *testing.T) {
	server := mudtest.Start(t, parlor()...)
	wide := server.Join("Alice", "set width 80", "pinning level 1", "pin a b")
	wide.Want("pull", "As it lay: Pulled tight:", "+ crossing (A) pinned", "X crossing A pin")
	narrow := server.Join("Bob", "set width 40", "pinning level 1", "pin a b")
	narrow.Want("pull", "+ crossing (A) pinned", "To see it tighten: pinning replay")
}

func TestUnpinNeverPutsAPinIn(t *testing.T) {
	alice := mudtest.Start(t, parlor()...).Join("Alice", "pinning level 1", "pin a")
	alice.Want("unpin a b", "There is no pin in B.")
	alice.Want("unpin a", "Unpinned A.", "No pins yet")
}
