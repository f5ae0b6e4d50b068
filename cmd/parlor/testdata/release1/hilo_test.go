package hilo

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames/gametest"
)

// Check plays the game, and tests all that the engine relies on.
func TestGame(t *testing.T) { gametest.Check(t, New()) }
