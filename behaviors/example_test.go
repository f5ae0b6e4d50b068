package behaviors_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// A guard on Speech covers say, emote, tell and boast alike.
func ExampleSpeech() {
	t := new(testing.T) // in a test, its own
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	hush := mud.Module{Name: "hush", Needs: []mud.Module{behaviors.Module()}, Setup: func(h *mud.Host) error {
		world, err := mud.Need[*behaviors.World](h)
		mud.Guard(h, func(speech behaviors.Speech) error {
			if world.Room(speech.From) == "room/library" {
				return text.Refusef("Shh!")
			}
			return nil
		})
		return err
	}}
	server := mudtest.StartWith(t, mudtest.Config{DB: filepath.Join(dir, "parlor.db"), Modules: []mud.Module{hush}})
	defer server.Stop()

	alice := server.Join("Alice")
	fmt.Print(alice.Do("say hello"))
	alice.Do("north")
	fmt.Print(alice.Do("say hello"))
	// Output:
	// You say, "hello"
	// Shh!
}
