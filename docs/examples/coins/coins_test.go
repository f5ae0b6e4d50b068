package coins

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestOverTelnet(t *testing.T) {
	alice := mudtest.Start(t, minigames.Module(New())).Join("Alice")
	alice.Want("coins level 1", "One of 3 coins")
	alice.Want("coins weigh 1 1 v 4", "from 1 to 3")
	alice.Want("coins weigh 1 1 v 1", "twice")
	alice.Want("coins weigh 1 1-2 v 3", "You gave 2 and 1")
	alice.Want("coins weigh 1 1 v 2", "[L](R)")
	alice.Want("coins run", "Weighing 2 is empty")
	alice.Do("coins weigh 2 2 v 1")
	alice.Want("coins run", "A light coin 1 and a heavy coin 2", "right sinks, left sinks", "lost")
	alice.Do("coins undo")
	alice.Do("coins weigh 2 1 v 3")
	alice.Want("coins run", "All 6 cases", "won")
}
