package dropin_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func check(t *testing.T, wasm []byte) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.wasm")
	must(t, os.WriteFile(path, wasm, 0o600))
	_, _, err := dropin.Check(t.Context(), path, slog.New(slog.DiscardHandler))
	return err
}

func TestCheckNamesTheCause(t *testing.T) {
	t.Parallel()
	has(t, check(t, []byte("#!/bin/sh")), "not WebAssembly")
	has(t, check(t, []byte("\x00asm\x01\x00\x00\x00")), "no Parlor game")
	must(t, check(t, inC(t, pancakes)))
	has(t, check(t, inC(t, unruly)), `"quit" does not begin with Info.ID`)
	has(t, check(t, inC(t, unruly, "-DBROKEN")), "Deal", "crashed")
}

func TestAFileIsTheSameGameAsWhenCompiledIn(t *testing.T) {
	t.Parallel()
	compiled := mudtest.Start(t, minigames.Module(whatevle.New()))
	s := start(t, files{"w.wasm": inGo(t, "../whatevle")}, nil)
	a, b := compiled.Join("Ada", "set color on"), s.Join("Ada", "set color on")
	same := func(commands ...string) {
		t.Helper()
		for _, command := range commands {
			if want, got := a.Do("whatevle "+command), b.Do("whatevle "+command); got != want {
				t.Errorf("%s gave\n%s\nand compiled in\n%s", command, got, want)
			}
		}
	}
	same("rules", "help", "start", "guess crane", "guess zzzzz", "guess é\"\\", "hint", "hint", "guess moist", "board")

	// Each now has the other's records.
	asFile := s.Config
	s.Config.Modules, s.Config.Settings = []mud.Module{minigames.Module(whatevle.New())}, nil
	compiled.Config.Modules, compiled.Config.Settings = asFile.Modules, asFile.Settings
	s.Restart()
	compiled.Restart()
	a, b = s.Join("Ada"), compiled.Join("Ada")
	same("board", "guess pluck", "giveup", "share", "stats", "top")
	b.Want("whatevle board", "Answer: ", "Result: lost")
}

func TestAPartyGameRunsFromAFile(t *testing.T) {
	t.Parallel()
	s := start(t, files{"liars.wasm": inGo(t, "../liars")}, nil)
	ada := s.Join("Ada", "sit liars", "liars bot")
	ada.Want("liars start", "Ada", "Bot1", "[?]")
	for range 200 {
		if strings.Contains(ada.Do("liars bid 1 2", "liars call"), "Result: ") {
			return
		}
		s.SetTime(s.Now().Add(2 * time.Minute)) // so that the clock plays too
		if strings.Contains(ada.Do(), "Result: ") {
			return
		}
	}
	t.Fatalf("the game never ends:\n%s", ada.Do("liars board"))
}
