package sandbox

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// cached runs a guest once, and returns the file of its compiled code.
func cached(t *testing.T, m module) (p Program, path string, code []byte) {
	t.Helper()
	p = program(m)
	p.Cache = filepath.Join(t.TempDir(), "cache")
	started(t, p).Close()
	paths, _ := filepath.Glob(filepath.Join(p.Cache, "*", "*"))
	if len(paths) != 1 {
		t.Fatalf("the cache holds %q", paths)
	}
	code, err := os.ReadFile(paths[0])
	must(t, err)
	return p, paths[0], code
}

func TestSoundCodeIsNotCompiledAgain(t *testing.T) {
	p, path, _ := cached(t, module{call: echo})
	before, err := os.Stat(path)
	must(t, err)
	wantEcho(t, p)
	after, err := os.Stat(path)
	must(t, err)
	if !after.ModTime().Equal(before.ModTime()) {
		t.Error("it was written again")
	}
}

func TestAFlippedBitInCachedCodeIsHealed(t *testing.T) {
	t.Parallel()
	p, path, code := cached(t, module{call: echo})
	// wazero's own checksum leaves out the table of functions, near the start, and the last byte.
	places := []int{len(code) / 2, len(code) - 1}
	for place := range 48 {
		places = append(places, place)
	}
	for _, place := range places {
		damaged := bytes.Clone(code)
		damaged[place] ^= 0x10
		must(t, os.WriteFile(path, damaged, 0o600))
		wantEcho(t, p)
		if now, _ := os.ReadFile(path); bytes.Equal(now, damaged) || !isSealed(p.Cache, p.Wasm) {
			t.Fatalf("byte %d is still damaged", place)
		}
	}
}

func TestAnotherGuestsCodeIsNotRun(t *testing.T) {
	p, path, _ := cached(t, module{call: echo})
	other, _, otherCode := cached(t, module{call: "\x00"})
	must(t, os.WriteFile(path, otherCode, 0o600))
	wantEcho(t, p)
	if isSealed(other.Cache, p.Wasm) {
		t.Error("another guest's seal passes for this one's")
	}
}

func TestAGuestRunsWithACacheThatCannotBeWritten(t *testing.T) {
	p := program(module{call: echo})
	p.Cache = filepath.Join(os.DevNull, "cache")
	wantEcho(t, p)
}
