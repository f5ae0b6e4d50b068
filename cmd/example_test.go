package cmd_test

import (
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/cmd"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A host's main function is one call of Main. This host is run as "parlor play",
// with nothing typed.
func ExampleMain() {
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	os.Args = []string{"parlor", "play", "--name", "Ada", "--db", filepath.Join(dir, "parlor.db")}
	os.Stdin, _ = os.Open(os.DevNull)

	cmd.Main(mud.Module{Name: "butler", Setup: func(h *mud.Host) error {
		mud.On(h, func(e mud.LoggedIn) { e.Session.Send(text.Linef("Good evening, %s.", e.Session.Player().Name)) })
		return nil
	}})
	// Output:
	// Good evening, Ada.
	// >
}
