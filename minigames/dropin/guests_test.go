package dropin_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

const (
	unruly   = "testdata/unruly.c"
	pancakes = "../../docs/examples/pancakes/pancakes.c"
)

// built holds each guest, which is made once however many tests play it.
var built sync.Map

func TestMain(m *testing.M) {
	dropin.Sandbox()
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func once(t testing.TB, key string, build func() ([]byte, error)) []byte {
	t.Helper()
	entry, _ := built.LoadOrStore(key, sync.OnceValues(build))
	wasm, err := entry.(func() ([]byte, error))()
	if err != nil && strings.HasPrefix(key, "clang") && os.Getenv("CI") == "" {
		t.Skip("it needs clang, lld and wasi-libc:", err)
	}
	must(t, err)
	return wasm
}

func inGo(t testing.TB, dir string) []byte {
	t.Helper()
	return once(t, dir, func() ([]byte, error) { return dropin.Build(context.Background(), dir, "") })
}

func inC(t testing.TB, source string, macros ...string) []byte {
	t.Helper()
	return once(t, fmt.Sprint("clang", source, macros), func() ([]byte, error) {
		out := filepath.Join(t.TempDir(), "guest.wasm")
		args := append([]string{"--target=wasm32-wasi", "-mexec-model=reactor", "-O2", "-s", "-o", out, source}, macros...)
		if said, err := exec.Command("clang", args...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%w\n%s", err, said)
		}
		return os.ReadFile(out)
	})
}

// A site is a server with a games folder.
type site struct {
	*mudtest.Server
	t     testing.TB
	games string
}

type files map[string][]byte

func start(t testing.TB, present files, settings map[string]string, modules ...mud.Module) *site {
	t.Helper()
	s := &site{t: t, games: t.TempDir()}
	for name, wasm := range present {
		s.write(name, wasm)
	}
	all := map[string]string{"games": s.games, "dropin.cache": t.TempDir(), "limits.game_time": "2m"}
	maps.Copy(all, settings)
	s.Server = mudtest.StartWith(t, mudtest.Config{Modules: append(modules, dropin.Module()), Settings: all})
	return s
}

func (s *site) write(name string, wasm []byte) {
	s.t.Helper()
	must(s.t, os.WriteFile(filepath.Join(s.games, name), wasm, 0o600))
}

// put changes a file, or removes it for nil, and has the server notice at once.
func (s *site) put(name string, wasm []byte) error {
	s.t.Helper()
	if wasm == nil {
		must(s.t, os.Remove(filepath.Join(s.games, name)))
	} else {
		s.write(name, wasm)
	}
	return s.MUD().Reload()
}

func (s *site) admin() *mudtest.Client {
	s.t.Helper()
	root := s.Join("Ops", "set width 500")
	must(s.t, s.MUD().SetAdmin("Ops", true))
	return root
}

// eventually repeats a command until the server, in its own time, answers so.
func eventually(t testing.TB, c *mudtest.Client, command, want string) {
	t.Helper()
	awaitReply(t, c, command, func(got string) bool { return strings.Contains(got, want) })
}

func awaitReply(t testing.TB, c *mudtest.Client, command string, wanted func(string) bool) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for got := c.Do(command); !wanted(got); got = c.Do(command) {
		if time.Now().After(deadline) {
			t.Fatalf("%s never gave what was wanted:\n%s", command, got)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func has(t testing.TB, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("no %q in:\n%v", want, got)
		}
	}
}
