package mud_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// A module adds a command that keeps a count on each player.
func ExampleModule() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	bell := mud.Module{Name: "bell", Setup: func(h *mud.Host) error {
		rings := mud.NewBehavior[int](h, "rings")
		h.AddCommand(mud.Command{Name: "ring", Run: func(s *mud.Session, _ string) error {
			return h.Update(func(tx *mud.Tx) error {
				return rings.Edit(tx, s.Player().Thing, func(n *int) error {
					*n++
					tx.Send(s, text.Linef("You have rung %s.", text.Count(*n, "time")))
					return nil
				})
			})
		}})
		return nil
	}}
	server := mudtest.StartWith(t, mudtest.Config{DB: filepath.Join(dir, "parlor.db"), Modules: []mud.Module{bell}})
	defer server.Stop()

	fmt.Print(server.Join("Alice").Do("ring"))
	server.Restart()
	fmt.Print(server.Join("Alice").Do("ring"))
	// Output:
	// You have rung 1 time.
	// You have rung 2 times.
}
