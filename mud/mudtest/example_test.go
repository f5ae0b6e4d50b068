package mudtest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// Two scripted clients meet on a real server.
func Example() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	server := mudtest.StartWith(t, mudtest.Config{DB: filepath.Join(dir, "parlor.db"), Modules: []mud.Module{behaviors.Module()}})
	defer server.Stop()

	alice, bob := server.Join("Alice"), server.Join("Bob")
	alice.Want("say hello", "You say")
	fmt.Print(bob.Do())
	// Output:
	// Alice says, "hello"
}
