package dropin_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesOverTheLimitLoadOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	many := files{}
	for n := range 110 {
		id := fmt.Sprintf("many%c%c", 'a'+n/26, 'a'+n%26)
		many[id+".wasm"] = bytes.ReplaceAll(inC(t, unruly), []byte("unruly"), []byte(id))
	}
	s := start(t, many, nil)
	s.admin()
	has(t, s.greeting("Ops"), "already has 100 games", "For 5 more, type gamefiles.")
	ops := s.admin()

	var running, refused []string
	for line := range strings.Lines(ops.Do("gamefiles")) {
		if strings.Contains(line, "running as") {
			running = append(running, strings.Fields(line)[0])
		} else if strings.Contains(line, "refused") {
			refused = append(refused, strings.TrimSuffix(strings.Fields(line)[0], ".wasm"))
		}
	}
	if len(running) != 100 || len(refused) != 10 {
		t.Fatalf("%d are running and %d refused", len(running), len(refused))
	}
	for _, name := range running[:20] {
		must(t, os.Remove(filepath.Join(s.games, name)))
	}
	for _, id := range refused {
		eventually(t, ops, id+" start", "counts 0.")
	}
}

// A file that reads differently with no sign of a change stands for any passing fault.
func TestARefusedFileIsTriedAgainUntouched(t *testing.T) {
	t.Parallel()
	good := inC(t, unruly)
	s := start(t, files{"a.wasm": make([]byte, len(good))}, nil)
	path := filepath.Join(s.games, "a.wasm")
	before, err := os.Stat(path)
	must(t, err)
	s.write("a.wasm", good)
	must(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
	eventually(t, s.Join("Ada"), "unruly start", "counts 0.")
}

func TestAFileWaitsNoLongerOnceTheOtherBecomesAnotherGame(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	has(t, s.put("b.wasm", second(t)), "a.wasm is already the game unruly")
	s.write("a.wasm", inC(t, pancakes))
	eventually(t, s.Join("Ada"), "unruly start", "Second counts 0.")
}

func TestTwoFilesCanSwapNames(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly), "b.wasm": inC(t, pancakes)}, nil)
	s.write("a.wasm", inC(t, pancakes))
	must(t, s.put("b.wasm", second(t)))
	ada := s.Join("Ada")
	ada.Want("unruly start", "Second counts 0.")
	ada.Want("pancakes start", "Sort the stack")
}
