package minimystery_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// Trying a program on a village of your own needs no game.
func ExampleModule() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	server := mudtest.StartWith(t, mudtest.Config{DB: filepath.Join(dir, "parlor.db"), Modules: []mud.Module{minimystery.Module()}})
	defer server.Stop()

	fmt.Print(server.Join("Alice").Do("mystery test NNSNMANNSAMN 1 post flare set 5 detonate"))
	// Output:
	// Log: flare
	// Fate: detonated - it went off with a bang.
	// Village: NNSNmANNSAMN
	// To watch each step, use trace in place of test.
}
