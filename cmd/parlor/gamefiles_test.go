//go:build unix

package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestPlayCanLetInAFileThatIsHeldBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	must(t, os.Mkdir(s.path("games"), 0o700))
	buildTitled := func(title string) {
		said, err := exec.Command("clang", "--target=wasm32-wasi", "-mexec-model=reactor", "-O2", `-DTITLE="`+title+`"`,
			"-o", s.path("games/a.wasm"), "../../minigames/dropin/testdata/unruly.c").CombinedOutput()
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("it needs clang, lld and wasi-libc:", err)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
	}
	play := func(typed string) string {
		out, complaints, code := s.run(typed, "play", "--games", "games")
		if code != 0 {
			t.Fatalf("exit %d: %s", code, complaints)
		}
		return out
	}
	buildTitled("First")
	has(t, play("unruly start\nunruly do well\n"), "First counts 1.")
	buildTitled("Second")
	has(t, play("unruly board\n"), "a.wasm is held back", "First counts 1.")
	has(t, play("gamefiles keep unruly\nunruly board\n"), "Second counts 1.")
	s.holdsOnly("games", "parlor.db", "parlor.db.cache", "parlor.db.lastgood")
}
