package minigames_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// One line installs a game, with all that the engine adds to it.
func ExampleModule() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	modules := []mud.Module{minigames.Module(whatevle.New())}
	server := mudtest.StartWith(t, mudtest.Config{DB: filepath.Join(dir, "parlor.db"), Modules: modules})
	defer server.Stop()

	fmt.Print(server.Join("Alice", "whatevle start", "whatevle giveup").Do("whatevle top"))
	// Output:
	// Whatevle: today, 2027-01-15
	//   1.  Alice  lost by giving up
}
