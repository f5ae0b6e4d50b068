package dropin_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func (s *site) cache() string { return s.Config.Settings["dropin.cache"] }

func fullHash(wasm []byte) string { return fmt.Sprintf("%x", sha256.Sum256(wasm)) }

// onlyFile returns the one path that a pattern matches, and its content.
func onlyFile(t *testing.T, pattern ...string) (path string, content []byte) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(pattern...))
	if len(paths) != 1 {
		t.Fatalf("%q matches %q", pattern, paths)
	}
	content, err := os.ReadFile(paths[0])
	must(t, err)
	return paths[0], content
}

func wantEntries(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", folder, got, want)
	}
}

func TestAFlippedBitInCachedInfoIsHealed(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	s.Join("Ada", "unruly start", "unruly do well")
	path, sound := onlyFile(t, s.cache(), "*", "info.json")
	s.Stop()
	must(t, os.WriteFile(path, bytes.Replace(sound, []byte(`"unruly"`), []byte(`"unrulx"`), 1), 0o600))
	s.Restart()
	s.Join("Ada").Want("unruly board", "counts 1.")
	if _, healed := onlyFile(t, path); !bytes.Equal(healed, sound) {
		t.Errorf("it holds %s", healed)
	}
}

func TestAnotherGamesCacheEntryIsNotBelieved(t *testing.T) {
	t.Parallel()
	a, b := inC(t, unruly), inC(t, pancakes)
	s := start(t, files{"a.wasm": a, "b.wasm": b}, nil)
	s.Stop()
	entry := filepath.Join(s.cache(), fullHash(a))
	must(t, os.RemoveAll(entry))
	must(t, os.CopyFS(entry, os.DirFS(filepath.Join(s.cache(), fullHash(b)))))
	s.Restart()
	ada := s.Join("Ada")
	ada.Want("unruly start", "counts 0.")
	ada.Want("pancakes start", "Sort the stack")
}

func TestCodeThatIsDamagedUnderARunningServerIsHealed(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"dropin.instances": "1"})
	ada := s.Join("Ada", "unruly start", "unruly do well")
	path, code := onlyFile(t, s.cache(), "*", "code", "*", "*")
	for place := 24; place < 200; place++ { // in the table of functions
		code[place] ^= 1
	}
	must(t, os.WriteFile(path, code, 0o600))
	ada.Want("unruly do exit", "stopped running") // so that the next command needs a new instance
	ada.Want("unruly do well", "counts 2.")
	if _, now := onlyFile(t, path); bytes.Equal(now, code) {
		t.Error("it is still damaged")
	}
}

func TestTheCacheIsSweptOfWhatHasGone(t *testing.T) {
	t.Parallel()
	a, b := inC(t, unruly), inC(t, pancakes)
	s := startWithDB(t, files{"a.wasm": a, "b.wasm": b})
	must(t, os.Mkdir(filepath.Join(s.cache(), "not ours"), 0o700))
	must(t, s.put("a.wasm", variant(a, 1)))
	wantEntries(t, s.cache(), "not ours", fullHash(variant(a, 1)), fullHash(b))

	s.Stop()
	must(t, os.Remove(filepath.Join(s.games, "b.wasm")))
	s.Restart()
	wantEntries(t, s.cache(), "not ours", fullHash(variant(a, 1)))

	ada := s.Join("Ada", "unruly start")
	must(t, s.put("a.wasm", nil))
	ada.Want("unruly board", "no such command")
	wantEntries(t, s.cache(), "not ours")
}
