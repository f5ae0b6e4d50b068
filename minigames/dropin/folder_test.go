package dropin_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
)

// second is another version of unruly, whose board says "Second counts".
func second(t *testing.T) []byte {
	return bytes.ReplaceAll(inC(t, unruly), []byte("Unruly counts"), []byte("Second counts"))
}

func shortHash(wasm []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(wasm)) }

func TestFilesComeChangeAndGoWithNoSignal(t *testing.T) {
	t.Parallel()
	first, next := inC(t, unruly), second(t)
	s := start(t, nil, nil)
	ada := s.Join("Ada")

	s.write("Game.WASM", first)
	eventually(t, ada, "games", "Unruly")
	ada.Want("unruly start", "Unruly counts 0.")
	ada.Want("unruly do well", "Unruly counts 1.")

	s.write("Game.WASM", next)
	eventually(t, ada, "unruly board", "Second counts 1.")
	ada.Want("unruly do well", "Second counts 2.")

	must(t, os.Remove(filepath.Join(s.games, "Game.WASM")))
	eventually(t, ada, "unruly board", "no such command")

	s.write("back.wasm", first)
	eventually(t, ada, "unruly board", "Unruly counts 2.")
}

func TestABadReplacementLeavesTheOldVersion(t *testing.T) {
	t.Parallel()
	good, next := inC(t, unruly), second(t)
	s := start(t, files{"a.wasm": good}, map[string]string{"dropin.file": "100000"})
	ada := s.admin()
	ada.Do("unruly start")
	bad := map[string][]byte{
		"not WebAssembly":     {},
		"not whole":           next[:len(next)/2],
		"the limit is 100000": append(next[:len(next):len(next)], make([]byte, 100000)...),
		"crashed":             inC(t, unruly, "-DBROKEN"),
		"lower-case letters":  inC(t, unruly, `-DID="../x"`),
	}
	moves := 0
	for why, wasm := range bad {
		has(t, s.put("a.wasm", wasm), "a.wasm", why)
		has(t, s.Log(), why, "its last version plays on")
		moves++
		ada.Want("unruly do well", fmt.Sprintf("Unruly counts %d.", moves))
		ada.Want("gamefiles", "a.wasm "+shortHash(good)+" running as unruly", "refused", why)
	}
	must(t, s.put("a.wasm", next))
	if got := ada.Want("gamefiles", shortHash(next)+" running"); strings.Contains(got, "refused") {
		t.Error(got)
	}
}

func TestAFileCannotTakeAName(t *testing.T) {
	t.Parallel()
	s := start(t, files{
		"nim.wasm":     inC(t, unruly, `-DID="nim"`),
		"say.wasm":     inC(t, unruly, `-DID="say"`),
		"own.wasm":     inC(t, unruly, `-DID="gamefiles"`),
		".hidden.wasm": second(t),
		"notes.txt":    second(t),
	}, nil, minigames.Module(nim.New()))
	ada := s.admin()
	if got := ada.Do("gamefiles"); strings.Count(got, "refused") != 3 || strings.Contains(got, "running") {
		t.Error(got)
	}
	ada.Want("say hello", "You say")
	if got := ada.Do("games"); strings.Contains(got, "Unruly") {
		t.Error(got)
	}
	if got := s.Join("Bob").Do("gamefiles"); strings.Contains(got, "wasm") {
		t.Errorf("one who is no admin got %s", got)
	}
}

func TestASecondFileWaitsForItsID(t *testing.T) {
	t.Parallel()
	s := start(t, files{"v1.wasm": inC(t, unruly)}, nil)
	ada := s.Join("Ada", "unruly start", "unruly do well")
	has(t, s.put("v2.wasm", second(t)), "v1.wasm is already the game unruly")
	ada.Want("unruly board", "Unruly counts 1.")
	must(t, s.put("v1.wasm", nil))
	ada.Want("unruly board", "Second counts 1.")

	must(t, s.put("v2.wasm", inC(t, pancakes)))
	ada.Want("unruly board", "no such command")
	ada.Want("pancakes start", "Sort the stack")
}

func TestAnOlderVersionLeavesNewerAttemptsAlone(t *testing.T) {
	t.Parallel()
	newer := inC(t, unruly, `-DRULES="2"`)
	s := start(t, files{"a.wasm": newer}, nil)
	ada := s.Join("Ada", "unruly start", "unruly do well")
	must(t, s.put("a.wasm", inC(t, unruly)))
	if got := ada.Do("unruly do well"); strings.Contains(got, "counts") {
		t.Error(got)
	}
	must(t, s.put("a.wasm", newer))
	ada.Want("unruly board", "Unruly counts 1.")
}

func TestAGameInCHasAllThatACompiledOneHas(t *testing.T) {
	t.Parallel()
	s := start(t, files{"pancakes.wasm": inC(t, pancakes)}, nil)
	ada, bob := s.Join("Ada"), s.Join("Bob")
	win := func() {
		for range 20 {
			ada.Do("pancakes hint")
			ada.Do("pancakes hint")
			try := regexp.MustCompile(`Try: (.*)`).FindStringSubmatch(ada.Want("pancakes hint", "Try: pancakes flip"))
			if strings.Contains(ada.Do(try[1]), "Result: won") {
				return
			}
		}
		t.Fatal("the hints do not win")
	}
	board := ada.Want("pancakes level 2", "Breakfast", "(=====5=====)")
	ada.Want("pancakes flip 9", "Flip from 2 to 5")
	ada.Do("pancakes flip 3")
	ada.Want("pancakes undo", regexp.MustCompile(`(?s)1 +\(.*\)`).FindString(strings.Join(strings.Fields(board), " "))[:20])
	win()
	ada.Want("pancakes start", "(=======7=======)")
	win()
	ada.Do("pancakes boast")
	has(t, bob.Do(), "Ada", "Pancakes")

	must(t, s.put("pancakes.wasm", nil))
	s.Restart()
	must(t, s.put("pancakes.wasm", inC(t, pancakes)))
	s.Restart() // and so from the cache
	ada = s.Join("Ada")
	ada.Want("pancakes stats", "Played: 1")
	ada.Want("pancakes board", "Result: won")
}

// variant returns the same guest with another hash, by adding a custom section.
func variant(wasm []byte, n int) []byte {
	return append(wasm[:len(wasm):len(wasm)], 0, 3, 1, 'n', byte(n))
}
