package dropin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// startWithDB starts a server that knows where its database is, as package cmd's does.
func startWithDB(t *testing.T, present files) *site {
	t.Helper()
	host := mud.Module{Name: "host", Settings: []mud.Setting{{Key: "db"}}, Setup: func(*mud.Host) error { return nil }}
	return start(t, present, map[string]string{"db": filepath.Join(t.TempDir(), "parlor.db")}, host)
}

func (s *site) lastGood() string { return s.Config.Settings["db"] + ".lastgood" }

// greeting logs a player in again, and returns all that they are told, on one line.
func (s *site) greeting(name string) string {
	c := s.Connect()
	c.Send(name, mudtest.Password)
	return strings.Join(strings.Fields(c.Expect("\n> ")), " ")
}

func TestTheLastGoodVersionOutlastsARestartAndTheCache(t *testing.T) {
	t.Parallel()
	good := inC(t, unruly)
	for why, bad := range map[string][]byte{
		"not WebAssembly": {},
		"not whole":       good[:len(good)/2],
		"crashed":         inC(t, unruly, "-DBROKEN"),
	} {
		t.Run(why, func(t *testing.T) {
			s := startWithDB(t, files{"a.wasm": second(t)})
			must(t, s.put("a.wasm", good))
			s.admin()
			s.Join("Ada", "unruly start", "unruly do well")
			has(t, s.put("a.wasm", bad), why)
			s.Restart()
			s.Stop()
			must(t, os.RemoveAll(s.cache()))
			s.Restart()

			has(t, s.greeting("Ops"), "a.wasm is refused", why, "its last version plays on")
			if got := s.greeting("Ada"); strings.Contains(got, "wasm") {
				t.Errorf("one who is no admin was told: %s", got)
			}
			s.Join("Ada").Want("unruly do well", "Unruly counts 2.")
			wantEntries(t, filepath.Join(s.lastGood(), "a.wasm"), fullHash(good))

			must(t, s.put("a.wasm", second(t)))
			if got := s.greeting("Ops"); strings.Contains(got, "wasm") {
				t.Errorf("with all well, an admin was told: %s", got)
			}
		})
	}
}

func TestAFileThatIsReplacedWhileTheServerIsStopped(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil)
	s.Stop()
	s.write("a.wasm", inC(t, unruly, "-DBROKEN"))
	s.Restart()
	s.Join("Ada").Want("unruly start", "Unruly counts 0.")
	s.Stop()
	s.write("a.wasm", second(t))
	s.Restart()
	s.Join("Ada").Want("unruly board", "Second counts 0.")
}

func TestARemovedFileDoesNotComeBack(t *testing.T) {
	t.Parallel()
	s := startWithDB(t, files{"a.wasm": inC(t, unruly), "b.wasm": inC(t, pancakes)})
	must(t, s.put("a.wasm", nil))
	wantEntries(t, s.lastGood(), "b.wasm")
	s.Stop()
	must(t, os.Remove(filepath.Join(s.games, "b.wasm")))
	s.Restart()
	wantEntries(t, s.lastGood())
	s.write("a.wasm", []byte("bad"))
	s.write("b.wasm", []byte("bad"))
	s.Restart()
	ada := s.Join("Ada")
	ada.Want("unruly start", "no such command")
	ada.Want("pancakes start", "no such command")
}

func TestAdminsAreToldWhenTheLastGoodVersionIsLost(t *testing.T) {
	t.Parallel()
	good := inC(t, unruly)
	s := startWithDB(t, files{"a.wasm": good})
	s.admin()
	s.Stop()
	s.write("a.wasm", []byte("bad"))
	must(t, os.WriteFile(filepath.Join(s.lastGood(), "a.wasm", fullHash(good)), second(t), 0o600))
	s.Restart()
	has(t, s.greeting("Ops"), "a.wasm is refused", "its copy is damaged")
	s.Join("Ada").Want("unruly start", "no such command")

	s.Stop()
	must(t, os.RemoveAll(s.lastGood()))
	s.Restart()
	has(t, s.greeting("Ops"), "a.wasm is refused", "there is no copy of an earlier version")
}

func TestADamagedCopyIsMadeAgainFromASoundFile(t *testing.T) {
	t.Parallel()
	s := startWithDB(t, files{"a.wasm": inC(t, unruly)})
	path, _ := onlyFile(t, s.lastGood(), "a.wasm", "*")
	must(t, os.WriteFile(path, []byte("damaged"), 0o600))
	s.Restart()
	has(t, s.put("a.wasm", []byte("bad")), "not WebAssembly")
	s.Restart()
	s.Join("Ada").Want("unruly start", "counts 0.")
}

func TestTheFileThatPlayedKeepsItsIDOverARestart(t *testing.T) {
	t.Parallel()
	s := start(t, files{"z.wasm": inC(t, unruly)}, nil)
	for _, name := range []string{"a.wasm", "b.wasm", "c.wasm"} {
		has(t, s.put(name, second(t)), "z.wasm is already the game")
	}
	for range 5 {
		s.Restart()
		s.admin().Want("gamefiles", "z.wasm "+shortHash(inC(t, unruly))+" running")
	}
}

func TestAdminsAreToldAtLoginOfAGameThatIsSetAside(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly, "-DBROKEN")}, nil)
	s.admin()
	for _, name := range []string{"Ada", "Bob", "Cyd", "Dee", "Eve", "Fay"} {
		s.Join(name, "unruly start")
	}
	has(t, s.greeting("Ops"), "a.wasm is set aside as unruly: it crashed")
}
