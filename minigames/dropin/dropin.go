// Package dropin plays games that are JavaScript or WebAssembly files in a folder, each in a
// sandbox, and follows the folder while the server runs. See docs/drop-in.md.
package dropin

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
)

// The limits that a server starts with, and that [Check] applies.
const (
	defaultFileSize = 32 << 20
	defaultMemory   = 64 << 20
)

// Module returns the module that plays the files in the folder that the setting
// "games" names. The program must call [Sandbox]. List it after the modules whose
// commands no file may take.
func Module() mud.Module {
	return mud.Module{
		Name: "dropin", Title: "drop-in games", Stock: true, Needs: []mud.Module{minigames.Engine()},
		Settings: []mud.Setting{
			{Key: "games", Arg: "DIR", Help: "Play each .js and .wasm file in this folder, as files come and go"},
			{Key: "dropin.cache", Arg: "DIR", Help: "Where game files' compiled code is kept, if not beside the database"},
			{Key: "dropin.file", Default: fmt.Sprint(defaultFileSize), Arg: "BYTES", Help: "Largest game file"},
			{Key: "dropin.memory", Default: fmt.Sprint(defaultMemory), Arg: "BYTES", Help: "Memory of one instance of a game file"},
			{Key: "dropin.instances", Default: "2", Arg: "N", Help: "Instances of one game file, which its players share"},
		},
		Setup: setup,
	}
}

// Sandbox returns at once, unless this process was started to run a game file; then
// it does so, and exits. Package cmd's Main calls it. Any other program that runs
// game files calls it first in its main or TestMain.
func Sandbox() { sandbox.Main() }

func setup(h *mud.Host) error {
	shelf, err := mud.Need[rules.Shelf](h)
	if err != nil {
		return err
	}
	f := newFolder(h.Setting("games"), shelf, h.Log())
	f.loader = loader{
		fileSize:  h.Number("dropin.file"),
		memory:    h.Number("dropin.memory"),
		instances: h.Number("dropin.instances"),
		time:      h.Duration("limits.game_time"),
		authoring: h.Setting("dropin.authoring") != "", // only parlor dev has this setting
		log:       h.Log(),
	}
	if int64(f.loader.memory) > sandbox.MostMemory {
		return fmt.Errorf("dropin.memory is %d, but can be at most %d, which is 2 GiB", f.loader.memory, sandbox.MostMemory)
	}
	addCommand(h, f)
	mud.Provide(h, Stock{f})
	h.Go(f.watch)
	if f.path == "" {
		return nil
	}
	if _, err := os.ReadDir(f.path); err != nil {
		return fmt.Errorf("games must be a folder that can be read: %w", err)
	}
	db := h.Setting("db")
	f.loader.cache, err = openCache(h.Setting("dropin.cache"), db, h.Log())
	if err != nil {
		return err
	}
	f.lastGood = lastGood{path: db + ".lastgood"}
	if db == "" { // a host that does without package cmd has not said where its database is
		f.lastGood.path = filepath.Join(f.loader.cache.path, "lastgood")
	}
	f.open()
	mud.Guard(h, func(mud.Reloading) error { return f.reload() })
	return nil
}
